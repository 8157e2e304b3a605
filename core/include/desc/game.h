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

/* The same, into a game that exists, which then has no moves to take back. It allocates only for a
 * grid of another size or with more spam. False, with nothing changed, if memory runs out. */
bool desc_game_assign(desc_game *game, const desc_view *view);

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

/* For finding a position again, as a beam search must: a hash of the cells, the body in its order
 * and, where a switch costs, the head that moved last. The score and the steps are left out, so two
 * ways to one position give one hash. All 64 bits are fit for use. It reads every cell. */
uint64_t desc_position_hash(const desc_view *view);

#ifdef __cplusplus
}
#endif

#endif
