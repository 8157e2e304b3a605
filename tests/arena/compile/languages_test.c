#include "tests/arena/compile/submission.h"

TestSuite(languages, .init = enter_scratch);

Test(languages, each_cxx_ending_is_built_as_cxx20) {
    const char *const names[] = {"a.cpp", "b.cc", "c.cxx", "D.CPP"};
    scratch_file("twice.hpp", "consteval auto twice(auto x) { return 2 * x; }\n");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_entrant(names[i], "#include \"twice.hpp\"\nextern \"C\"", "twice(21)");
        cr_expect_eq(answer_of(COMPILE(names[i])), 42);
    }
}

Test(languages, one_text_in_two_languages_is_two_entrants) {
    const char *before = "#ifdef __cplusplus\nextern \"C\"\n#endif";
    write_entrant("mine.c", before, "sizeof 'a'");
    write_entrant("mine.cpp", before, "sizeof 'a'");
    compiled c = COMPILE("mine.c"), cxx = COMPILE("mine.cpp");
    cr_expect_eq(answer_of(c), 4);
    cr_expect_eq(answer_of(cxx), 1);
    cr_expect_str_neq(c.identity.hex, cxx.identity.hex);
}

Test(languages, a_folder_may_mix_them_and_each_file_is_read_in_its_own) {
    scratch_file("ann/one.cpp", "extern \"C\" int one() { return *new int(sizeof 'a'); }\n");
    scratch_file("ann/one.c", "#warning careful\nint four(void) { return sizeof 'a'; }\n");
    write_entrant("ann/main.c", "int one(void), four(void);", "10 * four() + one()");
    compiled result = COMPILE("ann");
    cr_expect_eq(answer_of(result), 41);
    EXPECT_HAS(result.messages, "ann/one.c:1:");
    scratch_file("ann/one.c", "\nint class = ;\n");
    expect_rejected(COMPILE("ann"), "ann/one.c:2:");
}

static void expect_only_cxx_rejected(const char *compiler, const char *why) {
    setenv("CXX", compiler, 1);
    write_entrant("ann.cpp", "", "1");
    write_entrant("bob.c", "", "2");
    expect_rejected(COMPILE("ann.cpp"), why);
    cr_expect_eq(answer_of(COMPILE("bob.c")), 2);
}

Test(languages, a_missing_cxx_compiler_costs_only_cxx_entrants) {
    expect_only_cxx_rejected("no-such-compiler", "install g++");
}

Test(languages, a_broken_cxx_compiler_costs_only_cxx_entrants) {
    expect_only_cxx_rejected("c++ --no-such-option", "check $CXX");
}

Test(languages, cxx_needs_no_c_compiler) {
    setenv("CC", "no-such-compiler", 1);
    write_entrant("mine.cpp", "extern \"C\"", "3");
    cr_expect_eq(answer_of(COMPILE("mine.cpp")), 3);
}

Test(languages, what_an_older_compiler_only_warns_of_is_no_error) {
    write_entrant("old.c",
                  "static implicit = 1;\n"
                  "typedef int bool;\n"
                  "int unprototyped();\n"
                  "int unprototyped(x) { return x; }\n"
                  "int no_value(void) { return; }\n"
                  "void a_value(void) { return 1; }\n"
                  "char *from_integer = 8;\n"
                  "long *other_pointer = &implicit;\n"
                  "int (*other_function)(char *) = no_value;",
                  "atoi(\"40\") + unprototyped(1) + implicit");
    cr_expect_eq(answer_of(COMPILE("old.c")), 42);
    write_entrant("old.cpp", "long wide = 7;\nint narrow[] = {wide};\nextern \"C\"",
                  "({ register int first = narrow[0]; first; })");
    cr_expect_eq(answer_of(COMPILE("old.cpp")), 7);
}
