#include "arena/lab/study.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"

/* Adds a figure, and returns it as the answer quotes it: "1.84 (1.82 to 1.86)". */
static estimate_text finding_add_figure(finding *found, const char *key, estimate is,
                                        int decimals) {
    found->figures[found->figure_count++] = (figure){key, is};
    estimate_text said = {"? (too few grids)"};
    if (!isnan(is.low)) {
        snprintf(said.text, sizeof said.text, "%.*f (%.*f to %.*f)", decimals, is.value, decimals,
                 is.low, decimals, is.high);
    }
    return said;
}

/* ---- Question 1: what more obstacles do to the chance of a path ---- */

#define DENSITY_UNIT "part of the cells"

static const question REACH = {
    .number = 1,
    .key = "reach",
    .text = "How does the chance of reaching the target depend on obstacle density?",
    .x = {"density", "obstacle density", DENSITY_UNIT},
    .y_label = "chance of a path",
    .x_decimals = 3,
    .y_decimals = 3,
    .is_chance = true,
    .series_count = 1,
    .series = {{{"reached", "target reached", "chance"}, 'o', 0}},
};

static const question CROSSING = {
    .number = 1,
    .key = "crossing",
    .text = "And at what density does crossing a large grid stop being possible?",
    .x = {"density", "density", DENSITY_UNIT},
    .y_label = "chance of a path from top to bottom",
    .x_decimals = 2,
    .y_decimals = 2,
    .is_chance = true,
    .series_count = SQUARES,
    .series = {{{"side_8", "8x8", "chance"}, 's', 2},
               {{"side_32", "32x32", "chance"}, 'm', 1},
               {{"side_128", "128x128", "chance"}, 'L', 0}},
};

/* Where the line between two points first falls through one half; NaN if it never does. */
static double density_at_half(const finding *found, double (*height)(estimate)) {
    for (size_t i = 1; i < found->point_count; i++) {
        const point *left = &found->points[i - 1], *right = &found->points[i];
        double above = height(left->y[0]) - 0.5, below = 0.5 - height(right->y[0]);
        if (above >= 0 && below > 0) {
            return left->x + (right->x - left->x) * above / (above + below);
        }
    }
    return NAN;
}

static double value_of(estimate y) {
    return y.value;
}

static double low_of(estimate y) {
    return y.low;
}

static double high_of(estimate y) {
    return y.high;
}

static void answer_reach(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &REACH;
    for (int i = 0; i < DENSITIES; i++) {
        int64_t reached = 0;
        for (int32_t t = 0; t < plan->trials; t++) {
            reached += trials[t].reached[i];
        }
        found->points[found->point_count++] =
            (point){trial_densities[i], plan->trials, {estimate_chance(reached, plan->trials)}};
    }
    estimate half = {density_at_half(found, value_of), density_at_half(found, low_of),
                     density_at_half(found, high_of)};
    estimate_text said = finding_add_figure(found, "even_odds_density", half, 3);
    const point *last = &found->points[found->point_count - 1];
    found->summary =
        isnan(half.value)
            ? string_format("With %.0f%% of the cells blocked, the target can be reached about "
                            "%.0f%% of the time.",
                            100 * last->x, 100 * last->y[0].value)
            : string_format("The more obstacles, the smaller the chance: with about %.0f%% of the "
                            "cells blocked, the target can be reached only half the time.",
                            100 * half.value);
    found->answer =
        isnan(half.value + half.low + half.high)
            ? string_copy("The chance does not clearly fall below one half at these densities.")
            : string_format("The chance falls to one half at a density of %s.", said.text);
}

static void answer_crossing(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &CROSSING;
    for (int percent = 28; percent <= 54; percent += 2) {
        point *at = &found->points[found->point_count++];
        *at = (point){.x = percent / 100.0, .grids = plan->trials};
        for (int square = 0; square < SQUARES; square++) {
            int64_t crossed = 0;
            for (int32_t t = 0; t < plan->trials; t++) {
                crossed += trials[t].crossing_limit[square] > at->x;
            }
            at->y[square] = estimate_chance(crossed, plan->trials);
        }
    }
    tally limits = {0};
    for (int32_t t = 0; t < plan->trials; t++) {
        tally_add(&limits, 0, trials[t].crossing_limit[SQUARES - 1]);
    }
    found->summary = string_format(
        "A large grid can no longer be crossed once about %.0f%% of its cells are blocked.",
        100 * limits.mean_y);
    found->answer = string_format(
        "As obstacles are added to a %s grid, the last path from top to bottom closes at a mean "
        "density of %s. The larger the grid, the more sudden the change.",
        CROSSING.series[SQUARES - 1].name.label,
        finding_add_figure(found, "threshold", estimate_mean(&limits), 4).text);
}

/* ---- Questions 2 to 5: how the work of a search grows with the length of the shortest path ----
 */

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

static void answer_bfs_visited(finding *found, const study_plan *plan, const trial *trials) {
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

static void answer_visited(finding *found, const study_plan *plan, const trial *trials) {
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

static void answer_dfs_length(finding *found, const study_plan *plan, const trial *trials) {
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

static void answer_walked(finding *found, const study_plan *plan, const trial *trials) {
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

/* ---- Question 6: what a robot that is slow to turn gives up to turn less ---- */

enum { STEPS, TURNS, EXTRA_STEPS, TURNS_SAVED };

/* The differences are taken grid by grid, so their intervals are much the narrower. */
static const question TURN_COST = {
    .number = 6,
    .key = "turn_cost",
    .text = "How does the best route change as turns get dearer?",
    .x = {"turn_cost", "turn cost", "steps"},
    .y_label = "change from the route at no cost",
    .x_decimals = 1,
    .y_decimals = 2,
    .series_count = 4,
    .series = {[STEPS] = {{"steps", "steps", "in a route"}, 0, 0},
               [TURNS] = {{"turns", "turns", "in a route"}, 0, 0},
               [EXTRA_STEPS] = {{"extra_steps", "extra steps", "in a route"}, 'S', 1},
               [TURNS_SAVED] = {{"turns_saved", "turns saved", "in a route"}, 'T', 0}},
};

static point point_at_cost(int cost, const study_plan *plan, const trial *trials) {
    tally samples[MAX_SERIES] = {0};
    for (const trial *run = trials; run < trials + plan->trials; run++) {
        if (run->steps[0] > 0) {
            tally_add(&samples[STEPS], 0, run->steps[cost]);
            tally_add(&samples[TURNS], 0, run->turns[cost]);
            tally_add(&samples[EXTRA_STEPS], 0, run->steps[cost] - run->steps[0]);
            tally_add(&samples[TURNS_SAVED], 0, run->turns[0] - run->turns[cost]);
        }
    }
    point at = {.x = trial_turn_costs[cost], .grids = samples[STEPS].count};
    for (size_t i = 0; i < TURN_COST.series_count; i++) {
        at.y[i] = estimate_mean(&samples[i]);
    }
    return at;
}

static void answer_turn_cost(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &TURN_COST;
    point at = {0};
    for (int cost = 0; cost < TURN_COSTS; cost++) {
        at = point_at_cost(cost, plan, trials);
        if (at.grids > 0) {
            found->points[found->point_count++] = at;
        }
    }
    estimate_text extra = finding_add_figure(found, "extra_steps", at.y[EXTRA_STEPS], 2);
    estimate_text saved = finding_add_figure(found, "turns_saved", at.y[TURNS_SAVED], 2);
    found->summary =
        at.y[TURNS_SAVED].value > 0
            ? string_copy(
                  "The dearer a turn, the more it pays to go a longer way round with fewer turns.")
            : string_copy("On these grids it does not change: no detour was worth the turns that "
                          "it saved.");
    found->answer = string_format(
        "When a turn costs as much as %g steps, the best route takes %s more steps than the "
        "straightest of the shortest routes, and saves %s turns.",
        at.x, extra.text, saved.text);
}

/* ---- The whole study ---- */

/* Each fills in a zeroed finding from the trials. */
typedef void question_answerer(finding *found, const study_plan *plan, const trial *trials);

static question_answerer *const ANSWERERS[STUDY_FINDINGS] = {
    answer_reach,      answer_crossing, answer_bfs_visited, answer_visited,
    answer_dfs_length, answer_walked,   answer_turn_cost,
};

const char study_no_paths[] = "No grid had a path. Lower --chance, or raise --trials.";

void study_init(study *found, const study_plan *plan, const trial *trials) {
    *found = (study){.plan = *plan};
    found->method = string_format(
        "%d trials from seed %" PRIu64 ", on random %dx%d grids with a random free start and "
        "target. From question 2 on, a cell is an obstacle with chance %s, and only grids with a "
        "path count. Every interval, such as a range in brackets, is a 95%% confidence interval: "
        "it holds the true value in about 19 studies of 20.",
        plan->trials, plan->seed, plan->rows, plan->cols, format_real(plan->chance).text);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        ANSWERERS[i](&found->findings[i], plan, trials);
    }
}

void study_free(study *found) {
    free(found->method);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        free(found->findings[i].summary);
        free(found->findings[i].answer);
    }
}

estimate_text question_format(const question *asked, estimate y, const char *plus_minus) {
    estimate_text said;
    int decimals = asked->y_decimals;
    if (isnan(y.low)) {
        snprintf(said.text, sizeof said.text, "%.*f", decimals, y.value);
    } else if (asked->is_chance) {
        snprintf(said.text, sizeof said.text, "%.*f (%.*f-%.*f)", decimals, y.value, decimals,
                 y.low, decimals, y.high);
    } else {
        snprintf(said.text, sizeof said.text, "%.*f %s%.*f", decimals, y.value, plus_minus,
                 decimals, y.high - y.value);
    }
    return said;
}
