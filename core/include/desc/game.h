/* A private copy of a position, for playing ahead under the referee's own rules code.
 *
 *     desc_game *game = desc_game_copy(view);
 *     if (desc_game_play(game, move)) {
 *         int64_t gain = desc_game_view(game)->score - view->score;
 *         desc_game_undo(game);
 *     }
 *     desc_game_free(game);
 */
#ifndef DESC_GAME_H
#define DESC_GAME_H

#include <stdbool.h>

#include <desc/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct desc_game desc_game;

/* Copies the match's view, or another game's. Takes time in proportion to the cells, so prefer
 * undoing to copying again. NULL if memory runs out. */
desc_game *desc_game_copy(const desc_view *view);

/* NULL is allowed. */
void desc_game_free(desc_game *game);

/* The game as it stands. The address lasts as long as the game; read `body` anew after a move. */
const desc_view *desc_game_view(const desc_game *game);

/* False, with nothing changed, if the move is illegal, the game is over or memory runs out. */
bool desc_game_play(desc_game *game, desc_move move);

/* Takes back the last move. False if none was played since the copy was made. */
bool desc_game_undo(desc_game *game);

/* How many moves stand played since the copy was made. */
int64_t desc_game_played(const desc_game *game);

/* One of those moves, counting from 0, or DESC_STOP past their end. */
desc_move desc_game_move(const desc_game *game, int64_t index);

/* Takes moves back until only `played` remain. */
void desc_game_rewind(desc_game *game, int64_t played);

/* Whether the arena would ask for no more moves: cleared, at the step limit, or stuck. */
bool desc_is_over(const desc_view *view);

#ifdef __cplusplus
}
#endif

#endif
