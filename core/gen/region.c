/* Until the last flood, the region's `holds` serves each pass as its marks and `cells` as its
 * queue. */
#include "core/gen/region.h"

#include <stdlib.h>
#include <string.h>

/* A reached cell is marked with this plus the direction in which it was entered. */
enum { ENTERED = 1 };

static int32_t offset_of(const desc_grid *grid, int32_t direction) {
    desc_pos step = desc_neighbor((desc_pos){0, 0}, direction);
    return step.row * grid->stride + step.col;
}

static size_t index_count(const desc_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->stride;
}

/* Forgets all marks, and starts the list with one cell. */
static void start_at(desc_region *region, const desc_grid *grid, int32_t cell) {
    memset(region->holds, 0, index_count(grid));
    region->holds[cell] = ENTERED;
    region->cells[0] = cell;
    region->count = 1;
}

/* Lists a cell's unmarked neighbours of one kind. */
static void add_neighbors(desc_region *region, const desc_grid *grid, int32_t cell, uint8_t kind) {
    desc_pos at = {cell / grid->stride, cell % grid->stride};
    for (int32_t direction = 0; direction < 4; direction++) {
        int32_t next = cell + offset_of(grid, direction);
        if (grid->cells[next] == kind && desc_grid_contains(grid, desc_neighbor(at, direction)) &&
            !region->holds[next]) {
            region->holds[next] = (uint8_t)(ENTERED + direction);
            region->cells[region->count++] = next;
        }
    }
}

/* Lists all the free cells that are joined to those from `first` on. */
static void flood(desc_region *region, const desc_grid *grid, int32_t first) {
    for (int32_t i = first; i < region->count; i++) {
        add_neighbors(region, grid, region->cells[i], DESC_FREE);
    }
}

/* Returns one of its cells. The start cells are no region, so where all else is wall the answer is
 * a wall beside them. */
static int32_t find_largest_region(desc_region *region, const desc_grid *grid) {
    int32_t largest = grid->cols > 2 ? 2 : (grid->rows > 1) * grid->stride;
    int32_t largest_count = 0;
    start_at(region, grid, 0);
    region->holds[1] = ENTERED;
    for (int32_t cell = 0; (size_t)cell < index_count(grid); cell++) {
        if (grid->cells[cell] == DESC_FREE && !region->holds[cell]) {
            region->holds[cell] = ENTERED;
            region->cells[0] = cell;
            region->count = 1;
            flood(region, grid, 0);
            if (region->count > largest_count) {
                largest = cell;
                largest_count = region->count;
            }
        }
    }
    return largest;
}

static void take_out_wall(desc_region *region, desc_grid *grid, int32_t cell) {
    region->opened += grid->cells[cell] == DESC_WALL;
    grid->cells[cell] = DESC_FREE;
}

/* Each round floods what is open and then crosses one more wall, so the way to the goal crosses as
 * few as any. */
static void dig_to(desc_region *region, desc_grid *grid, int32_t goal) {
    start_at(region, grid, 0);
    for (int32_t round_start = 0; !region->holds[goal];) {
        flood(region, grid, round_start);
        for (int32_t round_end = region->count; round_start < round_end; round_start++) {
            add_neighbors(region, grid, region->cells[round_start], DESC_WALL);
        }
    }
    for (int32_t cell = goal; cell != 0; cell -= offset_of(grid, region->holds[cell] - ENTERED)) {
        take_out_wall(region, grid, cell);
    }
}

bool desc_region_open_from_start(desc_region *region, desc_grid *grid, desc_error *error) {
    *region = (desc_region){.cells = malloc(index_count(grid) * sizeof *region->cells),
                            .holds = malloc(index_count(grid))};
    if (!region->cells || !region->holds) {
        desc_region_free(region);
        return desc_fail_memory(error);
    }
    int32_t goal = find_largest_region(region, grid);
    take_out_wall(region, grid, 0);
    take_out_wall(region, grid, 1);
    dig_to(region, grid, goal);
    start_at(region, grid, 0);
    flood(region, grid, 0);
    return true;
}

void desc_region_free(desc_region *region) {
    free(region->cells);
    free(region->holds);
    *region = (desc_region){0};
}
