/* A position together with its history. */
#include "core/game/game.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/game/move.h"

struct desc_game {
    desc_position position;
    desc_trace *history;
    int64_t played, capacity;
    /* While `played` is below the first, a move needs no more history, is within the step limit and
     * has no tail to follow. While it is above the second, taking one back stays on the track. */
    int64_t simple_play_below, simple_undo_above;
};

static void find_simple_range(desc_game *game) {
    const desc_view *view = &game->position.view;
    int64_t step_limit = game->played + view->rules->max_steps - view->steps;
    game->simple_play_below = view->rules->follow_tail ? 0 : DESC_MIN(game->capacity, step_limit);
    game->simple_undo_above = game->played;
}

desc_game *desc_game_copy(const desc_view *view) {
    desc_game *game = calloc(1, sizeof *game);
    if (!game || !desc_position_copy(&game->position, view)) {
        free(game);
        return NULL;
    }
    return game;
}

desc_game *desc_game_start(const desc_grid *grid, const desc_rules *rules) {
    desc_game *game = calloc(1, sizeof *game);
    if (!game || !desc_position_start(&game->position, grid, rules)) {
        free(game);
        return NULL;
    }
    return game;
}

static bool check_body(const desc_grid *grid, const desc_pos *body, int32_t length,
                       desc_error *error) {
    desc_grid board;
    if (!desc_grid_copy(&board, grid, error)) {
        return false;
    }
    bool ok = length >= 2 || desc_fail(error, "a body has at least its two heads");
    for (int32_t i = 0; ok && i < length; i++) {
        desc_pos at = body[i], before = body[i - (i > 0)];
        if (!desc_grid_contains(grid, at) || *desc_grid_at(&board, at.row, at.col) != DESC_FREE) {
            ok =
                desc_fail(error, "the body cannot lie at %d,%d, which is not free", at.row, at.col);
        } else if (i > 0 && abs(at.row - before.row) + abs(at.col - before.col) != 1) {
            ok = desc_fail(error, "the body jumps from %d,%d to %d,%d", before.row, before.col,
                           at.row, at.col);
        } else {
            *desc_grid_at(&board, at.row, at.col) = DESC_BODY;
        }
    }
    desc_grid_free(&board);
    return ok;
}

desc_game *desc_game_arrange(const desc_grid *grid, const desc_rules *rules, const desc_pos *body,
                             int32_t length, desc_error *error) {
    if (!check_body(grid, body, length, error)) {
        return NULL;
    }
    desc_game *game = calloc(1, sizeof *game);
    if (!game || !desc_position_arrange(&game->position, grid, rules, body, length)) {
        free(game);
        desc_error_set(error, "out of memory");
        return NULL;
    }
    return game;
}

desc_game *desc_game_clone(const desc_game *game) {
    desc_game *clone = desc_game_copy(&game->position.view);
    if (clone && game->played > 0) {
        size_t size = (size_t)game->played * sizeof *game->history;
        clone->history = malloc(size);
        if (!clone->history) {
            desc_game_free(clone);
            return NULL;
        }
        memcpy(clone->history, game->history, size);
        clone->played = clone->capacity = game->played;
        find_simple_range(clone);
    }
    return clone;
}

bool desc_game_assign(desc_game *game, const desc_view *view) {
    if (!desc_position_assign(&game->position, view)) {
        return false;
    }
    game->played = 0;
    find_simple_range(game);
    return true;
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

desc_view *desc_game_own_view(desc_game *game) {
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

/* The rare cases are apart, so that the usual one makes no call and has no registers to save. */
__attribute__((noinline)) static bool play_in_any_case(desc_game *game, desc_move move) {
    if (!desc_is_open(&game->position.view) ||
        (game->played == game->capacity && !grow_history(game))) {
        return false;
    }
    game->history[game->played++] = desc_position_play(&game->position, move);
    find_simple_range(game);
    return true;
}

__attribute__((noinline)) static bool undo_in_any_case(desc_game *game) {
    if (game->played == 0) {
        return false;
    }
    if (desc_is_at_track_end(&game->position)) {
        desc_position_centre(&game->position);
    }
    game->simple_undo_above = game->played - 1;
    return desc_game_undo(game);
}

bool desc_game_play(desc_game *game, desc_move move) {
    desc_position *position = &game->position;
    if (!desc_is_legal(&position->view, move) || position->view.spam_left == 0) {
        return false;
    }
    if (game->played >= game->simple_play_below || desc_is_at_track_end(position)) {
        return play_in_any_case(game, move);
    }
    desc_make_move(position, move, &game->history[game->played++]);
    return true;
}

bool desc_game_undo(desc_game *game) {
    if (game->played <= game->simple_undo_above) {
        return undo_in_any_case(game);
    }
    desc_unmake_move(&game->position, &game->history[--game->played]);
    return true;
}

int64_t desc_game_played(const desc_game *game) {
    return game->played;
}

desc_move desc_game_move(const desc_game *game, int64_t index) {
    return index >= 0 && index < game->played ? game->history[index].move : DESC_STOP;
}

void desc_game_rewind(desc_game *game, int64_t played) {
    while (game->played > played && desc_game_undo(game)) {
    }
}

bool desc_is_over(const desc_view *view) {
    return !desc_is_open(view);
}
