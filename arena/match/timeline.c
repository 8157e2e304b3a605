#include "arena/match/timeline.h"

#include <string.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/match/protocol/commentary.h"
#include "core/game/game.h"

/* After a long jump at least this many moves can be taken back. Frames before those are reached by
 * playing from the start, which saves keeping the history of millions of moves. */
enum { KEPT_MOVES = 1 << 18 };

struct timeline {
    const replay *match;
    desc_game *game;
    const desc_view *view;
    bool *crunched; /* by frame, as far as the game has ever been played */

    int32_t *places; /* by cell */
    int32_t place_of_a;

    commentary_cursor read; /* just after the last remark that shows */
    char *note;
    int64_t dropped_from;
    uint8_t *marks;  /* by cell: the kind plus one, or 0 */
    int32_t *marked; /* the cells that have one, so that clearing need not visit all */
    size_t marked_count;
};

static int32_t cell_number(const timeline *line, desc_pos cell) {
    return cell.row * line->view->cols + cell.col;
}

/* ---- Moves ---- */

/* What the move that led here added to head A's place. */
static int32_t shift_of_a(const timeline *line) {
    return line->view->last_head == DESC_HEAD_A ? -1 : !timeline_has_crunched(line);
}

static void step_forward(timeline *line) {
    const desc_view *view = line->view;
    int32_t spam_before = view->spam_left;
    if (!desc_game_play(line->game,
                        desc_move_from_letter(line->match->result.moves[view->steps]))) {
        out_of_memory(); /* since a replay's moves are legal */
    }
    if (view->spam_left < spam_before) { /* pages that are never written take no memory */
        line->crunched[view->steps] = true;
    }
    line->place_of_a += shift_of_a(line);
}

static void step_back(timeline *line) {
    line->place_of_a -= shift_of_a(line);
    desc_game_undo(line->game);
}

static void start_history_at(timeline *line, const desc_view *view) {
    if (!desc_game_assign(line->game, view)) {
        out_of_memory();
    }
}

static void restart(timeline *line) {
    desc_game *start = must(desc_game_start(&line->match->grid, &line->match->rules.game));
    start_history_at(line, desc_game_view(start));
    desc_game_free(start);
    line->place_of_a = 0;
}

/* After some moves, only that many cells at each end can be new. */
static void renumber_ends(timeline *line, int64_t moves) {
    const desc_view *view = line->view;
    for (int32_t i = 0, j = view->length - 1; i < moves && i <= j; i++, j--) {
        line->places[cell_number(line, view->body[i])] = line->place_of_a + i;
        line->places[cell_number(line, view->body[j])] = line->place_of_a + j;
    }
}

/* ---- Notes and marks ---- */

static void clear_marks(timeline *line) {
    while (line->marked_count > 0) {
        line->marks[line->marked[--line->marked_count]] = 0;
    }
}

static void add_mark(timeline *line, const remark *mark) {
    int32_t cell = cell_number(line, mark->cell);
    if (!line->marks[cell]) {
        line->marked[line->marked_count++] = cell;
    }
    line->marks[cell] = (uint8_t)(mark->kind + 1);
}

static void set_note(timeline *line, const char *bytes, size_t length) {
    char *lines = safe_lines(bytes, length);
    for (char *gap = lines; (gap = strpbrk(gap, "\n\t"));) {
        *gap = ' ';
    }
    free(line->note);
    line->note = lines;
}

/* Remarks cannot be taken back, but there are few enough to read them again from the start. */
static void read_remarks(timeline *line) {
    const desc_bytes *all = &line->match->result.commentary;
    remark note = {0};
    if (line->read.step > line->view->steps) {
        line->read = (commentary_cursor){0};
        line->dropped_from = 0;
        note.text = "";
        clear_marks(line);
    }
    remark next;
    for (commentary_cursor at = line->read;
         commentary_read(all->data, all->size, &at, &next) && next.step <= line->view->steps;
         line->read = at) {
        if (next.kind == REMARK_NOTE) {
            note = next;
        } else if (next.kind == REMARK_CLEAR) {
            clear_marks(line);
        } else if (next.kind == REMARK_DROPPED) {
            line->dropped_from = next.step + 1;
        } else {
            add_mark(line, &next);
        }
    }
    if (note.text) {
        set_note(line, note.text, note.length);
    }
}

/* ---- Seeking ---- */

timeline *timeline_create(const replay *match) {
    size_t cells = (size_t)match->grid.rows * (size_t)match->grid.cols;
    desc_game *game = must(desc_game_start(&match->grid, &match->rules.game));
    timeline *line = allocate(1, sizeof *line);
    *line = (timeline){.match = match,
                       .game = game,
                       .view = desc_game_view(game),
                       .crunched = allocate((size_t)match->result.steps + 1, sizeof(bool)),
                       .places = allocate(cells, sizeof(int32_t)),
                       .note = string_copy(""),
                       .marks = allocate(cells, sizeof(uint8_t)),
                       .marked = allocate(cells, sizeof(int32_t))};
    renumber_ends(line, 1);
    read_remarks(line);
    return line;
}

void timeline_free(timeline *line) {
    if (line) {
        desc_game_free(line->game);
        free(line->crunched);
        free(line->places);
        free(line->note);
        free(line->marks);
        free(line->marked);
        free(line);
    }
}

void timeline_seek(timeline *line, int64_t frame) {
    int64_t from = line->view->steps;
    frame = MAX(MIN(frame, line->match->result.steps), 0);
    if (frame < from - desc_game_played(line->game)) {
        restart(line);
    }
    while (line->view->steps < frame) {
        if (desc_game_played(line->game) >= KEPT_MOVES && frame - line->view->steps >= KEPT_MOVES) {
            start_history_at(line, line->view);
        }
        step_forward(line);
    }
    while (line->view->steps > frame) {
        step_back(line);
    }
    renumber_ends(line, llabs(line->view->steps - from));
    read_remarks(line);
}

bool timeline_seek_crunch(timeline *line, int direction) {
    int64_t from = line->view->steps;
    for (int64_t frame = from + direction; frame > 0 && frame <= line->match->result.steps;
         frame += direction) {
        if (direction > 0) {
            timeline_seek(line, frame); /* only playing tells what lies ahead */
        }
        if (line->crunched[frame]) {
            timeline_seek(line, frame);
            return true;
        }
    }
    timeline_seek(line, from);
    return false;
}

/* ---- The present frame ---- */

const replay *timeline_match(const timeline *line) {
    return line->match;
}

const desc_view *timeline_view(const timeline *line) {
    return line->view;
}

bool timeline_is_at_end(const timeline *line) {
    return line->view->steps == line->match->result.steps;
}

int64_t timeline_score(const timeline *line) {
    return timeline_is_at_end(line) ? line->match->result.score : line->view->score;
}

desc_move timeline_move(const timeline *line) {
    int64_t frame = line->view->steps;
    return frame > 0 ? desc_move_from_letter(line->match->result.moves[frame - 1]) : DESC_STOP;
}

bool timeline_has_crunched(const timeline *line) {
    return line->crunched[line->view->steps];
}

const char *timeline_note(const timeline *line) {
    return line->note;
}

int64_t timeline_dropped_from(const timeline *line) {
    return line->dropped_from;
}

int32_t timeline_mark(const timeline *line, desc_pos cell) {
    return line->marks[cell_number(line, cell)] - 1;
}

int32_t timeline_place(const timeline *line, desc_pos cell) {
    return line->places[cell_number(line, cell)];
}

uint32_t timeline_links(const timeline *line, desc_pos cell) {
    uint32_t links = 0;
    for (int32_t direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
        desc_pos next = desc_neighbor(cell, direction);
        if (desc_cell(line->view, next) == DESC_BODY &&
            abs(timeline_place(line, next) - timeline_place(line, cell)) == 1) {
            links |= 1U << direction;
        }
    }
    return links;
}

int64_t first_difference(const replay *one, const replay *other) {
    const char *these = one->result.moves;
    const char *those = other->result.moves;
    int64_t shared = 0;
    while (these[shared] && these[shared] == those[shared]) {
        shared++;
    }
    return these[shared] == those[shared] ? 0 : shared + 1;
}
