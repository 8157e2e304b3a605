#include <signal.h>
#include <unistd.h>

#include "tests/support/process.h"

static void write_strategy(const char *path, const char *move) {
    scratch_file(path, text_of("#include <stdlib.h>\n#include <desc/strategy.h>\n"
                               "static desc_move move(void *state, const desc_view *view) {\n"
                               "    %s\n}\n"
                               "const desc_strategy desc_plugin = "
                               "{DESC_ABI_VERSION, sizeof(desc_strategy), move};\n",
                               move));
    scratch_file("row.grid", "...*\n");
}

Test(c_entrants, a_class_is_ranked_and_what_does_not_compile_is_listed) {
    write_strategy("class/Zoë, \"Z\".c", "return 1;");
    write_strategy("class/bob/main.c", "int choice(void); return choice();");
    scratch_file("class/bob/choice.c", "int choice(void) { return -1; }\n");
    write_strategy("class/carol.c", "return 1");
    ran result = succeeded(DESC("run", "class", "-g", "row.grid", "--format", "json"));
    json_t *run = json_of(result.out);
    cr_expect_str_eq(string_at(run, "standings.0.strategy"), "Zoë, \"Z\"");
    cr_expect_eq(integer_at(run, "standings.0.total"), 20 - 2 * 2);
    cr_expect_str_eq(string_at(run, "standings.1.strategy"), "bob");
    cr_expect_eq(integer_at(run, "standings.1.total"), -10);
    cr_expect_str_eq(string_at(run, "rejected.0.strategy"), "carol");
    EXPECT_HAS(string_at(run, "rejected.0.reason"), "class/carol.c:4:");
    EXPECT_HAS(result.err, "class/carol.c:4:");
}

Test(c_entrants, a_moved_source_keeps_its_results_and_another_compiler_does_not) {
    write_strategy("old/mine.c", "return 1;");
    cr_expect_eq(integer_at(DESC_JSON("run", "old/mine.c", "-g", "row.grid"), "played"), 1);
    succeeded(SHELL("mv old/mine.c final.c"));
    cr_expect_eq(integer_at(DESC_JSON("run", "final.c", "-g", "row.grid"), "played"), 0);
    setenv("CC", "cc -DOTHER", 1);
    cr_expect_eq(integer_at(DESC_JSON("run", "final.c", "-g", "row.grid"), "played"), 1);
}

static void expect_sanitizer_names_the_line(const char *compiler) {
    setenv("CC", compiler, 1);
    write_strategy("mine.c", "int *cells = malloc(4); free(cells); return *cells;");
    const char *said = DESC("play", "mine.c", "row.grid", "--sanitize").err;
    EXPECT_HAS(said, "heap-use-after-free");
    EXPECT_HAS(strstr(said, "#0") ? strstr(said, "#0") : "", "mine.c:4");
    write_strategy("mine.c", "return 1 / view->steps;");
    json_t *match = DESC_JSON("play", "mine.c", "row.grid", "--sanitize");
    EXPECT_HAS(string_at(match, "detail"), "mine.c:4:");
    cr_expect_null(strstr(string_at(match, "detail"), "/proc/"));
}

Test(c_entrants, the_sanitizers_name_the_line_of_a_crash) {
    expect_sanitizer_names_the_line("cc");
}

Test(c_entrants, clangs_sanitizers_do_too) {
    if (SHELL("echo 'int main() {}' | clang -fsanitize=address -x c -").status != 0) {
        cr_skip_test("clang or its sanitizer runtime is absent");
    }
    expect_sanitizer_names_the_line("clang");
}

static bool comes_true(const char *condition) {
    return SHELL("for i in {1..600}; do %s && exit; sleep 0.05; done; false", condition).status ==
           0;
}

static void expect_compiler_ends_with_arena(int signal_number, int status) {
    write_strategy("mine.c", "return 1;");
    scratch_file("bin/slow-cc", "#!/bin/sh\nsleep 600 &\necho $! >child\nwait\n");
    succeeded(SHELL("chmod +x bin/slow-cc && mkdir tmp"));
    setenv("CC", "bin/slow-cc", 1);
    running arena = START("env", "TMPDIR=tmp", "desc", "run", "mine.c", "-g", "row.grid");
    bool started = comes_true("grep . tmp/*/child >child");
    kill(arena.pid, signal_number);
    cr_expect_eq(process_wait(arena).status, status);
    cr_assert(started);
    cr_expect(comes_true("[[ ! -e /proc/$(<child) && -z $(ls -A tmp) ]]"));
}

Test(c_entrants, an_interrupt_leaves_neither_compiler_nor_scratch) {
    expect_compiler_ends_with_arena(SIGINT, 130);
}

Test(c_entrants, nor_does_the_arenas_death) {
    expect_compiler_ends_with_arena(SIGKILL, -SIGKILL);
}
