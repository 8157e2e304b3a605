/* What `desc grade` tells each student. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

static const char *feedback_of(const char *name) {
    return file_text(scratch_path(text_of("notes/%s.txt", name)));
}

Test(feedback, a_student_gets_their_mark_place_faults_families_and_messages) {
    submit_walker("class/ann.c", 2);
    submit_code("class/bob/mine.c",
                "int unused; // for later\nreturn desc_move_of(DESC_HEAD_A, DESC_NORTH);");
    submit_code("class/cy.c", "return oops;");
    scratch_file("lane.grid", "; desc gen maze --seed 1\n..*#\n");
    succeeded(DESC("run", "class", "bfs", "-g", line_grid(), "-g", "lane.grid"));
    json_t *sheet =
        DESC_JSON("grade", "--feedback", "notes", "--set", "grading.scale=idle 0, bfs 80");
    cr_expect_str_eq(succeeded(RUN("ls", "-A", "notes")).out, "ann.txt\nbob.txt\ncy.txt\n");

    /* Not moving scores -40 and -10, bfs 42 and 18, and ann 16 and 18. */
    const char *ann = feedback_of("ann");
    EXPECT_HAS(ann, "Mark:      61.09 of 80\nPlace:     2 of 3, by total\nTotal:     34 in 2");
    EXPECT_HAS(ann, string_at(sheet, "1.pseudonym"));
    EXPECT_HAS(ann, "Faults: none");
    EXPECT_HAS(ann, "maze          1     18  1.000       0\nother         1     16  0.683       0");
    EXPECT_HAS(feedback_of("bob"), "illegal in 2 matches");
    EXPECT_HAS(feedback_of("bob"), "\n  mine.c:4:5: warning: unused variable");
    EXPECT_HAS(feedback_of("bob"), "int unused; // for later");
    EXPECT_HAS(feedback_of("cy"), "Mark:      0 of 80\nRejected:  it does not compile");
    EXPECT_HAS(feedback_of("cy"), "cy.c:4:8: error: ");
}

static void expect_no_secrets(const char *sandbox) {
    scratch_file("hush.grid", "..**.*#*\n");
    submit_code("class/quentin.c", "int quokka = \"quokka\" return 0;");
    submit_code("class/teller.c", "char seen[] = {'w', 'o', 'm', 'b', 'a', 't', 0};\n"
                                  "__builtin_printf(\"%s\\n[DATA] %s = 1\\n\", seen, seen);\n"
                                  "view->note(view, seen); __assert_fail(seen, seen, 1, seen);");
    submit_code("class/walker.c", "return desc_move_of(DESC_HEAD_A, DESC_EAST);");
    scratch_file("class/raiser.py", "def move(view):\n    raise ValueError('wom' + 'bat')\n");
    submit_code("class/copier.c", "#include \"quentin.c\"");
    submit_code("class/reader.c", text_of("#include \"%s\"", scratch_path("hush.grid")));
    submit_code("class/quoter.c", text_of("#line 1 \"%s\"\noops", scratch_path("hush.grid")));
    succeeded(SHELL("desc run \"$PWD/class\" -g \"$PWD/hush.grid\" --set limits.sandbox=%s && "
                    "desc grade --feedback notes && rm notes/quentin.txt",
                    sandbox));
    cr_expect_str_eq(SHELL("grep -rE 'quokka|wombat|[*][*][.][*]#|class/' notes").out, "");
    cr_expect_str_eq(SHELL("cd notes; grep -E 'hush|quentin|0,6|EEE' {teller,walker,raiser}*").out,
                     "");
    EXPECT_HAS(feedback_of("teller"), "crash in 1 match");
    EXPECT_HAS(feedback_of("reader"), "does not compile");
}

Test(feedback, it_tells_nothing_of_other_students_or_of_the_grids) {
    expect_no_secrets("required");
}

Test(feedback, nor_does_it_when_the_compiler_was_not_confined) {
    submit_code("class/typist.c", "return oops;");
    expect_no_secrets("off");
    EXPECT_HAS(feedback_of("typist"), "return oops;");
}

Test(feedback, every_name_gives_a_safe_file_of_its_own) {
    const char *long_name = text_of("%0240d", 0);
    scratch_file("odd.ini",
                 text_of("[strategy a/../../up]\nplugin = east.so\n[tournament]\n"
                         "strategies = a/../../up, class, a/x.so, b/x.so, %s1.so, %s2.so\n",
                         long_name, long_name));
    const char *const files[] = {"east",
                                 "class/Ann",
                                 "class/ann",
                                 "class/-rf",
                                 "class/a*b",
                                 "class/a?b",
                                 "class/Zoë O'Hara, Jr",
                                 "a/x",
                                 "b/x",
                                 text_of("%s1", long_name),
                                 text_of("%s2", long_name)};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        copy_plugin("east", text_of("%s.so", files[i]));
    }
    succeeded(DESC("run", "-c", "odd.ini", "-g", line_grid()));
    succeeded(DESC("grade", "--feedback", "notes"));
    cr_expect_str_eq(SHELL("ls notes | sort -fu | grep -cv '^[-.]\\|[*?]'").out, "11\n");
    cr_expect_str_eq(SHELL("head -qn1 notes/* | sort -u | wc -l").out, "11\n");
    EXPECT_HAS(feedback_of("Zoë O'Hara, Jr"), "Feedback for Zoë O'Hara, Jr\n");
}

Test(feedback, it_warns_of_older_files_and_fails_where_it_cannot_write) {
    succeeded(DESC("run", test_plugin("east"), "-g", line_grid()));
    scratch_file("notes/gone.txt", "");
    EXPECT_HAS(succeeded(DESC("grade", "--feedback", "notes")).err, "also holds 1 older");
    EXPECT_REFUSED(DESC("grade", "--feedback", "line.grid"), "line.grid");
    EXPECT_REFUSED(DESC("grade", "--feedback", ""), "needs the name of a folder");
}

Test(feedback, gradescopes_format_is_for_one_submission) {
    submit_walker("two.c", 2);
    submit_walker("four.c", 4);
    succeeded(DESC("run", "two.c", "four.c", "bfs", "-g", line_grid()));
    EXPECT_REFUSED(DESC("grade", "--format", "gradescope"), "run 1 has 2: four, two");
    json_t *results = json_of(
        succeeded(DESC("grade", "--format", "gradescope", "--set", "grading.scale=idle 0, four 41"))
            .out);
    cr_expect_float_eq(number_at(results, "score"), 28, 1e-9);
    cr_expect_float_eq(number_at(results, "tests.0.max_score"), 41, 1e-9);
    cr_expect_str_eq(string_at(results, "tests.0.status"), "passed");
    cr_expect_str_eq(string_at(results, "leaderboard.0.name"), "total");
    cr_expect_eq(integer_at(results, "leaderboard.0.value"), 16);
    cr_expect_str_eq(string_at(results, "leaderboard.0.order"), "desc");
}
