#include "core/planner/exchange.h"

#include "core/base/numbers.h"

enum { LONGEST_LINK = 60, LONGEST_SIDE = 1500, MIDDLE = LONGEST_SIDE };

/* The link lies in the middle of `cells`, and the ways from its two ends towards the root on either
 * side. The outermost two cells stay as they are. */
typedef struct cycle {
    desc_tree *tree;
    int32_t ends[2];  /* of the link: its two cells of the tree */
    int32_t forks[2]; /* where the sides meet the trunk, or each other */
    int32_t outer[2]; /* how far they have been followed */
    int32_t work;
    int32_t cells[2 * LONGEST_SIDE + LONGEST_LINK + 2];
} cycle;

/* The cells between two places of a cycle, and what they cost. */
typedef struct cut {
    int32_t before, after;
    int64_t saving;
} cut;

static desc_node *node_at(const cycle *self, int32_t place) {
    return &self->tree->nodes[self->cells[place]];
}

static int64_t cost_at(const cycle *self, int32_t place, int32_t role) {
    return self->tree->costs[role][node_at(self, place)->kind];
}

static int32_t outwards(int32_t side) {
    return 2 * side - 1;
}

/* ---- Closing a cycle ---- */

static bool is_open(const desc_node *node) {
    return node->kind != DESC_WALL && !node->marked;
}

/* Walks from the first end until it meets the tree, and then returns true. `bits` are random. */
static bool walk_link(cycle *self, uint64_t bits) {
    desc_tree *tree = self->tree;
    int32_t at = self->cells[MIDDLE], place = MIDDLE;
    uint32_t direction = bits & 3, straightness = bits & 4 ? 1 : bits & 8 ? 3 : 7;
    uint32_t turn = bits & 16 ? 1 : 3;
    bool monotone = bits & 96;
    desc_node *node = &tree->nodes[at];
    for (bits >>= 7;
         place == MIDDLE || (node->role == DESC_OUTSIDE && place < MIDDLE + LONGEST_LINK);
         bits = bits >> 4 | bits << 53) {
        node->marked = true;
        if (place > MIDDLE &&
            ((bits & straightness) == 0 || !is_open(&tree->nodes[at + tree->offsets[direction]]))) {
            turn = monotone || bits & 8 ? 4 - turn : turn;
            uint32_t aside = (direction + turn) % 4;
            if (is_open(&tree->nodes[at + tree->offsets[aside]])) {
                direction = aside;
            } else if (!is_open(&tree->nodes[at + tree->offsets[direction]])) {
                direction = aside ^ 2;
            }
        }
        node = &tree->nodes[at += tree->offsets[direction]];
        if (!is_open(node)) {
            break;
        }
        self->cells[++place] = at;
    }
    for (int32_t i = MIDDLE; i <= place; i++) {
        node_at(self, i)->marked = false;
    }
    self->ends[0] = MIDDLE;
    self->ends[1] = place;
    self->work += place - MIDDLE;
    return place > MIDDLE && node_at(self, place)->role != DESC_OUTSIDE;
}

static bool climb(cycle *self, int32_t side) {
    int32_t *outer = &self->outer[side];
    if ((*outer - self->ends[side]) * outwards(side) == LONGEST_SIDE) {
        return false;
    }
    self->cells[*outer + outwards(side)] = node_at(self, *outer)->parent;
    *outer += outwards(side);
    self->work++;
    return true;
}

/* Follows both sides by turns, until they meet or both are on the trunk. */
static bool find_forks(cycle *self) {
    int32_t *outer = self->outer, side = 0;
    bool met = false, climbing = true;
    outer[0] = self->ends[0], outer[1] = self->ends[1];
    node_at(self, outer[0])->marked = node_at(self, outer[1])->marked = true;
    while (!met && climbing) {
        side = node_at(self, outer[!side])->role == DESC_BRANCH ? !side : side;
        if (node_at(self, outer[side])->role == DESC_TRUNK) {
            break;
        }
        climbing = climb(self, side);
        met = climbing && node_at(self, outer[side])->marked;
        node_at(self, outer[side])->marked = true;
    }
    for (int32_t place = outer[0]; place <= outer[1]; place++) {
        node_at(self, place)->marked = false;
    }
    while (met && self->cells[outer[!side]] != self->cells[outer[side]]) {
        outer[!side] -= outwards(!side);
    }
    self->forks[0] = outer[0], self->forks[1] = outer[1];
    return climbing;
}

/* Follows the trunk from the later fork to the earlier. Returns that side, or -1 if too far. */
static int32_t join_forks(cycle *self, int32_t reach) {
    const desc_node *forks[] = {node_at(self, self->forks[0]), node_at(self, self->forks[1])};
    int32_t side = forks[1]->depth > forks[0]->depth;
    int32_t apart = forks[side]->depth - forks[!side]->depth;
    if (forks[0] == forks[1] || forks[side]->kind == DESC_BODY ||
        apart > reach + 2 * (self->forks[1] - self->forks[0])) {
        return -1;
    }
    for (int32_t left = apart + apart / 2 + 8;
         left > 0 && node_at(self, self->outer[side])->kind != DESC_BODY && climb(self, side);
         left--) {
        if (node_at(self, self->outer[side]) == forks[!side]) {
            return side;
        }
    }
    return -1;
}

/* ---- Cutting it ---- */

/* The stretch without forks between two places that costs most as a branch, by Kadane's algorithm.
 * It may be empty. Ties go the way that `bits` say. */
static cut best_cut(const cycle *self, int32_t from, int32_t to, uint64_t bits) {
    int32_t first = DESC_MIN(from, to), last = DESC_MAX(from, to);
    cut best = {first, first + 1, first < last ? 0 : INT32_MIN}, run = best;
    for (int32_t place = first + 1; place < last; place++, bits = bits >> 1 | bits << 63) {
        run.after = place + 1;
        run.saving += cost_at(self, place, DESC_BRANCH);
        if (run.saving < 0 || node_at(self, place)->degree > 2) {
            run = (cut){place, place + 1, 0};
        }
        best = run.saving + (int64_t)(bits & 1) > best.saving ? run : best;
    }
    return best;
}

static void set_roles(cycle *self, int32_t first, int32_t last, uint8_t role) {
    for (int32_t place = first; place <= last; place++) {
        node_at(self, place)->role = role;
    }
}

/* Adds the link as a branch, and takes out the cut. */
static void rewire(cycle *self, const int32_t outer[2], cut removed) {
    for (int32_t place = self->ends[0]; place <= self->ends[1]; place++) {
        desc_node *node = node_at(self, place);
        node->degree = node->role == DESC_OUTSIDE ? 2 : node->degree + 1;
    }
    set_roles(self, self->ends[0] + 1, self->ends[1] - 1, DESC_BRANCH);
    set_roles(self, removed.before + 1, removed.after - 1, DESC_OUTSIDE);
    node_at(self, removed.before)->degree--;
    node_at(self, removed.after)->degree--;
    for (int32_t place = outer[0] + 1; place <= removed.before; place++) {
        node_at(self, place)->parent = self->cells[place - 1];
    }
    for (int32_t place = removed.after; place < outer[1]; place++) {
        node_at(self, place)->parent = self->cells[place + 1];
    }
}

/* What it would cost to make a branch of the trunk between the forks, and trunk of all the rest. */
static int64_t cost_of_diverting(const cycle *self) {
    int64_t cost = 0;
    for (int32_t place = self->outer[0] + 1; place < self->outer[1]; place++) {
        int32_t role = node_at(self, place)->role;
        bool is_new = place >= self->forks[0] && place <= self->forks[1];
        cost +=
            cost_at(self, place, is_new ? DESC_TRUNK : DESC_BRANCH) - cost_at(self, place, role);
    }
    return cost;
}

static void divert(cycle *self, cut removed) {
    const int32_t *forks = self->forks;
    int64_t first = node_at(self, forks[0])->depth, last = node_at(self, forks[1])->depth;
    set_roles(self, self->outer[0] + 1, forks[0] - 1, DESC_BRANCH);
    set_roles(self, forks[1] + 1, self->outer[1] - 1, DESC_BRANCH);
    rewire(self, self->outer, removed);
    set_roles(self, forks[0], forks[1], DESC_TRUNK);
    for (int32_t place = forks[0] + 1; place < forks[1]; place++) {
        node_at(self, place)->depth =
            (int32_t)(first + (last - first) * (place - forks[0]) / (forks[1] - forks[0]));
    }
}

/* Makes a branch of the link as far as its first spam, if that costs no more than `slack`. */
static bool try_branching(cycle *self, int64_t slack) {
    int32_t place = MIDDLE;
    do {
        place++;
        if (place > self->ends[1] || node_at(self, place)->role != DESC_OUTSIDE) {
            return false;
        }
        slack -= cost_at(self, place, DESC_BRANCH);
    } while (node_at(self, place)->kind == DESC_FREE);
    if (slack <= 0) {
        return false;
    }
    for (int32_t i = place; i > MIDDLE; i--) {
        desc_node *node = node_at(self, i);
        node->parent = self->cells[i - 1];
        node->role = DESC_BRANCH;
        node->degree = i < place ? 2 : 1;
    }
    node_at(self, MIDDLE)->degree++;
    return true;
}

static void try_cutting(cycle *self, int64_t slack, int32_t reach, uint64_t bits) {
    cut one = best_cut(self, self->forks[0], self->ends[0], bits);
    cut other = best_cut(self, self->ends[1], self->forks[1], bits >> 8);
    cut in_branch = one.saving + (int64_t)(bits >> 63) > other.saving ? one : other;
    int64_t rewired = -in_branch.saving;
    for (int32_t place = self->ends[0] + 1; place < self->ends[1]; place++) {
        rewired += cost_at(self, place, DESC_BRANCH);
    }
    int32_t side = join_forks(self, reach);
    if (side >= 0) {
        cut in_trunk = best_cut(self, self->forks[side], self->outer[side], bits);
        int64_t diverted = cost_of_diverting(self) - in_trunk.saving;
        if (diverted <= slack && diverted <= rewired) {
            divert(self, in_trunk);
            return;
        }
    }
    if (rewired <= slack && in_branch.saving >= 0) {
        rewire(self, self->forks, in_branch);
    }
}

/* Returns the work that it took. */
static int32_t try_exchange(desc_tree *tree, int32_t cell, desc_exchange_terms terms,
                            desc_random *random) {
    cycle self;
    self.tree = tree;
    self.work = 0;
    self.cells[MIDDLE] = cell;
    uint64_t bits = desc_random_next(random);
    int32_t next = cell + tree->offsets[bits & 3];
    if (tree->nodes[cell].parent == next || desc_tree_is_child(tree, next, cell)) {
        return WORK_PER_EXCHANGE / 2;
    }
    bool closed = walk_link(&self, bits);
    bits = desc_scramble(bits);
    if (!try_branching(&self, 0) && closed && find_forks(&self)) {
        int64_t slack = terms.temperature * desc_exponential(bits) / 256;
        try_cutting(&self, slack, terms.reach << __builtin_ctzll(bits >> 8 | 256) / 2,
                    desc_scramble(bits));
    }
    return WORK_PER_EXCHANGE + WORK_PER_CYCLE_CELL * self.work;
}

void desc_exchange_each(desc_tree *tree, int32_t first, int32_t end, desc_exchange_terms terms,
                        desc_random *random, desc_budget *budget) {
    for (int32_t rank = first; rank < end && !desc_budget_is_spent(budget); rank++) {
        int32_t cell = tree->preorder[rank].cell;
        const desc_node *node = &tree->nodes[cell];
        for (int32_t tries = 1 + desc_node_has_spam(node); tries > 0 && node->role != DESC_OUTSIDE;
             tries--) {
            desc_budget_spend(budget, try_exchange(tree, cell, terms, random));
        }
    }
}
