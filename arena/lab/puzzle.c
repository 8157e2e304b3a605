#include "arena/lab/puzzle.h"

#include "arena/base/memory.h"

void puzzle_init_empty(puzzle *task, int32_t rows, int32_t cols) {
    desc_error error;
    *task = (puzzle){0};
    if (!desc_grid_create(&task->map.grid, rows, cols, &error)) {
        out_of_memory();
    }
}

void puzzle_free(puzzle *task) {
    desc_map_free(&task->map);
}

static uint8_t *cell_at(const puzzle *task, desc_pos at) {
    return desc_grid_at(&task->map.grid, at.row, at.col);
}

void puzzle_draw(puzzle *task, double chance, desc_random *random, const desc_pos *from,
                 const desc_pos *to) {
    desc_pos first, second;
    desc_map_scatter(&task->map, chance, random);
    desc_map_draw_ends(&task->map, random, &first, &second);
    /* A drawn end gives way to a given one on the same cell. */
    task->from = from ? *from : to && desc_same_cell(*to, first) ? second : first;
    task->to = to ? *to : desc_same_cell(task->from, second) ? first : second;
    *cell_at(task, task->from) = *cell_at(task, task->to) = DESC_FREE;
}

static bool find_free_cells(const puzzle *task, desc_pos *first, desc_pos *last) {
    bool any = false;
    for (desc_pos at = {0, 0}; at.row < task->map.grid.rows; at.row++) {
        for (at.col = 0; at.col < task->map.grid.cols; at.col++) {
            if (*cell_at(task, at) != DESC_WALL) {
                *first = any ? *first : at;
                *last = at;
                any = true;
            }
        }
    }
    return any;
}

bool puzzle_place_ends(puzzle *task, const desc_pos *from, const desc_pos *to, desc_error *error) {
    desc_pos first = {0}, last = {0};
    if (!find_free_cells(task, &first, &last)) {
        return desc_fail(error, "every cell is an obstacle; free one for the search to start on");
    }
    bool is_maze = task->map.fences != NULL;
    task->from = from ? *from : is_maze ? task->map.start : first;
    task->to = to ? *to : last;
    task->to_goal = is_maze && !to;
    return desc_map_check_end(&task->map, task->from, "start", error) &&
           desc_map_check_end(&task->map, task->to, "target", error);
}

bool puzzle_is_target(const puzzle *task, desc_pos cell) {
    return task->to_goal ? *cell_at(task, cell) == DESC_SPAM : desc_same_cell(cell, task->to);
}

void puzzle_start(const puzzle *task, desc_search *search) {
    desc_search_start_on(search, &task->map, task->from, task->to_goal ? NULL : &task->to);
}

int64_t steps_walked(desc_search *search) {
    int64_t walked = desc_search_walked(search);
    if (walked < 0) {
        out_of_memory();
    }
    return walked;
}
