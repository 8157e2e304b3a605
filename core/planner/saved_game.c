#include "core/planner/saved_game.h"

#include <stdlib.h>

desc_saved_game desc_saved_start(const desc_game *game) {
    return (desc_saved_game){.origin = desc_game_played(game),
                             .score = desc_game_view(game)->score};
}

void desc_saved_free(desc_saved_game *saved) {
    free(saved->moves);
}

bool desc_saved_offer(desc_saved_game *saved, const desc_game *game, int64_t shared) {
    if (desc_game_view(game)->score <= saved->score) {
        return false;
    }
    int64_t count = desc_game_played(game) - saved->origin;
    uint8_t *moves = realloc(saved->moves, (size_t)count + 1);
    if (!moves) {
        return false;
    }
    for (int64_t i = shared; i < count; i++) {
        moves[i] = (uint8_t)desc_game_move(game, saved->origin + i);
    }
    *saved = (desc_saved_game){saved->origin, desc_game_view(game)->score, moves, count};
    return true;
}

void desc_saved_replay(const desc_saved_game *saved, desc_game *game, int64_t shared,
                       int64_t count) {
    int64_t same = shared;
    while (same < count && desc_game_move(game, saved->origin + same) == saved->moves[same]) {
        same++;
    }
    desc_game_rewind(game, saved->origin + same);
    while (same < count && desc_game_play(game, saved->moves[same])) {
        same++;
    }
}
