/* Looks along its own body for a cell from which spam is in straight sight. If that is cheaper than
 * going round, or the only way, it backs a head up to that cell by driving the other head, and then
 * goes straight for the spam. Otherwise it goes to the nearest spam, like bfs.
 *
 *     # # # * # # # #     Neither head can reach the spam, because the body lies across the gap.
 *     # # # . # # # #     Driving head B two steps west backs head A up to the gap, from where
 *     . . B o o A # #     the spam is two steps straight ahead.
 */
#include <desc/plan.h>

enum { TRIES, ROOM, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [TRIES] = {sizeof(desc_param), DESC_PARAM_INTEGER, "tries",
               "how many sightings to try before going round", .fallback = 8, .min = 0,
               .max = 1000},
    [ROOM] = {sizeof(desc_param), DESC_PARAM_INTEGER, "room",
              "free cells that it tries to keep ahead of a head", .fallback = 150, .min = 1,
              .max = 10000},
};

enum { GOING_ROUND = DESC_FROM_BOTH | DESC_THROUGH_TAIL | DESC_COUNT_SWITCH };

static const int64_t NO_WAY = INT64_MAX;

typedef struct sighting {
    int32_t head;
    int32_t back; /* steps to back that head up */
    desc_pos from, spam;
    int64_t cost;
} sighting;

/* What it costs to drive the other head `back` steps and then this one `ahead`. A step counts for
 * a little even if it is free, so that shorter ways still come first. */
static int64_t cost_of(const desc_view *view, int32_t head, int32_t back, int32_t ahead) {
    int32_t switches = back > 0 ? 1 + (view->last_head == head) : view->last_head == !head;
    int64_t points = (int64_t)(back + ahead) * view->rules->step_points +
                     (int64_t)switches * view->rules->switch_points;
    return -points * 4096 + back + ahead;
}

static desc_pos body_cell(const desc_view *view, int32_t head, int32_t back) {
    return view->body[head == DESC_HEAD_A ? back : view->length - 1 - back];
}

/* Looks four ways from one cell of the body, for a sighting that costs more than `floor` and less
 * than the best so far. */
static void look_from(desc_plan *plan, int32_t head, int32_t back, int64_t floor, sighting *best) {
    const desc_view *view = desc_plan_view(plan);
    desc_pos from = body_cell(view, head, back);
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_pos at = desc_neighbor(from, direction);
        int32_t ahead = 1;
        while (desc_cell(view, at) == DESC_FREE && cost_of(view, head, back, ahead) < best->cost) {
            at = desc_neighbor(at, direction);
            ahead++;
        }
        desc_plan_spend(plan, ahead);
        int64_t cost = cost_of(view, head, back, ahead);
        if (desc_cell(view, at) == DESC_SPAM && cost > floor && cost < best->cost) {
            *best = (sighting){head, back, from, at, cost};
        }
    }
}

/* The cheapest sighting between two costs; its `back` is 0 if there is none. */
static sighting look_along_body(desc_plan *plan, int64_t floor, int64_t ceiling) {
    const desc_view *view = desc_plan_view(plan);
    sighting best = {.cost = ceiling};
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        for (int32_t back = 1; back < view->length && cost_of(view, head, back, 1) < best.cost &&
                               desc_plan_is_open(plan);
             back++) {
            look_from(plan, head, back, floor, &best);
        }
    }
    return best;
}

static bool is_between(int32_t value, int32_t one_end, int32_t other_end) {
    return (value - one_end) * (value - other_end) <= 0;
}

static bool blocks_sight(const sighting *seen, desc_pos cell) {
    return is_between(cell.row, seen->from.row, seen->spam.row) &&
           is_between(cell.col, seen->from.col, seen->spam.col);
}

/* Drives a head one step towards the most room, keeping out of the line of sight. */
static bool drive(desc_plan *plan, int32_t head, const sighting *seen) {
    const desc_view *view = desc_plan_view(plan);
    desc_move best = DESC_STOP;
    int32_t best_room = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_move move = desc_move_of(head, direction);
        if (!blocks_sight(seen, desc_neighbor(desc_head(view, head), direction))) {
            int32_t room =
                desc_paths_room(desc_plan_paths(plan), view, 1U << move | DESC_THROUGH_TAIL,
                                (int32_t)view->params[ROOM]);
            if (room > best_room) {
                best = move;
                best_room = room;
            }
        }
    }
    return desc_plan_play(plan, best);
}

/* Whether spam is left, and the DESC has too little room to go on for it. */
static bool is_shut_in(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    int32_t enough = view->length < view->params[ROOM] ? view->length : (int32_t)view->params[ROOM];
    return view->spam_left > 0 &&
           desc_paths_room(desc_plan_paths(plan), view, GOING_ROUND, enough) < enough;
}

static bool back_up_and_crunch(desc_plan *plan, const sighting *seen) {
    const desc_view *view = desc_plan_view(plan);
    desc_paths *paths = desc_plan_paths(plan);
    desc_plan_note(plan, "spam at %d,%d is in sight of %d,%d: backing head %c up", seen->spam.row,
                   seen->spam.col, seen->from.row, seen->from.col, "AB"[seen->head]);
    desc_plan_mark(plan, seen->from, DESC_MARK_SEEN);
    desc_plan_mark(plan, seen->spam, DESC_MARK_TARGET);
    for (int32_t backed = 0; backed < seen->back;) {
        int32_t length = view->length;
        if (!drive(plan, !seen->head, seen)) {
            return false;
        }
        backed += view->length == length; /* a crunch leaves this end where it is */
    }
    desc_paths_start(paths, view, desc_from_head(seen->head));
    return desc_paths_reach(paths, seen->spam, INT32_MAX) && desc_plan_follow(plan, seen->spam) &&
           !is_shut_in(plan);
}

/* Tries the sightings that cost less than `ceiling`, cheapest first. One fails if the other head
 * has no room to drive that far, or if it would leave the DESC shut in. */
static bool use_sighting(desc_plan *plan, int64_t ceiling) {
    const desc_view *view = desc_plan_view(plan);
    int64_t before = view->steps;
    sighting seen = {.cost = 0};
    for (int32_t tried = 0; tried < view->params[TRIES]; tried++) {
        seen = look_along_body(plan, seen.cost, ceiling);
        if (seen.back == 0) {
            break;
        }
        if (back_up_and_crunch(plan, &seen)) {
            return true;
        }
        desc_plan_rewind(plan, before);
    }
    return false;
}

/* What the shortest path to spam costs, or NO_WAY. */
static int64_t cost_of_going_round(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    desc_paths *paths = desc_plan_paths(plan);
    desc_pos spam;
    desc_paths_start(paths, view, GOING_ROUND);
    if (!desc_paths_next_spam(paths, &spam)) {
        return NO_WAY;
    }
    int32_t head = desc_move_head(desc_paths_moves(paths, spam)[0]);
    return cost_of(view, head, 0, desc_paths_distance(paths, spam));
}

static bool advance(desc_plan *plan) {
    int32_t room = (int32_t)desc_plan_view(plan)->params[ROOM];
    return use_sighting(plan, cost_of_going_round(plan)) ||
           desc_plan_crunch_with_care(plan, GOING_ROUND, room);
}

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    desc_plan_complete(plan, advance);
    return plan;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "backs a head up along its body to where spam is in straight sight",
    .start = start,
    .move = desc_plan_move,
    .finish = desc_plan_finish,
    .params = params,
    .param_count = PARAM_COUNT,
};
