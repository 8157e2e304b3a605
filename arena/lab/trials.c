#include "arena/lab/trials.h"

#include <stdatomic.h>

#include "arena/base/memory.h"
#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/lab/crossing.h"
#include "arena/lab/puzzle.h"

/* Closest together where the chance of a path falls fastest. */
const double trial_densities[DENSITIES] = {0,     0.1, 0.15,  0.2,  0.25, 0.3,  0.325, 0.35,
                                           0.375, 0.4, 0.425, 0.45, 0.5,  0.55, 0.6};
const int32_t trial_square_sides[SQUARES] = {8, 32, 128};
const double trial_turn_costs[TURN_COSTS] = {0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 10};

/* One thread's equipment. */
typedef struct bench {
    puzzle task;
    desc_search *searches[DESC_SEARCH_ALGORITHMS];
    crossing squares[SQUARES];
} bench;

typedef struct laboratory {
    const study_plan *plan;
    trial *trials;
    bench *benches[MAX_THREADS]; /* each made when its thread first needs it */
    atomic_int done;
    progress bar;
} laboratory;

static bench *bench_create(const study_plan *plan) {
    bench *made = allocate(1, sizeof *made);
    puzzle_init_empty(&made->task, plan->rows, plan->cols);
    for (int32_t i = 0; i < DESC_SEARCH_ALGORITHMS; i++) {
        made->searches[i] = must(desc_search_create(i, plan->rows, plan->cols));
    }
    for (int i = 0; i < SQUARES; i++) {
        crossing_init(&made->squares[i], trial_square_sides[i]);
    }
    return made;
}

static void bench_free(bench *used) {
    if (!used) {
        return;
    }
    puzzle_free(&used->task);
    for (int i = 0; i < DESC_SEARCH_ALGORITHMS; i++) {
        desc_search_free(used->searches[i]);
    }
    for (int i = 0; i < SQUARES; i++) {
        crossing_free(&used->squares[i]);
    }
    free(used);
}

static bool solve(bench *at, int32_t algorithm) {
    puzzle_start(&at->task, at->searches[algorithm]);
    return desc_search_run(at->searches[algorithm]);
}

static void run_race(bench *at, race *result) {
    for (int32_t i = 0; i < RACERS && solve(at, i); i++) {
        result->length[i] = desc_search_length(at->searches[i]);
        result->visited[i] = desc_search_visited(at->searches[i]);
        result->walked[i] = i == DESC_SEARCH_ASTAR ? 0 : steps_walked(at->searches[i]);
    }
}

static void run_turn_costs(bench *at, trial *result) {
    desc_search *search = at->searches[DESC_SEARCH_TURNS];
    for (int i = 0; i < TURN_COSTS; i++) {
        desc_search_set_turn_cost(search, trial_turn_costs[i]);
        if (!solve(at, DESC_SEARCH_TURNS)) {
            return;
        }
        result->steps[i] = desc_search_length(search);
        result->turns[i] = desc_search_turns(search);
    }
}

static void run_trial(bench *at, double chance, desc_random *random, trial *result) {
    for (int i = 0; i < SQUARES; i++) {
        result->crossing_limit[i] = crossing_draw_limit(&at->squares[i], random);
    }
    for (int i = 0; i < DENSITIES; i++) {
        puzzle_draw(&at->task, trial_densities[i], random, NULL, NULL);
        result->reached[i] = solve(at, DESC_SEARCH_ASTAR);
    }
    for (int i = 0; i < RACES; i++) {
        puzzle_draw(&at->task, chance, random, NULL, NULL);
        run_race(at, &result->races[i]);
    }
    puzzle_draw(&at->task, chance, random, NULL, NULL);
    run_turn_costs(at, result);
}

static void trial_job(void *context, size_t index, int thread) {
    laboratory *lab = context;
    if (!lab->benches[thread]) {
        lab->benches[thread] = bench_create(lab->plan);
    }
    desc_random random = desc_random_seeded(desc_random_derive(lab->plan->seed, index));
    run_trial(lab->benches[thread], lab->plan->chance, &random, &lab->trials[index]);
    int done = ++lab->done;
    if (thread == 0) {
        progress_update(&lab->bar, done);
    }
}

trial *trials_run(const study_plan *plan, int threads) {
    laboratory lab = {.plan = plan,
                      .trials = allocate((size_t)plan->trials, sizeof(trial)),
                      .bar = progress_start("trials", plan->trials)};
    parallel_for((size_t)plan->trials, threads, trial_job, &lab);
    progress_clear(&lab.bar);
    for (int i = 0; i < MAX_THREADS; i++) {
        bench_free(lab.benches[i]);
    }
    return lab.trials;
}
