#include "arena/contest/stats/head_to_head.h"

#include <math.h>

#include "arena/base/memory.h"
#include "arena/contest/stats/sequential.h"

static double mean_score_span(const results *all) {
    double span = 0;
    for (size_t i = 0; i < all->grid_count; i++) {
        const grid_facts *grid = &all->grids[i];
        span +=
            (double)desc_score_span(&all->settings.rules.game, grid->rows, grid->cols, grid->spam);
    }
    return span / (double)all->grid_count;
}

static double find_rare_loss(const head_to_head *pair) {
    const comparison *test = head_to_head_decisive(pair);
    if (test->verdict == VERDICT_UNCLEAR) {
        return NAN;
    }
    double one_in = possible_gain(pair->all, pair->all->settings.rank_by) / fabs(test->mean);
    return RULE_OF_THREE * one_in > (double)test->pairs ? one_in : NAN;
}

head_to_head head_to_head_between(const results *all, size_t a, size_t b) {
    head_to_head pair = {.all = all, .a = a, .b = b};
    pair.total = compare_entrants(all, pair.a, pair.b, RANK_BY_TOTAL);
    pair.share = compare_entrants(all, pair.a, pair.b, RANK_BY_SHARE);
    if (isinf(pair.total.low)) {
        pair.total.high = mean_score_span(all);
        pair.total.low = 0 - pair.total.high;
    }
    pair.rare_loss = find_rare_loss(&pair);
    return pair;
}

static void pick_worst_grids(head_to_head *pair) {
    const results *all = pair->all;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        regression next = {.grid = grid,
                           .loss = cell_measure(all, pair->a, grid, all->settings.rank_by) -
                                   cell_measure(all, pair->b, grid, all->settings.rank_by)};
        pair->regression_count += next.loss > 0 && pair->regression_count < MAX_REGRESSIONS;
        for (size_t i = 0; i < MAX_REGRESSIONS; i++) { /* unused places have a loss of 0 */
            if (next.loss > pair->worst[i].loss) {
                regression displaced = pair->worst[i];
                pair->worst[i] = next;
                next = displaced;
            }
        }
    }
}

typedef struct repeat_search {
    head_to_head *pair;
    int64_t *losses[MAX_REGRESSIONS]; /* A's score less B's, for each repeat */
} repeat_search;

static void note_match(void *context, const match_place *place, const match_result *result) {
    const repeat_search *search = context;
    for (size_t i = 0; i < search->pair->regression_count; i++) {
        if (search->pair->worst[i].grid == place->grid) {
            search->losses[i][place->repeat] +=
                place->entrant == search->pair->a ? result->score : -result->score;
        }
    }
}

bool head_to_head_find_regressions(head_to_head *pair, store *db, desc_error *error) {
    int64_t repeats = pair->all->settings.repeats;
    repeat_search search = {.pair = pair};
    pick_worst_grids(pair);
    for (size_t i = 0; i < pair->regression_count; i++) {
        search.losses[i] = allocate((size_t)repeats, sizeof(int64_t));
    }
    bool ok = results_each_match(db, pair->all, false, note_match, &search, error);
    for (size_t i = 0; i < pair->regression_count; i++) {
        for (int64_t repeat = 0; repeat < repeats; repeat++) {
            if (search.losses[i][repeat] > search.losses[i][pair->worst[i].repeat]) {
                pair->worst[i].repeat = repeat;
            }
        }
        free(search.losses[i]);
    }
    return ok;
}
