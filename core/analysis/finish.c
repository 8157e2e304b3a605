#include "core/analysis/finish.h"

#include <stdlib.h>

#include <desc/planner.h>

#include "core/analysis/guided.h"
#include "core/base/numbers.h"
#include "core/game/game.h"
#include "core/game/match.h"
#include "core/planner/exact.h"
#include "core/planner/improve.h"

/* For each search. It is fixed, because the answer must not depend on how many run at once. */
enum { MEMORY = 128 << 20 };

/* A search that starts afresh spends this part on going along its own best line again. One along a
 * line is cut short only at so many times its work, since half a game is of no use. */
enum { POLISH_PERCENT = 25, OVERRUN = 3 };

typedef struct timed_view {
    desc_view view;
    desc_budget clock;
} timed_view;

static int64_t cpu_left_us(const desc_view *view) {
    const desc_budget *clock = &((const timed_view *)view)->clock;
    return clock->is_time_up && clock->is_time_up(clock->context) ? 0 : view->cpu_limit_us;
}

/* So that no analysis finds less than that strategy scores. */
static void play_as_planner(desc_finish *search, desc_game *game, desc_budget clock) {
    timed_view start = {*desc_game_view(game), clock};
    start.view.cpu_limit_us = search->match_cpu_us;
    start.view.memory_limit_bytes = DESC_DEFAULT_MEMORY_BYTES;
    start.view.cpu_left_us = cpu_left_us;
    desc_move *moves = desc_planner_moves(&start.view, DESC_MATCH_EFFORT);
    for (const desc_move *next = moves; next && desc_game_play(game, *next);) {
        next++;
    }
    desc_saved_offer(&search->line, game, 0);
    free(moves);
}

/* Both searches start from the best game known: one to improve on it, and one to prune by it. */
static bool start_from_best(const desc_values *values, desc_finish *search, desc_game *game) {
    const desc_saved_game *known = desc_best_line(values, search->position);
    if (!desc_values_seek(values, game, 0, search->position)) {
        return false;
    }
    search->line = desc_saved_start(game);
    desc_values_seek(values, game, search->position, known->origin);
    desc_saved_replay(known, game, 0, known->count);
    desc_saved_offer(&search->line, game, 0);
    search->work += WORK_PER_REPLAYED_MOVE * desc_game_played(game);
    desc_game_rewind(game, search->position);
    return search->line.score >= known->score;
}

/* Searches along the plan of a line that leaves the played game at the search's position or before.
 */
static void search_along(const desc_values *values, const desc_saved_game *line,
                         desc_finish *search, desc_walker *walker, int64_t work,
                         desc_random *random) {
    desc_saved_game found = desc_saved_start(walker->game);
    desc_itinerary plan;
    desc_game_rewind(walker->game, line->origin);
    bool ok = desc_itinerary_init(&plan, line, walker->game);
    if (desc_values_seek(values, walker->game, line->origin, search->position) && ok) {
        desc_search_guided(&plan, walker, work, random, &found);
    }
    desc_itinerary_free(&plan);
    desc_keep_better(&search->line, found);
}

static void plan(const desc_values *values, desc_finish *search, desc_game *game,
                 desc_budget clock) {
    int64_t position = search->position;
    desc_random random = desc_random_seeded(
        desc_random_derive((uint64_t)position, (uint64_t)values->at[position].searches));
    int64_t guided = search->planning;
    if (!search->guide) {
        guided = search->planning / 100 * POLISH_PERCENT;
        desc_budget fresh = clock;
        fresh.work = search->planning - guided;
        search->work += fresh.work;
        desc_improve(&search->line, game, MEMORY, &random, &fresh);
    }
    clock.work = OVERRUN * guided;
    desc_walker walker;
    if (desc_walker_init(&walker, game, &clock)) {
        search_along(values, search->guide ? search->guide : &search->line, search, &walker, guided,
                     &random);
    }
    desc_walker_free(&walker);
    search->work += OVERRUN * guided - DESC_MAX(clock.work, 0);
}

void desc_find_finish(const desc_values *values, desc_finish *search, desc_budget clock) {
    desc_game *game = desc_game_start(values->played.grid, &values->played.rules->game);
    search->bound = values->at[search->position].bound;
    search->is_done = game && start_from_best(values, search, game);
    if (search->is_done && search->proving > 0) {
        desc_budget budget = clock;
        budget.work = search->proving;
        desc_search_exactly(&search->line, game, &search->bound, MEMORY, &budget);
        search->work += search->proving - DESC_MAX(budget.work, 0);
    }
    if (search->is_done && search->line.score < search->bound) {
        if (search->match_cpu_us) {
            play_as_planner(search, game, clock);
            search->work += search->planning;
        } else {
            plan(values, search, game, clock);
        }
    }
    desc_game_free(game);
}
