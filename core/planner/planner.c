/* Fits the search to a match's limits. */
#include <desc/planner.h>

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/planner/improve.h"

/* Percentages of the CPU limit: what the work is meant to take, and what must be left. */
enum { CPU_PLANNED = 30, CPU_RESERVED = 20 };

static int64_t work_allowed(const desc_view *view) {
    int64_t limit = DESC_MIN(view->cpu_limit_us, INT64_MAX / DESC_WORK_PER_US) * DESC_WORK_PER_US;
    int64_t taken = (int64_t)view->rows * view->cols * WORK_PER_SET_UP_CELL;
    return DESC_MAX(limit - taken, limit / 16) / 100 * CPU_PLANNED;
}

/* It is the same at every effort, so a higher one plays the rounds of a lower one, and more. */
static int64_t work_per_round(const desc_view *view) {
    int64_t work = desc_usual_round((int64_t)view->rows * view->cols, view->spam_left);
    return DESC_MAX(DESC_MIN(work, work_allowed(view)), 1);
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
