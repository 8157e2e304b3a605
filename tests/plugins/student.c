/* Breadth-first search to the nearest spam, as a student writes it, with a choice of planted bugs.
 * `bugs` has a bit for each. Without any it never has a fault. */
#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#include "tests/plugins/plugin.h"

enum {
    FULL_QUEUE,        /* its ring buffer holds too few cells */
    EDGE_OFF_BY_ONE,   /* near the end of a single row it steps south */
    LOOP_WHEN_CUT_OFF, /* it searches for ever for spam that is walled into the last corner */
    FIXED_GRID,        /* its arrays are for 64 columns */
    SHORT_PATH,        /* the path to its first spam has room for 26 steps */
    NO_FREE_CELL,      /* it divides by the number of free cells */
    NULL_TARGET,       /* at length 9 it has no target if A is among spam and B among walls */
    INTO_BODY,         /* at length 12 it moves head A, though the body is all round it */
    NULL_AT_DEAD_END,  /* another null pointer: A starts walled in, and B above spam */
    LONG_BODY,         /* its endgame on a grid without walls has room for a body of 24 */
};

enum { QUEUE_CELLS = 100, MAX_COLS = 64, PATH_STEPS = 26, BODY_CELLS = 24 };

static const desc_param params[] = {INTEGER_PARAM("bugs", 0, 1023)};

static int *volatile nowhere;

static bool has(const desc_view *view, int bug) {
    return (int)view->params[0] >> bug & 1;
}

static int count_cells(const desc_view *view, int kind) {
    int count = 0;
    for (int i = 0; i < view->rows * view->cols; i++) {
        count += desc_cell(view, (desc_pos){i / view->cols, i % view->cols}) == kind;
    }
    return count;
}

static int count_round(const desc_view *view, desc_pos at, int kind) {
    int count = 0;
    for (int direction = 0; direction < 4; direction++) {
        count += desc_cell(view, desc_neighbor(at, direction)) == kind;
    }
    return count;
}

typedef struct visit {
    desc_pos at;
    desc_move first;
    int steps;
} visit;

static visit nearest_spam(const desc_view *view) {
    size_t cells = (size_t)view->rows * (size_t)view->cols;
    visit *queue = malloc(cells * sizeof *queue);
    bool *seen = calloc(cells, sizeof *seen);
    visit found = {.first = DESC_STOP};
    int end = 0;
    queue[end++] = (visit){desc_head(view, DESC_HEAD_A), DESC_STOP, 0};
    queue[end++] = (visit){desc_head(view, DESC_HEAD_B), DESC_STOP, 0};
    for (int next = 0; next < end && found.first == DESC_STOP; next++) {
        assert(!has(view, FULL_QUEUE) || end - next <= QUEUE_CELLS);
        for (int direction = 0; direction < 4; direction++) {
            visit to = {desc_neighbor(queue[next].at, direction),
                        next < 2 ? desc_move_of(next, direction) : queue[next].first,
                        queue[next].steps + 1};
            int kind = desc_cell(view, to.at);
            if (kind == DESC_SPAM) {
                found = to;
            } else if (kind == DESC_FREE && !seen[to.at.row * view->cols + to.at.col]) {
                seen[to.at.row * view->cols + to.at.col] = true;
                queue[end++] = to;
            }
        }
    }
    free(seen);
    free(queue);
    return found;
}

static void crash_if_planted(const desc_view *view, visit target) {
    desc_pos a = desc_head(view, DESC_HEAD_A), b = desc_head(view, DESC_HEAD_B);
    assert(!has(view, FIXED_GRID) || view->cols <= MAX_COLS);
    assert(!has(view, SHORT_PATH) || target.steps <= PATH_STEPS || view->length > 2);
    assert(!has(view, LONG_BODY) || view->length <= BODY_CELLS || view->steps > BODY_CELLS ||
           view->spam_left > 3 || count_cells(view, DESC_WALL) > 0);
    if (has(view, NO_FREE_CELL) && view->steps == 0) {
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero) */
        volatile int crowding = view->spam_left / count_cells(view, DESC_FREE);
        (void)crowding;
    }
    if (has(view, NULL_TARGET) && view->length == 9 && count_round(view, a, DESC_SPAM) == 3 &&
        count_round(view, b, DESC_WALL) == 3) {
        *nowhere = 1;
    }
    if (has(view, NULL_AT_DEAD_END) && view->steps == 0 && count_round(view, a, DESC_WALL) == 3 &&
        count_round(view, b, DESC_SPAM) == 1) {
        nowhere[1] = 2;
    }
}

static desc_move move(void *state, const desc_view *view) {
    (void)state;
    visit target = nearest_spam(view);
    desc_pos a = desc_head(view, DESC_HEAD_A), corner = {view->rows - 1, view->cols - 1};
    crash_if_planted(view, target);
    for (volatile bool cut_off = has(view, LOOP_WHEN_CUT_OFF) && target.first == DESC_STOP &&
                                 desc_cell(view, corner) == DESC_SPAM &&
                                 count_round(view, corner, DESC_WALL) == 4;
         cut_off;) {
    }
    if (has(view, EDGE_OFF_BY_ONE) && view->rows == 1 && a.col == view->cols - 2) {
        return desc_move_of(DESC_HEAD_A, DESC_SOUTH);
    }
    if (has(view, INTO_BODY) && view->length == 12 && count_round(view, a, DESC_BODY) == 4) {
        return desc_move_of(DESC_HEAD_A, DESC_WEST);
    }
    return target.first;
}

PLUGIN(.move = move, WITH_PARAMS(params));
