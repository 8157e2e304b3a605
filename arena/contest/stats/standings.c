#include "arena/contest/stats/standings.h"

#include <math.h>

#include "arena/base/memory.h"
#include "core/bound/bound.h"

double cell_mean(const results *all, size_t who, size_t grid) {
    const cell_totals *cell = results_cell(all, who, grid);
    return cell->matches > 0 ? (double)cell->total / cell->matches : NAN;
}

double cell_share(const results *all, size_t who, size_t grid) {
    const grid_facts *facts = &all->grids[grid];
    const cell_totals *cell = results_cell(all, who, grid);
    return facts->has_bound && cell->matches > 0
               ? desc_share((double)cell->floored_total / cell->matches, facts->idle, facts->bound)
               : NAN;
}

double grid_difference(const results *all, size_t a, size_t b, size_t grid, ranking measure) {
    const cell_totals *first = results_cell(all, a, grid), *second = results_cell(all, b, grid);
    if (first->matches != all->settings.repeats || second->matches != all->settings.repeats) {
        return NAN;
    }
    return measure == RANK_BY_TOTAL ? (double)second->total - (double)first->total
                                    : cell_share(all, b, grid) - cell_share(all, a, grid);
}

comparison compare_entrants(const results *all, size_t a, size_t b, ranking measure) {
    double *differences = allocate(all->grid_count, sizeof *differences);
    size_t count = 0;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        differences[count] = grid_difference(all, a, b, grid, measure);
        count += !isnan(differences[count]);
    }
    comparison result = comparison_divided(compare_paired(differences, count),
                                           measure == RANK_BY_TOTAL ? all->settings.repeats : 1);
    free(differences);
    return result;
}

double mean_share(const results *all, size_t who) {
    double sum = 0;
    size_t count = 0;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        double share = cell_share(all, who, grid);
        sum += isnan(share) ? 0 : share;
        count += !isnan(share);
    }
    return count > 0 ? sum / (double)count : NAN;
}

double idle_measure(const results *all, ranking measure) {
    double total = 0, shares = 0, bounded = 0;
    for (const grid_facts *grid = all->grids; grid < all->grids + all->grid_count; grid++) {
        total += (double)grid->idle * (double)all->settings.repeats;
        shares += grid->has_bound ? desc_share((double)grid->idle, grid->idle, grid->bound) : 0;
        bounded += grid->has_bound;
    }
    return measure == RANK_BY_SHARE ? shares / bounded : total;
}

static void count_grids_won(const results *all, standing *by_entrant) {
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        double best = NAN;
        for (size_t i = 0; i < all->entrant_count; i++) {
            best = fmax(best, cell_mean(all, i, grid));
        }
        for (size_t i = 0; i < all->entrant_count; i++) {
            by_entrant[i].grids_won += cell_mean(all, i, grid) == best;
        }
    }
}

/* Rounded, so that the order in which equal shares were added up does not part them. */
static double share_key(const standing *of) {
    return isnan(of->share) ? -INFINITY : round(of->share * 1e12);
}

/* Negative if `a` ranks above `b`. */
static int compare_merit(const standing *a, const standing *b, ranking measure) {
    if (measure == RANK_BY_SHARE) {
        return (share_key(a) < share_key(b)) - (share_key(a) > share_key(b));
    }
    return (a->totals->total < b->totals->total) - (a->totals->total > b->totals->total);
}

static int best_first(const void *left, const void *right, void *measure) {
    const standing *a = left;
    const standing *b = right;
    int order = compare_merit(a, b, *(const ranking *)measure);
    return order ? order : (a->entrant > b->entrant) - (a->entrant < b->entrant);
}

standing *standings_without_leads(const results *all) {
    size_t count = all->entrant_count;
    ranking measure = all->settings.rank_by;
    standing *table = allocate(count, sizeof *table);
    for (size_t i = 0; i < count; i++) {
        const entrant_totals *totals = &all->entrants[i];
        table[i] = (standing){
            .entrant = i,
            .totals = totals,
            .mean = totals->matches > 0 ? (double)totals->total / (double)totals->matches : NAN,
            .share = mean_share(all, i)};
    }
    count_grids_won(all, table);
    qsort_r(table, count, sizeof *table, best_first, &measure);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_merit(&table[i - 1], &table[i], measure) == 0;
        table[i].rank = tied ? table[i - 1].rank : (int64_t)i + 1;
    }
    return table;
}

standing *standings_of(const results *all) {
    size_t count = all->entrant_count;
    ranking measure = all->settings.rank_by;
    standing *table = standings_without_leads(all);
    for (size_t i = 0; i < count; i++) {
        table[i].lead = i + 1 < count
                            ? compare_entrants(all, table[i + 1].entrant, table[i].entrant, measure)
                            : compare_paired(NULL, 0);
    }
    return table;
}

bool standings_showpiece(const results *all, const standing *standings, match_place *place) {
    double best = -INFINITY;
    for (size_t grid = 0; all->entrant_count > 0 && grid < all->grid_count; grid++) {
        double mean = cell_mean(all, standings[0].entrant, grid);
        if (mean > best) {
            best = mean;
            *place = (match_place){all->run, standings[0].entrant, grid, 0};
        }
    }
    return isfinite(best);
}
