#include "core/planner/anneal.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/planner/exchange.h"
#include "core/planner/weights.h"

/* Each cell is tried so often between two prunings: more often if there is work for many. */
enum { MOST_PASSES = 6, PRUNINGS = 50 };

/* A prize, in steps, for which no spam is dropped even from the first tree, with all its detours.
 */
enum { HIGH_PRIZE = 1000 };

typedef struct annealing {
    desc_tree *tree;
    desc_tree_weights weights;
    desc_random *random;
    desc_budget *budget;
    double crowding; /* the Lagrange multiplier for a body that outgrows the trunk, in steps */
} annealing;

static double between(const double range[2], double progress) {
    return range[0] + (range[1] - range[0]) * DESC_MIN(progress, 1);
}

/* In steps. Where the step limit cuts the tree short, spam that takes longer than most to fetch is
 * not worth its time. */
static double prize_at(const annealing *self, double progress) {
    const desc_tree_weights *weights = &self->weights;
    const desc_tree *tree = self->tree;
    if (progress < weights->keep_all) {
        return DESC_MAX(weights->prize, HIGH_PRIZE);
    }
    double prize =
        weights->prize * between(weights->prize_factor, progress / weights->prize_settled);
    double limited = weights->limited_prize * tree->steps / DESC_MAX(tree->spam, 1);
    return tree->steps > tree->steps_left ? DESC_MIN(prize, limited) : prize;
}

static void set_costs(const annealing *self, double progress) {
    const desc_tree_weights *weights = &self->weights;
    double prize = prize_at(self, progress);
    double on_branch = self->crowding + weights->switches * progress - prize;
    int32_t *trunk = self->tree->costs[DESC_TRUNK], *branch = self->tree->costs[DESC_BRANCH];
    trunk[DESC_FREE] = (int32_t)(DESC_TREE_STEP * (1 - self->crowding));
    trunk[DESC_SPAM] = trunk[DESC_LATE_SPAM] = (int32_t)(DESC_TREE_STEP * (1 - prize));
    branch[DESC_FREE] = (int32_t)(DESC_TREE_STEP * between(weights->branch_cell, progress));
    branch[DESC_SPAM] = (int32_t)(DESC_TREE_STEP * (1 + on_branch));
    branch[DESC_LATE_SPAM] =
        (int32_t)(DESC_TREE_STEP * (between(weights->late_spam, progress) + on_branch));
}

static int64_t work_to_finish(const desc_tree *tree) {
    return (int64_t)tree->count * (2 * WORK_PER_TRAVERSED_CELL + 2 * WORK_PER_TREE_MOVE);
}

void desc_tree_anneal(desc_tree *tree, const desc_view *view, bool is_routed, int64_t work,
                      desc_random *random, desc_budget *budget) {
    desc_tree_traverse(tree, budget);
    annealing self = {
        tree,
        desc_tree_weights_for(view, sqrt((double)tree->count / DESC_MAX(tree->spam, 1)), is_routed),
        random, budget, 0};
    int64_t start = budget->work, end = DESC_MAX(start - work, 0);
    for (int64_t floor; budget->work > (floor = end + work_to_finish(tree));) {
        double progress = (double)(start - budget->work) / (double)(start - floor);
        set_costs(&self, progress);
        desc_tree_prune(tree, budget);
        int64_t passes = work / PRUNINGS / WORK_PER_EXCHANGE / 2 / tree->count;
        desc_exchange_terms terms = {
            (int32_t)(DESC_TREE_STEP * between(self.weights.temperature, progress)),
            (int32_t)self.weights.reach};
        for (passes = desc_clamp(passes, 2, MOST_PASSES); passes > 0 && budget->work > floor;
             passes--) {
            desc_exchange_each(tree, 0, tree->count, terms, random, budget);
        }
        double change = tree->tail_depth < self.weights.tail_room ? self.weights.crowding_step
                                                                  : -self.weights.crowding_step;
        self.crowding = DESC_MAX(DESC_MIN(self.crowding + change, self.weights.most_crowding), 0);
    }
    set_costs(&self, 1);
    desc_tree_prune(tree, budget);
}
