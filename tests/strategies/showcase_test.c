/* On the bundled grid that the manual gives for it, each strategy uses its idea and wins by it. */
#include <criterion/criterion.h>
#include <string.h>

#include <desc/plan.h>

#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

static const char *bundled(const char *grid) {
    return file_text(text_of("grids/%s.grid", grid));
}

static int count_notes(played_match match, const char *words) {
    int count = 0;
    for (const char *at = match.notes; (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

/* It must clear the grid, and lead each of the other three by `margin` points. */
static played_match expect_win(const char *name, const char *grid, int64_t margin) {
    static const char *const rivals[] = {"bfs", "raster", "coil", "sighting"};
    played_match match = play_strategy_on(name, bundled(grid), (match_setup){0});
    cr_expect_eq(match.spam_left, 0);
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++) {
        int64_t score = play_strategy_on(rivals[i], bundled(grid), (match_setup){0}).score;
        cr_expect(strcmp(rivals[i], name) == 0 || match.score >= score + margin, "%s", rivals[i]);
    }
    return match;
}

static void *start_with_head_a_alone(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    while (desc_plan_crunch_with_care(plan, DESC_FROM_A, 1)) {
    }
    return plan;
}

/* The other three share this idea, so the rival is a DESC that uses one head. */
Test(showcase, bfs_wins_first_steps_by_using_both_heads) {
    played_match match = expect_win("bfs", "first-steps", 0);
    cr_expect(strpbrk(match.moves, "NESW") && strpbrk(match.moves, "nesw"));
    desc_strategy one_headed = {
        .start = start_with_head_a_alone, .move = desc_plan_move, .finish = desc_plan_finish};
    desc_grid grid = grid_of(bundled("first-steps"));
    cr_expect_gt(match.score, play_plugin(&one_headed, &grid, (match_setup){0}).score);
    desc_grid_free(&grid);
}

Test(showcase, raster_wins_dense_by_sweeping) {
    cr_expect_geq(count_notes(expect_win("raster", "dense", 100), "sweeping"), 30);
}

Test(showcase, coil_wins_tight_corner_by_coiling) {
    cr_expect_geq(count_notes(expect_win("coil", "tight-corner", 500), "coiling"), 1);
}

Test(showcase, sighting_wins_shortcuts_by_backing_up_to_each_gap) {
    cr_expect_eq(count_notes(expect_win("sighting", "shortcuts", 100), "in sight of"), 3);
}
