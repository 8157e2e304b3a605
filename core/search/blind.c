/* The searches that do not know where the target lies. Depth first and breadth first are one loop,
 * over a stack or a queue. */
#include "core/search/state.h"

/* Returns the target's cell if it is among the neighbours. */
static inline int32_t visit_neighbors(desc_search *search, int32_t cell) {
#pragma GCC unroll 4
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t next = cell + search->offsets[direction];
        if (search_is_marked(search, next) || !search_can_step(search, cell, direction)) {
            continue;
        }
        search->marks[next] = search->epoch | (uint32_t)direction;
        search->visited++;
        if (search_is_target(search, next)) {
            return next;
        }
        lane_add(&search->lanes[0], next);
    }
    return NO_NODE;
}

static inline void advance(desc_search *search, int32_t count, bool newest_first) {
    /* No store to a mark can change a local copy, so the compiler keeps this one in registers. */
    desc_search local = *search;
    lane *waiting = &local.lanes[0];
    int32_t target = NO_NODE;
    for (; count > 0 && target == NO_NODE && !lane_is_empty(waiting); count--) {
        int32_t cell = waiting->nodes[newest_first ? --waiting->end : waiting->first++];
        local.taken[local.taken_count++] = cell;
        target = visit_neighbors(&local, cell);
    }
    *search = local;
    if (target != NO_NODE || lane_is_empty(waiting)) {
        desc_search_finish(search, target);
    }
}

static void advance_depth_first(desc_search *search, int32_t count) {
    advance(search, count, true);
}

static void advance_breadth_first(desc_search *search, int32_t count) {
    advance(search, count, false);
}

const desc_algorithm desc_depth_first = {.lanes = 1, .advance = advance_depth_first};
const desc_algorithm desc_breadth_first = {.lanes = 1, .advance = advance_breadth_first};
