/* The inside of a desc_search, shared by the files that implement it.
 *
 * A cell is an index into the grid's block, ring of walls included, so that a neighbour is one
 * addition away and needs no bounds check. The search tree is made of nodes. A node is a cell,
 * except in the turn-cost search, where it is a cell and the axis along which it was entered. */
#pragma once

#include <desc/search.h>

#include <stddef.h>

/* A node's mark is the search's `epoch` plus these bits. Each start raises the epoch, which turns
 * every older mark into "not visited" without touching it. */
enum {
    MARK_DIRECTION = 3,   /* of the step that entered the node */
    MARK_PARENT_AXIS = 4, /* the turn-cost search came from its parent cell's second node */
    MARK_TAKEN = 8,       /* kept only by searches that can queue a node twice */
    MARK_OBSTACLE = 16,   /* looked at, but not visited; see blind.c */
    MARK_EPOCH_STEP = 32,
};

enum { NO_NODE = -1, NO_KIND = 0xFF, MAX_LANES = 3 };

/* Prices are whole numbers, so that equally cheap paths compare as equal. */
enum { STEP_PRICE = 1000000 };

/* Nodes that wait to be taken: a queue when taken from `first`, a stack when taken from `end`. */
typedef struct lane {
    int32_t *nodes;
    int32_t first, end;
} lane;

typedef struct route_cost {
    int32_t steps, turns;
} route_cost;

typedef struct desc_algorithm {
    int axis_bits; /* node = cell << axis_bits | axis */
    int lanes;
    bool keeps_costs;
    /* Called with the start marked and in the first lane. May be NULL. */
    void (*begin)(desc_search *search);
    /* Takes up to `count` nodes, fewer if that ends the search. */
    void (*advance)(desc_search *search, int32_t count);
} desc_algorithm;

extern const desc_algorithm desc_depth_first, desc_breadth_first, desc_astar, desc_fewest_turns;

struct desc_search {
    const desc_algorithm *algorithm;
    int32_t rows, cols, stride;
    int32_t offsets[4]; /* from a cell to its neighbour in each direction */
    size_t node_count;
    int64_t next_turn_price;

    /* The question. The target is one cell, or else any cell of one kind. */
    const uint8_t *cells;
    const uint8_t *fences; /* as in desc_map, or NULL */
    int32_t root;          /* the start's node */
    int32_t target_cell;
    uint8_t target_kind;
    int64_t turn_price;

    /* The progress. */
    uint32_t epoch;
    uint32_t *marks;
    const uint8_t *walls_marked; /* NULL, or the cells whose obstacles are marked for good */
    route_cost *costs;           /* of the best way to each marked node */
    lane lanes[MAX_LANES];
    desc_pos box_first, box_last; /* A*: the corners of the box round all targets */
    int32_t *taken;               /* the nodes in the order in which they were taken */
    int32_t taken_count;
    int32_t visited;
    bool over, found;

    /* The answer. The path ends where its buffer does, because it is traced backwards. */
    char *path_buffer;
    int32_t length, turns;
    struct walk_node *walk; /* allocated when first needed */
};

/* Ends the search at the target's node, or with NO_NODE when there is no path. */
void desc_search_finish(desc_search *search, int32_t node);

static inline bool search_is_marked(const desc_search *search, int32_t node) {
    return search->marks[node] >= search->epoch;
}

static inline bool search_is_target(const desc_search *search, int32_t cell) {
    return cell == search->target_cell || search->cells[cell] == search->target_kind;
}

static inline bool search_can_step(const desc_search *search, int32_t cell, int32_t direction) {
    return search->cells[cell + search->offsets[direction]] < DESC_WALL &&
           !(search->fences && search->fences[cell] >> direction & 1);
}

/* `node` is marked, and is not the root. */
static inline int32_t search_parent(const desc_search *search, int32_t node) {
    int bits = search->algorithm->axis_bits;
    uint32_t mark = search->marks[node];
    int32_t cell = (node >> bits) - search->offsets[mark & MARK_DIRECTION];
    return cell << bits | ((mark & MARK_PARENT_AXIS) != 0);
}

static inline int32_t search_cell_at(const desc_search *search, desc_pos at) {
    return (at.row + 1) * search->stride + at.col + 1;
}

static inline desc_pos search_pos_of(const desc_search *search, int32_t cell) {
    return (desc_pos){cell / search->stride - 1, cell % search->stride - 1};
}

static inline bool lane_is_empty(const lane *waiting) {
    return waiting->first == waiting->end;
}

static inline void lane_add(lane *waiting, int32_t node) {
    waiting->nodes[waiting->end++] = node;
}
