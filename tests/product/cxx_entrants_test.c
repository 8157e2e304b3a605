#include "tests/support/arena.h"

static const char *write_strategy(const char *path, const char *before, const char *move) {
    return scratch_file(
        path, text_of("#include <cstdio>\n#include <stdexcept>\n#include <desc/strategy.h>\n%s\n"
                      "static desc_move move(void *, const desc_view *view) { %s }\n"
                      "const desc_strategy desc_plugin{1, sizeof(desc_strategy), move};\n",
                      before, move));
}

Test(cxx_entrants, the_template_compiles_cleanly_and_plays_as_that_of_c) {
    succeeded(SHELL("desc new class/ann.cc && desc new class/bob"));
    EXPECT_HAS(file_text(scratch_path("class/ann.cc")), "desc play ann.cc ");
    ran result = succeeded(DESC("run", "class:reach=9", "-g", "sparse", "--format", "json"));
    json_t *run = json_of(result.out);
    cr_expect_null(strstr(result.err, "warning"), "%s", result.err);
    cr_expect_str_eq(string_at(run, "matches.0.outcome"), "stopped");
    cr_expect_eq(integer_at(run, "standings.0.total"), integer_at(run, "standings.1.total"));
    cr_expect_gt(integer_at(run, "matches.0.steps"), 0);
}

Test(cxx_entrants, an_uncaught_exception_is_named_with_its_text_even_after_a_flood) {
    write_strategy(
        "mine.cpp", "struct oops {};",
        "for (int i = 0; i < 20000; i++) puts(\"thinking\");"
        "if (view->cols == 2) { throw oops(); } throw std::range_error(\"it's too far\");");
    json_t *match = DESC_JSON("play", "mine.cpp", line_grid());
    cr_expect_str_eq(string_at(match, "outcome"), "crash");
    EXPECT_HAS(string_at(match, "detail"), "uncaught exception std::range_error: it's too far");
    match = DESC_JSON("play", "mine.cpp", "line.grid", "--sanitize");
    EXPECT_HAS(string_at(match, "detail"), "std::range_error: it's too far");
    match = DESC_JSON("play", "mine.cpp", scratch_file("two.grid", "..\n.*"));
    cr_expect_str_eq(string_at(match, "detail"),
                     "move 1: aborted (SIGABRT): uncaught exception oops");
}

Test(cxx_entrants, one_from_a_globals_constructor_is_a_rejection) {
    write_strategy("mine.cpp", "int early = (throw std::logic_error(\"too soon\"), 0);",
                   "return 1;");
    json_t *run = DESC_JSON("run", "mine.cpp", "bfs", "-g", line_grid());
    EXPECT_HAS(string_at(run, "rejected.0.reason"), "std::logic_error: too soon");
}

Test(cxx_entrants, running_out_of_memory_is_no_crash) {
    write_strategy("mine.cpp", "char *volatile kept;", "for (;;) kept = new char[1 << 20];");
    cr_expect_str_eq(string_at(DESC_JSON("play", "mine.cpp", line_grid()), "outcome"), "memory");
}

Test(cxx_entrants, a_mixed_folder_can_be_debugged_and_sanitized) {
    write_strategy(
        "mine/main.cpp", "extern \"C\" int item(const int *, int);",
        "int two[] = {1, 1}; return desc_is_legal(view, 1) ? item(two, view->rows) : DESC_STOP;");
    scratch_file("mine/item.c", "\nint item(const int *all, int index) { return all[index]; }\n");
    cr_expect_eq(integer_at(DESC_JSON("play", "mine", line_grid(), "--debug"), "score"), 42);
    json_t *match = DESC_JSON("play", "mine", scratch_file("tall.grid", "..*\n..."), "--sanitize");
    EXPECT_HAS(string_at(match, "detail"), "item.c:2");
}
