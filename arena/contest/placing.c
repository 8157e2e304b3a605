#include "arena/contest/placing.h"

#include "core/bound/bound.h"

/* After those that score as much, so equals keep the order in which they were added. */
static void insert(placing *found, placed_score added) {
    size_t at = found->count++;
    for (; at > 0 && found->scores[at - 1].score < added.score; at--) {
        found->scores[at] = found->scores[at - 1];
    }
    found->scores[at] = added;
}

static bool play_rivals(contest *games, const replay *match, placing *found, desc_error *error) {
    size_t count = games->entrants.accepted;
    order *orders = allocate(count, sizeof *orders);
    match_result *results = allocate(count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        orders[i] =
            (order){&games->entrants.items[i], .grid = games->grids.items, .rules = &match->rules};
    }
    bool ok = dispatcher_play(&games->dispatcher,
                              &(batch){PLAY_UNSTORED, count, orders, .results = results}, error);
    found->scores = allocate(count + 1, sizeof *found->scores);
    insert(found, (placed_score){match->strategy, match->result.score, .is_own = true});
    for (size_t i = 0; i < count; i++) {
        insert(found, (placed_score){orders[i].entrant->name, .score = results[i].score});
        result_free(&results[i]);
    }
    for (size_t i = 0; i < found->count; i++) {
        placed_score *each = &found->scores[i];
        each->rank = i > 0 && each[-1].score == each->score ? each[-1].rank : (int64_t)i + 1;
    }
    free(results);
    free(orders);
    return ok;
}

bool placing_find(contest *games, const replay *match, placing *found, desc_error *error) {
    *found = (placing){
        .idle = desc_idle_score(&match->rules.game, desc_grid_count(&match->grid, DESC_SPAM))};
    found->has_bound = desc_bound(&match->grid, &match->rules.game, &found->bound);
    desc_grid grid;
    if (!desc_grid_copy(&grid, &match->grid, error)) {
        return false;
    }
    grid_set_add(&games->grids, match->grid_name, grid);
    mention_list_free(&games->config.strategies);
    return contest_enter(games, NULL, 0, FIND_ONE_EACH, error) &&
           play_rivals(games, match, found, error);
}
