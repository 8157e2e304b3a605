/* The moves and score of one game, usually the best so far. */
#pragma once

#include <desc/game.h>

typedef struct desc_saved_game {
    int64_t origin; /* how many moves all the games share; they are not kept */
    int64_t score;
    uint8_t *moves; /* from the origin on */
    int64_t count;
} desc_saved_game;

/* Starts with the game as it stands. */
desc_saved_game desc_saved_start(const desc_game *game);
void desc_saved_free(desc_saved_game *saved);

/* These save time when told that the game begins with `shared` of the saved game's moves. */

/* Keeps the game if it scores more. False if it does not, or if memory runs out. */
bool desc_saved_offer(desc_saved_game *saved, const desc_game *game, int64_t shared);

/* Brings the game to the first `count` of the saved game's moves. */
void desc_saved_replay(const desc_saved_game *saved, desc_game *game, int64_t shared,
                       int64_t count);
