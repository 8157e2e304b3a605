/* The two answers of a comparison, wherever they are shown. */
#include "tests/support/arena.h"

#define SMALL "--gen", "mixed", "--size", "20x20"

/* Going east takes the 28 points of one spam, which is a third of what there is to gain. */
static const char *thirds(int count) {
    for (int i = 0; i < count; i++) {
        scratch_file(text_of("grids/%d.grid", i), text_of("..*#%*s\n**##%*s", i, "", i, ""));
    }
    succeeded(SHELL("sed -i 'y/ /#/' grids/*"));
    return "grids";
}

/* The line after the one that has `words`. */
static const char *line_after(const char *text, const char *words) {
    const char *at = strstr(text, words);
    cr_assert_not_null(at, "no '%s' in:\n%s", words, text);
    at = strchr(at, '\n') + 1;
    return text_of("%.*s", (int)strcspn(at, "\n"), at);
}

Test(verdict, a_lead_is_not_called_better_until_a_rare_failure_is_ruled_out) {
    const char *a = test_plugin("quitter"), *b = test_plugin("east");
    json_t *few = DESC_JSON("compare", a, b, "-g", thirds(8), "--by", "share");
    cr_expect_str_eq(string_at(few, "typical.verdict"), "better");
    cr_expect_str_eq(string_at(few, "verdict"), "unclear");
    cr_expect_float_eq(number_at(few, "share.typical.ci_low"), 1.0 / 3, 1e-9);
    cr_expect_lt(number_at(few, "share.ci_low"), 0);
    cr_expect_float_eq(number_at(few, "rare_loss"), 3, 1e-9);
    cr_expect_eq(integer_at(few, "grids_needed"), 20);
    const char *text = succeeded(DESC("compare", b, a, "-g", "grids", "--by", "share")).out;
    EXPECT_HAS(text, "east leads quitter, 8 wins to 0. To prove that no rare failure cancels it "
                     "takes about 20 grids (");
    cr_expect(!strstr(text, "better") && !strstr(text, "worse"), "%s", text);

    json_t *many = DESC_JSON("compare", a, b, "-g", thirds(20), "--by", "share");
    cr_expect_str_eq(string_at(many, "verdict"), "better");
    cr_expect(json_is_null(json_at(many, "rare_loss")));
    cr_expect(json_is_null(json_at(many, "grids_needed")));
    EXPECT_HAS(succeeded(DESC("compare", a, b, "-g", "grids")).out,
               "By share, though, east is proved better on average");
}

/* A wanderer could lose 2 points for each of 16 steps a cell, which is more than the lead. */
Test(verdict, in_points_it_allows_for_the_worst_game_that_the_rules_do) {
    const char *a = test_plugin("quitter"), *b = test_plugin("east");
    json_t *found = DESC_JSON("compare", a, b, "-g", thirds(20));
    cr_expect_str_eq(string_at(found, "verdict"), "unclear");
    cr_expect_float_eq(number_at(found, "rare_loss"), 2 * 23 * (30 + 32) / 28.0, 1e-9);
    found = DESC_JSON("compare", a, b, "-g", "grids", "--set", "rules.max_steps=1");
    cr_expect_str_eq(string_at(found, "verdict"), "better");
}

Test(verdict, the_commands_for_a_proof_work_as_printed) {
    scratch_file("my rules.ini", "[rules]\nspam = 25\n[tournament]\ngrids = maze\n");
    const char *text = succeeded(DESC("compare", "random", "bfs", SMALL, "--count", "6", "-c",
                                      "my rules.ini", "--db", "it's.db", "--seed", "3"))
                           .out;
    const char *commands[] = {line_after(text, "bfs leads random, 6 wins to 0."),
                              line_after(text, "Share would settle it sooner than points")};
    for (size_t i = 0; i < 2; i++) {
        json_t *proof = json_of(succeeded(SHELL("%s --format json", commands[i])).out);
        cr_expect_str_eq(string_at(proof, "verdict"), "better");
        cr_expect_str_eq(string_at(proof, "by"), i ? "share" : "total");
        cr_expect_geq(integer_at(proof, "reused"), 12);
    }
}

Test(verdict, where_the_files_are_too_few_the_command_draws_grids) {
    const char *text = succeeded(DESC("compare", "-g", thirds(6), "--by", "share", "--",
                                      copy_plugin("quitter", "-q.so"), "bfs"))
                           .out;
    EXPECT_HAS(succeeded(SHELL("%s", line_after(text, "To prove"))).out, "bfs is better than -q");
}

Test(verdict, every_format_has_both_answers) {
    const char *a = test_plugin("quitter"), *b = test_plugin("east");
    json_t *found = DESC_JSON("compare", a, b, "-g", thirds(8));
    const char *csv = succeeded(DESC("compare", a, b, "-g", "grids", "--format", "csv")).out;
    EXPECT_HAS(csv, ",share_verdict,typical_ci_low,typical_ci_high,typical_verdict,");
    EXPECT_HAS(csv, ",unclear,28,28,better,");
    const char *texts[] = {
        succeeded(DESC("compare", a, b, "-g", "grids", "--format", "markdown")).out,
        succeeded(DESC("report")).out, succeeded(DESC("report", "--format", "csv")).err};
    for (size_t i = 0; i < 3; i++) {
        EXPECT_HAS(texts[i], "typical grids: 95% interval +28.0 to +28.0: leads");
        EXPECT_HAS(texts[i], "on average:    95% interval -");
    }
    const char *key;
    json_t *value, *stored = json_at(DESC_JSON("report"), "comparison");
    cr_expect_not_null(json_object_get(stored, "typical"));
    json_object_foreach(stored, key, value) {
        cr_expect(json_equal(value, json_object_get(found, key)), "%s", key);
    }
}

Test(verdict, a_group_that_could_never_be_clear_has_too_few_grids) {
    const char *few =
        succeeded(DESC("compare", "random", "bfs", SMALL, "--group-by", "family")).out;
    cr_expect_eq(count_of(few, "too few grids"), 8);
    const char *enough =
        succeeded(DESC("compare", "random", "bfs", SMALL, "--group-by", "family", "--count", "48"))
            .out;
    cr_expect_eq(count_of(enough, "  leads\n"), 8);
}

Test(verdict, the_most_cpu_is_that_of_one_match) {
    const char *a = test_plugin("quitter"), *b = test_plugin("east");
    succeeded(DESC("compare", a, b, "-g", thirds(3)));
    sql_value(".desc/results.db", "UPDATE matches SET cpu_us = iif(crunched, 400000 * grid, 0)");
    EXPECT_HAS(succeeded(DESC("compare", a, b, "-g", "grids")).out,
               "east used at most 1.2s for a match, of the 10s allowed");
}

Test(verdict, json_has_the_most_cpu_that_each_used_for_a_match) {
    json_t *found = DESC_JSON("compare", "bfs", "planner", "-g", "first-steps", "--repeats", "1");
    json_t *run = DESC_JSON("report");
    cr_expect_gt(number_at(found, "max_cpu_ms.a"), 0);
    cr_expect_float_eq(number_at(found, "max_cpu_ms.a"), number_at(run, "matches.0.cpu_ms"), 0.01);
    cr_expect_float_eq(number_at(found, "max_cpu_ms.b"), number_at(run, "matches.1.cpu_ms"), 0.01);
}
