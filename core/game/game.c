/* A position together with its history. */
#include "core/game/game.h"

#include <stdlib.h>

#include "core/game/position.h"

struct desc_game {
    desc_position position;
    int32_t first_last_head; /* who had moved last when the copy was made */
    desc_trace *history;
    int64_t played, capacity;
};

desc_game *desc_game_copy(const desc_view *view) {
    desc_game *game = calloc(1, sizeof *game);
    if (!game || !desc_position_copy(&game->position, view)) {
        free(game);
        return NULL;
    }
    game->first_last_head = view->last_head;
    return game;
}

desc_game *desc_game_start(const desc_grid *grid, const desc_rules *rules) {
    desc_game *game = calloc(1, sizeof *game);
    if (!game || !desc_position_start(&game->position, grid, rules)) {
        free(game);
        return NULL;
    }
    game->first_last_head = -1;
    return game;
}

void desc_game_free(desc_game *game) {
    if (game) {
        desc_position_free(&game->position);
        free(game->history);
        free(game);
    }
}

const desc_view *desc_game_view(const desc_game *game) {
    return &game->position.view;
}

static bool grow_history(desc_game *game) {
    int64_t capacity = game->capacity ? 2 * game->capacity : 256;
    desc_trace *history = realloc(game->history, (size_t)capacity * sizeof *history);
    if (!history) {
        return false;
    }
    game->history = history;
    game->capacity = capacity;
    return true;
}

bool desc_game_play(desc_game *game, desc_move move) {
    const desc_view *view = &game->position.view;
    if (!desc_is_legal(view, move) || desc_is_over(view) ||
        (game->played == game->capacity && !grow_history(game))) {
        return false;
    }
    game->history[game->played++] = desc_position_trace(&game->position, move);
    desc_position_play(&game->position, move);
    return true;
}

bool desc_game_undo(desc_game *game) {
    if (game->played == 0) {
        return false;
    }
    int64_t last = --game->played;
    int32_t earlier_head =
        last > 0 ? desc_move_head(desc_game_move(game, last - 1)) : game->first_last_head;
    desc_position_undo(&game->position, game->history[last], earlier_head);
    return true;
}

int64_t desc_game_played(const desc_game *game) {
    return game->played;
}

desc_move desc_game_move(const desc_game *game, int64_t index) {
    return index >= 0 && index < game->played ? desc_trace_move(game->history[index]) : DESC_STOP;
}

void desc_game_rewind(desc_game *game, int64_t played) {
    while (game->played > played && desc_game_undo(game)) {
    }
}

bool desc_is_over(const desc_view *view) {
    return !desc_is_open(view);
}
