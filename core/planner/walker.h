/* Walks a game along shortest paths, with the searches charged to a budget. */
#pragma once

#include <desc/game.h>
#include <desc/path.h>

#include "core/planner/budget.h"

/* The options for the cheapest paths from either head. */
enum { DESC_CHEAPEST = DESC_FROM_BOTH | DESC_THROUGH_TAIL | DESC_COUNT_SWITCH };

/* `paths` points into the struct, so a walker stays where it was set up. */
typedef struct desc_walker {
    desc_game *game;
    const desc_view *view;
    desc_budget *budget;
    desc_paths *paths;
    int64_t allowance, granted; /* in cells: what `paths` has left, and what it last had */
} desc_walker;

/* False if memory runs out; free `walker` either way. */
bool desc_walker_init(desc_walker *walker, desc_game *game, desc_budget *budget);
void desc_walker_free(desc_walker *walker);

/* Begins a search with these options, which ends early if the budget does. */
desc_paths *desc_walker_search(desc_walker *walker, uint32_t options);

/* As desc_paths_room. */
int32_t desc_walker_room(desc_walker *walker, uint32_t options, int32_t enough);

/* Plays the moves to a cell that the search has reached. False if the game ends on the way. */
bool desc_walker_follow(desc_walker *walker, desc_pos cell);

/* Charges the last search to the budget now, and not when the next begins. */
void desc_walker_settle(desc_walker *walker);
