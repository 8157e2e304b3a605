#include "core/analysis/itinerary.h"

#include <stdlib.h>

#include "core/game/grid.h"
#include "core/planner/greedy.h"

/* In steps beyond those that a trip took in the plan. Rather than go a longer way, a head backs up
 * so many steps at most. A spam that is still too far is left till last. */
enum { DETOUR = 8, MOST_BACKING = 12, LONGEST_DETOUR = 24 };

bool desc_itinerary_init(desc_itinerary *plan, const desc_saved_game *line, desc_game *game) {
    const desc_view *view = desc_game_view(game);
    *plan = (desc_itinerary){.trips = malloc((size_t)(line->count + 1) * sizeof(desc_trip))};
    desc_trip *last = NULL;
    for (int64_t i = 0; plan->trips && i < line->count; i++) {
        int32_t head = desc_move_head(line->moves[i]), spam = view->spam_left;
        if (!last || last->crunches || last->head != head) {
            last = &plan->trips[plan->count++];
            *last =
                (desc_trip){.moves = &line->moves[i],
                            .head = head,
                            .from = {desc_head(view, DESC_HEAD_A), desc_head(view, DESC_HEAD_B)}};
        }
        desc_game_play(game, line->moves[i]);
        last->count++;
        last->to = desc_head(view, head);
        last->crunches = view->spam_left < spam;
    }
    desc_game_rewind(game, line->origin);
    return plan->trips != NULL;
}

void desc_itinerary_free(desc_itinerary *plan) {
    free(plan->trips);
}

/* Plays the very moves of the trip, or nothing. One that only backs the other head up is of no use
 * unless that head is in its place too. */
static bool repeat_trip(desc_walker *walker, const desc_trip *trip) {
    const desc_view *view = walker->view;
    int64_t played = desc_game_played(walker->game);
    bool fits =
        desc_same_cell(desc_head(view, trip->head), trip->from[trip->head]) &&
        (trip->crunches || desc_same_cell(desc_head(view, !trip->head), trip->from[!trip->head]));
    for (int32_t i = 0; fits && i < trip->count; i++) {
        fits = desc_game_play(walker->game, trip->moves[i]);
    }
    if (!fits) {
        desc_game_rewind(walker->game, played);
    }
    return fits;
}

static bool walk_trip(desc_walker *walker, const desc_trip *trip, uint32_t options,
                      int32_t detour) {
    return desc_paths_reach(desc_walker_search(walker, options), trip->to, trip->count + detour) &&
           desc_walker_follow(walker, trip->to);
}

/* One step of the other head, if it can be towards where the plan takes that head next. */
static bool back_up(desc_walker *walker, const desc_trip *trip, const desc_trip *end) {
    int32_t other = !trip->head;
    uint32_t moves = walker->view->legal_moves & desc_from_head(other);
    while (trip < end && (trip->head != other || desc_cell(walker->view, trip->to) == DESC_BODY)) {
        trip++;
    }
    if (moves && trip < end) {
        desc_paths *paths = desc_walker_search(walker, moves);
        if (desc_paths_reach(paths, trip->to, trip->count + DETOUR)) {
            return desc_game_play(walker->game, desc_paths_moves(paths, trip->to)[0]);
        }
    }
    return moves && desc_game_play(walker->game, __builtin_ctz(moves));
}

static void fetch_spam(desc_walker *walker, const desc_trip *trip, const desc_trip *end,
                       uint32_t options) {
    int64_t played = desc_game_played(walker->game);
    for (int32_t i = 0; i < MOST_BACKING; i++) {
        if (desc_cell(walker->view, trip->to) != DESC_SPAM ||
            walk_trip(walker, trip, options, DETOUR)) {
            return;
        }
        if (!back_up(walker, trip, end)) {
            break;
        }
    }
    desc_game_rewind(walker->game, played);
    walk_trip(walker, trip, DESC_CHEAPEST, LONGEST_DETOUR);
}

static void take_trip(desc_walker *walker, const desc_trip *trip, const desc_trip *end,
                      bool strict) {
    if ((trip->crunches && desc_cell(walker->view, trip->to) != DESC_SPAM) ||
        repeat_trip(walker, trip)) {
        return;
    }
    uint32_t own = desc_from_head(trip->head) | DESC_THROUGH_TAIL;
    if (trip->crunches) {
        fetch_spam(walker, trip, end, strict ? own : DESC_CHEAPEST);
    } else if (strict) {
        walk_trip(walker, trip, own, DETOUR);
    }
}

void desc_itinerary_follow(const desc_itinerary *plan, desc_walker *walker, bool strict,
                           desc_saved_game *best) {
    const desc_view *view = walker->view;
    int64_t start = desc_game_played(walker->game), peak = view->score, peak_played = start;
    const desc_trip *end = plan->trips + plan->count;
    for (const desc_trip *trip = plan->trips; trip < end; trip++) {
        take_trip(walker, trip, end, strict);
        if (view->score > peak) {
            peak = view->score;
            peak_played = desc_game_played(walker->game);
        }
    }
    desc_crunch_all(walker, DESC_CHEAPEST);
    desc_budget_spend(walker->budget,
                      WORK_PER_REPLAYED_MOVE * (desc_game_played(walker->game) - start));
    if (view->score < peak) {
        desc_game_rewind(walker->game, peak_played);
    }
    desc_saved_offer(best, walker->game, 0);
    desc_game_rewind(walker->game, start);
}
