/* One search between two cells, which can be wound to any step. */
#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "arena/lab/puzzle.h"
#include "arena/views/playground/engine/level.h"
#include "arena/views/playground/engine/reply.h"

static puzzle task;
static desc_search *search;

static double cell_number(desc_pos at) {
    return (double)at.row * task.map.grid.cols + at.col;
}

/* The end at that cell, numbered row by row, or NULL for a negative number. */
static const desc_pos *end_at(int32_t cell, desc_pos *at) {
    *at = (desc_pos){cell / task.map.grid.cols, cell % task.map.grid.cols};
    return cell < 0 ? NULL : at;
}

/* Runs it to its end. An end that is negative is the one that `desc search` would take. */
EXPORTED(void run_search(int32_t algorithm, int32_t from, int32_t to, const char *turn_cost)) {
    desc_error error;
    desc_pos ends[2];
    double cost = 0;
    puzzle_free(&task);
    bool ok = parse_real(turn_cost, 0, DESC_SEARCH_MAX_TURN_COST, &cost, &error) &&
              desc_grid_copy(&task.map.grid, level_grid(), &error) &&
              puzzle_place_ends(&task, end_at(from, &ends[0]), end_at(to, &ends[1]), &error);
    if (!reply_status(ok, &error)) {
        return;
    }
    desc_search_free(search);
    search = must(desc_search_create(algorithm, task.map.grid.rows, task.map.grid.cols));
    desc_search_set_turn_cost(search, cost);
    puzzle_start(&task, search);
    reply_number("found", desc_search_run(search));
    reply_number("from", cell_number(task.from));
    reply_number("to", cell_number(task.to));
    reply_number("steps", desc_search_steps(search));
    reply_number("visited", desc_search_visited(search));
    reply_number("turns", desc_search_turns(search));
    reply_string("path", desc_search_path(search));
}

/* A search cannot step back, but it is quick to run again. */
EXPORTED(void seek_search(int32_t step)) {
    if (step < desc_search_steps(search)) {
        puzzle_start(&task, search);
    }
    desc_search_advance(search, step - desc_search_steps(search));
    reply_number("current", cell_number(desc_search_current(search)));
    reply_number("visited", desc_search_visited(search));
}

/* -1 for a cell that is not visited. Otherwise bit d is set if the search tree goes on in direction
 * d, to a parent or a child. */
EXPORTED(int32_t tree_at(int32_t row, int32_t col)) {
    desc_pos cell = {row, col};
    uint32_t links = desc_search_links(search, cell);
    for (int32_t direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
        uint32_t theirs = desc_search_links(search, desc_neighbor(cell, direction));
        links |= (theirs >> (direction + 2) % 4 & 1) << direction;
    }
    return desc_search_has_visited(search, cell) ? (int32_t)links : -1;
}
