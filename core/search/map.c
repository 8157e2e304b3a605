#include "core/search/map.h"

#include <stdlib.h>

void desc_map_free(desc_map *map) {
    desc_grid_free(&map->grid);
    free(map->fences);
    *map = (desc_map){0};
}

bool desc_maze_create(desc_map *maze, int32_t rows, int32_t cols, desc_error *error) {
    if (!desc_grid_create(&maze->grid, rows, cols, error)) {
        return false;
    }
    maze->fences = calloc(desc_grid_block_size(&maze->grid), 1);
    return maze->fences || desc_fail_memory(error);
}

void desc_maze_close(desc_map *maze, desc_pos cell, int32_t direction) {
    *desc_maze_sides(maze, cell) |= 1U << direction;
    *desc_maze_sides(maze, desc_neighbor(cell, direction)) |= 1U << (direction + 2) % 4;
}

void desc_maze_place_ends(desc_map *maze, bool has_start, bool has_goal) {
    const desc_grid *grid = &maze->grid;
    if (!has_start) {
        maze->start = (desc_pos){grid->rows - 1, 0};
    }
    for (int32_t row = (grid->rows - 1) / 2; !has_goal && row <= grid->rows / 2; row++) {
        for (int32_t col = (grid->cols - 1) / 2; col <= grid->cols / 2; col++) {
            *desc_grid_at(grid, row, col) = DESC_SPAM;
        }
    }
}

/* Odd rows and columns lie between the maze's cells, and a post stands where two of them cross. */
static bool is_wall_of_maze(const desc_map *maze, int32_t row, int32_t col) {
    uint8_t fences = desc_map_fences(maze, (desc_pos){row / 2, col / 2});
    return row % 2 ? col % 2 || fences >> DESC_SOUTH & 1 : col % 2 && fences >> DESC_EAST & 1;
}

bool desc_map_walls(const desc_map *map, desc_grid *walls, desc_error *error) {
    int32_t rows = map->fences ? 2 * map->grid.rows - 1 : map->grid.rows;
    int32_t cols = map->fences ? 2 * map->grid.cols - 1 : map->grid.cols;
    if (!desc_grid_create(walls, rows, cols, error)) {
        return false;
    }
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t col = 0; col < cols; col++) {
            bool wall = map->fences ? is_wall_of_maze(map, row, col)
                                    : *desc_grid_at(&map->grid, row, col) == DESC_WALL;
            *desc_grid_at(walls, row, col) = wall ? DESC_WALL : DESC_FREE;
        }
    }
    return true;
}

void desc_map_scatter(desc_map *map, double chance, desc_random *random) {
    for (int32_t row = 0; row < map->grid.rows; row++) {
        uint8_t *cells = desc_grid_at(&map->grid, row, 0);
        for (int32_t col = 0; col < map->grid.cols; col++) {
            cells[col] = desc_random_unit(random) < chance ? DESC_WALL : DESC_FREE;
        }
    }
}

void desc_map_draw_ends(const desc_map *map, desc_random *random, desc_pos *from, desc_pos *to) {
    int32_t cols = map->grid.cols, cells = map->grid.rows * cols;
    int32_t first = (int32_t)desc_random_below(random, (uint32_t)cells);
    int32_t second = (first + 1 + (int32_t)desc_random_below(random, (uint32_t)cells - 1)) % cells;
    *from = (desc_pos){first / cols, first % cols};
    *to = (desc_pos){second / cols, second % cols};
}

bool desc_map_check_end(const desc_map *map, desc_pos at, const char *role, desc_error *error) {
    if (!desc_grid_contains(&map->grid, at)) {
        return desc_fail(error,
                         "the %s (row %d, column %d) is off the grid; choose a row from 0 to %d "
                         "and a column from 0 to %d",
                         role, at.row, at.col, map->grid.rows - 1, map->grid.cols - 1);
    }
    if (*desc_grid_at(&map->grid, at.row, at.col) == DESC_WALL) {
        return desc_fail(error, "the %s (row %d, column %d) is on an obstacle; choose a free cell",
                         role, at.row, at.col);
    }
    return true;
}
