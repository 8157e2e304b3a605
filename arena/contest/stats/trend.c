#include "arena/contest/stats/trend.h"

#include <math.h>

#include "arena/base/memory.h"
#include "core/bound/bound.h"

static double value_on(const common_matches *basis, size_t grid, size_t version, ranking measure) {
    const common_grid *on = &basis->grids[grid];
    double mean = (double)on->cells[version].total / (double)on->cells[version].matches;
    if (measure == RANK_BY_TOTAL) {
        return mean;
    }
    int64_t idle = desc_idle_score(&basis->settings.rules.game, on->spam);
    return on->has_bound ? desc_share(mean, idle, on->bound) : NAN;
}

static version_score score_of(const common_matches *basis, size_t version) {
    version_score score = {.judged = true};
    double shares = 0;
    size_t bounded = 0;
    for (size_t grid = 0; grid < basis->grid_count; grid++) {
        double share = value_on(basis, grid, version, RANK_BY_SHARE);
        score.total += basis->grids[grid].cells[version].total;
        score.faults += basis->grids[grid].cells[version].faults;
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

bool trend_load(store *db, const history *of, trend *out, desc_error *error) {
    *out = (trend){.scores = allocate(of->count + 1, sizeof *out->scores)};
    if (!common_matches_load(db, of, &out->basis, error)) {
        return false;
    }
    for (size_t version = 1, before = 0; out->basis.grid_count && version <= of->count; version++) {
        if (out->basis.grids[0].cells[version].matches > 0) {
            version_score *score = &out->scores[version];
            *score = score_of(&out->basis, version);
            score->change = change_between(&out->basis, before, version);
            out->best =
                out->best && score->merit <= out->scores[out->best].merit ? out->best : version;
            before = version;
        }
    }
    return true;
}

void trend_free(trend *all) {
    common_matches_free(&all->basis);
    free(all->scores);
    *all = (trend){0};
}
