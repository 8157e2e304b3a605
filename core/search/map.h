/* Something to search: a grid file, a Moving AI map, a Micromouse maze or random obstacles. */
#pragma once

#include <desc/random.h>

#include "core/game/grid.h"

/* So that a maze still fits in a grid when each of its walls takes up a cell. */
enum { DESC_MAZE_MAX_SIDE = DESC_GRID_MAX_SIDE / 2 };

typedef struct desc_map {
    desc_grid grid; /* in a maze no cell is a wall, and the goal cells hold DESC_SPAM */
    /* NULL except in a maze, whose walls stand between cells. Laid out as the grid's block is; bit
     * d is set when a wall closes the cell's side in direction d. */
    uint8_t *fences;
    desc_pos start; /* a maze's own */
    /* Walls that a maze's file gave from one side only, and a cell beside the first of them. */
    int32_t one_sided;
    desc_pos first_one_sided;
} desc_map;

/* Safe on a zeroed map. */
void desc_map_free(desc_map *map);

/* Makes a zeroed map a maze without walls or ends. Free it even after a failure. */
bool desc_maze_create(desc_map *maze, int32_t rows, int32_t cols, desc_error *error);

/* Puts a wall between a cell and its neighbour. */
void desc_maze_close(desc_map *maze, desc_pos cell, int32_t direction);

/* Places the ends that it lacks by the contest rules: the bottom left corner, and the centre. */
void desc_maze_place_ends(desc_map *maze, bool has_start, bool has_goal);

/* The map as a grid of walls and free cells only, whose start cells may be walls. A maze of
 * R x C becomes (2R - 1) x (2C - 1), with its cell r,c at 2r,2c and without its outer wall. */
bool desc_map_walls(const desc_map *map, desc_grid *walls, desc_error *error);

/* Makes each cell of the grid a wall with the given chance, and free otherwise. */
void desc_map_scatter(desc_map *map, double chance, desc_random *random);

/* Draws two cells, different ones if there are two, whatever they hold. */
void desc_map_draw_ends(const desc_map *map, desc_random *random, desc_pos *from, desc_pos *to);

/* Fails, saying why, if `at` is off the map or on an obstacle. `role` is "start" or "target". */
bool desc_map_check_end(const desc_map *map, desc_pos at, const char *role, desc_error *error);

/* The sides of a cell that a maze's walls close. */
static inline uint8_t *desc_maze_sides(const desc_map *maze, desc_pos at) {
    return &maze->fences[(at.row + 1) * maze->grid.stride + at.col + 1];
}

/* The same for any map. */
static inline uint8_t desc_map_fences(const desc_map *map, desc_pos at) {
    return map->fences ? *desc_maze_sides(map, at) : 0;
}
