/* Depth first, but one band at a time: a search that could leave a band unfinished would run down
 * the first aisle that it met. A line is a row, or in a sweep by columns a column. */
#include "core/planner/sweep.h"

#include "core/base/numbers.h"

typedef struct sweeper {
    desc_tree *tree;
    desc_sweep sweep;
    int32_t along, across; /* the directions of the first line, and from it to the second */
    int32_t line_length;
    int32_t last_line; /* of the band being swept */
} sweeper;

static int32_t line_of(const sweeper *self, int32_t cell) {
    int32_t stride = self->tree->offsets[DESC_SOUTH];
    return self->sweep.by_columns ? cell % stride : cell / stride;
}

static bool can_enter(const desc_tree *tree, int32_t cell, int32_t direction) {
    const desc_node *node = &tree->nodes[cell + tree->offsets[direction]];
    return node->kind < DESC_WALL && node->role == DESC_OUTSIDE;
}

static void attach(desc_tree *tree, int32_t cell, int32_t parent, uint8_t role) {
    desc_node *node = &tree->nodes[cell];
    *node = (desc_node){parent, tree->nodes[parent].depth + 1, .kind = node->kind, .role = role};
}

/* The first way to go on, in an order that leaves no cell behind; or else -1. */
static int32_t next_direction(const sweeper *self, int32_t cell) {
    int32_t line = line_of(self, cell);
    int32_t ahead = line / self->sweep.band % 2 ? self->along ^ 2 : self->along;
    const int32_t choices[] = {ahead ^ 2, self->across ^ 2,
                               line < self->last_line ? self->across : ahead, ahead};
    for (int32_t i = 0; i < 4; i++) {
        if (can_enter(self->tree, cell, choices[i])) {
            return choices[i];
        }
    }
    return -1;
}

/* Adds all that can be reached from a cell of the tree without passing the last line. */
static void grow(const sweeper *self, int32_t from) {
    desc_tree *tree = self->tree;
    for (int32_t at = from;;) {
        int32_t direction = next_direction(self, at);
        if (direction >= 0) {
            attach(tree, at + tree->offsets[direction], at, DESC_BRANCH);
            at += tree->offsets[direction];
        } else if (at != from) {
            at = tree->nodes[at].parent;
        } else {
            return;
        }
    }
}

/* The first band is as wide as it must be to hold the body. */
static void sweep_first_band(sweeper *self, const desc_view *view) {
    desc_tree *tree = self->tree;
    int32_t at = tree->root = desc_cell_index(view, desc_head(view, !tree->leader));
    for (int32_t i = 0; i < view->length; i++) {
        int32_t parent = at, place = tree->leader == DESC_HEAD_B ? i : view->length - 1 - i;
        at = desc_cell_index(view, view->body[place]);
        attach(tree, at, parent, DESC_TRUNK);
        while (self->last_line < line_of(self, at)) {
            self->last_line += self->sweep.band;
        }
    }
    for (int32_t i = 0; i < view->length; i++, at = tree->nodes[at].parent) {
        grow(self, at);
    }
}

static bool is_exit(const sweeper *self, int32_t cell) {
    return self->tree->nodes[cell].role != DESC_OUTSIDE &&
           can_enter(self->tree, cell, self->across);
}

/* It is entered first from the deepest cell, so that the longest path goes on through it. */
static void sweep_next_band(sweeper *self) {
    const desc_tree *tree = self->tree;
    int32_t first = self->last_line * tree->offsets[self->across], deepest = -1;
    int32_t step = tree->offsets[self->along], end = first + self->line_length * step;
    self->last_line += self->sweep.band;
    for (int32_t cell = first; cell < end; cell += step) {
        if (is_exit(self, cell) &&
            (deepest < 0 || tree->nodes[cell].depth > tree->nodes[deepest].depth)) {
            deepest = cell;
        }
    }
    if (deepest >= 0) {
        grow(self, deepest);
    }
    for (int32_t cell = first; cell < end; cell += step) {
        if (is_exit(self, cell)) {
            grow(self, cell);
        }
    }
}

void desc_tree_span(desc_tree *tree, const desc_view *view, desc_sweep sweep, desc_budget *budget) {
    desc_tree_clear(tree, view, sweep.rows);
    tree->leader = sweep.leader;
    sweeper self = {.tree = tree,
                    .sweep = sweep,
                    .along = sweep.by_columns ? DESC_SOUTH : DESC_EAST,
                    .across = sweep.by_columns ? DESC_EAST : DESC_SOUTH,
                    .line_length = sweep.by_columns ? view->rows : view->cols,
                    .last_line = sweep.band - 1};
    sweep_first_band(&self, view);
    while (self.last_line < (sweep.by_columns ? view->cols : view->rows) - 1) {
        sweep_next_band(&self);
    }
    desc_budget_spend(budget, WORK_PER_SPANNED_CELL * (int64_t)view->rows * view->stride);
}
