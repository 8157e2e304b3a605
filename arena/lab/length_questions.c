/* Questions 2 to 5: how the work of a search grows with the length of the shortest path. */
#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/lab/questions.h"

enum { BINS = 16, MIN_BIN_GRIDS = 30, MIN_FITTED_LENGTH = 4 };

#define SHORTEST {"shortest", "shortest path"}
#define BFS {{"bfs", "BFS"}, 'B', 0}
#define DFS {{"dfs", "DFS"}, 'D', 1}
#define ASTAR {{"astar", "A*"}, 'A', 2}

static const question BFS_VISITED = {
    .number = 2,
    .key = "bfs_visited",
    .text = "How many cells does BFS visit, by the shortest path's length?",
    .x = SHORTEST,
    .y_label = "cells visited",
    .x_decimals = 1,
    .y_decimals = 1,
    .series_count = 1,
    .series = {BFS},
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
    .series = {BFS, DFS, ASTAR},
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
    .series = {BFS, DFS},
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
    .series = {BFS, DFS},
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

/* The k of "grows like length to the power k": the slope of log against log. */
static estimate_text exponent(const sample *all, const char *key, int32_t algorithm) {
    tally logs = {0};
    for (size_t i = 0; i < all->count; i++) {
        const race *run = all->races[i];
        if (shortest(run) >= MIN_FITTED_LENGTH && shortest(run) <= all->longest_fitted) {
            tally_add(&logs, log(shortest(run)), log(all->of(run, algorithm)));
        }
    }
    return finding_add_figure(all->found, key, estimate_slope(&logs), 2);
}

static estimate_text ratio(const sample *all, const char *key, int32_t over, int32_t under) {
    tally pairs = {0};
    for (size_t i = 0; i < all->count; i++) {
        tally_add(&pairs, all->of(all->races[i], under), all->of(all->races[i], over));
    }
    estimate times = estimate_ratio(&pairs);
    return finding_add_figure(all->found, key, times, times.value < 1 ? 3 : 2);
}

void answer_bfs_visited(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &BFS_VISITED, visited, plan, trials);
    found->answer = string_format(
        "For paths of %d to %d steps, the cells visited grow like the length to the power %s. "
        "Beyond that the grid's edges leave ever fewer cells to visit.",
        MIN_FITTED_LENGTH, all.longest_fitted,
        exponent(&all, "bfs_exponent", DESC_SEARCH_BFS).text);
    free(all.races);
}

void answer_visited(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &VISITED, visited, plan, trials);
    estimate_text dfs = ratio(&all, "dfs_over_bfs", DESC_SEARCH_DFS, DESC_SEARCH_BFS);
    estimate_text astar = ratio(&all, "astar_over_bfs", DESC_SEARCH_ASTAR, DESC_SEARCH_BFS);
    estimate_text dfs_power = exponent(&all, "dfs_exponent", DESC_SEARCH_DFS);
    estimate_text astar_power = exponent(&all, "astar_exponent", DESC_SEARCH_ASTAR);
    found->answer = string_format(
        "Over all grids DFS visits %s times as many cells as BFS, and A* %s times as many. For "
        "paths of %d to %d steps the power is %s for DFS and %s for A*.",
        dfs.text, astar.text, MIN_FITTED_LENGTH, all.longest_fitted, dfs_power.text,
        astar_power.text);
    free(all.races);
}

void answer_dfs_length(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &DFS_LENGTH, length, plan, trials);
    estimate_text longer = ratio(&all, "dfs_over_bfs", DESC_SEARCH_DFS, DESC_SEARCH_BFS);
    found->answer = string_format(
        "Over all grids DFS's paths are %s times as long as the shortest, which BFS finds. For "
        "shortest paths of %d to %d steps they grow like that length to the power %s.",
        longer.text, MIN_FITTED_LENGTH, all.longest_fitted,
        exponent(&all, "dfs_exponent", DESC_SEARCH_DFS).text);
    free(all.races);
}

void answer_walked(finding *found, const study_plan *plan, const trial *trials) {
    sample all = sample_take(found, &WALKED, walked, plan, trials);
    estimate_text further = ratio(&all, "bfs_over_dfs", DESC_SEARCH_BFS, DESC_SEARCH_DFS);
    estimate_text bfs_power = exponent(&all, "bfs_exponent", DESC_SEARCH_BFS);
    estimate_text dfs_power = exponent(&all, "dfs_exponent", DESC_SEARCH_DFS);
    found->answer = string_format(
        "Over all grids following BFS takes %s times as many steps as following DFS. For paths of "
        "%d to %d steps the walk grows like the length to the power %s for BFS and %s for DFS.",
        further.text, MIN_FITTED_LENGTH, all.longest_fitted, bfs_power.text, dfs_power.text);
    free(all.races);
}
