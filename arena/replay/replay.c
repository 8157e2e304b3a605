#include "arena/replay/replay.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"

void replay_free(replay *match) {
    free(match->strategy);
    free(match->grid_name);
    desc_grid_free(&match->grid);
    result_free(&match->result);
    *match = (replay){0};
}

static bool fail_move(const desc_view *view, const char *letter, desc_error *error) {
    desc_move move = desc_move_from_letter(*letter);
    if (move == DESC_STOP) {
        desc_character_name name;
        return desc_fail(error,
                         "move %" PRId64 ": %s is no move; use NESW for head A and nesw for "
                         "head B",
                         view->steps + 1, desc_character_name_of(letter, &name));
    }
    if (desc_ending_of(view) != DESC_PLAYING) {
        return desc_fail(error, "move %" PRId64 " comes after the game's end (%s)", view->steps + 1,
                         outcome_names[outcome_at(view)]);
    }
    char *why = refusal_in_words(view, move);
    desc_error_set(error, "illegal %s", why);
    free(why);
    return false;
}

bool replay_rescore(replay *match, const char *moves, const outcome *claimed, desc_error *error) {
    desc_position position;
    if (!desc_position_start(&position, &match->grid, &match->rules.game)) {
        out_of_memory();
    }
    const desc_view *view = &position.view;
    size_t played = desc_position_play_letters(&position, moves, strlen(moves));
    bool ok = !moves[played] || fail_move(view, moves + played, error);

    /* A fault can only come while the game is open: once it has ended its result stands. */
    outcome found = outcome_at(view);
    if (ok && claimed && found == OUTCOME_STOPPED && outcome_is_fault(*claimed)) {
        found = *claimed;
    } else if (ok && claimed && found != *claimed) {
        ok = desc_fail(error, "the outcome is given as %s, but the moves end in %s",
                       outcome_names[*claimed], outcome_names[found]);
    }
    char *legal = bytes_copy(moves, played);
    free(match->result.moves);
    match->result.moves = legal;
    result_settle(&match->result, view, found, match->rules.on_fault);
    result_fill_blanks(&match->result);
    desc_position_free(&position);
    return ok;
}

bool replay_of_moves(replay *match, const char *strategy, const char *grid_name,
                     const desc_grid *grid, const rule_set *rules, const char *moves,
                     desc_error *error) {
    *match = (replay){.strategy = string_copy(strategy),
                      .grid_name = string_copy(grid_name),
                      .rules = *rules,
                      .result.refused_move = DESC_STOP};
    return desc_grid_copy(&match->grid, grid, error) && replay_rescore(match, moves, NULL, error);
}
