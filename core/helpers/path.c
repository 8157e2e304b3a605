/* The search advances in waves, one for each step of distance, and only as far as it is asked to.
 * Nothing is cleared between searches: visits are numbered on from one search to the next, so a
 * cell with a number from before this search's first has not been reached. */
#include "core/helpers/path.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "core/helpers/flood.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { NO_WAVE = INT32_MAX };

/* Multiplying by the stride's reciprocal divides exactly while index x stride has no more bits. */
enum { RECIPROCAL_BITS = 40 };

/* A flood costs as much as searching this part of the grid. It follows a search of a smaller part,
 * in which a pocket shows. */
enum { FLOOD_WORTH = 8, POCKET_PART = 128 };

typedef struct visit {
    uint32_t cell; /* its index in the view's cells */
    int32_t distance;
    int32_t slides;   /* moves on the way that crunched nothing, and so drew the other end along */
    uint32_t arrival; /* the index of the visit before x DESC_MOVE_COUNT + the move from there */
} visit;

/* Counters are wider than the numbers in the arrays, so the compiler knows that no store changes
 * them. */
struct desc_paths {
    ptrdiff_t rows, cols;
    uint64_t reciprocal; /* of the stride */
    ptrdiff_t stride;    /* of the view, and of the next two */
    uint32_t *numbers;   /* for each cell, the number of its latest visit */
    int32_t *places;     /* for each cell, its index in the body when it was last looked at */
    visit *queue;
    desc_move *moves;
    int64_t *allowance, own_allowance;
    desc_flood *flood; /* NULL until it is needed */

    const desc_view *view;
    uint32_t options;
    uint32_t first_number; /* that of queue[0] */
    ptrdiff_t reached, handed_out, expanded;
    ptrdiff_t wave, wave_end;
    int32_t sets_out[2];    /* the wave in which each head joins in, or NO_WAVE */
    ptrdiff_t last_set_out; /* the wave in which one last did */
    ptrdiff_t flooded; /* cells that a flood has counted, and that the search has yet to hand out */
};

/* In one store, since the caller reads it in one load and would have to wait for two. */
static void give_cell(const desc_paths *paths, desc_pos *cell, const visit *at) {
    int32_t row = (int32_t)(at->cell * paths->reciprocal >> RECIPROCAL_BITS);
    int32_t __attribute__((vector_size(sizeof *cell))) both = {
        row, (int32_t)at->cell - row * (int32_t)paths->stride};
    memcpy(cell, &both, sizeof *cell);
}

static size_t cell_count(const desc_paths *paths) {
    return (size_t)(paths->rows * paths->stride);
}

static ptrdiff_t index_of(const desc_paths *paths, desc_pos cell) {
    return cell.row * paths->stride + cell.col;
}

/* Makes the arrays by cell anew. If memory runs out, nothing else changes. */
__attribute__((noinline)) static bool lay_out(desc_paths *paths, int32_t stride) {
    size_t cells = (size_t)(paths->rows * stride);
    uint32_t *numbers = calloc(2 * cells, sizeof *numbers);
    if (numbers) {
        free(paths->numbers);
        paths->numbers = numbers;
        paths->places = (int32_t *)numbers + cells;
        paths->stride = stride;
        paths->reciprocal = ((uint64_t)1 << RECIPROCAL_BITS) / (uint64_t)stride + 1;
        paths->first_number = 1;
    }
    return numbers;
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
                          .sets_out = {NO_WAVE, NO_WAVE}};
    size_t cells = (size_t)(paths->rows * paths->cols);
    paths->queue = malloc(cells * sizeof *paths->queue);
    paths->moves = malloc((cells + 1) * sizeof *paths->moves);
    if (!lay_out(paths, view->stride) || !paths->queue || !paths->moves) {
        desc_paths_free(paths);
        return NULL;
    }
    return paths;
}

void desc_paths_free(desc_paths *paths) {
    if (paths) {
        free(paths->numbers);
        free(paths->queue);
        free(paths->moves);
        desc_flood_free(paths->flood);
        free(paths);
    }
}

void desc_paths_charge_to(desc_paths *paths, int64_t *allowance) {
    paths->allowance = allowance;
}

ALWAYS_INLINE int32_t first_wave_of(const desc_view *view, uint32_t options, int32_t head) {
    if (!(options & desc_from_head(head))) {
        return NO_WAVE;
    }
    if (!(options & DESC_COUNT_SWITCH) || view->last_head != !head ||
        view->rules->switch_points == 0) {
        return 0;
    }
    const desc_rules *rules = view->rules;
    if (rules->step_points == 0) {
        return NO_WAVE - 1;
    }
    return (rules->switch_points + rules->step_points + 1) / rules->step_points; /* rounded up */
}

ALWAYS_INLINE void begin_search(desc_paths *paths, const desc_view *view, uint32_t options) {
    paths->view = view;
    paths->options = options;
    paths->reached = paths->handed_out = paths->expanded = 0;
    paths->wave_end = paths->last_set_out = paths->flooded = 0;
    paths->wave = -1;
    paths->sets_out[DESC_HEAD_A] = first_wave_of(view, options, DESC_HEAD_A);
    paths->sets_out[DESC_HEAD_B] = first_wave_of(view, options, DESC_HEAD_B);
    --*paths->allowance;
}

/* For a view of another stride, or when the visits' numbers run out. Without memory for it, the
 * search reaches nothing. */
__attribute__((noinline)) static void begin_afresh(desc_paths *paths, const desc_view *view,
                                                   uint32_t options) {
    if (view->stride == paths->stride) {
        memset(paths->numbers, 0, cell_count(paths) * sizeof *paths->numbers);
        paths->first_number = 1;
    } else if (!lay_out(paths, view->stride)) {
        options = 0;
    }
    begin_search(paths, view, options);
}

void desc_paths_start(desc_paths *paths, const desc_view *view, uint32_t options) {
    paths->first_number += (uint32_t)paths->reached;
    if (paths->first_number > INT32_MAX || view->stride != paths->stride) {
        begin_afresh(paths, view, options);
    } else {
        begin_search(paths, view, options);
    }
}

/* Whether `head` may enter a cell of the body after sliding so many times. */
static bool is_left_by_then(const desc_paths *paths, ptrdiff_t cell, int32_t head, int32_t slides) {
    const desc_view *view = paths->view;
    int32_t place = paths->places[cell];
    if (place >= view->length || index_of(paths, view->body[place]) != cell) {
        return false; /* further from both ends than any wave so far */
    }
    int32_t from_tail = head == DESC_HEAD_A ? view->length - 1 - place : place;
    return from_tail < slides + (view->rules->follow_tail && view->length > 2);
}

/* The queue's end and all else that a visit needs, in a local so that it stays in registers. */
typedef struct cursor {
    const uint8_t *kinds;
    uint32_t *numbers;
    ptrdiff_t stride;
    uint32_t first_number, number;
    visit *added;
} cursor;

ALWAYS_INLINE cursor cursor_of(const desc_paths *paths) {
    return (cursor){paths->view->cells,
                    paths->numbers,
                    paths->stride,
                    paths->first_number,
                    paths->first_number + (uint32_t)paths->reached,
                    paths->queue + paths->reached};
}

/* Visits the neighbours in `directions` of visit number `index`. True if one may be spam. */
ALWAYS_INLINE bool expand(desc_paths *paths, cursor *at, visit from, ptrdiff_t index,
                          uint32_t directions, bool through_tail) {
    int32_t head = desc_move_head((desc_move)(from.arrival % DESC_MOVE_COUNT));
    uint32_t arrival = (uint32_t)(index * DESC_MOVE_COUNT + desc_move_of(head, 0)), kinds_seen = 0;
#pragma GCC unroll 4
    for (int32_t direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
        desc_pos step = desc_neighbor((desc_pos){0, 0}, direction);
        ptrdiff_t to = from.cell + step.row * at->stride + step.col;
        uint8_t kind = at->kinds[to];
        if (!(directions >> direction & 1) ||
            (through_tail ? kind == DESC_WALL : kind >= DESC_WALL) ||
            at->numbers[to] >= at->first_number ||
            (kind == DESC_BODY && !is_left_by_then(paths, to, head, from.slides))) {
            continue;
        }
        at->numbers[to] = at->number++;
        visit *added = at->added++;
        added->cell = (uint32_t)to;
        added->distance = from.distance + 1;
        added->arrival = arrival + (uint32_t)direction;
        if (through_tail) {
            added->slides = from.slides + (kind != DESC_SPAM);
        }
        kinds_seen |= kind;
    }
    paths->reached = at->number - at->first_number;
    return kinds_seen & DESC_SPAM;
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
ALWAYS_INLINE bool begin_wave(desc_paths *paths, cursor *at, bool *saw_spam, bool through_tail) {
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
    if (through_tail) {
        index_body(paths, (int32_t)paths->wave);
    }
#pragma GCC unroll 2
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        if (sets_out[head] <= paths->wave) {
            desc_move first = desc_move_of(head, DESC_NORTH);
            visit from = {(uint32_t)index_of(paths, desc_head(paths->view, head)),
                          .arrival = (uint32_t)first};
            *saw_spam |= expand(paths, at, from, 0, paths->options >> first, through_tail);
            sets_out[head] = NO_WAVE;
            paths->last_set_out = paths->wave;
        }
    }
    return true;
}

/* Takes the search one visit or one wave further, once all that it has reached is handed out. */
ALWAYS_INLINE bool spread(desc_paths *paths, cursor *at, bool *saw_spam, bool through_tail) {
    ptrdiff_t index = paths->expanded;
    if (index < paths->wave_end) {
        paths->expanded++;
        *saw_spam = expand(paths, at, paths->queue[index], index, 0xF, through_tail);
        return true;
    }
    return *paths->allowance > paths->reached - paths->handed_out &&
           begin_wave(paths, at, saw_spam, through_tail);
}

static void hand_out_until(desc_paths *paths, ptrdiff_t end) {
    *paths->allowance -= end - paths->handed_out;
    paths->handed_out = end;
}

/* Hands out so many cells. False if there are fewer. */
ALWAYS_INLINE bool advance_with(desc_paths *paths, ptrdiff_t count, bool through_tail) {
    bool ok = true, saw_spam = false;
    cursor at = cursor_of(paths);
    while (ok && paths->reached - paths->handed_out < count) {
        ok = spread(paths, &at, &saw_spam, through_tail);
    }
    hand_out_until(paths, ok ? paths->handed_out + count : paths->reached);
    return ok;
}

ALWAYS_INLINE bool advance_to_spam(desc_paths *paths, desc_pos *cell, bool through_tail) {
    cursor at = cursor_of(paths);
    for (ptrdiff_t next = paths->handed_out;;) {
        for (; next < paths->reached; next++) {
            if (at.kinds[paths->queue[next].cell] == DESC_SPAM) {
                give_cell(paths, cell, &paths->queue[next]);
                hand_out_until(paths, next + 1);
                return true;
            }
        }
        for (bool saw_spam = false; !saw_spam;) {
            next = paths->reached;
            if (!spread(paths, &at, &saw_spam, through_tail)) {
                hand_out_until(paths, next);
                return false;
            }
        }
    }
}

static bool advance(desc_paths *paths, ptrdiff_t count) {
    return paths->options & DESC_THROUGH_TAIL ? advance_with(paths, count, true)
                                              : advance_with(paths, count, false);
}

/* A flood only counts, so the search is taken as far when it is asked for more. That changes
 * nothing that a caller could have seen, which is why it may be done to a const search. */
static inline void catch_up(const desc_paths *paths) {
    if (paths->flooded > 0) {
        desc_paths *behind = (desc_paths *)paths;
        advance(behind, behind->flooded);
        behind->flooded = 0;
    }
}

bool desc_paths_next(desc_paths *paths, desc_pos *cell) {
    catch_up(paths);
    if (paths->handed_out < paths->reached) {
        hand_out_until(paths, paths->handed_out + 1);
    } else if (!advance(paths, 1)) {
        return false;
    }
    give_cell(paths, cell, &paths->queue[paths->handed_out - 1]);
    return true;
}

/* The rarer cases are apart, so that the usual one has fewer registers to save. */
__attribute__((noinline)) static bool next_spam_in_any_case(desc_paths *paths, desc_pos *cell) {
    catch_up(paths);
    return paths->options & DESC_THROUGH_TAIL ? advance_to_spam(paths, cell, true)
                                              : desc_paths_next_spam(paths, cell);
}

bool desc_paths_next_spam(desc_paths *paths, desc_pos *cell) {
    return paths->flooded > 0 || paths->options & DESC_THROUGH_TAIL
               ? next_spam_in_any_case(paths, cell)
               : advance_to_spam(paths, cell, false);
}

static inline bool is_reached(const desc_paths *paths, desc_pos cell) {
    catch_up(paths);
    return (size_t)cell.row < (size_t)paths->rows && (size_t)cell.col < (size_t)paths->cols &&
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

__attribute__((noinline)) static const desc_move *moves_after_flood(desc_paths *paths,
                                                                    desc_pos cell) {
    catch_up(paths);
    return desc_paths_moves(paths, cell);
}

const desc_move *desc_paths_moves(desc_paths *paths, desc_pos cell) {
    if (paths->flooded > 0) {
        return moves_after_flood(paths, cell);
    }
    visit at = is_reached(paths, cell) ? visit_to(paths, cell) : (visit){0};
    desc_move *move = paths->moves + at.distance;
    *move = DESC_STOP;
    for (uint32_t arrival = at.arrival; move > paths->moves;
         arrival = paths->queue[arrival / DESC_MOVE_COUNT].arrival) {
        *--move = (desc_move)(arrival % DESC_MOVE_COUNT);
    }
    return paths->moves;
}

/* Where the tail has gone depends on each path, which a flood does not know; nor does it count
 * work. */
static bool can_flood(const desc_paths *paths, int32_t enough) {
    return !(paths->options & DESC_THROUGH_TAIL) && paths->allowance == &paths->own_allowance &&
           enough > paths->rows * paths->cols / FLOOD_WORTH;
}

static bool has_flood(desc_paths *paths) {
    paths->flood = paths->flood ? paths->flood : desc_flood_create(paths->view, false);
    return paths->flood && desc_flood_view(paths->flood)->stride == paths->view->stride;
}

int32_t desc_paths_room(desc_paths *paths, const desc_view *view, uint32_t options,
                        int32_t enough) {
    desc_paths_start(paths, view, options);
    if (can_flood(paths, enough) && advance(paths, paths->rows * paths->cols / POCKET_PART) &&
        has_flood(paths)) {
        int32_t room = desc_flood_count(paths->flood, view, options, enough);
        room = room < enough ? room : enough;
        paths->view = desc_flood_view(paths->flood);
        paths->flooded = room - paths->handed_out;
        return room;
    }
    if (enough > paths->handed_out) {
        advance(paths, enough - paths->handed_out);
    }
    return (int32_t)paths->handed_out;
}
