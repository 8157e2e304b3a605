/* Entrants that play alike, and their sources for a tool that compares those. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

/* A walker stops short of the spam on a grid that is longer than its steps, and no bundled strategy
 * does. */
static void run_class(const char *flags) {
    scratch_file("grids/a.grid", "....*\n");
    scratch_file("grids/b.grid", ".....*\n");
    scratch_file("grids/c.grid", ".........*\n");
    succeeded(SHELL("desc run class -g grids %s", flags));
}

static const char *alike(const char *name) {
    return until_test_ends(json_dumps(json_at(row_of(name), "same_moves_as"), JSON_COMPACT));
}

Test(copies, a_copy_with_a_constant_changed_is_named_and_idlers_and_partners_are_not) {
    const char *body = "return view->steps < (view->cols > 8 ? %d : 1) ?\n"
                       "    desc_move_of(DESC_HEAD_A, DESC_EAST) : DESC_STOP;";
    submit_code("class/ann.c", text_of(body, 3));
    submit_code("class/bo.c", text_of(body, 4));
    submit_walker("class/deux.c", 2);
    submit_walker("class/two.c", 2);
    submit_walker("class/nil.c", 0);
    submit_walker("class/none.c", 0);
    run_class("");
    cr_expect_str_eq(alike("ann"), "[\"bo\"]");
    cr_expect_str_eq(alike("bo"), "[\"ann\"]");
    const char *table = succeeded(DESC("grade")).out;
    EXPECT_HAS(table, "The same moves on most grids: ann and bo.");
    EXPECT_HAS(table, "The same moves on every grid: deux and two.");
    cr_expect_eq(count_of(table, "The same moves"), 2);
    cr_expect_eq(count_of(DESC("grade", "--set", "student.bo.with=ann").out, "The same moves"), 1);
}

Test(copies, moves_that_a_bundled_strategy_or_the_template_makes_are_no_sign) {
    succeeded(
        SHELL("mkdir class && cd class && desc new c && desc new d && echo // >> c.c && "
              "echo // >> d.c && for name in a b; do (cat '%s'; echo //$name) > $name.c; done",
              source_path("strategies/coil.c")));
    succeeded(DESC("run", "class", "--gen", "sparse", "--size", "30x30", "--count", "3"));
    ran sheet = succeeded(DESC("grade"));
    cr_expect_null(strstr(sheet.out, "The same moves"), "%s", sheet.out);
    cr_expect_null(strstr(sheet.err, "warning"), "%s", sheet.err);
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM runs"), "1");
}

Test(copies, nor_are_those_of_a_provided_strategy) {
    submit_walker("handout/starter.c", 2);
    succeeded(SHELL(
        "mkdir class; for name in a b; do (cat handout/*; echo //$name) > class/$name.c; done"));
    run_class("");
    cr_expect_str_eq(alike("a"), "[\"b\"]");
    run_class("--set submissions.provided=handout");
    cr_expect_str_eq(alike("a"), "[]");
}

Test(copies, sources_are_what_played_and_replace_nothing_else) {
    submit_code("class/ann/mine.c", "#include \"sub/body.h\"");
    scratch_file("class/ann/sub/body.h", "return DESC_STOP;\n");
    scratch_file("class/ann/notes.txt", "");
    submit_walker("class/bo.c", 2);
    scratch_file("class/cy.c", "#error\n");
    run_class("bfs");
    succeeded(SHELL("desc grade --sources played && desc grade --sources played/ && cmp class/bo.c "
                    "played/bo/bo.c"));
    cr_expect_str_eq(SHELL("find played -type f | sort").out,
                     "played/ann/mine.c\nplayed/ann/sub/body.h\nplayed/bo/bo.c\n");
    scratch_file("played/bo/bo.c", "my notes");
    EXPECT_REFUSED(DESC("grade", "--sources", "played"),
                   "played/bo/bo.c is not a file that played");
    EXPECT_REFUSED(DESC("grade", "--sources", "class"), "name a new folder");
    cr_expect_str_eq(file_text(scratch_path("played/bo/bo.c")), "my notes");
}
