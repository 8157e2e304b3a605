#include "tests/support/arena.h"
#include "tests/support/replays.h"
#include "tests/support/terminal.h"

/* It steps back once, crunches one spam of two, and stops. */
static const char *waverer(void) {
    return scratch_file("waverer.json", "{\"format\": \"desc-replay\", \"version\": 1, "
                                        "\"grid\": [\"...*.*\"], \"moves\": \"EwEE\"}");
}

Test(analyse, lists_the_largest_mistake_first_and_says_what_is_proved) {
    const char *out = succeeded(DESC("analyse", waverer())).out;
    cr_expect_str_eq(out,
                     "waverer on its grid: 2, where 32 was to be had.\n"
                     "move 5   -26   stopped with 1 spam left; A east gets 1 more spam in 2 more "
                     "steps\n"
                     "move 2    -4   B went west; A east takes 2 fewer steps\n"
                     "Every value is proved, so these costs are exact.\n",
                     "%s", out);
    EXPECT_HAS(succeeded(DESC("analyse", "bfs", scratch_file("row.grid", "...*"))).out,
               "bfs on row: 16, which is proved best.");
}

Test(analyse, gives_programs_every_mistake_in_the_order_of_the_game) {
    json_t *found = DESC_JSON("analyse", waverer());
    cr_expect_eq(integer_at(found, "score"), 2);
    cr_expect_eq(integer_at(found, "best"), 32);
    cr_expect_eq(count_at(found, "mistakes"), 2);
    cr_expect_eq(integer_at(found, "mistakes.0.move"), 2);
    cr_expect_eq(integer_at(found, "mistakes.0.cost"), 4);
    cr_expect_str_eq(string_at(found, "mistakes.0.better"), "EEEE");
    cr_expect_eq(integer_at(found, "mistakes.1.better_score"), 28);
    cr_expect(json_is_true(json_at(found, "mistakes.1.proved")));
    EXPECT_HAS(succeeded(DESC("analyse", waverer(), "--format", "csv")).out, ",28,EwEEEE");
}

Test(analyse, gives_the_same_answer_at_any_number_of_jobs) {
    cr_expect_str_eq(succeeded(DESC("analyse", "bfs", "rubble-small", "-j1", "--format=json")).out,
                     succeeded(DESC("analyse", "bfs", "rubble-small", "-j5", "--format=json")).out);
}

Test(analyse, takes_a_stored_match_under_the_rules_of_its_run) {
    succeeded(DESC("run", test_plugin("quitter"), "-g", line_grid(), "--set", "rules.step=-1"));
    succeeded(DESC("run", test_plugin("quitter"), "-g", line_grid()));
    /* Three spam at 20, one left at -10, and four steps. */
    cr_expect_eq(integer_at(DESC_JSON("analyse", "quitter", "line", "--run", "1"), "best"), 46);
    cr_expect_eq(integer_at(DESC_JSON("analyse", "quitter", "line"), "best"), 42);
}

Test(analyse, names_a_fault_and_keeps_other_peoples_text_harmless) {
    write_replays();
    const char *out = succeeded(DESC("analyse", "bad.json")).out;
    EXPECT_HAS(out, "made an illegal move");
    cr_expect_null(strchr(out, '\033'));
}

Test(analyse, is_saved_in_a_replay_which_keeps_it_only_while_it_is_true) {
    succeeded(DESC("analyse", waverer(), "-o", "saved.json"));
    succeeded(DESC("verify", "saved.json"));
    json_t *copy = json_of(succeeded(DESC("replay", "saved.json", "-o", "-")).out);
    cr_expect_str_eq(string_at(copy, "analysis.mistakes.1.better"), "EwEEEE");
    EXPECT_HAS(SHELL("sed 's/: 26/: 26.0/' saved.json >real.json && desc replay real.json").out,
               "value    28");
    static const char *const edits[] = {"s/EwEEEE/EwEEE/", "s/EwEEEE/EEEEEE/", "s/EwEEEE/EwEEEN/",
                                        "s/cost\": 26/cost\": 27/", "s/move\": 5/move\": 9/g"};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        ran edited = succeeded(
            SHELL("sed '%s' saved.json >edited.json && desc replay edited.json -o -", edits[i]));
        cr_expect_null(json_object_get(json_of(edited.out), "analysis"), "%s", edits[i]);
    }
}

Test(analyse, puts_the_value_and_the_mistake_into_a_frame) {
    succeeded(DESC("analyse", waverer(), "-o", "saved.json"));
    EXPECT_HAS(DESC("replay", "saved.json", "--frame", "1").out,
               "value    32 (proved)\nmistake  move 2, -4: B went west;");
    const char *later = DESC("replay", "saved.json", "--frame", "3").out;
    EXPECT_HAS(later, "value    28 (proved)\n");
    cr_expect_null(strstr(later, "mistake"));
}

Test(analyse, has_keys_for_the_next_mistake_and_the_better_game) {
    terminal_open(24, 80);
    terminal_run(text_of("desc analyse %s --watch --delay 60000", waverer()));
    terminal_wait_for("playing  0/4");
    PRESS("x");
    EXPECT_HAS(terminal_wait_for("1/4  mistake 1 of 2"), "move 2, -4: B went west;");
    PRESS("x");
    EXPECT_HAS(terminal_wait_for("4/4  mistake 2 of 2"), "proved               28");
    PRESS("b");
    terminal_wait_for("playing  4/6  from move 5, this game scores 28");
    PRESS("End");
    EXPECT_HAS(terminal_wait_for("6/6"), "cleared");
    PRESS("b");
    EXPECT_HAS(terminal_wait_for("4/4"), "stopped");
    PRESS("x");
    terminal_wait_for("1/4  mistake 1 of 2");
    PRESS("X");
    terminal_wait_for("4/4  mistake 2 of 2");
    PRESS("b", "q");
    cr_expect_eq(terminal_wait_for_exit(), 0);
    EXPECT_HAS(terminal_text(), "where 32 was to be had");
}

Test(analyse, is_offered_for_the_worst_regression) {
    const char *out = DESC("compare", "bfs", test_plugin("quitter"), "-g", line_grid()).out;
    const char *offer = strstr(out, "desc analyse");
    cr_assert(offer, "%s", out);
    EXPECT_HAS(succeeded(SHELL("%.*s", (int)strcspn(offer, "\n"), offer)).out,
               "quitter on line: -40, where 42 was to be had.");
}

Test(analyse, answers_with_what_it_has_when_time_is_up) {
    json_t *found = DESC_JSON("analyse", "random", "rubble", "--time", "1ms");
    long long sum = 0;
    for (size_t i = 0; i < count_at(found, "mistakes"); i++) {
        sum += integer_at(found, text_of("mistakes.%zu.cost", i));
    }
    cr_expect_gt(sum, 0);
    cr_expect_eq(sum, integer_at(found, "best") - integer_at(found, "score"));
    cr_expect(json_is_false(json_at(found, "proved")));
}

Test(analyse, refuses_bad_input_before_it_searches) {
    EXPECT_REFUSED(DESC("analyse", "bfs", "rubble", "--time", "soon"), "--time");
    EXPECT_REFUSED(DESC("analyse", "bfs"), "name a replay file, or a strategy and a grid");
    EXPECT_REFUSED(DESC("analyse", waverer(), "--set", "rules.step=-1"), "its own rules");
    EXPECT_REFUSED(DESC("analyse", waverer(), "--watch", "--format", "json"), "--watch");
    EXPECT_REFUSED(DESC("analyse", "bfs", "rubble", "--time", "1h", "-o", "no/such.json"),
                   "no/such");
    const char *large =
        scratch_file("large.grid", succeeded(DESC("gen", "sparse", "--size", "257x256")).out);
    EXPECT_REFUSED(DESC("analyse", test_plugin("quitter"), large), "too large to analyse");
}
