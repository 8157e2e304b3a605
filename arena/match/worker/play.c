/* The game loop, and the view's callbacks. */
#include "arena/match/worker/host.h"

#include <errno.h>
#include <string.h>

#include "core/game/position.h"

typedef struct host {
    desc_position position;
    match_brief brief;
    volatile match_log *log; /* each store must land before the plugin can crash */
    char *commentary;
    commentary_cursor written;
    bool commentary_full, has_marks;
    int64_t steps;
    int64_t cpu_start_us;
} host;

/* Room for what is written when the commentary is full: three short remarks and a note. */
enum { COMMENTARY_RESERVE_BYTES = 4 * NOTE_MAX_BYTES };

static void write_remark(host *self, commentary_cursor *at, remark added) {
    commentary_write(self->commentary, at, &added);
    self->log->commentary_size = (uint32_t)at->offset;
}

/* Each note takes the place of the one before, since the last may tell why the match ended. */
static void keep_last_note(host *self, remark note) {
    commentary_cursor at = self->written;
    commentary_write(self->commentary, &at, &(remark){at.step, REMARK_NOTE, .text = ""});
    write_remark(self, &at, note);
}

static void add_remark(host *self, remark added) {
    added.step = self->steps;
    if (!self->commentary_full &&
        self->written.offset > COMMENTARY_MAX_BYTES - COMMENTARY_RESERVE_BYTES) {
        self->commentary_full = true;
        write_remark(self, &self->written, (remark){added.step, .kind = REMARK_CLEAR});
        write_remark(self, &self->written, (remark){added.step, .kind = REMARK_DROPPED});
    }
    if (!self->commentary_full) {
        write_remark(self, &self->written, added);
    } else if (added.kind == REMARK_NOTE) {
        keep_last_note(self, added);
    }
}

static void on_note(const desc_view *view, const char *text) {
    text = text ? text : "";
    add_remark(
        view->host,
        (remark){.kind = REMARK_NOTE, .text = text, .length = strnlen(text, NOTE_MAX_BYTES + 1)});
}

static void on_mark(const desc_view *view, desc_pos cell, int32_t kind) {
    host *self = view->host;
    if (kind >= 0 && kind < REMARK_CLEAR && desc_grid_contains(&self->position.board, cell)) {
        add_remark(self, (remark){.kind = kind, .cell = cell});
        self->has_marks = true;
    }
}

static void on_clear_marks(const desc_view *view) {
    host *self = view->host;
    if (self->has_marks) {
        add_remark(self, (remark){.kind = REMARK_CLEAR});
        self->has_marks = false;
    }
}

static int64_t cpu_left_us(const desc_view *view) {
    const host *self = view->host;
    self->log->read_clock = true;
    int64_t used = host_cpu_us() - self->cpu_start_us;
    return used < self->brief.cpu_us ? self->brief.cpu_us - used : 0;
}

static bool host_start(host *self, match_sheet *sheet, const sheet_layout *at) {
    const match_brief *brief = &self->brief;
    desc_grid grid = {.rows = brief->rows, .cols = brief->cols, .stride = brief->cols + 2};
    grid.cells = (uint8_t *)sheet + at->grid + grid.stride + 1;
    if (!desc_position_start(&self->position, &grid, &brief->rules)) {
        return false;
    }
    desc_view *view = &self->position.view;
    view->params = brief->params;
    view->seed = brief->seed;
    view->cpu_limit_us = brief->cpu_us;
    view->memory_limit_bytes = brief->memory_bytes;
    view->note = on_note;
    view->mark = on_mark;
    view->clear_marks = on_clear_marks;
    view->cpu_left_us = cpu_left_us;
    view->host = self;
    return true;
}

/* Clearing errno makes ENOMEM at a crash speak of the current move. */
static void note_refused_memory(host *self) {
    if (errno == ENOMEM) {
        self->log->refused |= REFUSED_MEMORY;
    }
    errno = 0;
}

static match_claim play_moves(host *self, const desc_strategy *plugin, void *state,
                              volatile char *moves) {
    const desc_view *view = &self->position.view;
    /* Our own count guards the log too, since the plugin can overwrite the view's. */
    while (desc_is_open(view) && self->steps < self->brief.rules.max_steps) {
        note_refused_memory(self);
        desc_move move = plugin->move(state, view);
        if (!desc_is_legal(view, move)) {
            self->log->refused_move = move;
            return move == DESC_STOP ? CLAIM_STOP : CLAIM_REFUSED;
        }
        moves[self->steps++] = desc_move_letter(move);
        desc_position_play(&self->position, move);
    }
    return CLAIM_GAME_OVER;
}

/* After an exception in an interpreter the log is left as a crash would leave it. */
static bool enter_phase(host *self, match_phase next) {
    if (!self->log->halted) {
        self->log->phase = next;
    }
    return !self->log->halted;
}

void host_play(const desc_strategy *plugin, match_sheet *sheet, int64_t cpu_start_us) {
    sheet_layout at = sheet_layout_of(&sheet->brief);
    host self = {.brief = sheet->brief,
                 .log = &sheet->log,
                 .commentary = (char *)sheet + at.commentary,
                 .cpu_start_us = cpu_start_us};
    if (!host_start(&self, sheet, &at)) {
        self.log->clue = CLUE_MEMORY_FULL;
        return;
    }
    self.log->phase = PHASE_STARTING;
    void *state = plugin->start ? plugin->start(&self.position.view) : NULL;
    if (enter_phase(&self, PHASE_MOVING)) {
        match_claim claim = play_moves(&self, plugin, state, (char *)sheet + at.moves);
        self.log->claim = self.log->halted ? CLAIM_NONE : claim;
    }
    note_refused_memory(&self);
    if (enter_phase(&self, PHASE_FINISHING) && plugin->finish) {
        plugin->finish(state, &self.position.view);
    }
    enter_phase(&self, PHASE_DONE);
    desc_position_free(&self.position);
}
