/* Scoring moves, whoever made them. */
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "arena/match/replay.h"
#include "arena/views/playground/engine/level.h"
#include "arena/views/playground/engine/reply.h"
#include "core/game/position.h"

static void reply_match(const replay *match) {
    const match_result *result = &match->result;
    reply_string("outcome", desc_outcome_names[result->outcome]);
    reply_number("isFault", desc_outcome_is_fault(result->outcome));
    reply_number("score", (double)result->score);
    reply_number("firstScore", (double)match->record.first_score);
    reply_bytes("steps", match->record.steps, (size_t)result->steps);
    for (size_t i = 0; i < COUNT_OF(match->record.gains); i++) {
        reply_item("gains");
        reply_number("points", (double)match->record.gains[i]);
    }
}

/* `outcome` is how the moves are claimed to end, or NULL. */
EXPORTED(void judge(const char *moves, const char *outcome)) {
    desc_error error;
    replay match = {.rules = level_settings()->rules};
    int choice = 0;
    bool ok = !outcome || parse_choice(outcome, desc_outcome_names, &choice, &error) ||
              desc_fail(&error, "\"outcome\": %s", error.message);
    desc_outcome claimed = (desc_outcome)choice;
    if (reply_status(ok && desc_grid_copy(&match.grid, level_grid(), &error) &&
                         replay_rescore(&match, moves, outcome ? &claimed : NULL, &error),
                     &error)) {
        reply_match(&match);
    }
    replay_free(&match);
}

/* What stands in the way of each of the eight moves after these, which are legal. */
EXPORTED(void list_obstacles(const char *moves)) {
    desc_position position;
    if (!desc_position_start(&position, level_grid(), &level_settings()->rules.game)) {
        out_of_memory();
    }
    desc_position_play_letters(&position, moves, strlen(moves));
    const desc_view *view = &position.view;
    for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
        reply_item("moves");
        reply_string("obstacle", desc_is_legal(view, move) ? "" : desc_obstacle_of(view, move));
    }
    desc_position_free(&position);
}

EXPORTED(void find_share(double score, double bound)) {
    int64_t idle =
        desc_idle_score(&level_settings()->rules.game, desc_grid_count(level_grid(), DESC_SPAM));
    reply_number("share", desc_share(score, idle, (int64_t)bound));
}
