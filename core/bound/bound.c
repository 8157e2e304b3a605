#include "core/bound/bound.h"

#include "core/base/numbers.h"
#include "core/bound/ascent.h"

/* Ascents count in this fraction of a point, so that a step can be paid for in instalments. */
enum { PARTS = 4 };

/* No order of turns is best on every grid, so several are tried. */
enum { ASCENTS = 48 };
static const int32_t grains[] = {1, 4, 16, 1024};

/* Cells that the ascents may visit in all, for each cell of the grid. */
enum { WORK_PER_CELL = 400, WORK_AT_LEAST = 100000 };

typedef struct bounding {
    desc_grid board; /* the grid with the DESC on it */
    int64_t prize, cost, max_steps;
    int64_t work;
    uint64_t ascents;
    int64_t gain; /* the tightest bound yet on what a game adds to the idle score */
} bounding;

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A game that pays `toll` more for each step and is given max_steps x toll in return never loses by
 * it. So any toll gives a bound, and the right one makes the bound feel the step limit. */
static bool ascend_with_toll(bounding *self, int64_t toll, int64_t *gain) {
    uint64_t round = self->ascents++;
    desc_ascent_terms terms = {.prize = self->prize * PARTS,
                               .cost = self->cost * PARTS + toll,
                               .grain = grains[round % 4],
                               .seed = round};
    /* Steps that cost nothing are paid for from the outset, and any instalment will do. */
    terms.instalment = terms.cost / (1 << round % 3) + (terms.cost < PARTS);
    if (!desc_ascend(&self->board, terms, &self->work, gain)) {
        return false;
    }
    *gain += toll * self->max_steps;
    self->gain = DESC_MIN(*gain / PARTS, self->gain);
    return true;
}

/* The bound is close to convex in the toll, which is lowered for as long as that helps. */
static bool choose_toll(bounding *self, int64_t *best_toll) {
    int64_t best_gain;
    *best_toll = 0;
    if (!ascend_with_toll(self, 0, &best_gain)) {
        return false;
    }
    for (int64_t toll = (self->prize - self->cost) * PARTS; toll > 0; toll = toll * 3 / 4) {
        int64_t gain = toll * self->max_steps;
        if (gain < best_gain && !ascend_with_toll(self, toll, &gain)) {
            return false;
        }
        if (gain < best_gain) {
            best_gain = gain;
            *best_toll = toll;
        } else if (*best_toll > 2 * toll) {
            break;
        }
    }
    return true;
}

static bool tighten(bounding *self) {
    /* No tree has more cells than the grid, so a higher limit cuts none. */
    int64_t toll = 0;
    if (self->max_steps < self->board.rows * self->board.cols && !choose_toll(self, &toll)) {
        return false;
    }
    for (int32_t i = 0; i < ASCENTS && self->work > 0; i++) {
        int64_t gain;
        if (!ascend_with_toll(self, toll, &gain)) {
            return false;
        }
    }
    return true;
}

bool desc_bound(const desc_grid *grid, const desc_rules *rules, int64_t *bound) {
    int64_t cells = (int64_t)grid->rows * grid->cols;
    if (cells > DESC_BOUND_MAX_CELLS) {
        return false;
    }
    bounding self = {.prize = desc_prize(rules),
                     .cost = -(int64_t)rules->step_points,
                     .max_steps = desc_rules_on(rules, grid).max_steps,
                     .work = WORK_AT_LEAST + WORK_PER_CELL * cells};
    *bound = desc_idle_score(rules, desc_grid_count(grid, DESC_SPAM));
    if (self.prize <= self.cost) {
        return true;
    }
    self.gain = (self.prize - self.cost) * desc_grid_count(grid, DESC_SPAM);
    desc_error unused;
    if (!desc_grid_copy(&self.board, grid, &unused)) {
        return false;
    }
    *desc_grid_at(&self.board, 0, 0) = *desc_grid_at(&self.board, 0, 1) = DESC_BODY;
    bool tightened = tighten(&self);
    desc_grid_free(&self.board);
    /* Switches aside, which only lose, a game gains whole prizes less whole steps. */
    *bound += self.gain - self.gain % common_divisor(self.prize, self.cost);
    return tightened;
}
