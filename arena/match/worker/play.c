/* The game loop, and the view's callbacks. */
#include "arena/match/worker/host.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>

#include "core/game/move.h"

typedef struct host {
    desc_position position;
    match_brief brief;
    volatile match_log *log; /* each store must land before the plugin can crash */
    char *commentary;
    commentary_cursor written;
    bool commentary_full, has_marks;
    int32_t steps;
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
static void note_refused_memory(host *self, int *error_number) {
    if (*error_number) {
        self->log->refused |= *error_number == ENOMEM ? REFUSED_MEMORY : 0;
        *error_number = 0;
    }
}

/* The loop has to compare its count with a limit anyway. Lowering that limit gets its attention at
 * no cost to the other moves. */
static volatile int32_t step_limit;
static void (*volatile after_move)(int64_t step);

void host_call_after_move(void (*callback)(int64_t step)) {
    after_move = callback;
    step_limit = 0;
}

static match_claim play_to_limit(host *self, const desc_strategy *plugin, void *state,
                                 volatile char *moves) {
    const desc_view *view = &self->position.view;
    int *error_number = &errno; /* finding it takes a call */
    /* Our own count guards the log too, since the plugin can overwrite the view's. */
    for (int32_t steps = self->steps; steps < step_limit && view->spam_left && view->legal_moves;) {
        note_refused_memory(self, error_number);
        desc_move move = plugin->move(state, view);
        if (!desc_is_legal(view, move)) {
            self->log->refused_move = move;
            return move == DESC_STOP ? CLAIM_STOP : CLAIM_REFUSED;
        }
        (void)moves[steps]; /* a fault on reading maps the pages around it too */
        moves[steps] = desc_move_letter(move);
        self->steps = ++steps;
        desc_play_inline(&self->position, move);
    }
    return CLAIM_GAME_OVER;
}

static match_claim play_moves(host *self, const desc_strategy *plugin, void *state,
                              volatile char *moves) {
    int32_t max_steps = (int32_t)self->brief.rules.max_steps;
    step_limit = after_move ? MIN(1, max_steps) : max_steps;
    for (;;) {
        match_claim claim = play_to_limit(self, plugin, state, moves);
        void (*callback)(int64_t) = after_move;
        if (claim != CLAIM_GAME_OVER || !callback) {
            return claim;
        }
        after_move = NULL;
        step_limit = max_steps;
        callback(MAX(self->steps - 1, 0));
    }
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
    note_refused_memory(&self, &errno);
    if (enter_phase(&self, PHASE_FINISHING) && plugin->finish) {
        plugin->finish(state, &self.position.view);
    }
    enter_phase(&self, PHASE_DONE);
    desc_position_free(&self.position);
}
