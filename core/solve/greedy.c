#include "core/solve/greedy.h"

#include <stddef.h>

#include "core/play/path.h"
#include "core/solve/numbers.h"

enum { WORK_PER_CELL = 25, WORK_PER_MOVE = 30 };

/* The DESC clears the grid from the first corner outwards, with its body behind it. To that end a
 * step nearer the corner more than makes up for a step further to go. */
enum { WAY_WEIGHT = 3, CORNER_WEIGHT = 4 };

/* When it has shut itself off from this much spam, it backs up and breaks out, each time twice as
 * far until that leads to a better score. */
enum { SHUT_OFF = 16, FIRST_ESCAPE = 8, LAST_ESCAPE = 4096, CELLS_PER_ESCAPE_STEP = 16 };

/* A larger grid is taken to have no spam walled off. */
enum { SURVEYED_CELLS = 1 << 17 };

typedef struct player {
    desc_greedy *tools;
    desc_game *game;
    const desc_view *view;
    desc_budget *budget;
} player;

bool desc_greedy_init(desc_greedy *greedy, const desc_view *view, desc_budget *budget) {
    *greedy = (desc_greedy){.paths = desc_paths_create(view), .allowance = SURVEYED_CELLS};
    if (!greedy->paths) {
        return false;
    }
    desc_paths_charge_to(greedy->paths, &greedy->allowance);
    if (view->rows * view->cols < DESC_MIN(SURVEYED_CELLS, budget->work / WORK_PER_CELL / 16)) {
        greedy->walled_off = view->spam_left;
        desc_paths_start(greedy->paths, view, DESC_FROM_BOTH | DESC_THROUGH_TAIL);
        for (desc_pos spam; desc_paths_next_spam(greedy->paths, &spam);) {
            greedy->walled_off--;
        }
        desc_budget_spend(budget, (SURVEYED_CELLS - greedy->allowance) * WORK_PER_CELL);
    }
    return true;
}

void desc_greedy_free(desc_greedy *greedy) {
    desc_paths_free(greedy->paths);
    greedy->paths = NULL;
}

static int32_t cost_of(const desc_paths *paths, desc_pos spam) {
    return WAY_WEIGHT * desc_paths_distance(paths, spam) + CORNER_WEIGHT * (spam.row + spam.col);
}

static bool choose_nearby(desc_paths *paths, const desc_view *view, desc_pos *chosen) {
    if (!desc_paths_next_spam(paths, chosen)) {
        return false;
    }
    int32_t furthest = desc_paths_distance(paths, *chosen) * 3 / 2 + 2;
    desc_pos cell;
    while (desc_paths_next(paths, &cell) && desc_paths_distance(paths, cell) <= furthest) {
        if (desc_cell(view, cell) == DESC_SPAM && cost_of(paths, cell) < cost_of(paths, *chosen)) {
            *chosen = cell;
        }
    }
    return true;
}

/* The spam furthest from the corner among so many cells. False if there is not that much room. */
static bool choose_outermost(desc_paths *paths, const desc_view *view, int32_t cells,
                             desc_pos *chosen) {
    *chosen = (desc_pos){0, 0};
    for (desc_pos cell; cells > 0 && desc_paths_next(paths, &cell); cells--) {
        if (desc_cell(view, cell) == DESC_SPAM && cell.row + cell.col > chosen->row + chosen->col) {
            *chosen = cell;
        }
    }
    return cells == 0 && desc_cell(view, *chosen) == DESC_SPAM;
}

/* Crunches a nearby spam, or with an `escape` above 0, one that leads into the open. */
static bool crunch(const player *self, int32_t escape) {
    desc_paths *paths = self->tools->paths;
    int64_t allowed = self->tools->allowance = self->budget->work / WORK_PER_CELL;
    desc_pos spam;
    desc_paths_start(paths, self->view, DESC_FROM_BOTH | DESC_THROUGH_TAIL | DESC_COUNT_SWITCH);
    bool going = escape ? choose_outermost(paths, self->view, escape * CELLS_PER_ESCAPE_STEP, &spam)
                        : choose_nearby(paths, self->view, &spam);
    desc_budget_spend(self->budget, (allowed - self->tools->allowance) * WORK_PER_CELL);
    if (!going) {
        return false;
    }
    for (const desc_move *move = desc_paths_moves(paths, spam); going && *move != DESC_STOP;
         move++) {
        going = desc_game_play(self->game, *move);
        desc_budget_spend(self->budget, WORK_PER_MOVE);
    }
    return going;
}

/* Until no spam can be reached; then it goes back to the best score on the way. */
static void crunch_all(const player *self) {
    int64_t best_score = self->view->score;
    int64_t best_played = desc_game_played(self->game);
    for (bool going = true; going;) {
        going = !desc_is_over(self->view) && crunch(self, 0);
        if (self->view->score > best_score) {
            best_score = self->view->score;
            best_played = desc_game_played(self->game);
        }
    }
    desc_game_rewind(self->game, best_played);
}

void desc_greedy_play(desc_greedy *greedy, desc_game *game, desc_record *best,
                      desc_budget *budget) {
    player self = {greedy, game, desc_game_view(game), budget};
    int64_t kept = 0; /* how many moves `best` is known to share with the game */
    for (int32_t escape = FIRST_ESCAPE; escape <= LAST_ESCAPE; escape *= 2) {
        crunch_all(&self);
        if (desc_record_offer_after(best, game, kept)) {
            kept = best->count;
            escape = FIRST_ESCAPE;
        }
        if (kept == 0 || self.view->spam_left < greedy->walled_off + SHUT_OFF ||
            self.view->steps == self.view->rules->max_steps || desc_budget_is_spent(budget)) {
            return;
        }
        do {
            desc_game_rewind(game, DESC_MAX(desc_game_played(game) - escape, best->origin));
            kept = DESC_MIN(kept, desc_game_played(game) - best->origin);
        } while (!crunch(&self, escape) && (escape *= 2) <= LAST_ESCAPE);
    }
}
