#include <signal.h>

#include "tests/support/arena.h"

#define UNTIL_CLEAR(...) DESC_JSON("compare", __VA_ARGS__, "--until-clear")
#define SMALL "--gen", "mixed", "--size", "20x20"

Test(until_clear, coil_beats_bfs_by_share_at_any_j) {
    ran shown = succeeded(DESC("compare", "bfs", "coil", "--by", "share", "--until-clear", SMALL,
                               "-j1", "--format", "json"));
    json_t *found = json_of(shown.out);
    cr_expect_str_eq(string_at(found, "verdict"), "better");
    cr_expect_gt(number_at(found, "share.ci_low"), 0);
    cr_expect_leq(integer_at(found, "pairs"), 150);
    cr_expect_eq(count_of(shown.err, "95% interval"), integer_at(found, "pairs") / 10);
    json_t *again = UNTIL_CLEAR("bfs", "coil", "--by", "share", SMALL, "-j3");
    cr_expect(json_equal(json_at(again, "share"), json_at(found, "share")));
    cr_expect_eq(integer_at(again, "played"), 0);
    cr_expect_eq(count_at(DESC_JSON("report"), "matches"), 2 * integer_at(found, "pairs"));
}

Test(until_clear, at_the_cap_it_says_what_could_hide) {
    ran shown = succeeded(DESC("compare", "coil", "coil:room=149", "--until-clear", SMALL,
                               "--max-grids", "25", "--repeats", "2"));
    EXPECT_HAS(shown.out, "It is unclear");
    EXPECT_HAS(shown.out, "After 25 grids, a difference from -");
    EXPECT_HAS(shown.out, "100 matches: 100 played");
    cr_expect_eq(integer_at(UNTIL_CLEAR("bfs", "bfs", SMALL), "pairs"), 10);
}

Test(until_clear, files_are_shuffled) {
    /* Going east wins on all 30 that come first by name, and loses as much on the other 30. */
    for (int i = 0; i < 30; i++) {
        scratch_file(text_of("grids/a%d.grid", i),
                     text_of("..*#%.*s", i, "##############################"));
        scratch_file(text_of("grids/b%d.grid", i),
                     text_of("................#*%.*s", i, "##############################"));
    }
    json_t *found = UNTIL_CLEAR(test_plugin("quitter"), test_plugin("east"), "-g", "grids");
    cr_expect_str_eq(string_at(found, "verdict"), "unclear");
    cr_expect_eq(integer_at(found, "pairs"), 60);
    cr_expect_eq(number_at(found, "mean_difference"), 0);
}

/* Going east gains 25 on each of 150 small grids, and loses more than all that on a large one. */
Test(until_clear, a_large_file_that_is_still_to_come_counts_in_points) {
    for (int i = 0; i < 150; i++) {
        char marks[9] = "";
        for (int bit = 0; bit < 8; bit++) {
            marks[bit] = i >> bit & 1 ? '#' : '.';
        }
        scratch_file(text_of("grids/%d.grid", i), text_of("..*#%s", marks));
    }
    succeeded(SHELL("printf '..%%02000d#*' 0 | tr 0 . > grids/large.grid"));
    for (int seed = 1; seed <= 3; seed++) {
        json_t *found =
            UNTIL_CLEAR(test_plugin("quitter"), test_plugin("east"), "-g", "grids", "--set",
                        "rules.step=-5", "--seed", text_of("%d", seed), "--max-grids", "30");
        cr_expect_str_eq(string_at(found, "verdict"), "unclear");
        cr_expect_lt(number_at(found, "ci_low"), (150 * 25 - 5 * 2000) / 151.0);
        cr_expect_eq(number_at(DESC_JSON("report"), "comparison.ci_low"),
                     number_at(found, "ci_low"));
    }
}

Test(until_clear, the_same_command_goes_on_after_ctrl_c) {
    running first = START("desc", "compare", "coil", "coil:room=149", "--until-clear", SMALL,
                          "--max-grids", "100000");
    AWAIT(file_exists(first.err_path) && strstr(file_text(first.err_path), "20 grids"));
    kill(first.pid, SIGINT);
    cr_expect_eq(process_wait(first).status, 130);
    succeeded(DESC("report"));
    json_t *found = UNTIL_CLEAR("coil", "coil:room=149", SMALL, "--max-grids", "20");
    cr_expect_eq(integer_at(found, "reused"), 40);
}

Test(until_clear, flags_that_would_be_ignored_are_refused) {
    EXPECT_REFUSED(DESC("compare", "bfs", "coil", "--max-grids", "9"), "--until-clear");
    EXPECT_REFUSED(DESC("compare", "bfs", "coil", "--until-clear", SMALL, "--count", "9"),
                   "--max-grids");
    EXPECT_REFUSED(DESC("compare", "bfs", "coil", "--until-clear", "--size", "9x9", "-g", "maze"),
                   "add --gen");
    EXPECT_REFUSED(DESC("compare", "bfs", "coil", "--until-clear", "--size", "9x9", "--set",
                        "tournament.grids=maze"),
                   "add --gen");
}

Test(until_clear, a_size_alone_applies_to_the_mixed_grids) {
    UNTIL_CLEAR("bfs", "coil", SMALL, "--max-grids", "10");
    json_t *again = UNTIL_CLEAR("bfs", "coil", "--size", "20x20", "--max-grids", "10");
    cr_expect_eq(integer_at(again, "reused"), 20);
}
