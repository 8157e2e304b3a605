/* Finding a game's mistakes, one search after another. */
#include "arena/base/value.h"
#include "arena/views/playground/engine/level.h"
#include "arena/views/playground/engine/reply.h"
#include "core/analysis/analyser.h"

static void reply_analysis(const desc_analysis *analysis) {
    reply_number("score", (double)analysis->score);
    reply_number("best", (double)analysis->best);
    reply_number("proved", analysis->is_best_proved);
    for (size_t i = 0; i < analysis->count; i++) {
        const desc_mistake *mistake = &analysis->mistakes[i];
        reply_item("mistakes");
        reply_number("move", (double)mistake->move);
        reply_number("last_move", (double)mistake->last_move);
        reply_number("cost", (double)mistake->cost);
        reply_number("proved", mistake->is_proved);
        reply_string("reason", mistake->reason);
        reply_number("better_score", (double)mistake->better_score);
        reply_string("better", mistake->better);
    }
}

/* The moves and the outcome are those of a game that `judge` has accepted. */
EXPORTED(void analyse(const char *moves, const char *outcome)) {
    desc_error error;
    int ending;
    if (!reply_status(parse_choice(outcome, desc_outcome_names, &ending, &error), &error)) {
        return;
    }
    desc_played played = {level_grid(), &level_settings()->rules, moves, (desc_outcome)ending};
    desc_analyser *analyser = desc_analyser_create(played, (desc_budget){0}, &error);
    for (size_t count; analyser && (count = desc_analyser_next_batch(analyser)) > 0;) {
        reply_progress(desc_analyser_percent(analyser) / 100.0);
        for (size_t i = 0; i < count; i++) {
            desc_analyser_search(analyser, i);
        }
    }
    desc_analysis analysis = {0};
    if (reply_status(analyser && desc_analyser_conclude(analyser, &analysis, &error), &error)) {
        reply_analysis(&analysis);
    }
    desc_analysis_free(&analysis);
    desc_analyser_free(analyser);
}
