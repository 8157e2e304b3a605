#include "arena/match/replay_analysis.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"

static bool score_better(const replay *match, const desc_mistake *mistake, replay *better,
                         desc_error *error) {
    return replay_of_moves(better, "better", match->grid_name, &match->grid, &match->rules,
                           mistake->better, error);
}

/* `value` is that before the mistake, and `past` the last move of the one before. */
static bool is_sound(const replay *match, const desc_mistake *mistake, int64_t value,
                     int64_t past) {
    replay better = {0};
    desc_error unused;
    bool sound = past < mistake->move && mistake->move <= mistake->last_move &&
                 mistake->last_move <= match->result.steps + 1 && mistake->better_score == value &&
                 mistake->cost > 0 && value > match->result.score &&
                 strncmp(mistake->better, match->result.moves, (size_t)mistake->move - 1) == 0 &&
                 score_better(match, mistake, &better, &unused) && better.result.score == value &&
                 mistake->cost <= value - match->result.score;
    replay_free(&better);
    return sound;
}

static bool check(const replay *match, const desc_analysis *analysis, desc_error *error) {
    if ((int64_t)match->grid.rows * match->grid.cols > DESC_ANALYSIS_MAX_CELLS) {
        return desc_fail(error, "the grid is too large to have an analysis");
    }
    int64_t value = analysis->best, past = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        const desc_mistake *mistake = &analysis->mistakes[i];
        if (!is_sound(match, mistake, value, past)) {
            return desc_fail(error, "the referee does not confirm the analysis of move %" PRId64,
                             mistake->move);
        }
        value -= mistake->cost;
        past = mistake->last_move;
    }
    return (value == match->result.score && value == analysis->score) ||
           desc_fail(error, "the costs of the mistakes do not add up");
}

bool replay_adopt_analysis(replay *match, desc_analysis *analysis, desc_error *error) {
    if (!check(match, analysis, error)) {
        desc_analysis_free(analysis);
        return false;
    }
    replay_drop_analysis(match);
    match->analysis = allocate(1, sizeof *analysis);
    *match->analysis = *analysis;
    *analysis = (desc_analysis){0};
    return true;
}

replay replay_of_better(const replay *match, const desc_mistake *mistake) {
    replay better;
    desc_error unused;
    if (!score_better(match, mistake, &better, &unused)) {
        out_of_memory();
    }
    return better;
}
