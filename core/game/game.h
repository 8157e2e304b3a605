/* The part of <desc/game.h> that only the project itself needs. */
#pragma once

#include <desc/game.h>

#include "core/game/rules.h"

/* A game at its start, with no limits on time or memory. NULL if memory runs out. */
desc_game *desc_game_start(const desc_grid *grid, const desc_rules *rules);

/* The same with this body, from head A to head B. NULL also unless it is a path of free cells. */
desc_game *desc_game_arrange(const desc_grid *grid, const desc_rules *rules, const desc_pos *body,
                             int32_t length, desc_error *error);

/* A copy that can also take back the same moves. NULL if memory runs out. */
desc_game *desc_game_clone(const desc_game *game);

/* For a host to fill in what it tells a strategy: the seed, limits, parameters and callbacks. */
desc_view *desc_game_own_view(desc_game *game);
