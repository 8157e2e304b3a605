#include "arena/contest/stats/head_to_head.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/contest/stats/betting.h"
#include "arena/inputs/config/config.h"

static int32_t cells_of(const grid_facts *grid) {
    return grid->rows * grid->cols;
}

/* How far two strategies can differ on any grid of this many cells. In points one may crunch a
 * spam in every cell, while the other wanders until the step limit. */
static double limit_on(const results *all, int32_t cells, ranking measure) {
    const desc_rules *rules = &all->settings.rules.game;
    int64_t steps = desc_rules_on(rules, &(desc_grid){.rows = 1, .cols = cells}).max_steps;
    int64_t span = desc_score_span(rules, 1, cells, (int32_t)MIN(cells, steps));
    return measure == RANK_BY_SHARE ? 1 : (double)MAX(1, span);
}

/* It must not depend on how the games went, nor on what the grids that came so far had in them. */
static double difference_limit(const results *all, ranking measure) {
    int32_t cells = all->max_cells;
    for (size_t i = 0; i < all->grid_count; i++) {
        cells = MAX(cells, cells_of(&all->grids[i]));
    }
    return limit_on(all, cells, measure);
}

static int64_t repeats_summed(const results *all, ranking measure) {
    return measure == RANK_BY_TOTAL ? all->settings.repeats : 1;
}

comparison compare_on_average(const results *all, size_t a, size_t b, ranking measure) {
    int64_t repeats = repeats_summed(all, measure);
    double *differences = allocate(all->grid_count, sizeof *differences);
    size_t count = 0;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        differences[count] = grid_difference(all, a, b, grid, measure);
        count += !isnan(differences[count]);
    }
    comparison result =
        compare_by_betting(differences, count, (double)repeats * difference_limit(all, measure));
    free(differences);
    return comparison_divided(result, repeats);
}

/* Each difference is scaled to its own grid's limit, since more grids would be of one size. */
static size_t estimate_grids(const results *all, size_t a, size_t b, ranking measure) {
    double *scaled = allocate(all->grid_count, sizeof *scaled);
    size_t count = 0;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        scaled[count] = grid_difference(all, a, b, grid, measure) /
                        (double)repeats_summed(all, measure) /
                        limit_on(all, cells_of(&all->grids[grid]), measure);
        count += !isnan(scaled[count]);
    }
    size_t needed = pairs_for_verdict(scaled, count, MAX_GRIDS);
    free(scaled);
    return needed;
}

static answers answers_by(const results *all, size_t a, size_t b, ranking measure) {
    answers found = {.typical = compare_entrants(all, a, b, measure),
                     .average = compare_on_average(all, a, b, measure),
                     .rare_loss = NAN};
    double limit = difference_limit(all, measure);
    if (found.typical.verdict != VERDICT_UNCLEAR && found.average.verdict == VERDICT_UNCLEAR) {
        found.rare_loss = limit / fabs(found.typical.mean);
        found.grids_needed = estimate_grids(all, a, b, measure);
    }
    if (measure == RANK_BY_TOTAL && isinf(found.typical.low)) {
        found.typical.low = -limit;
        found.typical.high = limit;
    }
    return found;
}

head_to_head head_to_head_between(const results *all, size_t a, size_t b) {
    return (head_to_head){.all = all,
                          .a = a,
                          .b = b,
                          .total = answers_by(all, a, b, RANK_BY_TOTAL),
                          .share = answers_by(all, a, b, RANK_BY_SHARE)};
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
