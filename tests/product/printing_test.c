/* What a strategy prints is tied to the step at which it was printed. */
#include "tests/product/python/entrants.h"

/* Goes east along the line grid, and runs `statement` before each move. */
static const char *printer(const char *file, const char *top, const char *statement) {
    scratch_file(
        file, text_of("#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                      "#include <desc/strategy.h>\n%s\n"
                      "static desc_move choose(void *state, const desc_view *view) {\n"
                      "    int step = (int)view->steps;\n"
                      "    (void)state, (void)step;\n"
                      "    %s;\n"
                      "    return step < 4 ? desc_move_of(DESC_HEAD_A, DESC_EAST) : DESC_STOP;\n}\n"
                      "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,"
                      " .size = sizeof(desc_strategy), .move = choose};\n",
                      top, statement));
    return file;
}

/* As in "0:text|3:more text|". */
static const char *by_step(json_t *match) {
    const char *all = "";
    json_t *parts = json_object_get(match, "output");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);
        all = text_of("%s%lld:%s|", all, integer_at(part, "step"), string_at(part, "text"));
    }
    return all;
}

#define EXPECT_OUTPUT(entrant, expected)                                                           \
    cr_expect_str_eq(by_step(DESC_JSON("play", entrant, line_grid())), expected)

Test(printing, every_way_to_print_from_c_is_tied) {
    const char *ways[] = {
        "printf(\"x\")", "fputs(\"x\", stderr)", "(void)!write(1, \"x\", 1)", "dprintf(2, \"x\")",
        "{ static char room[BUFSIZ]; setvbuf(stdout, room, _IOFBF, BUFSIZ); putchar('x'); }"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        EXPECT_OUTPUT(printer("mine.c", "", text_of("if (step %% 2) %s", ways[i])), "1:x|3:x|");
    }
}

Test(printing, cout_is_tied_without_sync_with_stdio) {
    EXPECT_OUTPUT(printer("mine.cpp", "#include <iostream>",
                          "std::ios::sync_with_stdio(false); if (step % 2) std::cout << step"),
                  "1:1|3:3|");
}

Test(printing, python_is_tied_through_a_wrapper_of_its_own) {
    EXPECT_OUTPUT(
        python_entrant("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
                       "def move(view):\n    print(view.steps, end='')\n"
                       "    return desc.STOP if view.steps else desc.EAST\n"),
        "0:0|1:1|");
}

Test(printing, loading_and_start_are_step_0_and_finish_is_the_last) {
    EXPECT_OUTPUT(python_entrant("print('top')\n"
                                 "def start(view): print('start')\n"
                                 "def finish(view): print('finish')\n"
                                 "def move(view):\n"
                                 "    if view.steps == 1: print('one', end='')\n"
                                 "    return desc.EAST if view.steps < 3 else desc.STOP\n"),
                  "0:top\nstart\n|1:one|3:finish\n|");
}

Test(printing, the_last_move_and_finish_are_told_apart) {
    scratch_file("short.grid", "..*\n");
    const char *entrant = python_entrant("def finish(view): print('end')\n"
                                         "def move(view): return print('move') or desc.EAST\n");
    cr_expect_str_eq(by_step(DESC_JSON("play", entrant, "short.grid")), "0:move\n|1:end\n|");
}

Test(printing, what_comes_just_before_a_crash_is_at_the_last_step) {
    EXPECT_OUTPUT(
        printer("mine.c", "", "if (step > 0) printf(\"%d\", step); if (step == 2) abort()"),
        "1:1|2:2|");
}

Test(printing, a_write_that_is_longer_than_the_pipe_is_whole) {
    json_t *match = python_match(
        python_move("if view.steps in (1, 2): print('ab'[view.steps - 1] * 1000000, end='.')\n"
                    "if view.steps == 3: print('after')\n"
                    "return desc.EAST if view.steps < 4 else desc.STOP"));
    cr_assert_eq(count_at(match, "output"), 3);
    cr_expect_eq(integer_at(match, "output.0.step"), 1);
    cr_expect_eq(strspn(string_at(match, "output.0.text"), "a"), 48 << 10);
    cr_expect_eq(integer_at(match, "output.1.step"), 2);
    EXPECT_HAS(string_at(match, "output.1.text"),
               text_of("[... %d bytes left out ...]\nbbb", 2000008 - (64 << 10)));
    cr_expect_str_eq(string_at(match, "output.2.text"), "after\n");
}

Test(printing, a_forged_separator_cannot_leave_the_match) {
    const char *forged =
        "if (step == 1) (void)!write(1, \"a\\xFE\\x1Fstep\\xFF\\0\\xFF\\xFF\\xFF\\xFF"
        "z\\xFE\\x1F\", 16)";
    EXPECT_OUTPUT(printer("mine.c", "", forged), "4:az\\xfe\\x1f|");
}

Test(printing, frames_replay_files_and_the_database_have_it) {
    const char *entrant = printer("mine.c", "", "if (step == 2) puts(\"two\\n\\033[2J\")");
    succeeded(DESC("run", entrant, "-g", line_grid()));
    succeeded(DESC("replay", "mine", "line", "-o", "saved.json"));
    const char *expected = "2:two\n\\x1b[2J\n|";
    cr_expect_str_eq(by_step(DESC_JSON("replay", "saved.json")), expected);
    cr_expect_str_eq(by_step(json_at(DESC_JSON("report", "--moves"), "matches.0")), expected);
    EXPECT_HAS(succeeded(DESC("replay", "saved.json", "--frame", "2")).out,
               "printed  two\nprinted  \\x1b[2J\n");
    cr_expect_eq(count_of(succeeded(DESC("replay", "saved.json", "--frame", "3")).out, "two"), 0);
    EXPECT_HAS(succeeded(DESC("replay", "saved.json", "--cast", "-")).out, "two");
}

Test(printing, an_anonymous_report_withholds_it) {
    succeeded(DESC("run", printer("mine.c", "", "puts(\"by Alice\")"), "-g", line_grid()));
    cr_expect_str_eq(by_step(json_at(DESC_JSON("report", "--moves", "--anonymous"), "matches.0")),
                     "");
    succeeded(DESC("report", "-o", "open.html"));
    succeeded(DESC("report", "-o", "closed.html", "--anonymous"));
    cr_expect_eq(count_of(file_text(scratch_path("open.html")), "\"output\":\""), 1);
    cr_expect_eq(count_of(file_text(scratch_path("closed.html")), "\"output\":\""), 0);
}

Test(printing, output_that_was_stored_without_steps_is_at_none) {
    succeeded(DESC("run", printer("mine.c", "", "printf(\"%d\", step)"), "-g", line_grid()));
    sql_value(".desc/results.db", "UPDATE matches SET output_steps = NULL");
    succeeded(DESC("replay", "mine", "line", "-o", "saved.json"));
    EXPECT_HAS(succeeded(DESC("replay", "saved.json")).err, "01234");
    json_t *match = DESC_JSON("replay", "saved.json");
    cr_expect(json_is_null(json_object_get(json_at(match, "output.0"), "step")));
    cr_expect_str_eq(string_at(match, "output.0.text"), "01234");
}
