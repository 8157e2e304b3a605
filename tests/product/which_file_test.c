/* Starters, uploads and doubt. On line.grid, one step east scores -12, two 16, three 14 and four
 * 42, so a total tells which file played. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

#define USES_STEPS "return view->steps < STEPS ? 1 : DESC_STOP;"

static ran run_class(const char *flags) {
    return succeeded(SHELL("desc run class -g %s %s", line_grid(), flags));
}

static void submit_script(const char *path, const char *before, const char *steps) {
    scratch_file(
        path, text_of("%s\ndef move(view): return 1 if view.steps < %s else -1\n", before, steps));
}

static const char *review_of(const char *name) {
    const char *review = json_string_value(json_at(row_of(name), "review"));
    return review ? review : "";
}

Test(which_file, a_starter_never_plays_in_place_of_other_code) {
    succeeded(SHELL("desc new first >/dev/null; for s in ann ben cat dan eve fay; do "
                    "mkdir -p class/$s; sed 's/$/\\r/' first.c >class/$s/mine.c; done; "
                    "cp '%s' class/ann/ && desc new class/ben/mine.py",
                    source_path("strategies/bfs.c")));
    submit_script("class/ann/bot.py", "", "2");
    submit_walker("mine.c", 3);
    succeeded(SHELL("zip -q class/ben/work.zip mine.c"));
    scratch_file("class/cat/mine.py", "def move(view)\n");
    scratch_file("class/dan/mine.ipynb", "{}");
    scratch_file("class/eve/test.c", "#include \"mine.c\"\nint main(void) {}\n");
    scratch_file("class/fay/ideas.c", "int f( {\n");
    run_class("--set submissions.entry=mine");
    EXPECT_VERDICT("ann", "16 bot.py | bfs.c mine.c");
    EXPECT_VERDICT("ben", "14 work.zip/mine.c | mine.c mine.py");
    cr_expect_str_eq(text_of("%s%s", review_of("ann"), review_of("ben")), "");
    EXPECT_HAS(verdict_on("cat"), "mine.py:1: SyntaxError");
    EXPECT_HAS(verdict_on("dan"), "export it as a Python script");
    EXPECT_HAS(review_of("dan"), "no file could be chosen");
    EXPECT_HAS(review_of("eve"), "only a starter");
    EXPECT_HAS(verdict_on("fay"), "ideas.c:1:");
}

Test(which_file, what_is_provided_reaches_everyone_and_is_nobodys_work) {
    scratch_file("class/given/search.h", "int twice(int);\n#define STEPS twice(1)\n");
    scratch_file("class/given/twice.c", "int twice(int n) { return 2 * n; }\n");
    scratch_file("class/given/kit/__init__.py", "from .count import N\n");
    scratch_file("class/given/kit/count.py", "N = 3\n");
    submit_script("class/given/frame.py", "import brain", "brain.N");
    scratch_file("class/given/brain.py", "N = 1\n");
    submit_code("class/ann.c", "\n#include \"search.h\"\n" USES_STEPS);
    submit_code("class/ben/src/mine.c", "\n#include \"..\\Search.h\"\n" USES_STEPS);
    submit_script("class/cat.py", "import kit", "kit.N");
    succeeded(SHELL("cd class; cp -r given dan; cp -r given eve; cp -r given fay"));
    scratch_file("class/dan/brain.py", "N = 4\n");
    submit_walker("class/fay/own.c", 2);
    run_class("--set submissions.provided=class/given");
    cr_expect_eq(count_at(DESC_JSON("grade"), ""), 6);
    EXPECT_VERDICT("ann", "16 ann.c search.h twice.c |");
    EXPECT_VERDICT("ben", "16 search.h src/mine.c twice.c |");
    EXPECT_VERDICT("cat", "14 cat.py kit/__init__.py kit/count.py |");
    EXPECT_HAS(verdict_on("dan"), "42 brain.py frame.py |");
    EXPECT_HAS(review_of("eve"), "only a starter");
    EXPECT_HAS(verdict_on("fay"), "16 own.c |");
    cr_expect_str_eq(text_of("%s%s", review_of("dan"), review_of("fay")), "");
    EXPECT_REFUSED(DESC("run", "class", "--set", "submissions.provided=gvien"),
                   "must name a folder");
}

Test(which_file, only_a_strategy_of_the_students_own_is_a_doubt_and_entry_settles_it) {
    submit_script("class/ann/mine.py", "import geometry", "2");
    scratch_file("class/ann/geometry.py", "def move(way): return way\n");
    scratch_file("class/ann/test_mine.py", "from mine import move\nassert False\n");
    scratch_file("class/ann/try.py", "from mine import *\nif __name__ == '__main__': print(1)\n");
    scratch_file("class/ann/scrap.c", "/* desc_plugin */ int f( {\n");
    submit_walker("class/ben/mine.c", 2);
    submit_walker("class/ben/final.c", 4);
    submit_walker("class/cat/mine.c", 2);
    submit_walker("class/cat/copy/mine.c", 2);
    submit_walker("class/dan/old.c", 2);
    scratch_file("class/dan/mine.py", "def mvoe(view): pass\n");
    run_class("");
    EXPECT_HAS(verdict_on("ann"), "16 geometry.py mine.py |");
    cr_expect_str_eq(text_of("%s%s", review_of("ann"), review_of("cat")), "");
    EXPECT_HAS(review_of("ben"), "no file could be chosen");
    run_class("--set submissions.entry=mine");
    EXPECT_HAS(review_of("ben"), "left out: final.c");
    EXPECT_HAS(review_of("dan"), "left out: mine.py");
    scratch_file("course.ini", "[student ben]\nentry = FINAL.c\n[student dan]\nentry = odl.c\n");
    run_class("-c course.ini");
    EXPECT_VERDICT("ben", "42 final.c | mine.c");
    cr_expect_str_eq(review_of("ben"), "");
    EXPECT_HAS(verdict_on("dan"), "entry = odl.c is no source among mine.py, old.c");
}

Test(which_file, includes_work_as_they_did_on_a_laptop) {
    submit_code("class/ann/hw/src/a.c",
                "\n#include \"Lib\\Steps.h\"\n#include \"lib/steps.h\"\n" USES_STEPS);
    scratch_file("class/ann/hw/lib/steps.h",
                 "#pragma once\n#include \"two.h\"\nenum { STEPS = TWO };\n");
    scratch_file("class/ann/hw/inc/two.h", "#define TWO 2\n");
    scratch_file("class/ann/old/two.h", "#define TWO 1\n");
    submit_code("ben/b.c", "\n#include \"z\xC3\xBCge.h\"\n" USES_STEPS);
    scratch_file("ben/z\x81ge.h", "#define STEPS 3\n");
    submit_script("cat/c.py", "import z\xC3\xBCge", "z\xC3\xBCge.N");
    scratch_file("cat/zu\xCC\x88ge.py", "N = 4\n");
    succeeded(SHELL("LC_ALL=C zip -qr class/ben.zip ben; tar -cf class/cat.tar cat"));
    run_class("");
    EXPECT_VERDICT("ann", "16 hw/inc/two.h hw/lib/steps.h hw/src/a.c | old/two.h");
    EXPECT_VERDICT("ben", "14 ben/b.c ben/z\xC3\xBCge.h |");
    EXPECT_HAS(verdict_on("cat"), "42 ");
}

Test(which_file, no_two_of_canvass_students_are_merged) {
    submit_script("class/mon_1_4101_501_mine.py", "", "1");
    submit_script("class/tue_1_4102_502_mine.py", "", "2");
    submit_script("class/tue_1_4103_503_mine.py", "", "3");
    submit_script("class/ann_11_504_2026_mine.py", "", "4");
    submit_script("class/al1_question_55_505_mine.py", "", "1");
    submit_script("class/bo2_question_55_506_mine.py", "", "2");
    submit_script("class/cy_2_507_mine.py", "", "3");
    EXPECT_HAS(run_class("--set submissions.layout=canvas").err, "both have the id 2");
    const char *const expected[][3] = {{"mon_1", "4101", "-12"},     {"tue_1-4102", "4102", "16"},
                                       {"tue_1-4103", "4103", "14"}, {"ann", "11", "42"},
                                       {"al", "1", "-12"},           {"bo", "2-bo", "16"},
                                       {"cy", "2-cy", "14"}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        json_t *row = row_of(expected[i][0]);
        cr_expect_str_eq(string_at(row, "student_id"), expected[i][1]);
        cr_expect_str_eq(text_of("%lld", integer_at(row, "total")), expected[i][2]);
    }
}

Test(which_file, gradescopes_export_has_an_entrant_for_each_person) {
    submit_script("class/submission_7/mine.py", "", "2");
    submit_script("class/submission_9/mine.py", "", "3");
    const char *flag = "submissions.layout=gradescope";
    EXPECT_REFUSED(DESC("run", "class", "--set", flag), "no submission_metadata.yml");
    scratch_file("class/submission_metadata.yml", "a: [\n");
    EXPECT_REFUSED(DESC("run", "class", "--set", flag), "not valid YAML");
    scratch_file("class/submission_metadata.yml",
                 "---\nsubmission_7:\n  :submitters:\n  - :name: \"Zo\\xEB A/B\"\n    :sid: '007'\n"
                 "  - :name: Bo\n    :sid:\n    :email: bo@example.invalid\n"
                 "submission_8:\n  :submitters:\n  - {':name': Cy, ':sid': 3}\n");
    EXPECT_HAS(run_class(text_of("--set %s", flag)).err, "whose submission_9");
    cr_expect_str_eq(string_at(row_of("Zoë A-B"), "student_id"), "007");
    cr_expect_str_eq(string_at(row_of("Bo"), "student_id"), "bo@example.invalid");
    EXPECT_VERDICT("Bo", "16 mine.py |");
    EXPECT_HAS(verdict_on("Cy"), "submission_8 is missing");
    EXPECT_VERDICT("submission_9", "14 mine.py |");
}

Test(which_file, a_students_module_comes_before_a_provided_one_wherever_it_lies) {
    scratch_file("given/kit.py", "N = 1\n");
    submit_script("class/ann/mine.py", "import paths, kit", "kit.N");
    scratch_file("class/ann/paths.py", "import sys\nsys.path.insert(0, 'lib')\n");
    scratch_file("class/ann/lib/kit.py", "N = 4\n");
    submit_script("class/ben/mine.py", "import sys; sys.path.append('..'); import kit", "kit.N");
    run_class("--set submissions.provided=given");
    EXPECT_VERDICT("ann", "42 lib/kit.py mine.py paths.py |");
    EXPECT_VERDICT("ben", "-12 kit.py mine.py |");
}

Test(which_file, the_script_that_was_asked_for_is_not_taken_for_a_part_of_another) {
    submit_script("given/mine.py", "", "1");
    submit_script("class/ann/mine.py", "N = 4", "N");
    submit_script("class/ann/baseline.py", "from mine import N", "2");
    submit_script("class/ben/mine.py", "", "4");
    scratch_file("class/ben/main.py", "from mine import move\n");
    submit_script("class/cat/mine.py", "import baseline", "4");
    submit_script("class/cat/baseline.py", "", "2");
    submit_script("class/dan/mine.py", "N = 4", "N");
    scratch_file("class/dan/sweep.py", "import mine\nfrom mine import move\nmine.N = 1\n");
    run_class("--set submissions.provided=given");
    EXPECT_HAS(verdict_on("ann"), "could be any of baseline.py, mine.py");
    EXPECT_HAS(verdict_on("dan"), "could be any of mine.py, sweep.py");
    EXPECT_VERDICT("ben", "42 main.py mine.py |");
    EXPECT_VERDICT("cat", "42 baseline.py mine.py |");
}

Test(which_file, code_that_lacks_a_header_or_module_is_for_review) {
    submit_code("class/ann.c", "\n#include <windows.h>\nreturn 1;");
    submit_script("class/ben/mine.py", "from src.steps import N", "N");
    submit_code("class/cat.c", "oops");
    submit_script("class/dan.py", "1 / 0", "2");
    run_class("");
    EXPECT_HAS(review_of("ann"), "it needs a header or module that is not here");
    EXPECT_HAS(review_of("ben"), "it needs a header or module that is not here");
    cr_expect_str_eq(text_of("%s%s", review_of("cat"), review_of("dan")), "");
}

Test(which_file, other_forms_get_the_remedy) {
    submit_script("class/HW5_jdoe_attempt_2026-10-01-23-59-00_mine.py", "", "2");
    scratch_file("class/ben.c++", "");
    EXPECT_HAS(run_class("").err, "Blackboard");
    EXPECT_HAS(verdict_on("ben"), "rename the file to end in .cpp");
}

Test(which_file, code_that_only_needs_the_remedy_is_asked_about_and_not_given_0) {
    submit_walker("class/ann.c++", 2);
    submit_walker("class/ben/mine.c.txt", 2);
    scratch_file("class/cat/work.rar", "");
    scratch_file("class/dan/hello.py", "");
    scratch_file("class/dan/world.py", "");
    scratch_file("class/dan/README.txt", "");
    scratch_file("class/dan/._mine.ipynb", "");
    run_class("");
    EXPECT_HAS(review_of("ann"), "no file could be chosen");
    EXPECT_HAS(review_of("ben"), "no file could be chosen");
    EXPECT_HAS(review_of("cat"), "no file could be chosen");
    cr_expect_str_eq(review_of("dan"), "");
}

Test(which_file, code_that_was_not_read_is_not_given_0) {
    static const char *const unread[] = {"java", "mixed", "bare", "helped"};
    static const char *const plain[] = {"report", "cut", "beside", "broken"};
    scratch_file("class/java/Mine.java", "");
    scratch_file("class/mixed/Mine.java", "");
    scratch_file("class/mixed/plot.py", "");
    submit_script("class/bare/mine", "", "2");
    submit_script("class/helped/mine", "", "2");
    scratch_file("class/helped/plot.py", "");
    scratch_file("class/report/report.pdf", "");
    scratch_file("class/cut.zip", "PK");
    scratch_file("class/beside/work.zip", "PK");
    scratch_file("class/beside/plot.py", "");
    scratch_file("class/broken/mine.c", "int broken(");
    scratch_file("class/broken/notes", "");
    run_class("bfs --set 'grading.scale=idle 0, bfs 100'");
    for (size_t i = 0; i < sizeof unread / sizeof *unread; i++) {
        EXPECT_HAS(review_of(unread[i]), "no file could be chosen");
        cr_expect(json_is_null(json_at(row_of(unread[i]), "mark")), "%s", unread[i]);
    }
    EXPECT_HAS(verdict_on("bare"), "a source ends in .c");
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) {
        cr_expect_str_eq(review_of(plain[i]), "");
        cr_expect_eq(number_at(row_of(plain[i]), "mark"), 0);
    }
}
