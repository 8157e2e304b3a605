/* Whatever is reused, the same command gives the same standings. */
#include "tests/support/arena.h"

#define TWINS "run", "a.so", "b.so", "-g", "spiral", "--repeats", "4"

/* Two entrants that are one build, and never play the same game twice. */
static void make_twins(void) {
    copy_plugin("unsteady", "a.so");
    copy_plugin("unsteady", "b.so");
}

static const char *moves_of(json_t *run, const char *strategy) {
    const char *all = "";
    for (size_t i = 0; i < count_at(run, "matches"); i++) {
        json_t *match = json_at(run, text_of("matches.%zu", i));
        if (strcmp(string_at(match, "strategy"), strategy) == 0) {
            all = text_of("%s %s", all, string_at(match, "moves"));
        }
    }
    return all;
}

static void expect_same(json_t *first, json_t *again) {
    cr_expect_eq(integer_at(again, "played"), 0);
    cr_expect_str_eq(moves_of(again, "a"), moves_of(first, "a"));
    cr_expect_str_eq(moves_of(again, "b"), moves_of(first, "b"));
}

Test(rerun, twins_keep_their_own_results) {
    make_twins();
    json_t *first = DESC_JSON(TWINS, "--moves");
    cr_assert_str_neq(moves_of(first, "a"), moves_of(first, "b"));
    expect_same(first, DESC_JSON(TWINS, "--moves"));
    expect_same(first,
                DESC_JSON("run", "b.so", "a.so", "-g", "spiral", "--repeats", "4", "--moves"));
    json_t *fresh = DESC_JSON(TWINS, "--moves", "--fresh");
    cr_assert_str_neq(moves_of(fresh, "a"), moves_of(first, "a"));
    expect_same(fresh, DESC_JSON(TWINS, "--moves"));
}

Test(rerun, other_commands_that_play_the_same_build_change_nothing) {
    make_twins();
    json_t *first = DESC_JSON(TWINS, "--moves");
    succeeded(DESC("play", "a.so", "spiral"));
    succeeded(DESC("run", "a.so", "bfs", "-g", "spiral", "--repeats", "4", "--fresh"));
    succeeded(DESC("compare", "a.so", "b.so", "-g", "spiral", "--repeats", "4", "--fresh"));
    succeeded(DESC(TWINS, "--fresh", "--shard", "1/2", "--db", ".desc/results.db"));
    expect_same(first, DESC_JSON(TWINS, "--moves"));
}

Test(rerun, after_a_merge_it_gives_the_merged_results) {
    make_twins();
    succeeded(DESC(TWINS, "--shard", "1/2", "--db", "1.db"));
    succeeded(DESC(TWINS, "--shard", "2/2", "--db", "2.db"));
    succeeded(DESC("merge", "2.db", "1.db"));
    json_t *merged = DESC_JSON("report", "--moves");
    expect_same(merged, DESC_JSON(TWINS, "--moves"));
}

Test(rerun, a_fresh_comparison_with_itself_plays_twice) {
    make_twins();
    json_t *noise = DESC_JSON("compare", "a.so", "a.so", "--fresh");
    cr_expect_eq(integer_at(noise, "played"), 2 * integer_at(noise, "pairs"));
    cr_expect_gt(integer_at(noise, "wins") + integer_at(noise, "losses"), 0);
    cr_expect_str_eq(string_at(noise, "b"), "a (2)");
    if (count_at(noise, "regressions") > 0) {
        succeeded(SHELL("%s", string_at(noise, "regressions.0.command")));
    }
    json_t *steady = DESC_JSON("compare", "bfs", "bfs", "--fresh");
    cr_expect_eq(integer_at(steady, "ties"), integer_at(steady, "pairs"));
}
