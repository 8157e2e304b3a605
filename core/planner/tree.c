#include "core/planner/tree.h"

#include <stdlib.h>

#include "core/base/numbers.h"

static int32_t ring_above(const desc_tree *tree) {
    return tree->offsets[DESC_SOUTH] + 1;
}

bool desc_tree_init(desc_tree *tree, const desc_view *view) {
    desc_node *block = calloc((size_t)(view->rows + 2) * (size_t)view->stride, sizeof *block);
    *tree = (desc_tree){.offsets = {-view->stride, 1, view->stride, -1},
                        .capacity = view->rows * view->cols};
    tree->preorder = malloc((size_t)tree->capacity * sizeof *tree->preorder);
    tree->nodes = block ? block + ring_above(tree) : NULL;
    return tree->nodes && tree->preorder;
}

void desc_tree_free(desc_tree *tree) {
    free(tree->nodes ? tree->nodes - ring_above(tree) : NULL);
    free(tree->preorder);
}

void desc_tree_clear(desc_tree *tree, const desc_view *view, int32_t rows) {
    int32_t end = (view->rows + 2) * view->stride - ring_above(tree);
    for (int32_t cell = -ring_above(tree); cell < end; cell++) {
        bool is_barred = cell >= rows * view->stride && view->cells[cell] != DESC_BODY;
        tree->nodes[cell] = (desc_node){.kind = is_barred ? DESC_WALL : view->cells[cell]};
    }
    tree->steps_left = view->rules->max_steps - view->steps;
}

static desc_subtree *subtree_above(const desc_tree *tree, const desc_node *node) {
    return &tree->preorder[tree->nodes[node->parent].rank];
}

/* The far end of `preorder` serves as the stack, whose top is at `*top`. */
static void push_children(desc_tree *tree, int32_t cell, int32_t *top) {
    desc_subtree *stack = tree->preorder;
    int32_t first = *top - 1;
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t child = cell + tree->offsets[direction];
        if (desc_tree_is_child(tree, child, cell)) {
            stack[--*top].cell = child;
            if (tree->nodes[child].role == DESC_TRUNK) {
                stack[*top].cell = stack[first].cell;
                stack[first].cell = child;
            }
        }
    }
}

void desc_tree_traverse(desc_tree *tree, desc_budget *budget) {
    int32_t top = tree->capacity, length = 0;
    tree->count = tree->spam = tree->steps = 0;
    tree->nodes[tree->root].depth = -1;
    tree->preorder[--top].cell = tree->root;
    while (top < tree->capacity) {
        int32_t cell = tree->preorder[top++].cell;
        desc_node *node = &tree->nodes[cell];
        node->depth = tree->nodes[node->parent].depth + 1;
        node->rank = tree->count;
        tree->preorder[tree->count++] = (desc_subtree){cell, .size = 1};
        tree->end = node->role == DESC_TRUNK ? cell : tree->end;
        tree->spam += desc_node_has_spam(node);
        length += node->kind != DESC_FREE;
        tree->steps +=
            (node->kind != DESC_BODY) + (node->role == DESC_BRANCH && node->kind == DESC_FREE);
        if (tree->steps <= tree->steps_left) {
            tree->tail_depth = tree->nodes[tree->end].depth + 1 - length;
        }
        push_children(tree, cell, &top);
    }
    for (int32_t rank = tree->count - 1; rank > 0; rank--) {
        const desc_subtree *subtree = &tree->preorder[rank];
        subtree_above(tree, &tree->nodes[subtree->cell])->size += subtree->size;
    }
    desc_budget_spend(budget, WORK_PER_TRAVERSED_CELL * (int64_t)tree->count);
}

/* What the parent gains by having the trunk go on through this child. */
static int64_t gain_from_trunk(const desc_subtree *child) {
    return child->as_trunk + DESC_MIN(child->as_branch, 0);
}

static void value_subtrees(desc_tree *tree) {
    for (int32_t rank = tree->count - 1; rank > 0; rank--) {
        desc_subtree *subtree = &tree->preorder[rank];
        const desc_node *node = &tree->nodes[subtree->cell];
        desc_subtree *above = subtree_above(tree, node);
        int64_t as_branch = tree->costs[DESC_BRANCH][node->kind];
        subtree->as_branch -= as_branch;
        subtree->as_trunk += as_branch - tree->costs[DESC_TRUNK][node->kind];
        above->as_branch += DESC_MAX(subtree->as_branch, 0);
        above->as_trunk = DESC_MAX(above->as_trunk, gain_from_trunk(subtree));
    }
}

/* The trunk's next cell, or `cell` itself if it is best ended there. */
static int32_t next_on_trunk(const desc_tree *tree, int32_t cell) {
    int32_t next = cell, rank = tree->nodes[cell].rank;
    int64_t most = 0;
    for (int32_t end = rank + tree->preorder[rank].size, child = rank + 1; child < end;
         child += tree->preorder[child].size) {
        const desc_subtree *subtree = &tree->preorder[child];
        int64_t gain =
            tree->nodes[subtree->cell].kind == DESC_BODY ? INT64_MAX : gain_from_trunk(subtree);
        if (gain > most) {
            most = gain;
            next = subtree->cell;
        }
    }
    return next;
}

void desc_tree_prune(desc_tree *tree, desc_budget *budget) {
    desc_tree_traverse(tree, budget);
    value_subtrees(tree);
    tree->nodes[tree->root].degree = 0;
    for (int32_t rank = 1, next = next_on_trunk(tree, tree->root), fork = 0; rank < tree->count;
         rank++) {
        const desc_subtree *subtree = &tree->preorder[rank];
        desc_node *node = &tree->nodes[subtree->cell], *parent = &tree->nodes[node->parent];
        bool kept = subtree->as_branch > 0 && parent->role != DESC_OUTSIDE;
        node->role = subtree->cell == next ? DESC_TRUNK : kept ? DESC_BRANCH : DESC_OUTSIDE;
        next = subtree->cell == next ? next_on_trunk(tree, next) : next;
        fork = parent->role == DESC_TRUNK ? parent->depth : fork;
        if (desc_node_has_spam(node)) {
            node->kind = fork > tree->tail_depth ? DESC_LATE_SPAM : DESC_SPAM;
        }
        node->degree = node->role != DESC_OUTSIDE;
        parent->degree += node->degree;
    }
}
