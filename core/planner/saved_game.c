#include "core/planner/saved_game.h"

#include <stdlib.h>

desc_record desc_record_start(const desc_game *game) {
    return (desc_record){.origin = desc_game_played(game), .score = desc_game_view(game)->score};
}

void desc_record_free(desc_record *record) {
    free(record->moves);
    *record = (desc_record){0};
}

bool desc_record_keep(desc_record *record, const desc_game *game, int64_t shared) {
    int64_t count = desc_game_played(game) - record->origin;
    uint8_t *moves = realloc(record->moves, (size_t)count + 1);
    if (!moves) {
        return false;
    }
    for (int64_t i = shared; i < count; i++) {
        moves[i] = (uint8_t)desc_game_move(game, record->origin + i);
    }
    *record = (desc_record){record->origin, desc_game_view(game)->score, moves, count};
    return true;
}

bool desc_record_offer(desc_record *record, const desc_game *game, int64_t shared) {
    return desc_game_view(game)->score > record->score && desc_record_keep(record, game, shared);
}

void desc_record_replay(const desc_record *record, desc_game *game, int64_t shared, int64_t count) {
    int64_t same = shared;
    while (same < count && desc_game_move(game, record->origin + same) == record->moves[same]) {
        same++;
    }
    desc_game_rewind(game, record->origin + same);
    while (same < count && desc_game_play(game, record->moves[same])) {
        same++;
    }
}
