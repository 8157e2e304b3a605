/* The best of the games seen so far. */
#ifndef DESC_PLANNER_SAVED_GAME_H
#define DESC_PLANNER_SAVED_GAME_H

#include <desc/game.h>

typedef struct desc_record {
    int64_t origin; /* how many moves all the games share; they are not kept */
    int64_t score;
    uint8_t *moves; /* from the origin on */
    int64_t count;
} desc_record;

/* Starts with the game as it stands. */
desc_record desc_record_start(const desc_game *game);
void desc_record_free(desc_record *record);

/* These save time when told that the game begins with `shared` of the record's moves. */

/* Keeps the game, whatever it scores. False, with nothing changed, if memory runs out. */
bool desc_record_keep(desc_record *record, const desc_game *game, int64_t shared);

/* Keeps the game if it scores more. False if it does not, or if memory runs out. */
bool desc_record_offer(desc_record *record, const desc_game *game, int64_t shared);

/* Brings the game to the first `count` of the record's moves. */
void desc_record_replay(const desc_record *record, desc_game *game, int64_t shared, int64_t count);

#endif
