#include "arena/match/replay.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"
#include "core/formats/text.h"
#include "core/game/position.h"

void replay_drop_analysis(replay *match) {
    if (match->analysis) {
        desc_analysis_free(match->analysis);
    }
    free(match->analysis);
    match->analysis = NULL;
}

void replay_free(replay *match) {
    replay_drop_analysis(match);
    free(match->strategy);
    free(match->grid_name);
    desc_grid_free(&match->grid);
    free(match->record.steps);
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
    if (!desc_is_open(view)) {
        return desc_fail(error, "move %" PRId64 " comes after the game's end (%s)", view->steps + 1,
                         desc_outcome_names[desc_outcome_of(view)]);
    }
    return desc_fail(error, "illegal %s", desc_refusal_of(view, move).text);
}

/* Plays the moves as far as they are legal, and returns how many those are. */
static size_t record_moves(step_record *record, desc_position *position, const char *moves) {
    const desc_view *view = &position->view;
    free(record->steps);
    *record = (step_record){.steps = allocate(strlen(moves) + 1, 1), .first_score = view->score};
    for (size_t played = 0;; played++) {
        int64_t score = view->score;
        int32_t length = view->length, head = view->last_head;
        desc_move move = desc_move_from_letter(moves[played]);
        if (!desc_is_open(view) || !desc_is_legal(view, move)) {
            return played;
        }
        desc_position_play(position, move);
        int effects = (view->length > length ? EFFECT_CRUNCH : 0) |
                      (head >= 0 && view->last_head != head ? EFFECT_SWITCH : 0);
        record->gains[effects] = view->score - score;
        record->steps[played] = (uint8_t)(move + DESC_MOVE_COUNT * effects);
    }
}

bool replay_rescore(replay *match, const char *moves, const desc_outcome *claimed,
                    desc_error *error) {
    desc_position position;
    if (!desc_position_start(&position, &match->grid, &match->rules.game)) {
        out_of_memory();
    }
    const desc_view *view = &position.view;
    size_t played = record_moves(&match->record, &position, moves);
    bool ok = !moves[played] || fail_move(view, moves + played, error);

    /* A fault can only come while the game is open: once it has ended its result stands. */
    desc_outcome found = desc_outcome_of(view);
    if (ok && claimed && found == DESC_STOPPED && desc_outcome_is_fault(*claimed)) {
        found = *claimed;
    } else if (ok && claimed && found != *claimed) {
        ok = desc_fail(error, "the outcome is given as %s, but the moves end in %s",
                       desc_outcome_names[*claimed], desc_outcome_names[found]);
    }
    char *legal = bytes_copy(moves, played);
    free(match->result.moves);
    match->result.moves = legal;
    result_settle(&match->result, view, found, match->rules.on_fault);
    result_fill_blanks(&match->result);
    replay_drop_analysis(match);
    desc_position_free(&position);
    return ok;
}

bool replay_of_moves(replay *match, const char *strategy, const char *grid_name,
                     const desc_grid *grid, const desc_rule_set *rules, const char *moves,
                     desc_error *error) {
    *match = (replay){.strategy = string_copy(strategy),
                      .grid_name = string_copy(grid_name),
                      .rules = *rules,
                      .result.refused_move = DESC_STOP};
    return desc_grid_copy(&match->grid, grid, error) && replay_rescore(match, moves, NULL, error);
}
