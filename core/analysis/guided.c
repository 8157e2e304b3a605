#include "core/analysis/guided.h"

#include "core/base/numbers.h"
#include "core/planner/beam.h"

/* How many of the plan's next spam the beam sees. */
enum { LEAST_WINDOW = 5, MOST_WINDOW = 12 };

/* Where the work is too little for this width, the beam plays only the first part of the plan. */
enum { USEFUL_WIDTH = 60, LEAST_WIDTH = 6, MOST_WIDTH = 2000 };

/* The plan is taken up again at so many points of the beam's game, in case the beam went astray. */
enum { CROSSOVERS = 12 };

enum { MOST_TABLE = 1 << 22, CROWDED_PERCENT = 17 };

/* The plan's spam, for as long as the table has it and `most_steps` last. Returns the steps. */
static int64_t fill_tour(desc_tour *tour, const desc_itinerary *plan, const desc_table *table,
                         const desc_view *view, int64_t most_steps) {
    int64_t steps = 0;
    int32_t hop = 0;
    *tour = (desc_tour){0};
    for (const desc_trip *trip = plan->trips;
         trip < plan->trips + plan->count && steps < most_steps; trip++) {
        hop += trip->count;
        if (!trip->crunches || desc_cell(view, trip->to) != DESC_SPAM) {
            continue;
        }
        int32_t spam = 0, cell = desc_cell_index(view, trip->to);
        while (spam < table->spam_count && desc_table_spam(table, spam)->cell != cell) {
            spam++;
        }
        if (spam < table->spam_count) {
            tour->spam[tour->count++] = (int16_t)spam;
            tour->longest_hop = DESC_MAX(tour->longest_hop, hop);
            steps += hop;
        }
        hop = 0;
    }
    return steps;
}

static void play_beam(const desc_itinerary *plan, desc_walker *walker, desc_table *table,
                      int64_t work, desc_random *random) {
    const desc_view *view = walker->view;
    bool crowded =
        view->spam_left * 100 > CROWDED_PERCENT * (view->rows * view->cols - view->length);
    desc_weights weights = desc_weights_sample(view, crowded, USEFUL_WIDTH, random);
    weights.window = (int16_t)desc_between(random, LEAST_WINDOW, MOST_WINDOW);
    desc_table_build(table, view, weights.free_ends, walker->budget);
    desc_tour tour;
    int64_t lines = work / WORK_PER_WIDTH;
    int64_t steps = fill_tour(&tour, plan, table, view, lines / USEFUL_WIDTH + 1);
    if (tour.count > 0) {
        int32_t width = (int32_t)desc_clamp(lines / steps, LEAST_WIDTH, MOST_WIDTH);
        desc_beam_play(walker->game, (desc_beam_terms){table, &tour, &weights, width}, random,
                       walker->budget);
    }
}

void desc_search_guided(const desc_itinerary *plan, desc_walker *walker, int64_t work,
                        desc_random *random, desc_saved_game *best) {
    desc_table table;
    int64_t capacity = DESC_MIN(work / 4 / WORK_PER_DISTANCE, MOST_TABLE);
    if (desc_table_init(&table, walker->view, (size_t)capacity)) {
        play_beam(plan, walker, &table, work, random);
    }
    desc_table_free(&table);
    int64_t length = desc_game_played(walker->game) - best->origin;
    for (int64_t i = CROSSOVERS; i > 0 && length > 0; i--) {
        desc_game_rewind(walker->game, best->origin + length * i / CROSSOVERS);
        desc_itinerary_follow(plan, walker, i % 2, best);
    }
    desc_game_rewind(walker->game, best->origin);
}
