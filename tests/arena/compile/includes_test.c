#include "tests/arena/compile/submission.h"

TestSuite(includes, .init = enter_scratch);

Test(includes, a_source_stays_in_the_link_unless_it_is_really_included) {
    const char *before = "#include \"config.h\"\n#ifndef APART\n#include \"helper.c\"\n#endif\n"
                         "int helper(void);";
    scratch_file("ann/helper.c", "int helper(void) { return 5; }\n");
    write_entrant("ann/main.c", before, "helper()");
    scratch_file("ann/config.h", "#define APART\n");
    cr_expect_eq(answer_of(COMPILE("ann")), 5);
    scratch_file("ann/config.h", "");
    cr_expect_eq(answer_of(COMPILE("ann")), 5);
}

Test(includes, a_header_that_a_condition_leaves_out_is_no_part_of_the_entrant) {
    write_entrant("mine.c", "#if 0\n#include \"unused.h\"\n#endif", "1");
    scratch_file("unused.h", "int one;\n");
    compiled before = COMPILE("mine.c");
    scratch_file("unused.h", "int two;\n");
    cr_expect_str_eq(COMPILE("mine.c").identity.hex, before.identity.hex);
}

Test(includes, a_new_header_is_noticed_though_no_other_file_has_changed) {
    write_entrant("mine.c",
                  "#include \"search.h\"\n#include \"sys/queue.h\"\n"
                  "#ifndef A\n#define A 0\n#endif\n#ifndef B\n#define B 0\n#endif",
                  "A + B +\n#if __has_include(\"local.h\")\n100 +\n#endif\n0");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 0);
    scratch_file("search.h", "#define A 1\n");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 1);
    scratch_file("sys/queue.h", "#define B 10\n");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 11);
    scratch_file("local.h", "");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 111);
}

Test(includes, the_header_beside_the_asker_wins_over_one_at_the_top) {
    scratch_file("value.h", "#define TOP 1\n");
    scratch_file("lib/value.h", "#define INNER 20\n");
    scratch_file("lib/util.h", "#include \"value.h\"\n");
    write_entrant("mine.c", "#include \"value.h\"\n#include \"lib/util.h\"", "TOP + INNER");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 21);
}

Test(includes, errors_for_want_of_a_header_pass_once_it_is_there) {
    scratch_file("a $1 #2.h", "#define NEXT \"b.h\"\n");
    scratch_file("b.h", "#define VALUE 3\n");
    write_entrant("mine.c",
                  "#include \"a $1 #2.h\"\n#include NEXT\n#if VALUE != 3\n#error no\n#endif",
                  "VALUE");
    compiled result = COMPILE("mine.c");
    cr_expect_eq(answer_of(result), 3);
    cr_expect_str_empty(result.messages);
}

Test(includes, an_unchanged_entrant_starts_no_compiler) {
    scratch_file("a.h", "#include \"b.h\"\n");
    scratch_file("b.h", "#define VALUE 3\n");
    write_entrant("mine.c", "#include \"a.h\"", "VALUE");
    COMPILE("mine.c");
    setenv("TMPDIR", "/dev/null", 1);
    cr_expect_eq(answer_of(COMPILE("mine.c")), 3);
}
