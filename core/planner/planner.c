/* Fits the search to a match's limits. */
#include <desc/planner.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/planner/improve.h"
#include "core/planner/weights.h"

/* The work of a round, for each cell. With little spam there is less to find. With much it is soon
 * found, and the work grows only with the grid's side. A large grid gets no more than fits twice in
 * the default limit, unless it needs more for a fair tree. */
enum {
    ROUND_PER_CELL = 155 * DESC_WORK_PER_US,
    CROWDED_ROUND_PER_SIDE = 3300 * DESC_WORK_PER_US,
    ROUND_PER_CELL_AND_SPAM = 3100,
    USUAL_ROUND = 1490 * DESC_WORK_PER_MS,
    LEAST_ROUND_PER_CELL = 3 * DESC_WORK_PER_US
};

/* Percentages of the CPU limit: what the work is meant to take, and what must be left. */
enum { CPU_PLANNED = 30, CPU_RESERVED = 20 };

static int64_t work_allowed(const desc_view *view) {
    int64_t limit = DESC_MIN(view->cpu_limit_us, INT64_MAX / DESC_WORK_PER_US) * DESC_WORK_PER_US;
    int64_t taken = (int64_t)view->rows * view->cols * WORK_PER_SET_UP_CELL;
    return DESC_MAX(limit - taken, limit / 16) / 100 * CPU_PLANNED;
}

/* It is the same at every effort, so a higher one plays the rounds of a lower one, and more. */
static int64_t work_per_round(const desc_view *view) {
    int64_t cells = (int64_t)view->rows * view->cols, allowed = work_allowed(view);
    int64_t per_cell = DESC_MIN((int64_t)view->spam_left * ROUND_PER_CELL_AND_SPAM, ROUND_PER_CELL);
    int64_t work = DESC_MIN(cells * per_cell, USUAL_ROUND);
    if (desc_is_crowded(view, cells)) {
        work = DESC_MIN(work, (int64_t)sqrt((double)cells) * CROWDED_ROUND_PER_SIDE);
    }
    work = DESC_MAX(work, cells * LEAST_ROUND_PER_CELL);
    return DESC_MAX(DESC_MIN(work, allowed), 1);
}

static bool is_cpu_nearly_spent(void *context) {
    const desc_view *view = context;
    return view->cpu_left_us(view) < view->cpu_limit_us / 100 * CPU_RESERVED;
}

/* As many of the top rows as the limits allow, and at least one beyond the body. */
static int32_t affordable_rows(const desc_view *view) {
    int64_t cells = DESC_MIN(view->memory_limit_bytes / 4 * 3 / DESC_IMPROVE_BYTES_PER_CELL,
                             work_allowed(view) / 4 / WORK_PER_SET_UP_CELL);
    int64_t rows = cells / view->cols;
    for (int32_t i = 0; i < view->length; i++) {
        rows = DESC_MAX(rows, view->body[i].row + 2);
    }
    return (int32_t)DESC_MIN(rows, view->rows);
}

/* A game with a wall in place of the rows from `rows` on. Its moves are legal on the whole grid. */
static desc_game *copy_top_rows(const desc_view *view, int32_t rows) {
    if (rows == view->rows) {
        return desc_game_copy(view);
    }
    size_t stride = (size_t)view->stride;
    size_t size = (size_t)(rows + 2) * stride;
    uint8_t *block = malloc(size);
    if (!block) {
        return NULL;
    }
    memcpy(block, view->cells - stride - 1, size - stride);
    memset(block + size - stride, DESC_WALL, stride);
    desc_view top = *view;
    top.rows = rows;
    top.cells = block + stride + 1;
    top.spam_left = 0;
    for (size_t i = 0; i < size; i++) {
        top.spam_left += block[i] == DESC_SPAM;
    }
    desc_game *game = desc_game_copy(&top);
    free(block);
    return game;
}

desc_move *desc_planner_moves(const desc_view *view, int32_t effort) {
    desc_game *game = copy_top_rows(view, affordable_rows(view));
    if (!game) {
        return NULL;
    }
    desc_random random = desc_random_seeded(0);
    desc_saved_game best = desc_saved_start(game);
    int64_t work = work_per_round(view);
    int64_t rounds = desc_clamp(effort, 1, DESC_MAX(work_allowed(view) / work, 1));
    for (bool in_time = true; in_time && rounds > 0; in_time = !is_cpu_nearly_spent((void *)view)) {
        desc_budget budget = {
            .work = work, .is_time_up = is_cpu_nearly_spent, .context = (void *)view};
        desc_improve(&best, game, view->memory_limit_bytes / 8, &random, &budget);
        rounds--;
    }
    desc_game_free(game);
    desc_move *moves = malloc((size_t)(best.count + 1) * sizeof *moves);
    for (int64_t i = 0; moves && i <= best.count; i++) {
        moves[i] = i < best.count ? best.moves[i] : DESC_STOP;
    }
    desc_saved_free(&best);
    return moves;
}
