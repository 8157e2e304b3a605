#include "core/analysis/values.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/game/game.h"

/* Adapting a line to a position takes time in proportion to the grid, and each mistake holds a
 * whole game. So the positions valued at first, times the larger of the two, are kept to about
 * this. */
enum { AFFORDABLE = 4000000 };

/* Each spam takes at least its own step. */
static int64_t plain_bound(const desc_view *view) {
    int64_t gain = DESC_MAX(desc_prize(view->rules) + view->rules->step_points, 0);
    int64_t crunches = DESC_MIN(view->spam_left, view->rules->max_steps - view->steps);
    return view->score + (desc_is_open(view) ? gain * crunches : 0);
}

/* Any other move can be taken back, so it is the crunches that can cost much. */
static void choose_valued(desc_values *values) {
    const desc_grid *grid = values->played.grid;
    desc_valuation *at = values->at;
    int64_t size = DESC_MAX(values->moves, (int64_t)grid->rows * grid->cols);
    int64_t most = AFFORDABLE / desc_clamp(size, 1, AFFORDABLE);
    int64_t stride = values->moves / most + 1;
    bool has_few_crunches = at[0].spam - at[values->moves].spam <= 2 * most;
    for (int64_t i = 0; i < values->moves; i++) {
        bool is_crunch = has_few_crunches && at[i + 1].spam < at[i].spam;
        at[i].is_valued |= is_crunch || i % stride == 0;
        at[i + 1].is_valued = is_crunch;
    }
    at[values->moves].is_valued = true;
}

bool desc_values_init(desc_values *values, desc_played played) {
    int64_t moves = (int64_t)strlen(played.moves);
    *values = (desc_values){.played = played,
                            .moves = moves,
                            .at = calloc((size_t)moves + 1, sizeof(desc_valuation)),
                            .game = desc_game_start(played.grid, &played.rules->game)};
    if (!values->at || !values->game) {
        return false;
    }
    const desc_view *view = desc_game_view(values->game);
    for (int64_t i = 0; i <= moves; i++) {
        if (!desc_values_seek(values, values->game, i, i)) {
            return false;
        }
        values->at[i] = (desc_valuation){.line = desc_saved_start(values->game),
                                         .bound = plain_bound(view),
                                         .spam = view->spam_left};
    }
    values->score = desc_outcome_score(view, played.outcome, played.rules->on_fault);
    choose_valued(values);
    desc_values_settle(values);
    return true;
}

void desc_values_free(desc_values *values) {
    for (int64_t i = 0; values->at && i <= values->moves; i++) {
        desc_saved_free(&values->at[i].line);
    }
    free(values->at);
    desc_game_free(values->game);
}

bool desc_values_seek(const desc_values *values, desc_game *game, int64_t shared,
                      int64_t position) {
    desc_game_rewind(game, DESC_MIN(shared, position));
    for (int64_t i = desc_game_played(game); i < position; i++) {
        if (!desc_game_play(game, desc_move_from_letter(values->played.moves[i]))) {
            return false;
        }
    }
    return true;
}

void desc_values_offer(desc_values *values, desc_saved_game line) {
    const char *played = values->played.moves + line.origin;
    int64_t same = 0;
    while (same < line.count && desc_move_letter(line.moves[same]) == played[same]) {
        same++;
    }
    line.origin += same;
    line.count -= same;
    desc_valuation *fork = &values->at[line.origin];
    bool raises = line.score > desc_value_of(values, line.origin);
    fork->is_valued |= raises;
    if (!raises || line.score <= fork->line.score) {
        desc_saved_free(&line);
        return;
    }
    memmove(line.moves, line.moves + same, (size_t)line.count);
    desc_saved_free(&fork->line);
    fork->line = line;
    fork->adapted_to = 0;
}

void desc_values_settle(desc_values *values) {
    desc_valuation *at = values->at;
    for (int64_t i = values->moves, source = i; i >= 0; i--) {
        bool counts = at[i].is_valued && at[i].line.score > at[source].line.score;
        at[i].source = source = counts ? i : source;
    }
    for (int64_t i = 1; i <= values->moves; i++) {
        at[i].bound = DESC_MIN(at[i].bound, at[i - 1].bound);
    }
}

void desc_keep_better(desc_saved_game *line, desc_saved_game other) {
    if (other.score > line->score) {
        desc_saved_free(line);
        *line = other;
    } else {
        desc_saved_free(&other);
    }
}
