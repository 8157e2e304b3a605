/* Playing a game to its end although the DESC gets in its own way, on top of the plan's public
 * functions. */
#include <desc/plan.h>

enum {
    MOST_TURNS = 12,  /* that the heads take at backing each other up */
    OPEN_SPACE = 150, /* the room that the driving head looks for */
    FIRST_BACK = 8,   /* crunches taken back at the first try */
    LEAST_GAIN = 4,   /* times the crunches at stake that must be left to win */
    WIDE_ROOM = 1000  /* the room kept while playing them again */
};

static bool drive_to_most_room(desc_plan *plan, int32_t head) {
    desc_move best = DESC_STOP;
    int32_t best_room = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_move move = desc_move_of(head, direction);
        int32_t room = desc_paths_room(desc_plan_paths(plan), desc_plan_view(plan),
                                       1U << move | DESC_THROUGH_TAIL, OPEN_SPACE);
        if (room > best_room) {
            best = move;
            best_room = room;
        }
    }
    return desc_plan_play(plan, best);
}

static bool can_reach_spam(desc_plan *plan) {
    desc_pos spam;
    desc_paths_start(desc_plan_paths(plan), desc_plan_view(plan),
                     DESC_FROM_BOTH | DESC_THROUGH_TAIL);
    return desc_paths_next_spam(desc_plan_paths(plan), &spam);
}

/* Backs a head up until spam can be reached. If the driving head is stuck first, they change parts.
 * After its own length in steps the DESC has left every cell, so the spam is behind walls. */
static bool back_up(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    int64_t first_step = view->steps, last_step = first_step + view->length, next_look = 0;
    for (int32_t turn = 0; turn < MOST_TURNS && view->steps < last_step; turn++) {
        int32_t head = turn % 2;
        desc_plan_note(plan, "cut off: backing head %c up", "AB"[head]);
        while (view->steps < last_step && drive_to_most_room(plan, !head)) {
            if (view->steps >= next_look) {
                if (can_reach_spam(plan)) {
                    return true;
                }
                next_look = view->steps + (view->steps - first_step) / 16;
            }
        }
    }
    return false;
}

/* As opposed to having reached a limit, or all the spam that walls allow. */
static bool is_shut_in(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    int32_t room = desc_paths_room(desc_plan_paths(plan), view, DESC_FROM_BOTH, view->length);
    return room < view->length && (desc_plan_is_open(plan) || !view->legal_moves);
}

static bool crunch_with(desc_plan *plan, int32_t head) {
    return desc_plan_crunch_with_care(plan, desc_from_head(head) | DESC_THROUGH_TAIL, WIDE_ROOM);
}

/* Favouring one head makes the game differ from the one that failed. */
static void play_again(desc_plan *plan, int32_t crunches, int32_t head) {
    const desc_view *view = desc_plan_view(plan);
    for (int32_t length = view->length - crunches; view->length > length;) {
        desc_plan_rewind(plan, view->steps - 1);
    }
    while (crunches-- > 0 && (crunch_with(plan, head) || crunch_with(plan, !head))) {
    }
}

void desc_plan_complete(desc_plan *plan, bool (*advance)(desc_plan *plan)) {
    if (!plan) {
        return;
    }
    const desc_view *view = desc_plan_view(plan);
    int32_t first_length = view->length, longest = 0, back = 0;
    for (int32_t head = DESC_HEAD_B;; head = !head) {
        while (desc_plan_is_open(plan) &&
               (advance(plan) || (!can_reach_spam(plan) && back_up(plan)))) {
        }
        back = view->length > longest + back ? FIRST_BACK : 2 * back;
        longest = view->length > longest ? view->length : longest;
        if (back > view->spam_left / LEAST_GAIN || back > view->length - first_length ||
            !is_shut_in(plan)) {
            return;
        }
        play_again(plan, back, head);
    }
}
