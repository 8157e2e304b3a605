#include "arena/contest/stats/trend.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "core/bound/bound.h"

static double value_on(const common_matches *basis, size_t grid, size_t version, ranking measure) {
    const common_grid *on = &basis->grids[grid];
    const common_cell *cell = &on->cells[version];
    if (measure == RANK_BY_TOTAL) {
        return (double)cell->total / (double)cell->matches;
    }
    int64_t idle = desc_idle_score(&basis->settings.rules.game, on->spam);
    double floored_mean = (double)cell->floored_total / (double)cell->matches;
    return on->has_bound ? desc_share(floored_mean, idle, on->bound) : NAN;
}

static version_score score_of(const common_matches *basis, size_t version) {
    version_score score = {0};
    double shares = 0;
    size_t bounded = 0;
    for (size_t grid = 0; grid < basis->grid_count; grid++) {
        double share = value_on(basis, grid, version, RANK_BY_SHARE);
        score.total += basis->grids[grid].cells[version].total;
        score.faults += basis->grids[grid].cells[version].faults;
        score.most_cpu_us = MAX(score.most_cpu_us, basis->grids[grid].cells[version].most_cpu_us);
        score.mean += value_on(basis, grid, version, RANK_BY_TOTAL);
        shares += isnan(share) ? 0 : share;
        bounded += !isnan(share);
    }
    score.mean /= (double)basis->grid_count;
    score.share = bounded > 0 ? shares / (double)bounded : NAN;
    score.merit = basis->settings.rank_by == RANK_BY_SHARE ? score.share : score.mean;
    return score;
}

static comparison change_between(const common_matches *basis, size_t before, size_t after) {
    double *differences = allocate(basis->grid_count, sizeof *differences);
    size_t count = 0;
    for (size_t grid = 0; before && grid < basis->grid_count; grid++) {
        differences[count] = value_on(basis, grid, after, basis->settings.rank_by) -
                             value_on(basis, grid, before, basis->settings.rank_by);
        count += !isnan(differences[count]);
    }
    comparison change = compare_paired(differences, count);
    free(differences);
    return change;
}

static void add_group(trend *all, const common_matches *basis, size_t versions, bool *is_taken) {
    *APPEND(all->bases, all->group_count) = *basis;
    for (size_t version = 1, before = 0; version <= versions; version++) {
        if (basis->grids[0].cells[version].matches == 0) {
            continue;
        }
        version_score *score = &all->scores[version];
        *score = score_of(basis, version);
        score->group = all->group_count;
        score->change = change_between(basis, before, version);
        if (score->group == 1 && (!all->best || score->merit > all->scores[all->best].merit)) {
            all->best = version;
        }
        is_taken[version] = true;
        before = version;
    }
}

bool trend_load(store *db, const history *of, trend *out, desc_error *error) {
    *out = (trend){.scores = allocate(of->count + 1, sizeof *out->scores)};
    bool *is_taken = allocate(of->count + 1, sizeof *is_taken);
    common_matches basis;
    bool ok;
    while ((ok = common_matches_load(db, of, is_taken, &basis, error)) && basis.grid_count > 0) {
        add_group(out, &basis, of->count, is_taken);
    }
    common_matches_free(&basis);
    free(is_taken);
    return ok;
}

void trend_free(trend *all) {
    for (size_t i = 0; i < all->group_count; i++) {
        common_matches_free(&all->bases[i]);
    }
    free(all->bases);
    free(all->scores);
    *all = (trend){0};
}
