#include <criterion/criterion.h>
#include <string.h>

#include <desc/plan.h>

#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

static bool crunch_nearest(desc_plan *plan) {
    desc_pos spam;
    desc_paths_start(desc_plan_paths(plan), desc_plan_view(plan),
                     DESC_FROM_BOTH | DESC_THROUGH_TAIL);
    return desc_paths_next_spam(desc_plan_paths(plan), &spam) && desc_plan_follow(plan, spam);
}

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    desc_plan_complete(plan, crunch_nearest);
    return plan;
}

static played_match play(const char *text) {
    desc_strategy careless = {.start = start, .move = desc_plan_move, .finish = desc_plan_finish};
    desc_grid grid = grid_of(text);
    played_match match = play_plugin(&careless, &grid, (match_setup){0});
    desc_grid_free(&grid);
    return match;
}

Test(plan_complete, backs_a_head_up_when_the_body_is_in_the_way) {
    played_match match = play("..******....\n"
                              "###.####....\n"
                              "###*####....\n"
                              "###*########");
    cr_expect_eq(match.spam_left, 0);
    cr_expect(strstr(match.notes, "cut off: backing head B up"), "%s", match.notes);
}

/* The first run of spam ends in a blind alley, with the other head at the end of its own. */
Test(plan_complete, takes_back_crunches_that_shut_the_desc_in) {
    const char *grid = "..***********\n#######*#####\n";
    for (int row = 0; row < 5; row++) {
        grid = text_of("%s*************\n", grid);
    }
    cr_expect_eq(play_strategy_on("bfs", grid, (match_setup){0}).spam_left, 66);
    played_match match = play(grid);
    cr_expect_eq(strncmp(match.moves, "EEEEEES", 7), 0, "%s", match.moves);
    cr_expect_lt(match.spam_left, 66 / 2, "%d", match.spam_left);
}

Test(plan_complete, stops_at_spam_behind_walls_and_takes_no_plan) {
    cr_expect_str_eq(play("..*..#*\n.....#*").moves, "E");
    desc_plan_complete(NULL, crunch_nearest);
}
