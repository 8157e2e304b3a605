/* A tour may cross itself or turn back, and a tree may not. So the way to each spam is the shortest
 * over cells outside the tree, from the end of the trunk or from further back, which leaves a
 * branch. To get across the trunk it runs into it, and goes on from the next cell: the loop between
 * the two is then walked the other way round (a 2-opt move). */
#include "core/planner/route.h"

#include <stdlib.h>

#include "core/base/numbers.h"

enum { NONE = -1, LONGEST_WAY = 300, LEAST_LOOP = 8 };

/* With no way to so many spam in a row, the trunk is shut in. */
enum { MOST_FAILURES = 32 };

/* A cell that the search has come to. */
typedef struct visit {
    int32_t cell;
    int32_t from; /* the visit before, or NONE on the trunk */
    int32_t fork; /* the place at which the way left the trunk, or NONE once it has crossed */
} visit;

typedef struct router {
    desc_tree *tree;
    int32_t *trunk, length; /* a node's `depth` is its place here, if it is on the trunk */
    int32_t fixed;          /* how much of the trunk is the body */
    visit *visits;
    int32_t count;
} router;

static void extend(router *self, int32_t cell) {
    desc_node *node = &self->tree->nodes[cell];
    node->parent = self->length ? self->trunk[self->length - 1] : cell;
    node->role = DESC_TRUNK;
    node->depth = self->length;
    self->trunk[self->length++] = cell;
}

static void reverse_from(router *self, int32_t first) {
    int32_t end = self->length;
    for (int32_t low = first, high = end - 1; low < high; low++, high--) {
        int32_t cell = self->trunk[low];
        self->trunk[low] = self->trunk[high];
        self->trunk[high] = cell;
    }
    for (self->length = first; self->length < end;) {
        extend(self, self->trunk[self->length]);
    }
}

static void enqueue(router *self, visit next) {
    desc_node *node = &self->tree->nodes[next.cell];
    if (!node->marked) {
        node->marked = true;
        self->visits[self->count++] = next;
    }
}

static void expand(router *self, int32_t index) {
    visit at = self->visits[index];
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t cell = at.cell + self->tree->offsets[direction];
        const desc_node *node = &self->tree->nodes[cell];
        if (node->role == DESC_OUTSIDE && node->kind != DESC_WALL) {
            enqueue(self, (visit){cell, index, at.fork});
        } else if (node->role == DESC_TRUNK && node->depth >= self->fixed - 1 &&
                   node->depth + LEAST_LOOP < at.fork) {
            enqueue(self, (visit){self->trunk[node->depth + 1], index, NONE});
        }
    }
}

/* Breadth first. Returns the visit to the goal, or NONE. */
static int32_t search(router *self, int32_t goal) {
    self->count = 0;
    for (int32_t steps = 0, index = 0; steps < LONGEST_WAY; steps++) {
        int32_t fork = self->length - 1 - steps;
        if (fork >= self->fixed - 1) {
            enqueue(self, (visit){self->trunk[fork], NONE, fork});
        }
        for (int32_t end = self->count; index < end; index++) {
            if (self->visits[index].cell == goal) {
                return index;
            }
            expand(self, index);
        }
    }
    return NONE;
}

static void follow(router *self, int32_t index) {
    visit at = self->visits[index];
    if (at.from == NONE) {
        while (self->length > at.fork + 1) {
            self->tree->nodes[self->trunk[--self->length]].role = DESC_BRANCH;
        }
        return;
    }
    follow(self, at.from);
    const desc_node *node = &self->tree->nodes[at.cell];
    if (node->role == DESC_TRUNK) {
        reverse_from(self, node->depth);
    } else {
        extend(self, at.cell);
    }
}

static bool go_to(router *self, int32_t goal, desc_budget *budget) {
    int32_t found = search(self, goal);
    if (found != NONE) {
        follow(self, found);
    }
    for (int32_t i = 0; i < self->count; i++) {
        self->tree->nodes[self->visits[i].cell].marked = false;
    }
    desc_budget_spend(budget, WORK_PER_PATH_CELL * self->count);
    return found != NONE;
}

bool desc_tree_route(desc_tree *tree, const desc_view *view, int32_t leader,
                     const desc_table *table, const desc_tour *tour, desc_budget *budget) {
    router self = {.tree = tree,
                   .trunk = calloc((size_t)tree->capacity, sizeof(int32_t)),
                   .fixed = view->length,
                   .visits = malloc((size_t)tree->capacity * sizeof(visit))};
    bool ok = self.trunk && self.visits;
    if (ok) {
        desc_tree_clear(tree, view, view->rows);
        for (int32_t i = 0; i < view->length; i++) {
            int32_t place = leader == DESC_HEAD_B ? i : view->length - 1 - i;
            extend(&self, desc_cell_index(view, view->body[place]));
        }
        tree->leader = leader;
        tree->root = self.trunk[0];
    }
    for (int32_t turn = 0, failures = 0;
         ok && turn < tour->count && failures < MOST_FAILURES && !desc_budget_is_spent(budget);
         turn++) {
        int32_t goal = desc_table_spam(table, tour->spam[turn])->cell;
        if (tree->nodes[goal].role == DESC_OUTSIDE) {
            failures = go_to(&self, goal, budget) ? 0 : failures + 1;
        }
    }
    free(self.trunk);
    free(self.visits);
    return ok;
}
