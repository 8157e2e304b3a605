#include <criterion/criterion.h>
#include <string.h>

#include <desc/plan.h>

#include "tests/support/grids.h"
#include "tests/support/strategies.h"

static void (*planning)(desc_plan *plan);

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    planning(plan);
    return plan;
}

static played_match hand_out(void (*make)(desc_plan *), const char *grid_text, match_setup setup) {
    const desc_strategy strategy = {
        .start = start, .move = desc_plan_move, .finish = desc_plan_finish};
    desc_grid grid = grid_of(grid_text);
    planning = make;
    played_match match = play_plugin(&strategy, &grid, setup);
    desc_grid_free(&grid);
    return match;
}

static void go_east(desc_plan *plan) {
    while (desc_plan_play(plan, desc_move_of(DESC_HEAD_A, DESC_EAST))) {
    }
}

Test(plan, drops_what_follows_the_best_point) {
    played_match match = hand_out(go_east, "...*................*", (match_setup){0});
    cr_assert_str_eq(match.moves, "EE");
    cr_assert(strstr(match.notes, "2: stopping"));
}

Test(plan, keeps_a_loss_that_later_spam_repays) {
    played_match match = hand_out(go_east, "...*................**", (match_setup){0});
    cr_assert_eq(match.score, 3 * 20 - 20 * 2);
}

static void go_east_then_think_better(desc_plan *plan) {
    desc_plan_note(plan, "east");
    go_east(plan);
    cr_assert_eq(desc_plan_best_score(plan), 2 * 20 - 2 * 10 - 2 * 2);
    desc_plan_rewind(plan, 0);
    cr_assert_eq(desc_plan_best_score(plan), -4 * 10);
    desc_plan_note(plan, "south for %d", 3);
    desc_paths_start(desc_plan_paths(plan), desc_plan_view(plan), DESC_FROM_B);
    cr_assert_not(desc_plan_follow(plan, (desc_pos){3, 0}), "it is not reached yet");
    cr_assert(desc_paths_reach(desc_plan_paths(plan), (desc_pos){3, 0}, 3));
    cr_assert(desc_plan_follow(plan, (desc_pos){3, 0}));
    desc_plan_note(plan, "the last");
    desc_plan_play(plan, desc_move_of(DESC_HEAD_B, DESC_EAST));
}

Test(plan, shows_notes_and_marks_at_their_steps_unless_they_were_taken_back) {
    played_match match =
        hand_out(go_east_then_think_better, "..**\n.###\n.###\n**##", (match_setup){0});
    cr_assert_str_eq(match.moves, "ssse");
    cr_assert_eq(strstr(match.notes, "0: south for 3\n3: the last\n"), match.notes);
    cr_assert_eq(match.marks[DESC_MARK_PATH], 2);
    cr_assert_eq(match.marks[DESC_MARK_TARGET], 1);
}

static void chatter(desc_plan *plan) {
    for (int i = 0; i < 100000; i++) {
        desc_plan_mark(plan, (desc_pos){0, 0}, DESC_MARK_SEEN);
    }
    go_east(plan);
}

Test(plan, says_when_it_has_no_room_for_more_notes_and_plays_on) {
    played_match match = hand_out(chatter, "..*", (match_setup){0});
    cr_assert_str_eq(match.moves, "E");
    cr_assert_lt(match.marks[DESC_MARK_SEEN], 20000);
    cr_assert(strstr(match.notes, "too long a game"));
}

static void think_for_ever(desc_plan *plan) {
    desc_plan_play(plan, desc_move_of(DESC_HEAD_A, DESC_EAST));
    while (desc_plan_is_open(plan)) {
        desc_plan_spend(plan, 1000);
    }
    go_east(plan);
}

Test(plan, closes_when_its_allowance_is_spent_and_keeps_what_it_has) {
    played_match match = hand_out(think_for_ever, "..***", (match_setup){.cpu_limit_us = 1000});
    cr_assert_str_eq(match.moves, "E");
    cr_assert(strstr(match.notes, "no time"));
}

static void *have_no_memory(const desc_view *view) {
    (void)view;
    cr_assert_not(desc_plan_is_open(NULL));
    return NULL;
}

Test(plan, that_could_not_be_made_stops_at_once) {
    const desc_strategy strategy = {
        .start = have_no_memory, .move = desc_plan_move, .finish = desc_plan_finish};
    desc_grid grid = grid_of("..*");
    cr_assert(strstr(play_plugin(&strategy, &grid, (match_setup){0}).notes, "0: stopping"));
    desc_grid_free(&grid);
}

static void crunch_with_care(desc_plan *plan) {
    while (desc_plan_is_open(plan) && desc_plan_crunch_with_care(plan, DESC_FROM_BOTH, 10)) {
    }
}

Test(plan, leaves_for_last_the_spam_that_would_shut_it_in) {
    /* Head B is in a corner, and head A's nearest spam is in a nook. */
    played_match match = hand_out(crunch_with_care, "..*#\n#.##\n#...\n#..*", (match_setup){0});
    cr_assert_eq(match.moves[0], 'S');
    cr_assert_eq(match.spam_left, 0);
}
