/* A map with a start and a target. */
#pragma once

#include "core/search/search.h"

typedef struct puzzle {
    desc_map map;
    desc_pos from, to;
    bool to_goal; /* the target is any goal cell of the maze, and `to` is not used */
} puzzle;

/* A valid size, with no obstacles yet. */
void puzzle_init_empty(puzzle *task, int32_t rows, int32_t cols);
/* Safe on a zeroed puzzle. */
void puzzle_free(puzzle *task);

/* Makes each cell but the two ends an obstacle with the given chance. An end that is NULL is drawn
 * at random; one that is given must be on the map. */
void puzzle_draw(puzzle *task, double chance, desc_random *random, const desc_pos *from,
                 const desc_pos *to);

/* Sets the ends on a map that was read. Those that are NULL are a maze's own, or else the first and
 * the last free cell in reading order. */
bool puzzle_place_ends(puzzle *task, const desc_pos *from, const desc_pos *to, desc_error *error);

bool puzzle_is_target(const puzzle *task, desc_pos cell);

/* Starts a search of the map's size. */
void puzzle_start(const puzzle *task, desc_search *search);

/* desc_search_walked, which here cannot fail. */
int64_t steps_walked(desc_search *search);
