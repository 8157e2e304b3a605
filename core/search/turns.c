/* The cheapest path when turns cost extra: Dijkstra's algorithm.
 *
 * What a step costs depends on the step before, so a cell has two nodes, one for entering it along
 * its column and one along its row. Four are not needed, because turning back never pays.
 *
 * A step has one of two prices, and nodes are taken cheapest first, so the nodes reached by each
 * kind of step arrive already sorted. Two queues therefore do the work of a heap.
 *
 * The first step is no turn. Of equally cheap paths it picks the shortest, and of those the
 * straightest. */
#include "core/search/state.h"

enum { STRAIGHT, TURNED };

static bool is_cheaper(const desc_search *search, route_cost a, route_cost b) {
    int64_t difference =
        (int64_t)STEP_PRICE * (a.steps - b.steps) + search->turn_price * (a.turns - b.turns);
    if (difference != 0) {
        return difference < 0;
    }
    return a.steps != b.steps ? a.steps < b.steps : a.turns < b.turns;
}

static void begin(desc_search *search) {
    search->costs[search->root] = (route_cost){0};
}

/* A way into a cell is useless unless it beats the known way along the same axis, and also the way
 * along the other axis followed by a turn. */
static bool is_useful(const desc_search *search, int32_t node, route_cost cost) {
    if (search_is_marked(search, node) && !is_cheaper(search, cost, search->costs[node])) {
        return false;
    }
    if (!search_is_marked(search, node ^ 1)) {
        return true;
    }
    route_cost by_turning = search->costs[node ^ 1];
    by_turning.turns++;
    return is_cheaper(search, cost, by_turning);
}

static void visit_neighbors(desc_search *search, int32_t node) {
    int32_t cell = node >> 1, axis = node & 1;
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t next = (cell + search->offsets[direction]) << 1 | (direction & 1);
        bool turned = (direction & 1) != axis && node != search->root;
        route_cost cost = {search->costs[node].steps + 1, search->costs[node].turns + turned};
        if (!search_can_step(search, cell, direction) || next >> 1 == search->root >> 1 ||
            !is_useful(search, next, cost)) {
            continue;
        }
        search->visited += !search_is_marked(search, next) && !search_is_marked(search, next ^ 1);
        search->marks[next] = search->epoch | (uint32_t)direction | (axis ? MARK_PARENT_AXIS : 0);
        search->costs[next] = cost;
        lane_add(&search->lanes[turned ? TURNED : STRAIGHT], next);
    }
}

/* The first node of a queue that was not taken by a cheaper way while it waited. */
static int32_t first_waiting(const desc_search *search, lane *waiting) {
    for (; !lane_is_empty(waiting); waiting->first++) {
        if (!(search->marks[waiting->nodes[waiting->first]] & MARK_TAKEN)) {
            return waiting->nodes[waiting->first];
        }
    }
    return NO_NODE;
}

static int32_t cheapest_waiting(desc_search *search) {
    int32_t straight = first_waiting(search, &search->lanes[STRAIGHT]);
    int32_t turned = first_waiting(search, &search->lanes[TURNED]);
    if (straight == NO_NODE || turned == NO_NODE) {
        return straight == NO_NODE ? turned : straight;
    }
    return is_cheaper(search, search->costs[turned], search->costs[straight]) ? turned : straight;
}

/* A cheaper way to the target may turn up after it is marked, so it must wait for its turn. */
static void advance(desc_search *search, int32_t count) {
    for (int32_t node = cheapest_waiting(search); count > 0 && !search->over; count--) {
        search->marks[node] |= MARK_TAKEN;
        search->taken[search->taken_count++] = node;
        visit_neighbors(search, node);
        node = cheapest_waiting(search);
        if (node == NO_NODE || search_is_target(search, node >> 1)) {
            desc_search_finish(search, node);
        }
    }
}

const desc_algorithm desc_fewest_turns = {
    .axis_bits = 1, .lanes = 2, .keeps_costs = true, .begin = begin, .advance = advance};
