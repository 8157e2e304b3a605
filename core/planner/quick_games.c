#include "core/planner/quick_games.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/numbers.h"

/* A strip's height, in tenths of the mean distance between spam. */
enum { STRIP_TENTHS = 19 };

/* Spam is passed over if it takes a longer detour than this, or lies in a smaller pocket. */
enum { DETOUR = 10, POCKET = 10 };

/* After so many spam in a row are passed over, the head is taken to be shut in, and backs up. */
enum { MISSES = 4, BACK_UP = 6, MOST_MISSES = 200 };

typedef struct sweeper {
    desc_walker *walker;
    const desc_view *view;
    int64_t origin;
    int32_t misses;
} sweeper;

static bool reach(const sweeper *self, desc_pos spam) {
    desc_pos head = desc_head(self->view, DESC_HEAD_A);
    int32_t direct = abs(spam.row - head.row) + abs(spam.col - head.col);
    desc_paths *paths = desc_walker_search(self->walker, DESC_FROM_A | DESC_THROUGH_TAIL);
    return desc_paths_reach(paths, spam, 2 * direct + DETOUR) &&
           desc_walker_follow(self->walker, spam) &&
           desc_paths_room(paths, self->view, DESC_FROM_A, POCKET) == POCKET;
}

static void fetch(sweeper *self, desc_pos spam) {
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
static void sweep_column(sweeper *self, int32_t top, int32_t bottom, int32_t col) {
    bool downwards = 2 * desc_head(self->view, DESC_HEAD_A).row <= top + bottom;
    for (int32_t i = 0; i <= bottom - top; i++) {
        desc_pos at = {downwards ? top + i : bottom - i, col};
        if (desc_cell(self->view, at) == DESC_SPAM) {
            fetch(self, at);
        }
    }
    desc_budget_spend(self->walker->budget, WORK_PER_SWEPT_CELL * (bottom - top + 1));
}

static bool can_go_on(const sweeper *self) {
    return self->misses < MOST_MISSES && !desc_budget_is_spent(self->walker->budget) &&
           self->view->steps < self->view->rules->max_steps;
}

void desc_sweep(desc_walker *walker) {
    const desc_view *view = walker->view;
    sweeper self = {walker, view, .origin = desc_game_played(walker->game)};
    double spacing = sqrt((double)view->rows * view->cols / view->spam_left);
    int32_t height = (int32_t)(spacing * STRIP_TENTHS / 10) + 1;
    for (int32_t strip = 0; strip * height < view->rows; strip++) {
        int32_t bottom = DESC_MIN((strip + 1) * height, view->rows) - 1;
        for (int32_t i = 0; i < view->cols && can_go_on(&self); i++) {
            sweep_column(&self, strip * height, bottom, strip % 2 ? view->cols - 1 - i : i);
        }
    }
}

/* When the DESC has shut itself off from this much spam, it backs up and breaks out, each time
 * twice as far until that leads to a better score. */
enum { SHUT_OFF = 16, FIRST_ESCAPE = 8, LAST_ESCAPE = 4096, CELLS_PER_ESCAPE_STEP = 16 };

static bool crunch_nearest(desc_walker *walker, uint32_t options) {
    desc_pos spam;
    return !desc_is_over(walker->view) &&
           desc_paths_next_spam(desc_walker_search(walker, options), &spam) &&
           desc_walker_follow(walker, spam);
}

void desc_crunch_all(desc_walker *walker, uint32_t options) {
    int64_t best_score = walker->view->score;
    int64_t best_played = desc_game_played(walker->game);
    for (bool going = true; going;) {
        going = crunch_nearest(walker, options);
        if (walker->view->score > best_score) {
            best_score = walker->view->score;
            best_played = desc_game_played(walker->game);
        }
    }
    desc_game_rewind(walker->game, best_played);
    desc_walker_settle(walker);
}

/* Goes to the spam furthest from the start among so many cells. False if there is less room. */
static bool break_out(desc_walker *walker, int32_t cells) {
    desc_paths *paths = desc_walker_search(walker, DESC_CHEAPEST);
    desc_pos outermost = {0, 0};
    for (desc_pos cell; cells > 0 && desc_paths_next(paths, &cell); cells--) {
        if (desc_cell(walker->view, cell) == DESC_SPAM &&
            cell.row + cell.col > outermost.row + outermost.col) {
            outermost = cell;
        }
    }
    return cells == 0 && desc_cell(walker->view, outermost) == DESC_SPAM &&
           desc_walker_follow(walker, outermost);
}

void desc_greedy_play(desc_walker *walker, desc_saved_game *best, int32_t walled_off) {
    desc_game *game = walker->game;
    const desc_view *view = walker->view;
    int64_t kept = 0; /* how many moves `best` is known to share with the game */
    for (int32_t escape = FIRST_ESCAPE; escape <= LAST_ESCAPE; escape *= 2) {
        desc_crunch_all(walker, DESC_CHEAPEST);
        if (desc_saved_offer(best, game, kept)) {
            kept = best->count;
            escape = FIRST_ESCAPE;
        }
        if (kept == 0 || view->spam_left < walled_off + SHUT_OFF ||
            view->steps == view->rules->max_steps || desc_budget_is_spent(walker->budget)) {
            return;
        }
        do {
            desc_game_rewind(game, DESC_MAX(desc_game_played(game) - escape, best->origin));
            kept = DESC_MIN(kept, desc_game_played(game) - best->origin);
        } while (!break_out(walker, escape * CELLS_PER_ESCAPE_STEP) &&
                 (escape *= 2) <= LAST_ESCAPE);
    }
}
