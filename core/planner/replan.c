#include "core/planner/replan.h"

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"
#include "core/planner/corridor.h"

/* Each attempt that gains less than a few spam doubles the moves that the next takes back. */
enum { BACK_UP = 16, RETRIES = 6, MOST_ATTEMPTS = 24, FEW_SPAM = 4 };

/* These two return true if they leave nothing worth another attempt. */

static bool follow_tree(const desc_replanner *self) {
    const desc_view *view = desc_game_view(self->game);
    desc_weights weights = desc_weights_for_corridor(view, self->random);
    return desc_beam_search(self->game,
                            desc_corridor_create(self->tree, view, &weights, self->budget),
                            &weights, self->width, self->random, self->budget) ||
           view->spam_left <= self->walled_off + FEW_SPAM;
}

static bool follow_tour(const desc_replanner *self, bool crowded) {
    const desc_view *view = desc_game_view(self->game);
    desc_weights weights = desc_weights_sample(view, crowded, self->width, self->random);
    desc_table_build(self->table, view, weights.free_ends, self->budget);
    bool sees_enough = view->spam_left - self->table->spam_count <= self->walled_off + FEW_SPAM;
    if (self->table->spam_count == 0) {
        return sees_enough;
    }
    desc_tour tour;
    desc_tour_terms terms = {.prize = weights.tour_prize,
                             .max_length = weights.tour_length,
                             .trials = weights.tour_trials};
    desc_tour_find(&tour, self->table, terms, self->random, self->budget);
    desc_beam_terms beam = {self->table, &tour, &weights, self->width};
    return desc_beam_play(self->game, beam, self->random, self->budget) && sees_enough;
}

void desc_replan(const desc_replanner *replanner) {
    desc_game *game = replanner->game;
    const desc_view *view = desc_game_view(game);
    desc_saved_game played = desc_saved_start(game);
    bool crowded = desc_is_crowded(view->spam_left, replanner->open_cells - view->length);
    for (int32_t attempt = 0, failures = 0; attempt < MOST_ATTEMPTS && failures < RETRIES;
         attempt++) {
        int64_t kept = DESC_MAX(played.count - (BACK_UP << failures), 0);
        desc_game_rewind(game, played.origin + kept);
        bool finished = replanner->tree ? follow_tree(replanner)
                                        : follow_tour(replanner, crowded || attempt > 0);
        bool gained = view->score - played.score > FEW_SPAM * desc_prize(view->rules);
        desc_saved_offer(&played, game, kept);
        desc_saved_replay(&played, game, kept, played.count);
        if (finished || view->steps == view->rules->max_steps ||
            desc_budget_is_spent(replanner->budget)) {
            break;
        }
        failures = gained ? 0 : failures + 1;
    }
    desc_saved_free(&played);
}
