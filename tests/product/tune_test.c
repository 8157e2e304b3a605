#include <math.h>
#include <signal.h>
#include <stdlib.h>

#include "tests/support/arena.h"

/* A folder of rows of spam, of different lengths, all longer than `hill` goes. */
static const char *rows(int count) {
    succeeded(SHELL("mkdir rows && for n in $(seq %d); do "
                    "printf ..%%s \"$(printf '*%%.0s' $(seq $((50 + n))))\" > rows/$n.grid; done",
                    count));
    return "rows";
}

static const char *hill(void) {
    return copy_plugin("hill", "hill.so");
}

Test(tune, finds_the_top_and_checks_it_on_other_grids) {
    json_t *found =
        DESC_JSON("tune", hill(), "depth", "weight", "idle", "-g", rows(18), "--matches", "900");
    cr_expect_eq(integer_at(found, "best.depth"), 7);
    cr_expect_lt(fabs(log10(number_at(found, "best.weight") / 300)), 0.25);
    cr_expect_leq(integer_at(found, "matches"), 900);
    cr_expect_gt(integer_at(found, "faults"), 0);
    cr_expect(json_is_true(json_at(found, "parameters.0.mattered")));
    cr_expect(json_is_true(json_at(found, "parameters.1.mattered")));
    cr_expect(json_is_false(json_at(found, "parameters.2.mattered")));
    cr_expect_str_eq(string_at(found, "check.typical.verdict"), "better");
    cr_expect_eq(integer_at(found, "check.pairs"), 6);

    json_t *match = DESC_JSON("play", string_at(found, "strategy"), "rows/1.grid");
    cr_expect_eq(integer_at(match, "crunched"), 45);
}

static const char *answer_of(json_t *found) {
    return text_of("%s in %lld, %g", string_at(found, "strategy"), integer_at(found, "matches"),
                   number_at(found, "check.mean_difference"));
}

#define DRAWN "--gen", "mixed", "--size", "9x9", "--by", "share", "--matches"

static long stored_matches(void) {
    return strtol(sql_value(".desc/results.db", "SELECT count(*) FROM matches"), NULL, 10);
}

Test(tune, gives_one_answer_at_any_j_and_after_ctrl_c) {
    running first = START("desc", "tune", "random", DRAWN, "10000000", "-j2");
    AWAIT(stored_matches() > 0);
    kill(first.pid, SIGINT);
    ran stopped = process_wait(first);
    cr_assert_eq(stopped.status, 130);
    EXPECT_HAS(stopped.err, "goes on from here");

    const char *resumed = answer_of(DESC_JSON("tune", "random", DRAWN, "400", "-j3"));
    cr_expect_str_eq(resumed,
                     answer_of(DESC_JSON("tune", "random", DRAWN, "400", "-j1", "--db", "new.db")));
    cr_expect_str_eq(
        sql_value(".desc/results.db",
                  "SELECT count(*) - count(DISTINCT setup || ' ' || seed) FROM matches"),
        "0");
}

Test(tune, checks_on_no_grid_of_the_search) {
    succeeded(SHELL("cp -r %s copies", rows(6)));
    const char *const ways[][4] = {{"-g", "rows", "-g", "copies"},
                                   {"--gen", "dense", "--size", "12x12"}};
    for (size_t i = 0; i < 2; i++) {
        const char *db = text_of("%zu.db", i);
        succeeded(DESC("tune", "random:length=0", "--matches", "200", "--db", db, ways[i][0],
                       ways[i][1], ways[i][2], ways[i][3]));
        cr_expect_str_eq(
            sql_value(db, "SELECT max(n) <= 2 FROM (SELECT count(DISTINCT setup) AS n FROM matches "
                          "WHERE grid IN (SELECT grid FROM run_grids) GROUP BY grid)"),
            "1");
    }
}

Test(tune, says_when_no_grid_can_be_held_out_or_nothing_tried) {
    EXPECT_HAS(succeeded(DESC("tune", hill(), "-g", rows(1), "--matches", "100")).out,
               "No grid could be held out");
    const char *text = succeeded(DESC("tune", hill(), "-g", "rows", "--matches", "3")).out;
    EXPECT_HAS(text, "nothing measurably better");
    EXPECT_HAS(text, "too few to try other values");
    cr_expect_null(strstr(text, "To play with"), "%s", text);
    cr_expect(json_is_null(json_at(DESC_JSON("tune", hill(), "--matches", "3"), "check")));
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 1);
}

Test(tune, its_last_command_plays_under_the_same_settings) {
    hill();
    scratch_file("my.ini", "[strategy pet]\nplugin = hill.so\n");
    rows(3);
    succeeded(SHELL("desc tune pet depth=9..12 -g rows --matches 100 -c my.ini --db my.db"
                    " --set rules.spam=7 | tail -n 1 > next.sh"));
    EXPECT_HAS(file_text(scratch_path("next.sh")), " --db my.db --set rules.spam=7");
    EXPECT_HAS(succeeded(SHELL("sh next.sh")).out, "pet:depth=");
}

Test(tune, starts_from_given_values_and_keeps_to_a_given_range) {
    hill();
    json_t *found = DESC_JSON("tune", "hill.so:weight=300:DEPTH=1", "depth=9..12", "-g", rows(3),
                              "--matches", "100");
    cr_expect_str_eq(string_at(found, "strategy"), "hill.so:depth=9:weight=300");
    cr_expect_eq(json_object_size(json_at(found, "best")), 1);
    cr_expect_eq(integer_at(found, "check.wins"), 1);
}

Test(tune, a_fault_counts_against_a_candidate_that_keeps_its_score) {
    hill();
    json_t *found = DESC_JSON("tune", "hill.so:crash=6", "depth", "-g", rows(3), "--matches", "200",
                              "--set", "rules.on_fault=keep");
    cr_expect_eq(integer_at(found, "best.depth"), 5);
}

Test(tune, a_time_limit_ends_it) {
    json_t *found = DESC_JSON("tune", hill(), "-g", rows(3), "--time", "300ms");
    cr_expect_gt(integer_at(found, "matches"), 0);
}

Test(tune, refuses_what_it_cannot_search) {
    EXPECT_REFUSED(DESC("tune", test_plugin("east")), "no parameters to tune");
    EXPECT_REFUSED(DESC("tune", hill(), "dept"), "did you mean 'depth'");
    EXPECT_REFUSED(DESC("tune", hill(), "depth=3"), "STRATEGY:depth=3");
    EXPECT_REFUSED(DESC("tune", hill(), "depth=9..3"), "LOW must be below HIGH");
    EXPECT_REFUSED(DESC("tune", hill(), "depth=1..21"), "20");
    EXPECT_REFUSED(DESC("tune", hill(), "depth=1.5..4"), "not a whole number");
    EXPECT_REFUSED(DESC("tune", hill(), "depth", "depth=1..4"), "duplicate");
    EXPECT_REFUSED(DESC("tune", hill(), "--matches", "0"), "--matches");
    EXPECT_REFUSED(DESC("tune", hill(), "--time", "soon"), "--time");
    EXPECT_REFUSED(DESC("tune", hill(), "--gen", "sparse", "--size", "300x300", "--by", "share"),
                   "too large");
}
