#include "core/planner/replan.h"

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"

/* With more spam than this to a free cell, the DESC grows long enough to be in its own way. */
enum { CROWDED_PERCENT = 17 };

/* Each attempt that gains less than a few spam doubles the moves that the next takes back. */
enum { BACK_UP = 16, RETRIES = 6, MOST_ATTEMPTS = 24, FEW_SPAM = 4 };

static bool is_crowded(const desc_view *view, desc_area area) {
    int32_t spam = desc_area_count(area, view, DESC_SPAM);
    return spam * 100 > CROWDED_PERCENT * (spam + desc_area_count(area, view, DESC_FREE));
}

static desc_pos position_of(const desc_table *table, int32_t spam) {
    return desc_table_position(table, desc_table_spam(table, spam)->cell);
}

/* The spam nearest the next area, and of those the furthest from the heads. */
static int32_t exit_towards(const desc_table *table, desc_area next) {
    int32_t exit = 0;
    for (int32_t spam = 1; spam < table->spam_count; spam++) {
        if (desc_area_distance(next, position_of(table, spam)) <=
            desc_area_distance(next, position_of(table, exit))) {
            exit = spam;
        }
    }
    return exit;
}

/* False if it got stuck. */
static bool play_attempt(const desc_replanner *self, desc_area area, const desc_area *next,
                         bool crowded) {
    const desc_view *view = desc_game_view(self->game);
    desc_weights weights = desc_weights_sample(view, crowded, self->width, self->random);
    desc_table_build(self->table, view, area, weights.free_ends, self->budget);
    if (self->table->spam_count == 0) {
        return true;
    }
    desc_tour tour;
    desc_tour_terms terms = {.prize = weights.tour_prize,
                             .max_length = weights.tour_length,
                             .trials = weights.tour_trials,
                             .exit = next ? exit_towards(self->table, *next) : DESC_ANYWHERE};
    desc_tour_find(&tour, self->table, terms, self->random, self->budget);
    desc_beam_terms beam = {self->table, &tour, &weights, self->width};
    return desc_beam_play(self->game, beam, self->random, self->budget);
}

void desc_replan(const desc_replanner *replanner, desc_saved_game *played, desc_area area,
                 const desc_area *next) {
    const desc_view *view = desc_game_view(replanner->game);
    bool crowded = next || is_crowded(view, area);
    /* Not all of a tile's spam can be reached from within it. */
    int32_t may_miss = next ? desc_area_count(area, view, DESC_SPAM) / 4 : replanner->walled_off;
    bool shut_in = false;
    for (int32_t attempt = 0, failures = 0; attempt < MOST_ATTEMPTS && failures < RETRIES;
         attempt++) {
        int64_t kept = DESC_MAX(played->count - (BACK_UP << failures), 0);
        desc_game_rewind(replanner->game, played->origin + kept);
        int32_t spam = desc_area_count(area, view, DESC_SPAM);
        bool finished = play_attempt(replanner, area, next, crowded || attempt > 0);
        bool saw_enough = spam - replanner->table->spam_count <= may_miss + FEW_SPAM;
        /* With more tiles to come, a way out is worth more than what was crunched on the way in. */
        bool escaped = next && shut_in && saw_enough;
        bool gained = view->score - played->score > FEW_SPAM * desc_prize(view->rules);
        if (escaped || view->score > played->score) {
            desc_saved_keep(played, replanner->game, kept);
        }
        desc_saved_replay(played, replanner->game, kept, played->count);
        if ((finished && saw_enough) || view->steps == view->rules->max_steps ||
            desc_budget_is_spent(replanner->budget)) {
            return;
        }
        shut_in = !saw_enough;
        failures = gained || escaped ? 0 : failures + 1;
    }
}
