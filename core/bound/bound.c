#include "core/bound/bound.h"

#include "core/base/numbers.h"
#include "core/bound/ascent.h"

/* Ascents count in this fraction of a point, so that a dual can rise by less than a step's cost. */
enum { SCALE = 4 };

/* Cells that may be visited for each cell of the grid, and for some spare ones: by plain ascents in
 * all, and by local search. */
enum { ASCENT_VISITS = 500, SEARCH_VISITS = 14, SPARE_CELLS = 1400 };

typedef struct bounding {
    desc_grid board; /* the grid with the DESC on it */
    int64_t prize, cost, max_steps;
    int64_t work;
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

/* The step limit is handled by Lagrangian relaxation: each step costs `multiplier` more, and
 * max_steps times that is added back. Any multiplier from 0 up gives a valid bound. */
static bool ascend_relaxed(bounding *self, int64_t multiplier, int64_t search_visits,
                           int64_t *gain) {
    desc_ascent_terms terms = {(int32_t)(self->prize * SCALE),
                               (int32_t)(self->cost * SCALE + multiplier), search_visits};
    if (!desc_ascend(&self->board, terms, &self->work, gain)) {
        return false;
    }
    *gain += multiplier * self->max_steps;
    self->gain = DESC_MIN(*gain / SCALE, self->gain);
    return true;
}

/* The bound is close to convex in the multiplier, which is lowered for as long as that helps. */
static bool choose_multiplier(bounding *self, int64_t *best_multiplier) {
    int64_t best_gain;
    *best_multiplier = 0;
    if (!ascend_relaxed(self, 0, 0, &best_gain)) {
        return false;
    }
    for (int64_t multiplier = (self->prize - self->cost) * SCALE; multiplier > 0;
         multiplier = multiplier * 3 / 4) {
        int64_t gain = multiplier * self->max_steps;
        if (gain < best_gain && !ascend_relaxed(self, multiplier, 0, &gain)) {
            return false;
        }
        if (gain < best_gain) {
            best_gain = gain;
            *best_multiplier = multiplier;
        } else if (*best_multiplier > 2 * multiplier) {
            break;
        }
    }
    return true;
}

static bool tighten(bounding *self, int64_t cells, int64_t search_visits) {
    /* No tree has more cells than the grid, so a higher limit cuts none. */
    int64_t multiplier = 0, gain;
    self->work = ASCENT_VISITS * (cells + SPARE_CELLS);
    bool ok = self->max_steps >= cells || choose_multiplier(self, &multiplier);
    self->work = ASCENT_VISITS * (cells + SPARE_CELLS);
    return ok && ascend_relaxed(self, multiplier, search_visits * (cells + SPARE_CELLS), &gain);
}

static bool find_bound(const desc_grid *grid, const desc_rules *rules, int64_t search_visits,
                       int64_t *bound) {
    int64_t cells = (int64_t)grid->rows * grid->cols;
    if (cells > DESC_BOUND_MAX_CELLS) {
        return false;
    }
    bounding self = {.prize = desc_prize(rules),
                     .cost = -(int64_t)rules->step_points,
                     .max_steps = desc_rules_on(rules, grid).max_steps};
    *bound = desc_idle_score(rules, desc_grid_count(grid, DESC_SPAM));
    if (self.prize <= self.cost) {
        return true;
    }
    self.gain = (self.prize - self.cost) * desc_grid_count(grid, DESC_SPAM);
    desc_error unused;
    if (!desc_grid_copy(&self.board, grid, &unused)) {
        return false;
    }
    if (desc_grid_count(grid, DESC_BODY) == 0) {
        *desc_grid_at(&self.board, 0, 0) = *desc_grid_at(&self.board, 0, 1) = DESC_BODY;
    }
    bool tightened = tighten(&self, cells, search_visits);
    desc_grid_free(&self.board);
    /* Switches aside, which only lose, a game gains whole prizes less whole steps. */
    *bound += self.gain - self.gain % common_divisor(self.prize, self.cost);
    return tightened;
}

bool desc_bound(const desc_grid *grid, const desc_rules *rules, int64_t *bound) {
    return find_bound(grid, rules, SEARCH_VISITS, bound);
}

bool desc_bound_quickly(const desc_grid *grid, const desc_rules *rules, int64_t *bound) {
    return find_bound(grid, rules, 0, bound);
}
