#include <math.h>

#include "tests/support/terminal.h"

#define SMALL "study", "--trials", "20", "--size", "16x16"

Test(study, gives_the_same_numbers_on_any_number_of_cores) {
    const char *alone = succeeded(DESC(SMALL, "-j", "1", "--format", "json")).out;
    cr_expect_str_eq(succeeded(DESC(SMALL, "-j", "5", "--format", "json")).out, alone);
    cr_expect_str_neq(succeeded(DESC(SMALL, "--seed", "2", "--format", "csv")).out,
                      succeeded(DESC(SMALL, "--format", "csv")).out);
}

/* Jacobsen's threshold of site percolation, arXiv:1507.03027. */
Test(study, finds_the_published_density_at_which_crossing_ends) {
    json_t *found = DESC_JSON("study", "--trials", "200", "--size", "4x4");
    cr_expect_str_eq(string_at(found, "findings.1.experiment"), "crossing");
    cr_expect_lt(fabs(number_at(found, "findings.1.figures.threshold.value") - 0.407254), 0.005);
}

/* In a free corridor the only path is the shortest, and it has no turns. Of the three pairs of
 * ends in a corridor of three cells, only one can be parted by an obstacle. */
Test(study, agrees_with_what_is_known_of_a_corridor) {
    json_t *found = DESC_JSON("study", "--trials", "300", "--size", "1x3", "--chance", "0");
    cr_expect_eq(number_at(found, "findings.0.points.14.density"), 0.6);
    cr_expect_lt(fabs(number_at(found, "findings.0.points.14.reached.value") - 0.8), 0.08);
    cr_expect_eq(number_at(found, "findings.2.points.1.shortest"), 2);
    cr_expect_eq(number_at(found, "findings.2.points.1.bfs.value"), 3);
    cr_expect_eq(number_at(found, "findings.4.figures.dfs_over_bfs.value"), 1);
    cr_expect_eq(number_at(found, "findings.6.points.9.turns.ci_high"), 0);
}

Test(study, dearer_turns_never_give_more_turns_or_fewer_steps) {
    json_t *points = json_at(DESC_JSON(SMALL), "findings.6.points");
    cr_assert_gt(json_array_size(points), 1);
    for (size_t i = 1; i < json_array_size(points); i++) {
        json_t *before = json_array_get(points, i - 1), *now = json_array_get(points, i);
        cr_expect_leq(number_at(now, "turns.value"), number_at(before, "turns.value") + 1e-9);
        cr_expect_geq(number_at(now, "steps.value"), number_at(before, "steps.value") - 1e-9);
    }
}

Test(study, prints_a_plot_and_a_table_for_each_question_in_80_columns) {
    const char *out = succeeded(DESC(SMALL)).out;
    for (int question = 1; question <= 6; question++) {
        EXPECT_HAS(out, text_of("\n%d. How ", question));
    }
    cr_expect(count_of(out, "\n        ++---") == 7 && count_of(out, "  grids  ") == 7);
    for (const char *line = out; *line; line += strcspn(line, "\n") + 1) {
        cr_expect_leq(strcspn(line, "\n"), 80);
    }
}

Test(study, writes_a_page_that_stands_alone_and_has_the_numbers) {
    json_t *found = DESC_JSON(SMALL, "-o", "study.html");
    const char *page = file_text(scratch_path("study.html"));
    cr_expect_eq(count_of(page, "<svg"), 7);
    cr_expect_not(strstr(page, "http") || strstr(page, "<script") || strstr(page, "nan"));
    EXPECT_HAS(page, text_of("%.4f", number_at(found, "findings.1.figures.threshold.value")));
    EXPECT_HAS(page, "desc study --size 16x16 --chance 0.25 --trials 20 --seed 1");
}

Test(study, plots_in_unicode_when_a_utf8_locale_is_named_though_not_installed) {
    terminal_open(60, 80);
    terminal_run("LC_ALL=xx_XX.UTF-8 desc study --trials 10 --size 4x4");
    EXPECT_HAS(terminal_wait_for("Add -o study.html"), "└┬─");
    terminal_wait_for_exit();
    terminal_run("LC_ALL=C desc study --trials 10 --size 4x4 && echo plain$?");
    EXPECT_HAS(terminal_wait_for("plain0"), "++-");
}

Test(study, a_files_ending_picks_its_format) {
    const char *csv = succeeded(DESC(SMALL, "--format", "csv", "-o", "data.csv")).out;
    cr_expect_str_eq(file_text(scratch_path("data.csv")), csv);
    EXPECT_HAS(csv, "question,experiment,series,x,grids,value,ci_low,ci_high\r\n"
                    "1,reach,reached,0,20,1,");
}

Test(study, says_so_when_no_grid_has_a_path) {
    const char *out = succeeded(DESC("study", "--trials", "10", "--size", "200x200", "--chance",
                                     "1", "-o", "none.html"))
                          .out;
    cr_expect_eq(count_of(out, "No grid had a path"), 5);
    cr_expect_eq(count_of(file_text(scratch_path("none.html")), "No grid had a path"), 5);
}

Test(study, refuses_what_it_cannot_do) {
    EXPECT_REFUSED(DESC("study", "--trials", "9"), "10 to 100000");
    EXPECT_REFUSED(DESC("study", "--size", "1x1"), "1x2 to 512x512");
    EXPECT_REFUSED(DESC("study", "--size", "513x9"), "1x2 to 512x512");
    EXPECT_REFUSED(DESC("study", "--chance", "25"), "0 to 1");
    EXPECT_REFUSED(DESC("study", "-o", "no/such/folder.html"), "no/such/folder.html");
}
