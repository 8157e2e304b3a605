/* The study's experiments. One trial runs each of them on grids of its own, which depend only on
 * the seed and the trial's number; so the results are the same on any number of threads. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <desc/search.h>

enum { STUDY_MAX_SIDE = 512, STUDY_MIN_TRIALS = 10, STUDY_MAX_TRIALS = 100000 };

typedef struct study_plan {
    uint64_t seed;
    int32_t trials;
    int32_t rows, cols;
    double chance; /* of an obstacle, where the experiment does not vary it */
} study_plan;

enum { DENSITIES = 15, SQUARES = 3, RACES = 10, RACERS = DESC_SEARCH_ASTAR + 1, TURN_COSTS = 10 };

extern const double trial_densities[DENSITIES];
extern const int32_t trial_square_sides[SQUARES];
extern const double trial_turn_costs[TURN_COSTS];

/* DFS, BFS and A* between the same ends of one grid, indexed by DESC_SEARCH_DFS and so on. A* is
 * not followed on foot. If there is no path, all is 0. */
typedef struct race {
    int32_t length[RACERS], visited[RACERS];
    int64_t walked[RACERS];
} race;

typedef struct trial {
    bool reached[DENSITIES];
    double crossing_limit[SQUARES];
    race races[RACES];
    int32_t steps[TURN_COSTS], turns[TURN_COSTS]; /* on one grid; 0 if it has no path */
} trial;

/* Runs plan->trials of them under a progress bar. The caller frees the array. */
trial *trials_run(const study_plan *plan, int threads);
