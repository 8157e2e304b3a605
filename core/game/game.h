/* The part of <desc/game.h> that only the project itself needs. */
#pragma once

#include <desc/game.h>

#include "core/game/rules.h"

/* A game at its start, with no limits on time or memory. NULL if memory runs out. */
desc_game *desc_game_start(const desc_grid *grid, const desc_rules *rules);
