#include "core/planner/replan.h"

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"

/* With more spam than this to a free cell, the DESC grows long enough to be in its own way. */
enum { CROWDED_PERCENT = 17 };

/* Each leg that gains less than a few spam doubles the moves that the next takes back. */
enum { BACK_UP = 16, RETRIES = 6, MOST_LEGS = 24, FEW_SPAM = 4 };

static bool is_crowded(const desc_view *view, desc_area area) {
    int32_t spam = desc_area_count(area, view, DESC_SPAM);
    return spam * 100 > CROWDED_PERCENT * (spam + desc_area_count(area, view, DESC_FREE));
}

static desc_pos position_of(const desc_chart *chart, int32_t spam) {
    return desc_chart_position(chart, desc_chart_spam(chart, spam)->cell);
}

/* The spam nearest the next area, and of those the furthest from the heads. */
static int32_t exit_towards(const desc_chart *chart, desc_area next) {
    int32_t exit = 0;
    for (int32_t spam = 1; spam < chart->spam_count; spam++) {
        if (desc_area_distance(next, position_of(chart, spam)) <=
            desc_area_distance(next, position_of(chart, exit))) {
            exit = spam;
        }
    }
    return exit;
}

/* False if it got stuck. */
static bool play_leg(const desc_legs *self, desc_area area, const desc_area *next, bool wary) {
    const desc_view *view = desc_game_view(self->game);
    desc_style style = desc_style_draw(view, wary, self->width, self->random);
    desc_chart_draw(self->chart, view, area, style.yielding, self->budget);
    if (self->chart->spam_count == 0) {
        return true;
    }
    desc_tour tour;
    desc_tour_terms terms = {.prize = style.tour_prize,
                             .max_length = style.tour_length,
                             .trials = style.tour_trials,
                             .exit = next ? exit_towards(self->chart, *next) : DESC_ANYWHERE};
    desc_tour_find(&tour, self->chart, terms, self->random, self->budget);
    desc_beam_terms beam = {self->chart, &tour, &style, self->width};
    return desc_beam_play(self->game, beam, self->random, self->budget);
}

void desc_legs_play(const desc_legs *legs, desc_record *played, desc_area area,
                    const desc_area *next) {
    const desc_view *view = desc_game_view(legs->game);
    bool wary = next || is_crowded(view, area);
    /* Not all of a tile's spam can be reached from within it. */
    int32_t may_miss = next ? desc_area_count(area, view, DESC_SPAM) / 4 : legs->walled_off;
    bool shut_in = false;
    for (int32_t leg = 0, failures = 0; leg < MOST_LEGS && failures < RETRIES; leg++) {
        int64_t kept = DESC_MAX(played->count - (BACK_UP << failures), 0);
        desc_game_rewind(legs->game, played->origin + kept);
        int32_t spam = desc_area_count(area, view, DESC_SPAM);
        bool finished = play_leg(legs, area, next, wary || leg > 0);
        bool saw_enough = spam - legs->chart->spam_count <= may_miss + FEW_SPAM;
        /* With more tiles to come, a way out is worth more than what was crunched on the way in. */
        bool escaped = next && shut_in && saw_enough;
        bool gained = view->score - played->score > FEW_SPAM * desc_prize(view->rules);
        if (escaped || view->score > played->score) {
            desc_record_keep(played, legs->game, kept);
        }
        desc_record_replay(played, legs->game, kept, played->count);
        if ((finished && saw_enough) || view->steps == view->rules->max_steps ||
            desc_budget_is_spent(legs->budget)) {
            return;
        }
        shut_in = !saw_enough;
        failures = gained || escaped ? 0 : failures + 1;
    }
}
