/* How far a person walks to follow a search.
 *
 * The walk between two nodes goes up the tree to their common ancestor and down again. Climbing
 * there node by node would take as long as the walk, which for BFS on a large grid is billions of
 * steps. So the tree is cut into chains, each following the child that holds most of its parent's
 * subtree. A climb then jumps a chain at a time, and meets at most log2(nodes) of them.
 *
 * The target is marked but never taken, so the walk ends before it. */
#include <stdlib.h>

#include "core/search/state.h"

typedef struct walk_node {
    int32_t depth;
    int32_t size; /* of its subtree */
    int32_t top;  /* of its chain */
} walk_node;

/* A parent is always taken before its children, so the order of taking stands in for recursion. */
static void cut_into_chains(const desc_search *search, walk_node *tree) {
    const int32_t *taken = search->taken;
    for (int32_t i = 0; i < search->taken_count; i++) {
        tree[taken[i]] = (walk_node){.size = 1, .top = taken[i]};
    }
    for (int32_t i = search->taken_count - 1; i > 0; i--) {
        tree[search_parent(search, taken[i])].size += tree[taken[i]].size;
    }
    for (int32_t i = 1; i < search->taken_count; i++) {
        walk_node *node = &tree[taken[i]];
        const walk_node *parent = &tree[search_parent(search, taken[i])];
        node->depth = parent->depth + 1;
        if (2 * node->size >= parent->size) {
            node->top = parent->top;
        }
    }
}

static int32_t distance(const desc_search *search, const walk_node *tree, int32_t a, int32_t b) {
    int32_t depths = tree[a].depth + tree[b].depth;
    while (tree[a].top != tree[b].top) {
        if (tree[tree[a].top].depth > tree[tree[b].top].depth) {
            a = search_parent(search, tree[a].top);
        } else {
            b = search_parent(search, tree[b].top);
        }
    }
    return depths - 2 * (tree[a].depth < tree[b].depth ? tree[a].depth : tree[b].depth);
}

int64_t desc_search_walked(desc_search *search) {
    if (!search->walk) {
        search->walk = calloc(search->node_count, sizeof *search->walk);
    }
    if (!search->walk) {
        return -1;
    }
    cut_into_chains(search, search->walk);
    int64_t walked = 0;
    for (int32_t i = 1; i < search->taken_count; i++) {
        walked += distance(search, search->walk, search->taken[i - 1], search->taken[i]);
    }
    return walked;
}
