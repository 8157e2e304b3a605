/* The searches that do not know where the target lies. Depth first and breadth first are one loop,
 * over a stack or a queue.
 *
 * The loop's time goes on branches that the processor cannot predict, so it has none on obstacles.
 * They are marked like any cell, with a flag, and written to the lane; its end just does not move
 * past them. Where they are marked for good, it does not look at the cells at all. It works on
 * locals so that the compiler can keep them in registers, and is compiled once for each case. */
#include "core/search/state.h"

static inline __attribute__((always_inline)) void advance(desc_search *search, int32_t count,
                                                          bool newest_first, bool marks_suffice) {
    const uint8_t *cells = search->cells, *fences = marks_suffice ? NULL : search->fences;
    const ptrdiff_t offsets[] = {-search->stride, 1, search->stride, -1};
    const ptrdiff_t target = search->target_cell;
    const uint8_t target_kind = marks_suffice ? NO_KIND : search->target_kind;
    const uint32_t epoch = search->epoch;
    uint32_t *marks = search->marks;
    int32_t *waiting = search->lanes[0].nodes, *taken = search->taken + search->taken_count;
    ptrdiff_t first = search->lanes[0].first, end = search->lanes[0].end, found = NO_NODE;

    for (; count > 0 && found == NO_NODE && first < end; count--) {
        ptrdiff_t cell = *taken++ = waiting[newest_first ? --end : first++];
        uint32_t closed = fences ? fences[cell] : 0;
#pragma GCC unroll 4
        for (uint32_t direction = 0; direction < 4; direction++) {
            ptrdiff_t next = cell + offsets[direction];
            if (marks[next] >= epoch || closed >> direction & 1) {
                continue;
            }
            uint8_t kind = marks_suffice ? DESC_FREE : cells[next];
            uint32_t is_obstacle = kind >= DESC_WALL;
            marks[next] = epoch | direction | is_obstacle * MARK_OBSTACLE;
            waiting[end] = (int32_t)next;
            end += 1 - is_obstacle;
            if (__builtin_expect(next == target || kind == target_kind, false)) {
                found = next;
                break;
            }
        }
    }

    search->lanes[0] = (lane){waiting, (int32_t)first, (int32_t)end};
    search->taken_count = (int32_t)(taken - search->taken);
    search->visited = search->taken_count + (int32_t)(end - first);
    if (found != NO_NODE || first == end) {
        desc_search_finish(search, (int32_t)found);
    }
}

static void advance_depth_first(desc_search *search, int32_t count) {
    advance(search, count, true, false);
}

static void advance_breadth_first(desc_search *search, int32_t count) {
    if (search->walls_marked && !search->fences && search->target_kind == NO_KIND) {
        advance(search, count, false, true);
    } else {
        advance(search, count, false, false);
    }
}

const desc_algorithm desc_depth_first = {.lanes = 1, .advance = advance_depth_first};
const desc_algorithm desc_breadth_first = {.lanes = 1, .advance = advance_breadth_first};
