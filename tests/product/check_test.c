/* `desc check`. */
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
    cr_expect_null(strstr(result.out, "to see it"), "it would only be this command again");
    result = DESC("check", test_plugin("greedy:megabytes=14"), "-g", line_grid(), "--set",
                  "limits.memory=16M");
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.out, "FAIL  memory");
}

Test(check, one_cause_is_told_once) {
    scratch_file("null.c",
                 "#include <desc/strategy.h>\n"
                 "static desc_move go(void *state, const desc_view *view) {\n"
                 "    return view->steps < view->cols / 8 ? DESC_EAST : *(int *)state;\n}\n"
                 "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
                 "    .size = sizeof(desc_strategy), .move = go};\n");
    ran result = DESC("check", "null.c");
    cr_expect_eq(result.status, 1);
    cr_expect_eq(count_of(result.out, "null pointer"), 1, "%s", result.out);
    EXPECT_HAS(result.out, "FAIL  step limit       the same fault as in 'one row'\n");
}
