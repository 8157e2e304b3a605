/* Goes to the nearest spam, like bfs. When its own body cuts it off from the rest, it regroups:
 * one head coils up in the space that is left, which draws the body out of the way.
 *
 * Coiling needs space, so it also passes over spam that would leave it none. */
#include <desc/plan.h>

enum { ROOM, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [ROOM] = {sizeof(desc_param), DESC_PARAM_INTEGER, "room", "free cells that count as open space",
              .fallback = 150, .min = 1, .max = 10000},
};

enum { MOST_TURNS = 12 };

static bool is_way_clear(desc_plan *plan) {
    desc_paths *paths = desc_plan_paths(plan);
    desc_pos spam;
    desc_paths_start(paths, desc_plan_view(plan), DESC_FROM_BOTH);
    return desc_paths_next_spam(paths, &spam);
}

static int32_t room_after(desc_plan *plan, desc_move move) {
    const desc_view *view = desc_plan_view(plan);
    return desc_paths_room(desc_plan_paths(plan), view, 1U << move | DESC_THROUGH_TAIL,
                           (int32_t)view->params[ROOM]);
}

static int32_t blocked_sides(const desc_view *view, desc_pos cell) {
    int32_t count = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        count += desc_cell(view, desc_neighbor(cell, direction)) >= DESC_WALL;
    }
    return count;
}

/* Of the moves that keep the most room, the one that lies closest against walls and body. */
static desc_move tightest_move(desc_plan *plan, int32_t head) {
    const desc_view *view = desc_plan_view(plan);
    desc_move best = DESC_STOP;
    int32_t best_merit = -1;
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_move move = desc_move_of(head, direction);
        if (desc_is_legal(view, move)) {
            desc_pos to = desc_neighbor(desc_head(view, head), direction);
            int32_t merit = 5 * room_after(plan, move) + blocked_sides(view, to);
            if (merit > best_merit) {
                best = move;
                best_merit = merit;
            }
        }
    }
    return best;
}

/* Coils one head until spam can be reached. False if it is stuck first, or is still cut off at
 * `last_step`. */
static bool coil(desc_plan *plan, int32_t head, int64_t last_step) {
    const desc_view *view = desc_plan_view(plan);
    desc_plan_note(plan, "cut off: coiling head %c until the way is clear", "AB"[head]);
    desc_plan_mark(plan, desc_head(view, head), DESC_MARK_SEEN);
    int64_t first_step = view->steps, next_look = first_step;
    while (view->steps < last_step && desc_plan_play(plan, tightest_move(plan, head))) {
        if (view->steps >= next_look) {
            if (is_way_clear(plan)) {
                return true;
            }
            next_look = view->steps + (view->steps - first_step) / 16; /* looking takes time */
        }
    }
    return is_way_clear(plan);
}

/* With both heads in pockets, each coil that fills one pocket draws the other head out of its own,
 * and that head may then find a roomier one. */
static bool coil_by_turns(desc_plan *plan, int64_t last_step) {
    for (int32_t turn = 0; turn < MOST_TURNS && desc_plan_view(plan)->steps < last_step; turn++) {
        if (coil(plan, turn % 2, last_step)) {
            return true;
        }
    }
    return false;
}

/* Coils whichever head clears the way sooner. After its own length in steps the DESC has left
 * every cell that it was on, so spam that is still out of reach is behind walls. */
static bool regroup(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    int64_t before = view->steps;
    int64_t last_step = before + view->length;
    int64_t limit_for_b = coil(plan, DESC_HEAD_A, last_step) ? view->steps - 1 : last_step;
    desc_plan_rewind(plan, before);
    if (coil(plan, DESC_HEAD_B, limit_for_b)) {
        return true;
    }
    desc_plan_rewind(plan, before);
    return coil_by_turns(plan, last_step); /* which begins with head A */
}

static bool advance(desc_plan *plan) {
    int32_t room = (int32_t)desc_plan_view(plan)->params[ROOM];
    return desc_plan_crunch_with_care(plan, DESC_FROM_BOTH | DESC_COUNT_SWITCH, room) ||
           regroup(plan);
}

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    desc_plan_complete(plan, advance);
    return plan;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "coils up in open space when its own body cuts it off from the spam",
    .start = start,
    .move = desc_plan_move,
    .finish = desc_plan_finish,
    .params = params,
    .param_count = PARAM_COUNT,
};
