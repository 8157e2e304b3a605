#include "core/planner/replan.h"

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"

/* With more spam than this to a free cell, the DESC grows long enough to be in its own way. */
enum { CROWDED_PERCENT = 17 };

/* Each attempt that gains less than a few spam doubles the moves that the next takes back. */
enum { BACK_UP = 16, RETRIES = 6, MOST_ATTEMPTS = 24, FEW_SPAM = 4 };

/* False if it got stuck. */
static bool play_attempt(const desc_replanner *self, bool crowded) {
    const desc_view *view = desc_game_view(self->game);
    desc_weights weights = desc_weights_sample(view, crowded, self->width, self->random);
    desc_table_build(self->table, view, weights.free_ends, self->budget);
    if (self->table->spam_count == 0) {
        return true;
    }
    desc_tour tour;
    desc_tour_terms terms = {.prize = weights.tour_prize,
                             .max_length = weights.tour_length,
                             .trials = weights.tour_trials};
    desc_tour_find(&tour, self->table, terms, self->random, self->budget);
    desc_beam_terms beam = {self->table, &tour, &weights, self->width};
    return desc_beam_play(self->game, beam, self->random, self->budget);
}

void desc_replan(const desc_replanner *replanner) {
    desc_game *game = replanner->game;
    const desc_view *view = desc_game_view(game);
    desc_saved_game played = desc_saved_start(game);
    bool crowded =
        view->spam_left * (int64_t)100 > CROWDED_PERCENT * (replanner->open_cells - view->length);
    for (int32_t attempt = 0, failures = 0; attempt < MOST_ATTEMPTS && failures < RETRIES;
         attempt++) {
        int64_t kept = DESC_MAX(played.count - (BACK_UP << failures), 0);
        desc_game_rewind(game, played.origin + kept);
        int32_t spam = view->spam_left;
        bool finished = play_attempt(replanner, crowded || attempt > 0);
        bool saw_enough = spam - replanner->table->spam_count <= replanner->walled_off + FEW_SPAM;
        bool gained = view->score - played.score > FEW_SPAM * desc_prize(view->rules);
        desc_saved_offer(&played, game, kept);
        desc_saved_replay(&played, game, kept, played.count);
        if ((finished && saw_enough) || view->steps == view->rules->max_steps ||
            desc_budget_is_spent(replanner->budget)) {
            break;
        }
        failures = gained ? 0 : failures + 1;
    }
    desc_saved_free(&played);
}
