/* The search advances in waves, one for each step of distance, and only as far as it is asked to.
 * Nothing is cleared between searches: visits are numbered on from one search to the next, so a
 * cell with a number from before this search's first has not been reached. */
#include "core/helpers/path.h"

#include <stdlib.h>
#include <string.h>

enum { NO_WAVE = INT32_MAX };

typedef struct visit {
    int16_t row, col;
    int32_t distance;
    int32_t slides; /* moves on the way that crunched nothing, and so drew the other end along */
    desc_move move; /* the last on the way */
} visit;

struct desc_paths {
    int32_t rows, cols;
    uint32_t *numbers; /* for each cell, the number of its latest visit */
    int32_t *places;   /* for each cell, its index in the body when it was last looked at */
    visit *queue;
    desc_move *moves;
    int64_t *allowance, own_allowance;

    const desc_view *view;
    uint32_t options;
    uint32_t first_number; /* that of queue[0] */
    int32_t reached, handed_out, expanded;
    int32_t wave, wave_end;
    int32_t sets_out[2];  /* the wave in which each head joins in, or NO_WAVE */
    int32_t last_set_out; /* the wave in which one last did */
};

static size_t cell_count(const desc_paths *paths) {
    return (size_t)paths->rows * (size_t)paths->cols;
}

static int32_t index_of(const desc_paths *paths, desc_pos cell) {
    return cell.row * paths->cols + cell.col;
}

desc_paths *desc_paths_create(const desc_view *view) {
    desc_paths *paths = malloc(sizeof *paths);
    if (!paths) {
        return NULL;
    }
    *paths = (desc_paths){.rows = view->rows,
                          .cols = view->cols,
                          .allowance = &paths->own_allowance,
                          .own_allowance = INT64_MAX,
                          .first_number = 1,
                          .sets_out = {NO_WAVE, NO_WAVE}};
    size_t cells = cell_count(paths);
    paths->numbers = calloc(cells, sizeof *paths->numbers);
    paths->places = calloc(cells, sizeof *paths->places);
    paths->queue = malloc(cells * sizeof *paths->queue);
    paths->moves = malloc((cells + 1) * sizeof *paths->moves);
    if (!paths->numbers || !paths->places || !paths->queue || !paths->moves) {
        desc_paths_free(paths);
        return NULL;
    }
    return paths;
}

void desc_paths_free(desc_paths *paths) {
    if (paths) {
        free(paths->numbers);
        free(paths->places);
        free(paths->queue);
        free(paths->moves);
        free(paths);
    }
}

void desc_paths_charge_to(desc_paths *paths, int64_t *allowance) {
    paths->allowance = allowance;
}

static int32_t first_wave_of(const desc_view *view, uint32_t options, int32_t head) {
    const desc_rules *rules = view->rules;
    if (!(options & desc_from_head(head))) {
        return NO_WAVE;
    }
    if (!(options & DESC_COUNT_SWITCH) || view->last_head != !head || rules->switch_points == 0) {
        return 0;
    }
    if (rules->step_points == 0) {
        return NO_WAVE - 1;
    }
    return (rules->switch_points + rules->step_points + 1) / rules->step_points; /* rounded up */
}

void desc_paths_start(desc_paths *paths, const desc_view *view, uint32_t options) {
    paths->first_number += (uint32_t)paths->reached;
    if (paths->first_number > UINT32_MAX - cell_count(paths)) {
        memset(paths->numbers, 0, cell_count(paths) * sizeof *paths->numbers);
        paths->first_number = 1;
    }
    paths->view = view;
    paths->options = options;
    paths->reached = paths->handed_out = paths->expanded = 0;
    paths->wave_end = paths->last_set_out = 0;
    paths->wave = -1;
    paths->sets_out[DESC_HEAD_A] = first_wave_of(view, options, DESC_HEAD_A);
    paths->sets_out[DESC_HEAD_B] = first_wave_of(view, options, DESC_HEAD_B);
    --*paths->allowance;
}

/* Whether `head` may enter a cell of the body after sliding so many times. */
static bool is_left_by_then(const desc_paths *paths, desc_pos cell, int32_t head, int32_t slides) {
    const desc_view *view = paths->view;
    int32_t place = paths->places[index_of(paths, cell)];
    if (place >= view->length || view->body[place].row != cell.row ||
        view->body[place].col != cell.col) {
        return false; /* further from both ends than any wave so far */
    }
    int32_t from_tail = head == DESC_HEAD_A ? view->length - 1 - place : place;
    return from_tail < slides + (view->rules->follow_tail && view->length > 2);
}

static inline void try_move(desc_paths *paths, visit from, desc_move move) {
    desc_pos to = desc_neighbor((desc_pos){from.row, from.col}, desc_move_direction(move));
    uint8_t kind = desc_cell(paths->view, to);
    if (kind == DESC_WALL || paths->numbers[index_of(paths, to)] >= paths->first_number) {
        return;
    }
    if (kind == DESC_BODY && !(paths->options & DESC_THROUGH_TAIL &&
                               is_left_by_then(paths, to, desc_move_head(move), from.slides))) {
        return;
    }
    paths->numbers[index_of(paths, to)] = paths->first_number + (uint32_t)paths->reached;
    paths->queue[paths->reached++] = (visit){(int16_t)to.row, (int16_t)to.col, from.distance + 1,
                                             from.slides + (kind != DESC_SPAM), move};
}

static void expand(desc_paths *paths, visit from) {
    int32_t head = desc_move_head(from.move);
    try_move(paths, from, desc_move_of(head, DESC_NORTH));
    try_move(paths, from, desc_move_of(head, DESC_EAST));
    try_move(paths, from, desc_move_of(head, DESC_SOUTH));
    try_move(paths, from, desc_move_of(head, DESC_WEST));
}

static void set_out(desc_paths *paths, int32_t head) {
    desc_pos at = desc_head(paths->view, head);
    for (desc_move move = desc_move_of(head, DESC_NORTH); desc_move_head(move) == head; move++) {
        if (paths->options >> move & 1U) {
            try_move(paths, (visit){.row = (int16_t)at.row, .col = (int16_t)at.col}, move);
        }
    }
    paths->sets_out[head] = NO_WAVE;
    paths->last_set_out = paths->wave;
}

/* Each wave can find one more cell left at each end, so the body is indexed at that pace. */
static void index_body(desc_paths *paths, int32_t from_end) {
    const desc_view *view = paths->view;
    if (from_end < view->length) {
        int32_t from_b = view->length - 1 - from_end;
        paths->places[index_of(paths, view->body[from_end])] = from_end;
        paths->places[index_of(paths, view->body[from_b])] = from_b;
    }
}

/* False when there is nothing left to spread from. */
static bool begin_wave(desc_paths *paths) {
    int32_t *sets_out = paths->sets_out;
    if (paths->expanded == paths->reached) {
        int32_t next = sets_out[DESC_HEAD_B] < sets_out[DESC_HEAD_A];
        if (sets_out[next] == NO_WAVE) {
            return false;
        }
        sets_out[next] = 0; /* no reason to wait for a head that is done */
    }
    paths->wave++;
    paths->wave_end = paths->reached;
    if (paths->options & DESC_THROUGH_TAIL) {
        index_body(paths, paths->wave);
    }
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        if (sets_out[head] <= paths->wave) {
            set_out(paths, head);
        }
    }
    return true;
}

bool desc_paths_next(desc_paths *paths, desc_pos *cell) {
    while (paths->handed_out == paths->reached) {
        if (paths->expanded < paths->wave_end) {
            expand(paths, paths->queue[paths->expanded++]);
        } else if (*paths->allowance <= 0 || !begin_wave(paths)) {
            return false;
        }
    }
    --*paths->allowance;
    const visit *next = &paths->queue[paths->handed_out++];
    *cell = (desc_pos){next->row, next->col};
    return true;
}

bool desc_paths_next_spam(desc_paths *paths, desc_pos *cell) {
    while (desc_paths_next(paths, cell)) {
        if (desc_cell(paths->view, *cell) == DESC_SPAM) {
            return true;
        }
    }
    return false;
}

static bool is_reached(const desc_paths *paths, desc_pos cell) {
    return cell.row >= 0 && cell.row < paths->rows && cell.col >= 0 && cell.col < paths->cols &&
           paths->numbers[index_of(paths, cell)] >= paths->first_number;
}

static visit visit_to(const desc_paths *paths, desc_pos reached) {
    return paths->queue[paths->numbers[index_of(paths, reached)] - paths->first_number];
}

int32_t desc_paths_distance(const desc_paths *paths, desc_pos cell) {
    return is_reached(paths, cell) ? visit_to(paths, cell).distance : -1;
}

static bool may_find_within(const desc_paths *paths, int32_t max_steps) {
    return paths->wave - paths->last_set_out < max_steps ||
           paths->sets_out[DESC_HEAD_A] != NO_WAVE || paths->sets_out[DESC_HEAD_B] != NO_WAVE;
}

bool desc_paths_reach(desc_paths *paths, desc_pos cell, int32_t max_steps) {
    desc_pos passed;
    while (!is_reached(paths, cell) && may_find_within(paths, max_steps) &&
           desc_paths_next(paths, &passed)) {
    }
    int32_t distance = desc_paths_distance(paths, cell);
    return distance >= 0 && distance <= max_steps;
}

const desc_move *desc_paths_moves(desc_paths *paths, desc_pos cell) {
    int32_t count = is_reached(paths, cell) ? visit_to(paths, cell).distance : 0;
    paths->moves[count] = DESC_STOP;
    while (count > 0) {
        desc_move move = visit_to(paths, cell).move;
        paths->moves[--count] = move;
        cell = desc_neighbor(cell, (desc_move_direction(move) + 2) % 4);
    }
    return paths->moves;
}

int32_t desc_paths_room(desc_paths *paths, const desc_view *view, uint32_t options,
                        int32_t enough) {
    int32_t room = 0;
    desc_paths_start(paths, view, options);
    for (desc_pos cell; room < enough && desc_paths_next(paths, &cell);) {
        room++;
    }
    return room;
}
