#include "core/planner/sweep.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/numbers.h"

/* A strip's height, in tenths of the mean distance between spam. */
enum { STRIP_TENTHS = 19 };

/* Spam is passed over if it takes a longer detour than this, or lies in a smaller pocket. */
enum { DETOUR = 10, POCKET = 10 };

/* After so many spam in a row are passed over, the head is taken to be shut in, and backs up. */
enum { MISSES = 4, BACK_UP = 6, MOST_MISSES = 200 };

enum { WORK_PER_CELL = 2 };

typedef struct mower {
    desc_walker *walker;
    const desc_view *view;
    int64_t origin;
    int32_t misses;
} mower;

static bool reach(const mower *self, desc_pos spam) {
    desc_pos head = desc_head(self->view, DESC_HEAD_A);
    int32_t direct = abs(spam.row - head.row) + abs(spam.col - head.col);
    desc_paths *paths = desc_walker_search(self->walker, DESC_FROM_A);
    return desc_paths_reach(paths, spam, 2 * direct + DETOUR) &&
           desc_walker_follow(self->walker, spam) &&
           desc_paths_room(paths, self->view, DESC_FROM_A, POCKET) == POCKET;
}

static void fetch(mower *self, desc_pos spam) {
    int64_t played = desc_game_played(self->walker->game);
    if (reach(self, spam)) {
        self->misses = 0;
        return;
    }
    if (++self->misses % MISSES == 0) {
        played -= BACK_UP * (self->misses / MISSES);
    }
    desc_game_rewind(self->walker->game, DESC_MAX(played, self->origin));
}

/* From the end that is nearer the head. */
static void mow_column(mower *self, int32_t top, int32_t bottom, int32_t col) {
    bool downwards = 2 * desc_head(self->view, DESC_HEAD_A).row <= top + bottom;
    for (int32_t i = 0; i <= bottom - top; i++) {
        desc_pos at = {downwards ? top + i : bottom - i, col};
        if (desc_cell(self->view, at) == DESC_SPAM) {
            fetch(self, at);
        }
    }
    desc_budget_spend(self->walker->budget, WORK_PER_CELL * (bottom - top + 1));
}

static bool can_go_on(const mower *self) {
    return self->misses < MOST_MISSES && !desc_budget_is_spent(self->walker->budget) &&
           self->view->steps < self->view->rules->max_steps;
}

void desc_mow(desc_walker *walker) {
    const desc_view *view = walker->view;
    mower self = {walker, view, .origin = desc_game_played(walker->game)};
    double spacing = sqrt((double)view->rows * view->cols / view->spam_left);
    int32_t height = (int32_t)(spacing * STRIP_TENTHS / 10) + 1;
    for (int32_t strip = 0; strip * height < view->rows; strip++) {
        int32_t bottom = DESC_MIN((strip + 1) * height, view->rows) - 1;
        for (int32_t i = 0; i < view->cols && can_go_on(&self); i++) {
            mow_column(&self, strip * height, bottom, strip % 2 ? view->cols - 1 - i : i);
        }
    }
}
