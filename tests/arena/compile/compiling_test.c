#include "arena/base/parallel.h"
#include "tests/arena/compile/submission.h"

TestSuite(compiling, .init = enter_scratch);

Test(compiling, links_the_helpers_and_the_maths_library) {
    write_entrant("mine.c",
                  "#include <math.h>\n#include <desc/game.h>\nvolatile double area = 1764;",
                  "desc_game_free(0), (int)cbrt(area * 42 + 1)");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 42);
}

Test(compiling, an_authors_function_is_not_bound_to_the_c_librarys) {
    write_entrant("mine.c", "__attribute__((noinline)) int step(void) { return 7; }", "step()");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 7);
}

Test(compiling, an_undefined_function_is_named_in_the_rejection) {
    write_entrant("mine.c", "int nowhere(void);", "nowhere()");
    expect_rejected(COMPILE("mine.c"), "undefined reference to `nowhere'");
}

Test(compiling, messages_name_the_users_file_and_lose_their_control_codes) {
    write_entrant("class/alice.c", "\n#error \x1b[2J stop", "0");
    compiled result = COMPILE("class/alice.c");
    expect_rejected(result, "class/alice.c:2:");
    cr_expect_eq(strncmp(result.messages, "class/alice.c:2:", 16), 0, "%s", result.messages);
    cr_expect_null(strchr(result.messages, '\x1b'));
    cr_expect_null(strchr(result.rejection, '\x1b'));
}

Test(compiling, any_file_name_will_do_and_is_what_the_source_sees) {
    const char *const names[] = {"-o.c", "@me.c", "Zoë \"Z\" O'Neil, a:b=$(c).c", "LOUD.C"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_entrant(names[i], "", "sizeof __FILE__");
        cr_expect_eq(answer_of(COMPILE(names[i])), (int)strlen(names[i]) + 1, "%s", names[i]);
    }
}

Test(compiling, a_source_is_never_read_as_the_compilers_arguments) {
    write_entrant("ann/@x.c", "", "0");
    scratch_file("ann/x.c", "-DOTHER");
    expect_rejected(COMPILE("ann"), "rename one");
}

Test(compiling, a_plugin_past_the_size_limit_is_rejected) {
    write_entrant("mine.c", "char table[100 << 20] = {1};", "table[0]");
    expect_rejected(COMPILE("mine.c"), "larger than the limit of 64M");
}

Test(compiling, takes_files_as_windows_editors_save_them) {
    scratch_file("util.h", "\xEF\xBB\xBF#define VALUE 5\r\n");
    write_entrant("mine.c", "\xEF\xBB\xBF// it's mine\r\n#include \"util.h\"\r", "VALUE");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 5);
    succeeded(SHELL("tail -c +4 mine.c | iconv -f UTF-8 -t UTF-16 >wide.c"));
    cr_expect_eq(answer_of(COMPILE("wide.c")), 5);
}

Test(compiling, a_file_includes_its_headers_beside_and_below_it) {
    scratch_file("mine.h", "#define HEADER \"lib/util.h\"\n#include HEADER\n");
    scratch_file("lib/util.h", "#include \"../base.h\"\n#include \"./more.inc\"\n");
    scratch_file("lib/more.inc", "#define MORE 2\n");
    scratch_file("base.h", "#define BASE 40\n");
    write_entrant("mine.c", "#include \"mine.h\"", "BASE + MORE");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 42);
}

Test(compiling, a_folders_sources_make_one_plugin_with_all_that_it_holds) {
    scratch_file("ann/src/part.c", "#include \"table.c\"\nint part(void) { return table; }\n");
    scratch_file("ann/src/table.c", "int table =\n#include \"number.txt\"\n;\n");
    scratch_file("ann/number.txt", "100\n");
    scratch_file("ann/weights.bin", "\x07");
    scratch_file("ann/._main.c", "what an archiver left");
    write_entrant(
        "ann/main.c",
        "int part(void);\nextern const char weights[] __attribute__((visibility(\"hidden\")));\n"
        "__asm__(\".pushsection .rodata\\nweights: .incbin \\\"weights.bin\\\"\\n.popsection\");",
        "part() + weights[0]");
    cr_expect_eq(answer_of(COMPILE("ann/")), 107);
}

Test(compiling, an_include_may_be_spelled_in_any_way) {
    scratch_file("ann/angled.h", "#define ANGLED 1\n");
    scratch_file("ann/split.txt", "#define SPLIT 20\n");
    scratch_file("ann/stdio.h", "#error in place of the system's\n");
    write_entrant("ann/main.c",
                  "#include <stdio.h>\n#include <angled.h>\n# include /* a */ \\\r\n \"split.txt\"",
                  "ANGLED + SPLIT");
    cr_expect_eq(answer_of(COMPILE("ann")), 21);
    cr_expect_eq(answer_of(COMPILE("ann/main.c", .sandbox = SANDBOX_OFF)), 21);
}

Test(compiling, a_macro_may_name_any_file_of_a_folder) {
    scratch_file("ann/part.c", "int part(void) { return 40; }\n");
    write_entrant("ann/main.c",
                  "#define QUOTED(x) #x\n#include QUOTED(data/more.txt)\nint part(void);",
                  "part() + MORE");
    scratch_file("ann/data/more.txt", "#define MORE 2\n");
    cr_expect_eq(answer_of(COMPILE("ann")), 42);
    scratch_file("ann/data/more.txt", "#define MORE 3\n");
    cr_expect_eq(answer_of(COMPILE("ann")), 43);
}

Test(compiling, what_is_no_source_is_rejected_without_hanging) {
    succeeded(SHELL("mkfifo pipe.c pipe.h && mkdir empty && truncate -s 17M huge.c"));
    write_entrant("reader.c", "#include \"pipe.h\"", "0");
    expect_rejected(COMPILE("pipe.c"), "not a regular file");
    expect_rejected(COMPILE("reader.c"), "pipe.h");
    expect_rejected(COMPILE("empty"), "holds no source file");
    expect_rejected(COMPILE("huge.c"), "16 MiB");
    expect_rejected(COMPILE("absent.c"), "cannot open");
}

Test(compiling, a_debug_build_leads_a_debugger_to_the_real_file) {
    write_entrant("my work/mine.c", "", "1");
    compiled result = COMPILE("my work/mine.c", .kind = BUILD_DEBUG);
    scratch_bytes("mine.so", result.plugin.data, result.plugin.size);
    const char *place = SHELL("addr2line -e mine.so $(nm mine.so | sed -n 's/ T answer$//p')").out;
    cr_expect_str_eq(place,
                     text_of("%s:3\n", (char *)until_test_ends(realpath("my work/mine.c", NULL))));
}

Test(compiling, the_compiler_may_have_arguments) {
    setenv("CC", "env cc -DVALUE='40 + 2'", 1);
    write_entrant("mine.c", "", "VALUE");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 42);
}

static void expect_arena_failure(const char *compiler, const char *part) {
    setenv("CC", compiler, 1);
    write_entrant("mine.c", "", "0");
    compiled result;
    desc_error error;
    cr_assert_not(compile_submission(&(compile_request){.path = "mine.c"}, &result, &error));
    EXPECT_HAS(error.message, part);
    compiled_free(&result);
}

Test(compiling, a_missing_compiler_is_not_the_entrants_fault) {
    expect_arena_failure("no-such-compiler", "'no-such-compiler' was not found");
}

Test(compiling, a_broken_compiler_is_not_the_entrants_fault) {
    expect_arena_failure("cc --no-such-option", "no-such-option");
}

static void compile_numbered(void *context, size_t index, int thread) {
    (void)thread;
    char name[] = {(char)('a' + index % 2), '.', 'c', '\0'};
    desc_error ignored;
    compile_submission(&(compile_request){.path = name}, (compiled *)context + index, &ignored);
}

Test(compiling, threads_do_not_disturb_each_other_and_leave_nothing_behind) {
    write_entrant("a.c", "", "0");
    write_entrant("b.c", "", "1");
    compiled results[6];
    parallel_for(COUNT_OF(results), 4, compile_numbered, results);
    for (int i = 0; i < (int)COUNT_OF(results); i++) {
        cr_expect_eq(answer_of(results[i]), i % 2);
        compiled_free(&results[i]);
    }
    cr_expect_str_empty(SHELL("ls -A .tmp").out);
}
