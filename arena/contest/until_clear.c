/* It plays 10 grids at a time, and about a tenth more from 200 on, so the answer is the same at
 * any -j. Only the average stops it: a lead is valid for one look, and is tested once, at the
 * end. A proof of a mean of d, in units of the largest difference, takes about 5 / d grids; no
 * valid test can do with much fewer than 3 / d. */
#include "arena/contest/until_clear.h"

#include <desc/random.h>
#include <string.h>
#include <sys/param.h>

#include "arena/contest/stats/head_to_head.h"

enum { BATCH_GRIDS = 10 };

/* About a tenth more. It does not depend on the cores, or the answer would. */
static size_t count_after_batch(size_t count) {
    return count + MAX(1, count / 10 / BATCH_GRIDS) * BATCH_GRIDS;
}

/* Files tend to be sorted by family, and the first few would then speak for all. */
static void shuffle(grid_set *grids, uint64_t seed) {
    desc_random random = desc_random_seeded(seed);
    for (size_t left = grids->count; left > 1; left--) {
        named_grid *chosen = &grids->items[desc_random_below(&random, (uint32_t)left)];
        named_grid last = grids->items[left - 1];
        grids->items[left - 1] = *chosen;
        *chosen = last;
    }
}

static bool add_grids(contest *games, grid_set *waiting, size_t count, desc_error *error) {
    grid_set *grids = &games->grids;
    bool ok = true;
    while (ok && grids->count < count) {
        if (waiting->count == 0) {
            ok = suite_draw(&games->drawn, (int64_t)grids->count, grids, error);
        } else {
            *APPEND(grids->items, grids->count) = waiting->items[--waiting->count];
        }
    }
    return ok;
}

static int32_t most_cells(const grid_set *grids) {
    int32_t cells = 0;
    for (size_t i = 0; i < grids->count; i++) {
        cells = MAX(cells, grids->items[i].grid.rows * grids->items[i].grid.cols);
    }
    return cells;
}

/* No number of grids would tell a build from itself. */
static size_t default_cap(const roster *entrants) {
    const entrant *a = &entrants->items[0], *b = &entrants->items[entrants->accepted - 1];
    bool same = strcmp(a->plugin.identity.hex, b->plugin.identity.hex) == 0 &&
                strcmp(a->params_text, b->params_text) == 0;
    return same ? BATCH_GRIDS : DEFAULT_MAX_GRIDS;
}

bool until_clear_play(contest *games, tournament wanted, interim_viewer *show, results *all,
                      desc_error *error) {
    ranking measure = games->config.settings.rank_by;
    grid_set waiting = games->grids;
    games->grids = (grid_set){0};
    shuffle(&waiting, games->config.settings.seed);
    wanted.max_grids = wanted.max_grids ? wanted.max_grids : default_cap(&games->entrants);
    wanted.max_grids = MIN(wanted.max_grids, waiting.count > 0 ? waiting.count : SIZE_MAX);
    wanted.max_cells = most_cells(&waiting);
    *all = (results){0};
    comparison so_far = {0};
    bool ok = true;
    while (ok && so_far.verdict == VERDICT_UNCLEAR && all->grid_count < wanted.max_grids) {
        size_t count = count_after_batch(all->grid_count);
        ok = add_grids(games, &waiting, MIN(count, wanted.max_grids), error) &&
             tournament_extend(games, &wanted, all, error);
        if (ok) {
            so_far = compare_on_average(all, 0, all->entrant_count - 1, measure);
            show(&so_far, measure);
        }
    }
    grid_set_free(&waiting);
    return ok;
}
