/* First delta debugging: runs of rows, columns, walls and spam are removed, long ones before short.
 * That can end where no single removal will do although a much smaller grid exists, as when a fault
 * takes thirty spam that are spread wide. A random search then looks for one. */
#include "arena/contest/hunt/shrink.h"

#include <math.h>
#include <sys/param.h>

#include "arena/contest/hunt/variation.h"

enum {
    BATCH = 8,             /* not the number of cores, on which the answer must not depend */
    EFFORT = 6000,         /* for one finding, in matches on small grids */
    EFFORT_IF_ALIKE = 300, /* for one that then looks like another */
    SMALL_CELLS = 36,      /* the random search goes on for long only above this */
    TINY_CELLS = 12,       /* and not at all up to this */
    LONG_PATIENCE = 2500,
    PATIENCE_IF_FAR = 800, /* at many times that size, where a small grid is unlikely to exist */
    SHORT_PATIENCE = 160,
};

static const double kept_part_of_loss = 0.9;

typedef struct shrinker {
    tester *tests;
    catalogue *found;
    finding *target;
    example current; /* shows it, and has no more cells than the target's simplest */
    double least_loss;
    int64_t effort;
    desc_random random;
    desc_error *error;
    bool has_failed;
} shrinker;

static bool may_go_on(const shrinker *self) {
    return !self->has_failed && self->effort < EFFORT && !tester_is_late(self->tests) &&
           (self->effort < EFFORT_IF_ALIKE ||
            !catalogue_has_shrunk_alike(self->found, self->target));
}

static int64_t effort_of(const example *tried) {
    enum { CELLS_A_MATCH = 2000, OVER_LIMIT = 10 };
    desc_outcome outcome = tried->result.outcome;
    return (outcome == DESC_TIMEOUT || outcome == DESC_MEMORY ? OVER_LIMIT : 1) +
           cell_count(&tried->grid) / CELLS_A_MATCH;
}

/* Plays the candidates and frees them. The simplest that shows the finding becomes the current one,
 * and its index is returned; -1 if there is none. */
static int try_all(shrinker *self, example *candidates, int count) {
    self->has_failed = !tester_play(self->tests, candidates, (size_t)count, self->error);
    int best = -1;
    for (int i = 0; i < count && !self->has_failed; i++) {
        self->effort += effort_of(&candidates[i]);
        catalogue_note(self->found, &candidates[i]);
        catalogue_relate(self->found, &self->current, &candidates[i]);
        if (finding_shows_in(self->target, &candidates[i]) &&
            (best < 0 || example_is_simpler(&candidates[i], &candidates[best]))) {
            best = i;
        }
    }
    if (best >= 0) {
        example_free(&self->current);
        self->current = example_copy(&candidates[best]);
        if (example_is_simpler(&self->current, &self->target->simplest)) {
            example_free(&self->target->simplest);
            self->target->simplest = example_copy(&self->current);
        }
    }
    for (int i = 0; i < count; i++) {
        example_free(&candidates[i]);
    }
    return best;
}

/* ---- Removing ---- */

typedef enum part { ROWS, COLUMNS, SPAM, WALLS, PART_COUNT } part;

static int32_t count_of_part(const desc_grid *grid, part which) {
    return which == ROWS      ? grid->rows
           : which == COLUMNS ? grid->cols
                              : desc_grid_count(grid, which == SPAM ? DESC_SPAM : DESC_WALL);
}

static int32_t removable(const desc_grid *grid, part which) {
    return count_of_part(grid, which) - (which == ROWS ? 1 : which == COLUMNS ? 2 : 0);
}

static desc_grid without_run(const desc_grid *grid, part which, int32_t first, int32_t length) {
    if (which == ROWS || which == COLUMNS) {
        return grid_without(grid, which == ROWS ? (rectangle){.row = first, .rows = length}
                                                : (rectangle){.col = first, .cols = length});
    }
    desc_grid rest = grid_duplicate(grid);
    for (int32_t i = 0, number = 0; number < first + length; i++) {
        uint8_t *cell = desc_grid_at(&rest, i / rest.cols, i % rest.cols);
        if (*cell == (which == SPAM ? DESC_SPAM : DESC_WALL) && number++ >= first) {
            *cell = DESC_FREE;
        }
    }
    return rest;
}

/* Tries each run of that length, from the last to the first. Returns whether any went. */
static bool remove_runs(shrinker *self, part which, int32_t length) {
    const desc_grid *grid = &self->current.grid;
    bool removed = false;
    int32_t end = count_of_part(grid, which);
    while (end > 0 && length <= removable(grid, which) && may_go_on(self)) {
        example candidates[BATCH];
        int32_t firsts[BATCH];
        int count = 0;
        for (; count < BATCH && end > 0; count++, end -= length) {
            firsts[count] = MAX(end - length, 0);
            candidates[count] =
                example_of(without_run(grid, which, firsts[count], length), self->least_loss);
        }
        int taken = try_all(self, candidates, count);
        if (taken >= 0) {
            removed = true;
            end = firsts[taken];
        }
    }
    return removed;
}

/* Every part at one scale before any at the next, so that a large grid is soon cheap to play. */
static void remove_all_that_can_go(shrinker *self) {
    enum { MAX_RUNS = 128 }; /* finer than that, one pass would take all the effort */
    for (bool removed = true; removed && may_go_on(self);) {
        removed = false;
        for (int32_t runs = 1; runs <= MAX_RUNS; runs *= 2) {
            for (part which = 0; which < PART_COUNT; which++) {
                int32_t count = removable(&self->current.grid, which);
                if (count > runs / 2) {
                    removed |= remove_runs(self, which, (count + runs - 1) / runs);
                }
            }
        }
    }
    /* A threshold on a long side is found by halving. */
    for (part which = ROWS; which <= COLUMNS; which++) {
        for (int32_t length = removable(&self->current.grid, which) / MAX_RUNS; length > 0;
             length /= 2) {
            remove_runs(self, which, length);
        }
    }
}

/* ---- Searching ---- */

/* Mutants of the same size count too: they walk to where something can be removed again. */
static desc_grid another_grid(shrinker *self, int which) {
    const desc_grid *grid = &self->current.grid;
    int32_t cells = cell_count(grid);
    if (which < 2) {
        return grid_draw_within(MIN(cells - 1, SMALL_CELLS), &self->random);
    }
    if (which < 3) {
        return grid_draw_within(cells - 1, &self->random);
    }
    if (which < 4) {
        return grid_repack(grid, &self->random);
    }
    for (;;) {
        desc_grid mutant = grid_mutate(grid, &self->random);
        if (cell_count(&mutant) < cells + (which == BATCH - 1)) {
            return mutant;
        }
        desc_grid_free(&mutant);
    }
}

/* Returns whether it found a grid with fewer cells. */
static bool search_for_smaller(shrinker *self) {
    int32_t cells = cell_count(&self->current.grid);
    bool is_small = cells <= SMALL_CELLS || self->target->kind == FINDING_LOSS;
    int64_t until = self->effort + (is_small                  ? SHORT_PATIENCE
                                    : cells > 4 * SMALL_CELLS ? PATIENCE_IF_FAR
                                                              : LONG_PATIENCE);
    while (cells > TINY_CELLS && self->effort < until && may_go_on(self)) {
        example candidates[BATCH];
        for (int i = 0; i < BATCH; i++) {
            candidates[i] = example_of(another_grid(self, i), self->least_loss);
        }
        try_all(self, candidates, BATCH);
        if (cell_count(&self->current.grid) < cells) {
            return true;
        }
    }
    return false;
}

bool shrink(tester *tests, catalogue *found, finding *target, desc_error *error) {
    shrinker self = {tests,
                     found,
                     target,
                     example_copy(&target->simplest),
                     target->kind == FINDING_LOSS ? kept_part_of_loss * target->simplest.loss
                                                  : INFINITY,
                     .random = desc_random_seeded(tests->games->config.settings.seed),
                     .error = error};
    tester_begin(tests, "shrinking", EFFORT);
    do {
        remove_all_that_can_go(&self);
    } while (search_for_smaller(&self));
    target->simplest.least_loss = self.least_loss;
    target->is_shrunk = !self.has_failed && !tester_is_late(tests);
    example_free(&self.current);
    return !self.has_failed;
}
