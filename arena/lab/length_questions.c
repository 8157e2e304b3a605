/* Questions 2 to 5: how the work of a search grows with the length of the shortest path. */
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/lab/questions.h"

enum { BINS = 16, MIN_BIN_GRIDS = 30, MIN_FITTED_LENGTH = 4 };

#define SHORTEST {"shortest", "shortest path", "steps"}
#define BFS(unit) {{"bfs", "BFS", unit}, 'B', 0}
#define DFS(unit) {{"dfs", "DFS", unit}, 'D', 1}
#define ASTAR(unit) {{"astar", "A*", unit}, 'A', 2}

static const question BFS_VISITED = {
    .number = 2,
    .key = "bfs_visited",
    .text = "How many cells does BFS visit, by the shortest path's length?",
    .x = SHORTEST,
    .y_label = "cells visited",
    .x_decimals = 1,
    .y_decimals = 1,
    .series_count = 1,
    .series = {BFS("cells")},
};

static const question VISITED = {
    .number = 3,
    .key = "visited",
    .text = "How many cells do DFS and A* visit?",
    .x = SHORTEST,
    .y_label = "cells visited",
    .x_decimals = 1,
    .y_decimals = 1,
    .series_count = 3,
    .series = {BFS("cells"), DFS("cells"), ASTAR("cells")},
};

static const question DFS_LENGTH = {
    .number = 4,
    .key = "dfs_length",
    .text = "How long is the path that DFS finds?",
    .x = SHORTEST,
    .y_label = "steps in the path",
    .x_decimals = 1,
    .y_decimals = 1,
    .series_count = 2,
    .series = {BFS("steps"), DFS("steps")},
};

static const question WALKED = {
    .number = 5,
    .key = "walked",
    .text = "How far does a person walk to follow BFS, against DFS?",
    .x = SHORTEST,
    .y_label = "steps walked",
    .x_decimals = 1,
    .is_logarithmic = true,
    .series_count = 2,
    .series = {BFS("steps"), DFS("steps")},
};

/* The algorithm of each series, in all four. */
static const int32_t SERIES_ALGORITHMS[] = {DESC_SEARCH_BFS, DESC_SEARCH_DFS, DESC_SEARCH_ASTAR};

typedef double measure(const race *run, int32_t algorithm);

static double visited(const race *run, int32_t algorithm) {
    return run->visited[algorithm];
}

static double length(const race *run, int32_t algorithm) {
    return run->length[algorithm];
}

static double walked(const race *run, int32_t algorithm) {
    return (double)run->walked[algorithm];
}

static int32_t shortest(const race *run) {
    return run->length[DESC_SEARCH_BFS];
}

/* The races that had a path, and what is measured of them. */
typedef struct sample {
    finding *found;
    measure *of;
    const race **races;
    size_t count;
    int32_t longest_fitted;
} sample;

/* Ties keep the trials' order, so that sums come out the same with any qsort. */
static int by_shortest(const void *left, const void *right) {
    const race *a = *(const race *const *)left, *b = *(const race *const *)right;
    return shortest(a) != shortest(b) ? shortest(a) - shortest(b) : (a > b) - (a < b);
}

static void add_point(const sample *all, size_t first, size_t end) {
    point *at = &all->found->points[all->found->point_count++];
    for (size_t s = 0; s < all->found->asked->series_count; s++) {
        tally bin = {0};
        for (size_t i = first; i < end; i++) {
            tally_add(&bin, shortest(all->races[i]), all->of(all->races[i], SERIES_ALGORITHMS[s]));
        }
        at->x = bin.mean_x;
        at->grids = bin.count;
        at->y[s] = estimate_mean(&bin);
    }
}

/* Bins are equally wide, except that one with too few grids is joined to its neighbour. */
static void add_points(const sample *all) {
    int32_t longest = all->count > 0 ? shortest(all->races[all->count - 1]) : 1;
    int32_t width = (longest + BINS - 1) / BINS;
    for (size_t first = 0, end = 1; end <= all->count; end++) {
        bool can_cut =
            end - first >= MIN_BIN_GRIDS && all->count - end >= MIN_BIN_GRIDS &&
            (shortest(all->races[end - 1]) - 1) / width != (shortest(all->races[end]) - 1) / width;
        if (can_cut || end == all->count) {
            add_point(all, first, end);
            first = end;
        }
    }
}

/* Fills in the finding's points. The caller frees `races`. */
static sample sample_take(finding *found, const question *asked, measure *of,
                          const study_plan *plan, const trial *trials) {
    sample all = {.found = found,
                  .of = of,
                  .races = allocate((size_t)plan->trials * RACES, sizeof(const race *)),
                  /* Longer searches run into the grid's edges, which flatten every curve. */
                  .longest_fitted = MAX(MIN(plan->rows, plan->cols) / 2, 2 * MIN_FITTED_LENGTH)};
    for (int32_t i = 0; i < plan->trials * RACES; i++) {
        const race *run = &trials[i / RACES].races[i % RACES];
        if (shortest(run) > 0) {
            all.races[all.count++] = run;
        }
    }
    qsort(all.races, all.count, sizeof(const race *), by_shortest);
    found->asked = asked;
    add_points(&all);
    return all;
}

/* A figure, as an answer quotes it, and the factor that it comes to in plain words. */
typedef struct quoted {
    estimate_text exact, factor;
} quoted;

static estimate_text factor_in_words(double factor) {
    estimate_text said = {"an unknown number of times"};
    if (fabs(factor - 1) < 0.05) {
        said = (estimate_text){"about"};
    } else if (factor < 1) {
        snprintf(said.text, sizeof said.text, "about %.2g%%", 100 * factor);
    } else if (factor > 1) {
        snprintf(said.text, sizeof said.text, "about %.*f times", factor < 10, factor);
    }
    return said;
}

/* The k of "grows like length to the power k": the slope of log against log. Its factor is for
 * twice the length. */
static quoted exponent(const sample *all, const char *key, int32_t algorithm) {
    tally logs = {0};
    for (size_t i = 0; i < all->count; i++) {
        const race *run = all->races[i];
        if (shortest(run) >= MIN_FITTED_LENGTH && shortest(run) <= all->longest_fitted) {
            tally_add(&logs, log(shortest(run)), log(all->of(run, algorithm)));
        }
    }
    estimate power = estimate_slope(&logs);
    return (quoted){finding_add_figure(all->found, key, power, 2),
                    factor_in_words(isnan(power.low) ? NAN : exp2(power.value))};
}

static quoted ratio(const sample *all, const char *key, int32_t over, int32_t under) {
    tally pairs = {0};
    for (size_t i = 0; i < all->count; i++) {
        tally_add(&pairs, all->of(all->races[i], under), all->of(all->races[i], over));
    }
    estimate times = estimate_ratio(&pairs);
    return (quoted){finding_add_figure(all->found, key, times, times.value < 1 ? 3 : 2),
                    factor_in_words(times.value)};
}

void answer_bfs_visited(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &BFS_VISITED, visited, plan, trials);
    quoted power = exponent(&all, "bfs_exponent", DESC_SEARCH_BFS);
    found->summary = string_format("For a target twice as far away, BFS visits %s as many cells.",
                                   power.factor.text);
    found->answer = string_format(
        "For paths of %d to %d steps, the cells visited grow like the length to the power %s. "
        "A power of 1 would mean twice the cells for twice the length, and a power of 2 four "
        "times. "
        "For longer paths the grid's edges leave ever fewer cells to visit.",
        MIN_FITTED_LENGTH, all.longest_fitted, power.exact.text);
    free(all.races);
}

void answer_visited(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &VISITED, visited, plan, trials);
    quoted dfs = ratio(&all, "dfs_over_bfs", DESC_SEARCH_DFS, DESC_SEARCH_BFS);
    quoted astar = ratio(&all, "astar_over_bfs", DESC_SEARCH_ASTAR, DESC_SEARCH_BFS);
    quoted dfs_power = exponent(&all, "dfs_exponent", DESC_SEARCH_DFS);
    quoted astar_power = exponent(&all, "astar_exponent", DESC_SEARCH_ASTAR);
    found->summary = string_format("DFS visits %s as many cells as BFS, and A* %s as many.",
                                   dfs.factor.text, astar.factor.text);
    found->answer = string_format(
        "Over all grids DFS visits %s times as many cells as BFS, and A* %s times as many. For "
        "paths of %d to %d steps the cells grow like the length to the power %s for DFS and %s for "
        "A*. "
        "That is, for a target twice as far away DFS visits %s as many cells, and A* %s as many.",
        dfs.exact.text, astar.exact.text, MIN_FITTED_LENGTH, all.longest_fitted,
        dfs_power.exact.text, astar_power.exact.text, dfs_power.factor.text,
        astar_power.factor.text);
    free(all.races);
}

void answer_dfs_length(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &DFS_LENGTH, length, plan, trials);
    quoted longer = ratio(&all, "dfs_over_bfs", DESC_SEARCH_DFS, DESC_SEARCH_BFS);
    quoted power = exponent(&all, "dfs_exponent", DESC_SEARCH_DFS);
    found->summary =
        string_format("DFS finds a path that is %s as long as the shortest.", longer.factor.text);
    found->answer = string_format(
        "Over all grids DFS's paths are %s times as long as the shortest, which BFS finds. For "
        "shortest paths of %d to %d steps they grow like that length to the power %s. That is, for "
        "a target twice as far away they are %s as long.",
        longer.exact.text, MIN_FITTED_LENGTH, all.longest_fitted, power.exact.text,
        power.factor.text);
    free(all.races);
}

void answer_walked(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &WALKED, walked, plan, trials);
    quoted further = ratio(&all, "bfs_over_dfs", DESC_SEARCH_BFS, DESC_SEARCH_DFS);
    quoted bfs_power = exponent(&all, "bfs_exponent", DESC_SEARCH_BFS);
    quoted dfs_power = exponent(&all, "dfs_exponent", DESC_SEARCH_DFS);
    found->summary = string_format(
        "Someone who follows BFS walks %s as far as someone who follows DFS.", further.factor.text);
    found->answer = string_format(
        "Over all grids following BFS takes %s times as many steps as following DFS. For paths of "
        "%d to %d steps the walk grows like the length to the power %s for BFS and %s for DFS. "
        "That is, for a target twice as far away it is %s as long with BFS, and %s as long with "
        "DFS.",
        further.exact.text, MIN_FITTED_LENGTH, all.longest_fitted, bfs_power.exact.text,
        dfs_power.exact.text, bfs_power.factor.text, dfs_power.factor.text);
    free(all.races);
}
