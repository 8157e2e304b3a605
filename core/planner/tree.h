/* A plan for a whole game, as a tree of cells that begins with the body.
 *
 *     B o A . . * . . . * . *      One path from the root is the trunk, which the leading head
 *           .     *                walks at one step to a cell. The rest are branches, which a
 *         * *     *                head enters and is backed out of by driving the other.
 *
 * A tree never crosses itself, so the body cannot be in the way, however long it grows. */
#pragma once

#include <stdbool.h>

#include <desc/strategy.h>

#include "core/planner/budget.h"

/* Costs are whole numbers, of which this is one step. */
enum { DESC_TREE_STEP = 64 };

enum { DESC_OUTSIDE, DESC_BRANCH, DESC_TRUNK, DESC_ROLES };

/* A cell's kind is as in the view, or this: spam that the trailing head will not come to. */
enum { DESC_LATE_SPAM = DESC_BODY + 1, DESC_KINDS };

typedef struct desc_node {
    int32_t parent; /* the root is its own */
    int32_t depth;  /* exact after a traversal, and roughly right on the trunk between them */
    int32_t rank;   /* its place in the last traversal */
    uint8_t kind, role, degree;
    bool marked;
} desc_node;

typedef struct desc_subtree {
    int32_t cell, size;
    int64_t as_branch; /* what it is worth as a branch */
    int64_t as_trunk;  /* how much more, if the trunk ends in it */
} desc_subtree;

typedef struct desc_tree {
    desc_node *nodes;   /* by cell index, which is negative in the ring above the grid */
    int32_t offsets[4]; /* from a cell to its neighbours */
    int32_t leader;     /* the head that walks the trunk */
    int32_t root;
    int64_t steps_left;
    int32_t costs[DESC_ROLES][DESC_KINDS]; /* of a cell, less its prize */

    /* Set by a traversal. */
    desc_subtree *preorder; /* a cell's branches come before the rest of the trunk */
    int32_t count, capacity;
    int32_t spam;
    int32_t steps;      /* about how many it takes to play */
    int32_t end;        /* of the trunk */
    int32_t tail_depth; /* how far along the trunk the trailing head will have come at the end */
} desc_tree;

/* For views with this one's size. False if memory runs out; free `tree` either way. */
bool desc_tree_init(desc_tree *tree, const desc_view *view);
void desc_tree_free(desc_tree *tree);

/* Takes every cell out, and gives each its kind in `view`, or a wall's beyond so many rows. */
void desc_tree_clear(desc_tree *tree, const desc_view *view, int32_t rows);

void desc_tree_traverse(desc_tree *tree, desc_budget *budget);

/* Ends the trunk where that is best, and drops the branches that cost more than they bring.
 * `preorder` then holds all its cells, among others. */
void desc_tree_prune(desc_tree *tree, desc_budget *budget);

static inline bool desc_node_has_spam(const desc_node *node) {
    return node->kind == DESC_SPAM || node->kind == DESC_LATE_SPAM;
}

static inline bool desc_tree_is_child(const desc_tree *tree, int32_t cell, int32_t parent) {
    return tree->nodes[cell].role != DESC_OUTSIDE && tree->nodes[cell].parent == parent;
}
