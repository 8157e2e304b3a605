/* A*: always take the cell whose steps so far plus estimated steps to go are fewest.
 *
 * A step raises that total by 0, 1 or 2, so three stacks do the work of a heap: lane i holds the
 * cells whose total is i above the lowest. Stacks break ties towards the newest cell, which is the
 * one nearest the target. */
#include "core/search/state.h"

static int32_t distance_outside(int32_t at, int32_t first, int32_t last) {
    return at < first ? first - at : at > last ? at - last : 0;
}

/* The Manhattan distance to the box round the targets, for a cell that is not one of them. Because
 * it is never under 1, the first path to touch a target is a shortest one. */
static int32_t estimate(const desc_search *search, desc_pos at) {
    int32_t distance = distance_outside(at.row, search->box_first.row, search->box_last.row) +
                       distance_outside(at.col, search->box_first.col, search->box_last.col);
    return distance > 0 ? distance : 1;
}

static void box_targets(desc_search *search) {
    desc_pos first = {search->rows, search->cols}, last = {0, 0};
    for (desc_pos at = {0, 0}; at.row < search->rows; at.row++) {
        for (at.col = 0; at.col < search->cols; at.col++) {
            if (search_is_target(search, search_cell_at(search, at))) {
                first.row = at.row < first.row ? at.row : first.row;
                first.col = at.col < first.col ? at.col : first.col;
                last.row = at.row;
                last.col = at.col > last.col ? at.col : last.col;
            }
        }
    }
    search->box_first = first;
    /* With no target, any box will do. */
    search->box_last = first.row < search->rows ? last : first;
}

static void begin(desc_search *search) {
    search->costs[search->root] = (route_cost){0};
    if (search->target_cell == NO_NODE) {
        box_targets(search);
    } else {
        search->box_first = search->box_last = search_pos_of(search, search->target_cell);
    }
}

/* Returns the target's cell if it is among the neighbours. */
static int32_t visit_neighbors(desc_search *search, int32_t cell) {
    desc_pos at = search_pos_of(search, cell);
    int32_t steps = search->costs[cell].steps + 1;
    int32_t to_go = estimate(search, at);
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t next = cell + search->offsets[direction];
        bool seen = search_is_marked(search, next);
        if (!search_can_step(search, cell, direction) ||
            (seen && search->costs[next].steps <= steps)) {
            continue;
        }
        search->marks[next] = search->epoch | (uint32_t)direction;
        search->costs[next].steps = steps;
        search->visited += !seen;
        if (search_is_target(search, next)) {
            return next;
        }
        lane_add(&search->lanes[1 + estimate(search, desc_neighbor(at, direction)) - to_go], next);
    }
    return NO_NODE;
}

/* Brings the next cell to the top of the first lane, past those that were taken by a shorter way
 * while they waited. False if no cell is left. */
static bool find_next(desc_search *search) {
    lane *lanes = search->lanes;
    for (int emptied = 0; emptied < MAX_LANES; emptied++) {
        for (; lanes[0].end > 0; lanes[0].end--) {
            if (!(search->marks[lanes[0].nodes[lanes[0].end - 1]] & MARK_TAKEN)) {
                return true;
            }
        }
        lane empty = lanes[0];
        lanes[0] = lanes[1];
        lanes[1] = lanes[2];
        lanes[2] = empty;
    }
    return false;
}

static void advance(desc_search *search, int32_t count) {
    for (; count > 0 && !search->over; count--) {
        int32_t cell = search->lanes[0].nodes[--search->lanes[0].end];
        search->marks[cell] |= MARK_TAKEN;
        search->taken[search->taken_count++] = cell;
        int32_t target = visit_neighbors(search, cell);
        if (target != NO_NODE || !find_next(search)) {
            desc_search_finish(search, target);
        }
    }
}

const desc_algorithm desc_astar = {
    .lanes = MAX_LANES, .keeps_costs = true, .begin = begin, .advance = advance};
