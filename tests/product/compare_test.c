#include "tests/support/arena.h"

/* On grid i going east gains 28 i over not moving. */
static const char *rows_of_spam(int count) {
    for (int i = 1; i <= count; i++) {
        scratch_file(text_of("grids/g%d.grid", i), text_of("..%.*s", i, "****************"));
    }
    return "grids";
}

Test(compare, six_wins_out_of_six_are_a_lead_and_five_are_unclear) {
    const char *a = test_plugin("quitter");
    const char *b = test_plugin("east");
    json_t *five = DESC_JSON("compare", a, b, "-g", rows_of_spam(5), "--repeats", "20");
    cr_expect_str_eq(string_at(five, "typical.verdict"), "unclear");
    cr_expect_eq(integer_at(five, "pairs"), 5);
    cr_expect(number_at(five, "typical.ci_low") < 0 && number_at(five, "typical.ci_high") > 84);
    json_t *six = DESC_JSON("compare", a, b, "-g", rows_of_spam(6), "--repeats", "3");
    cr_expect_str_eq(string_at(six, "typical.verdict"), "better");
    cr_expect_eq(integer_at(six, "wins"), 6);
    cr_expect_eq(number_at(six, "mean_difference"), 98);
    cr_expect_eq(number_at(six, "typical.ci_low"), 28);
    cr_expect_eq(number_at(six, "typical.ci_high"), 168);
    cr_expect(
        json_is_false(json_at(DESC_JSON("run", a, b, "-g", "grids"), "standings.0.within_noise")));
}

Test(compare, the_worst_regressions_come_with_commands_that_work) {
    json_t *found =
        DESC_JSON("compare", copy_plugin("east", "it's.so"), copy_plugin("quitter", "./-q.so"),
                  "-g", rows_of_spam(7), "--db", "my results.db");
    cr_expect_str_eq(string_at(found, "typical.verdict"), "worse");
    cr_expect_eq(count_at(found, "regressions"), 5);
    cr_expect_str_eq(string_at(found, "regressions.0.grid"), "g7");
    const char *shown = succeeded(SHELL("%s", string_at(found, "regressions.0.command"))).out;
    EXPECT_HAS(shown, "BA*******");
    EXPECT_HAS(shown, "BoooooooA");
}

Test(compare, a_strategy_against_itself_is_a_tie) {
    json_t *found = DESC_JSON("compare", "bfs", "bfs");
    cr_expect_str_eq(string_at(found, "verdict"), "unclear");
    cr_expect_eq(integer_at(found, "ties"), integer_at(found, "pairs"));
    cr_expect(number_at(found, "typical.ci_low") == 0 && number_at(found, "typical.ci_high") == 0);
    cr_expect_null(strstr(succeeded(DESC("compare", "bfs", "bfs", "-g", "spiral")).out, "nan"));
}

Test(compare, previous_is_the_last_different_build) {
    const char *grid = line_grid();
    copy_plugin("quitter", "mine.so");
    EXPECT_REFUSED(DESC("compare", "mine@previous", "mine.so", "-g", grid),
                   "no earlier, different build");
    succeeded(DESC("run", "mine.so", "-g", grid));
    copy_plugin("east", "mine.so");
    for (int twice = 0; twice < 2; twice++) {
        json_t *found = DESC_JSON("compare", "mine@previous", "mine.so", "-g", grid);
        cr_expect_eq(number_at(found, "mean_difference"), 82);
    }
    cr_expect_eq(integer_at(DESC_JSON("play", "mine@previous", grid), "score"), -40);
    copy_plugin("ordinary", "mine.so");
    cr_expect_eq(
        number_at(DESC_JSON("compare", "mine@previous", "mine.so", "-g", grid), "mean_difference"),
        0);
}

Test(compare, previous_follows_the_file_when_names_collide) {
    succeeded(DESC("run", copy_plugin("quitter", "bfs.so"), "bfs", "-g", line_grid()));
    copy_plugin("east", "bfs.so");
    json_t *found = DESC_JSON("compare", "bfs.so@previous", "bfs.so", "-g", "line.grid");
    cr_expect_eq(number_at(found, "mean_difference"), 82);
}

/* Going east gains 28 on each of 20 grids, and loses 800 on one that has nothing to gain. */
Test(compare, the_verdict_follows_the_measure_and_the_text_says_what_disagrees) {
    for (int i = 0; i < 20; i++) {
        scratch_file(text_of("grids/poor%d.grid", i),
                     text_of("..*#%.*s", i, "####################"));
    }
    succeeded(SHELL("printf '..%%0400d#*' 0 | tr 0 . > grids/empty.grid"));
    const char *a = test_plugin("quitter"), *b = test_plugin("east");
    json_t *total = DESC_JSON("compare", a, b, "-g", "grids");
    cr_expect_str_eq(string_at(total, "by"), "total");
    cr_expect_str_eq(string_at(total, "typical.verdict"), "unclear");
    cr_expect_float_eq(number_at(total, "mean_difference"), (20 * 28 - 800) / 21.0, 1e-9);
    cr_expect_float_eq(number_at(total, "share.mean_difference"), 20 / 21.0, 1e-9);
    const char *text = succeeded(DESC("compare", a, b, "-g", "grids")).out;
    EXPECT_HAS(text, "By share, though, east is proved better");
    EXPECT_HAS(text, "east wins more often, but loses by more");

    json_t *share = DESC_JSON("compare", a, b, "-g", "grids", "--set", "tournament.rank_by=share");
    cr_expect_str_eq(string_at(share, "by"), "share");
    cr_expect_str_eq(string_at(share, "verdict"), "better");
    cr_expect_eq(number_at(share, "ci_low"), number_at(total, "ci_low"));
    cr_expect_eq(number_at(DESC_JSON("report"), "standings.0.share"), 1);
}

Test(compare, without_bounds_there_is_no_share) {
    json_t *found = DESC_JSON("compare", "bfs", "random", "--gen", "sparse", "--size", "300x300",
                              "--count", "1");
    cr_expect(json_is_null(json_at(found, "share")));
    EXPECT_REFUSED(DESC("compare", "bfs", "random", "--gen", "sparse", "--size", "300x300", "--by",
                        "share", "--until-clear"),
                   "too large");
}
