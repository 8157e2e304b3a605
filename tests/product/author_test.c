/* `desc check`, and playing under --debug and --sanitize. */
#include "tests/support/arena.h"

static const char *command_after(const char *text, const char *lead) {
    const char *found = strstr(text, lead);
    cr_assert_not_null(found, "%s", text);
    found += strlen(lead);
    return text_of("%.*s", (int)strcspn(found, "\n"), found);
}

Test(check, a_sound_strategy_passes) {
    ran result = succeeded(DESC("check", "bfs"));
    EXPECT_HAS(result.out, "ok    walled in");
    cr_expect_null(strstr(result.out, "FAIL"));
}

Test(check, a_fault_comes_with_the_command_that_shows_it) {
    ran result = DESC("check", test_plugin("faulty:when=5"), "-g", line_grid());
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.out, "ok    1x2 grid");
    EXPECT_HAS(result.out, "FAIL  one row          crash, move 6: segmentation fault");
    EXPECT_HAS(succeeded(SHELL("%s", command_after(result.out, "to see it: "))).out,
               "move 6: segmentation");
}

Test(check, differing_runs_fail) {
    ran result = DESC("check", test_plugin("unsteady"), "-g", line_grid());
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.out, "FAIL  repeatable");
}

static const char *write_steerer(const char *clock) {
    return scratch_file(
        "steers.c", text_of("#include <stdlib.h>\n#include <time.h>\n#include <desc/strategy.h>\n"
                            "static desc_move move(void *state, const desc_view *view) {\n"
                            "    desc_move any = 0;\n"
                            "    for (int64_t then = %s; llabs(%s - then) < 50;) any = (any + 1) "
                            "%% DESC_MOVE_COUNT;\n"
                            "    return desc_is_legal(view, any) ? any : DESC_STOP;\n}\n"
                            "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), move};\n",
                            clock, clock));
}

Test(check, one_that_steers_by_the_cpu_clock_is_told_to_count_work) {
    const char *const clocks[] = {"view->cpu_left_us(view)", "clock()"};
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++) {
        ran result = DESC("check", write_steerer(clocks[i]), "-g", line_grid());
        EXPECT_HAS(result.out, "the CPU clock");
        EXPECT_HAS(result.out, "count work instead");
    }
    cr_expect_null(strstr(DESC("check", "bfs", "-g", "line.grid").out, "clock"));
}

Test(check, a_bad_descriptor_and_a_close_call_fail) {
    ran result = DESC("check", test_plugin("no_move"));
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.out, "ok    loads\nFAIL  descriptor");
    result = DESC("check", test_plugin("greedy:megabytes=14"), "-g", line_grid(), "--set",
                  "limits.memory=16M");
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.out, "FAIL  memory");
}

Test(debug, plays_the_same_game_without_enforcing_limits) {
    json_t *confined = DESC_JSON("play", "random", "sparse", "--repeat", "2");
    ran result =
        succeeded(DESC("play", "random", "sparse", "--repeat", "2", "--debug", "--format", "json"));
    cr_expect_str_eq(string_at(json_of(result.out), "moves"), string_at(confined, "moves"));
    EXPECT_HAS(result.err, "no confinement");
    json_t *greedy = DESC_JSON("play", test_plugin("greedy:megabytes=8"), line_grid(), "--debug",
                               "--set", "limits.memory=1M");
    cr_expect_eq(integer_at(greedy, "score"), 42);
    cr_expect_eq(
        integer_at(DESC_JSON("play", test_plugin("chatty"), "line.grid", "--debug"), "score"), 42);
    cr_expect_neq(DESC("play", test_plugin("faulty:how=1"), "line.grid", "--debug").status, 0);
}

Test(debug, profile_is_optimised_has_symbols_and_plays_in_this_process) {
    scratch_file("mine.c",
                 "#include <stdio.h>\n#include <desc/strategy.h>\n"
                 "static desc_move my_move(void *state, const desc_view *view) {\n"
                 "    return __OPTIMIZE__ && fopen(\"mine.c\", \"r\") && desc_is_legal(view, 1) ? "
                 "1 : DESC_STOP;\n}\n"
                 "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), my_move};\n");
    cr_expect_eq(integer_at(DESC_JSON("play", "mine.c", line_grid(), "--profile"), "score"), 42);
    EXPECT_HAS(SHELL("nm -l .desc/debug/*.so | grep my_move").out, "/mine.c:3");
}

Test(debug, sanitize_names_the_line_of_a_crash) {
    scratch_file("mine.c",
                 "#include <desc/strategy.h>\n#include <stdlib.h>\n"
                 "static desc_move move(void *state, const desc_view *view) {\n"
                 "    int *few = calloc((size_t)view->rows, sizeof *few);\n"
                 "    return few[view->rows] + !!state;\n}\n"
                 "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), .move = move};\n");
    json_t *match = DESC_JSON("play", "mine.c", line_grid(), "--sanitize");
    cr_expect_str_eq(string_at(match, "outcome"), "crash");
    EXPECT_HAS(string_at(match, "detail"), "mine.c:5");
    EXPECT_REFUSED(DESC("play", "bfs", "line.grid", "--sanitize"), "needs the source");
}
