#include "core/gen/layout.h"

#include <string.h>

enum { ROOM_SIDE = 7, ROOM_PITCH = ROOM_SIDE + 1, DOOR_WIDTH = 2 };

/* One in so many of the walls between a maze's junctions is taken out. */
enum { LOOP_ODDS = 4 };

/* While the maze is dug, a junction holds this plus the direction back to the one before it. */
enum { DUG_FROM = DESC_BODY + 1 };

static uint8_t *cell_at(const desc_grid *grid, desc_pos at) {
    return desc_grid_at(grid, at.row, at.col);
}

static desc_pos next_junction(desc_pos from, int32_t direction) {
    return desc_neighbor(desc_neighbor(from, direction), direction);
}

/* A direction in which an undug junction lies, or -1. */
static int32_t choose_way(const desc_grid *grid, desc_pos at, desc_random *random) {
    int32_t ways[4];
    uint32_t count = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_pos to = next_junction(at, direction);
        if (desc_grid_contains(grid, to) && *cell_at(grid, to) == DESC_WALL) {
            ways[count++] = direction;
        }
    }
    return count > 0 ? ways[desc_random_below(random, count)] : -1;
}

/* Depth first between junctions, which are the cells with an even row and column. */
static void dig_maze(desc_grid *grid, desc_random *random) {
    desc_pos at = {0, 0};
    *cell_at(grid, at) = DESC_FREE;
    for (;;) {
        int32_t way = choose_way(grid, at, random);
        if (way >= 0) {
            *cell_at(grid, desc_neighbor(at, way)) = DESC_FREE;
            at = next_junction(at, way);
            *cell_at(grid, at) = (uint8_t)(DUG_FROM + (way + 2) % 4);
        } else if (*cell_at(grid, at) >= DUG_FROM) {
            int32_t back = *cell_at(grid, at) - DUG_FROM;
            *cell_at(grid, at) = DESC_FREE;
            at = next_junction(at, back);
        } else {
            return;
        }
    }
}

void desc_lay_out_maze(desc_grid *grid, desc_random *random) {
    memset(desc_grid_block(grid), DESC_WALL, desc_grid_block_size(grid));
    dig_maze(grid, random);
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t col = !(row % 2); col < grid->cols; col += 2) {
            if (desc_random_below(random, LOOP_ODDS) == 0) {
                *desc_grid_at(grid, row, col) = DESC_FREE;
            }
        }
    }
}

/* One room's wall with its door, from `at` onwards. The grid's edge may cut it short. */
static void build_wall(desc_grid *grid, desc_pos at, int32_t direction, desc_random *random) {
    int32_t to_edge = direction == DESC_EAST ? grid->cols - at.col : grid->rows - at.row;
    int32_t length = to_edge < ROOM_SIDE ? to_edge : ROOM_SIDE;
    if (!desc_grid_contains(grid, at) || length <= DOOR_WIDTH) {
        return;
    }
    int32_t door = (int32_t)desc_random_below(random, (uint32_t)(length - DOOR_WIDTH + 1));
    for (int32_t i = 0; i < length; i++, at = desc_neighbor(at, direction)) {
        if (i < door || i >= door + DOOR_WIDTH) {
            *cell_at(grid, at) = DESC_WALL;
        }
    }
}

void desc_lay_out_rooms(desc_grid *grid, desc_random *random) {
    for (int32_t row = 0; row < grid->rows; row += ROOM_PITCH) {
        for (int32_t col = 0; col < grid->cols; col += ROOM_PITCH) {
            desc_pos corner = {row + ROOM_SIDE, col + ROOM_SIDE};
            build_wall(grid, (desc_pos){corner.row, col}, DESC_EAST, random);
            build_wall(grid, (desc_pos){row, corner.col}, DESC_SOUTH, random);
            if (desc_grid_contains(grid, corner)) {
                *cell_at(grid, corner) = DESC_WALL;
            }
        }
    }
}
