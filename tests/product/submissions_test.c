/* Finding the strategy among a student's files. On line.grid, one step east scores -12, two 16,
 * three 14 and four 42, so a total tells which file played. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

static const char test_program[] = "int main(void) { return 0; }\n";

static ran run_class(const char *flags) {
    return succeeded(SHELL("desc run class -g %s %s", line_grid(), flags));
}

Test(submissions, tests_build_folders_and_backups_do_not_play) {
    submit_code("class/ann/mine.c", "\n#ifndef STEPS\n#define STEPS 4\n#endif\n"
                                    "return view->steps < STEPS ? 1 : DESC_STOP;");
    scratch_file("class/ann/tests/check.c",
                 text_of("#define STEPS 1\n#include \"../mine.c\"\n%s", test_program));
    submit_walker("class/ben/src/walk.c", 2);
    submit_walker("class/ben/build/walk.c", 1);
    submit_walker("class/ben/.history/walk.c", 1);
    submit_walker("class/ben/src/walk.c~", 1);
    scratch_file("class/ben/main.c", test_program);
    scratch_file("class/ben/test2.c", test_program);
    run_class("");
    EXPECT_VERDICT("ann", "42 mine.c | tests/check.c");
    EXPECT_VERDICT("ben", "16 src/walk.c | .history/ build/walk.c main.c src/walk.c~ test2.c");
    EXPECT_HAS(succeeded(DESC("report")).out, "ann: mine.c played, and not tests/check.c");
    cr_expect_str_eq(string_at(DESC_JSON("report"), "submissions.0.left_out.0"), "tests/check.c");
    cr_expect_null(strstr(succeeded(DESC("report", "--standings-only")).out, "check.c"));
}

Test(submissions, only_the_sources_that_are_needed_are_linked) {
    submit_code("class/ann/mine.c", "int steps(void); return view->steps < steps() ? 1 : -1;");
    scratch_file("class/ann/steps.c", "int half(void); int steps(void) { return 2 * half(); }\n");
    scratch_file("class/ann/lib/half.c", "int half(void) { return 2; }\n");
    scratch_file("class/ann/test.c", text_of("int half(void) { return 1; }\n%s", test_program));
    scratch_file("class/ann/scrap.c", "not C at all\n");
    run_class("");
    EXPECT_VERDICT("ann", "42 lib/half.c mine.c steps.c | scrap.c test.c");
}

Test(submissions, headers_are_found_in_an_include_folder) {
    submit_code("class/ann/src/mine.c", "\n#include \"steps.h\"\n"
                                        "return view->steps < STEPS ? 1 : DESC_STOP;");
    scratch_file("class/ann/include/steps.h", "#include <two.h>\n#define STEPS TWO\n");
    scratch_file("class/ann/include/two.h", "#define TWO 2\n");
    run_class("");
    EXPECT_VERDICT("ann", "16 include/steps.h include/two.h src/mine.c |");
}

Test(submissions, a_source_wins_over_a_library_even_if_it_does_not_compile) {
    submit_walker("class/ann/mine.c", 2);
    scratch_file("class/ben/mine.c", "#error half done\nconst int desc_plugin = 0;\n");
    scratch_file("class/cat/README", "");
    succeeded(SHELL("for s in class/*; do cp '%s' $s/mine.so; done", test_plugin("east")));
    run_class("");
    EXPECT_VERDICT("ann", "16 mine.c | mine.so");
    EXPECT_HAS(verdict_on("ben"), "half done");
    EXPECT_VERDICT("cat", "42 mine.so | README");
}

Test(submissions, several_strategies_are_never_guessed_between) {
    submit_walker("class/ann/mine.c", 2);
    submit_walker("class/ann/old/first.c", 4);
    submit_walker("class/ben/Mine (2).c", 3);
    submit_walker("class/ben/template.c", 1);
    submit_code("class/cat/mine.c", "no semicolon");
    submit_walker("class/cat/template.c", 1);
    submit_walker("class/dan/other.c", 4);
    run_class("");
    EXPECT_HAS(verdict_on("ann"), "rejected: the strategy could be any of mine.c, old/first.c");
    EXPECT_HAS(verdict_on("cat"), "rejected: the strategy could be any of mine.c, template.c");
    run_class("--set submissions.entry=mine");
    EXPECT_VERDICT("ann", "16 mine.c | old/first.c");
    EXPECT_VERDICT("ben", "14 Mine (2).c | template.c");
    EXPECT_HAS(verdict_on("cat"), "mine.c:4:");
    EXPECT_VERDICT("dan", "42 other.c |");
}

Test(submissions, nothing_in_the_folder_goes_unmentioned) {
    submit_walker("class/ann.c", 4);
    submit_walker("class/ben.c.txt", 4);
    scratch_file("class/cat/report.pdf", "");
    scratch_file("class/dan.rar", "");
    scratch_file("class/eve.docx", "");
    scratch_file("class/.DS_Store", "");
    succeeded(SHELL("mkdir class/fay"));
    const char *text = run_class("").out;
    EXPECT_HAS(text, "ben.c.txt: a source was saved as a document");
    EXPECT_HAS(text, "cat: it holds no source file; found report.pdf");
    EXPECT_HAS(text, "dan.rar: only zip and tar archives are opened");
    EXPECT_HAS(text, "fay: it holds no source file, and is empty");
    EXPECT_HAS(text, "Passed over, as no entrant's:\n  class/.DS_Store\n  class/eve.docx\n");
}

Test(submissions, a_canvas_download_has_an_entrant_for_each_student) {
    submit_code("class/annlee_11_501_mine-1.c", "\n#include \"steps.h\"\n"
                                                "return view->steps < STEPS ? 1 : DESC_STOP;");
    scratch_file("class/annlee_11_502_steps-1.h", "#define STEPS 2\n");
    submit_walker("class/de_vries_LATE_12_504_mine.c", 4);
    submit_walker("class/de_vries_LATE_12_503_mine.c", 1);
    submit_walker("class/kim_13_505_mine.c", 3);
    submit_walker("class/kim_14_506_mine.c", 1);
    submit_walker("class/anon_x7Qp_507_mine.c", 4);
    scratch_file("class/noor_15_text.html", "");
    EXPECT_HAS(run_class("").err, "--set submissions.layout=canvas");
    run_class("--set submissions.layout=canvas");
    cr_expect_eq(count_at(DESC_JSON("grade"), ""), 6);
    EXPECT_VERDICT("annlee", "16 mine-1.c steps.h |");
    EXPECT_VERDICT("de_vries", "42 mine.c | de_vries_LATE_12_503_mine.c");
    EXPECT_VERDICT("kim-13", "14 mine.c |");
    EXPECT_VERDICT("kim-14", "-12 mine.c |");
    EXPECT_VERDICT("anon-x7Qp", "42 mine.c |");
    EXPECT_HAS(verdict_on("noor"), "found text.html");
    cr_expect_str_eq(string_at(row_of("de_vries"), "student_id"), "12");
    cr_expect(json_is_true(json_at(row_of("de_vries"), "late")));
    cr_expect(json_is_false(json_at(row_of("annlee"), "late")));
}

Test(submissions, a_moodle_download_has_an_entrant_for_each_student) {
    submit_walker("class/Zoë O'Hara, Jr._21_assignsubmission_file_/hw/mine.c", 2);
    scratch_file("class/Zoë O'Hara, Jr._21_assignsubmission_onlinetext_/onlinetext.html", "");
    scratch_file("class/Al B_22_assignsubmission_onlinetext_/onlinetext.html", "");
    EXPECT_HAS(run_class("").err, "--set submissions.layout=moodle");
    run_class("--set submissions.layout=moodle");
    cr_expect_eq(count_at(DESC_JSON("grade"), ""), 2);
    EXPECT_VERDICT("Zoë O'Hara, Jr.", "16 hw/mine.c | onlinetext/onlinetext.html");
    EXPECT_HAS(verdict_on("Al B"), "onlinetext.html");
}

Test(submissions, the_planner_is_forbidden_by_what_is_linked_or_called) {
    const char *borrow = "#include <desc/planner.h>\n";
    submit_code("class/direct.c", "return *desc_planner_moves(view, 1);");
    submit_code("class/pasted.c", "\n#define JOIN(a, b) a##b\n"
                                  "return *JOIN(desc_plan, ner_moves)(view, 1);");
    submit_code("class/talks.c", "view->note(view, \"desc_planner_moves\"); return DESC_STOP;");
    succeeded(SHELL("cd class; sed -i '1i %s' *.c; cp direct.c plus.cpp; "
                    "strip -o stripped.so '%s'",
                    borrow, build_path("lib/desc/strategies/planner.so")));
    scratch_file("class/snake.py",
                 "import desc\ndef move(v): return [*desc.planner_moves(v, 1), -1][0]\n");
    scratch_file("class/sly.py",
                 "import desc\n"
                 "def move(v): return [*getattr(desc, 'planner' + '_moves')(v, 1), -1][0]\n");
    scratch_file("class/honest.py", "def move(v): return -1  # no desc.planner_moves\n");
    run_class("planner --set submissions.forbid=planner");
    const char *const borrowers[] = {"direct", "pasted", "plus", "stripped", "snake"};
    for (size_t i = 0; i < sizeof borrowers / sizeof *borrowers; i++) {
        EXPECT_HAS(verdict_on(borrowers[i]), "the bundled planner, which is forbidden here");
    }
    cr_expect_eq(integer_at(row_of("sly"), "faults"), 1);
    EXPECT_VERDICT("talks", "-40 talks.c |");
    EXPECT_VERDICT("honest", "-40 honest.py |");
    EXPECT_VERDICT("planner", "42 planner.so |");
    run_class("");
    EXPECT_VERDICT("snake", "42 snake.py |");
    EXPECT_VERDICT("sly", "42 sly.py |");
    EXPECT_VERDICT("direct", "42 direct.c |");
}

Test(submissions, binaries_are_forbidden_but_not_bundled_ones) {
    submit_walker("class/ann.c", 4);
    copy_plugin("east", "class/ben.so");
    run_class("bfs --set submissions.forbid=binaries");
    EXPECT_HAS(verdict_on("ben"), "a .so file is forbidden here");
    cr_expect_eq(count_at(DESC_JSON("report"), "standings"), 2);
    EXPECT_REFUSED(DESC("run", "class", "--set", "submissions.forbid=planer"), "planner");
    EXPECT_REFUSED(DESC("run", "class", "--set", "submissions.layout=canva"), "canvas");
}

Test(submissions, forgetting_a_student_takes_their_id_and_file_names_along) {
    submit_walker("class/quentin_98765_501_zigzag.c", 2);
    scratch_file("class/quentin_98765_502_memoirs.pdf", "");
    submit_walker("class/rita_12_503_mine.c", 4);
    run_class("--set submissions.layout=canvas");
    succeeded(DESC("forget", "quentin"));
    cr_expect_str_eq(SHELL("grep -aoE 'quentin|98765|zigzag|memoirs' .desc/results.db").out, "");
    EXPECT_VERDICT("rita", "42 mine.c |");
}

Test(submissions, merged_shards_keep_what_is_known_of_the_students) {
    submit_walker("class/rita_LATE_12_503_mine.c", 4);
    scratch_file("class/rita_LATE_12_504_notes.pdf", "");
    scratch_file("class/roster.csv", "");
    run_class("--set submissions.layout=canvas --repeats 2 --shard 1/2 --db a.db");
    run_class("--set submissions.layout=canvas --repeats 2 --shard 2/2 --db b.db");
    succeeded(DESC("merge", "a.db", "b.db"));
    EXPECT_VERDICT("rita", "84 mine.c | notes.pdf");
    cr_expect_str_eq(string_at(row_of("rita"), "student_id"), "12");
    cr_expect_str_eq(string_at(DESC_JSON("report"), "passed_over.0"), "class/roster.csv");
}
