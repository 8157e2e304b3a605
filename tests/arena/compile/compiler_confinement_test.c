#include "tests/arena/compile/submission.h"

#define SECRET "swordfish"

static void set_up_class(void) {
    enter_scratch();
    const char *const others[] = {"secret.grid",      "secret.h",    "class/secret.grid",
                                  "class/bob.c",      "class/bob.h", "class/carol/main.c",
                                  "class/carol/own.h"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        scratch_file(others[i], "enum { " SECRET " = 9 };\n#warning " SECRET "\n");
    }
}

TestSuite(compiler_confinement, .init = set_up_class);

static void expect_kept_from(const char *entrant, const char *why) {
    compiled result = COMPILE(entrant);
    expect_rejected(result, why);
    cr_expect_null(strstr(result.messages, SECRET), "%s", result.messages);
}

static void expect_not_included(const char *name, const char *why) {
    write_entrant("class/alice.c", text_of("#include \"%s\"", name), "0");
    expect_kept_from("class/alice.c", why);
}

Test(compiler_confinement, a_classmates_files_cannot_be_included) {
    expect_not_included("bob.c", "not a header");
    expect_not_included("bob.h", "another entrant");
    expect_not_included("carol/own.h", "another entrant");
    expect_not_included("carol/../bob.h", "another entrant");
}

Test(compiler_confinement, nor_can_a_grid_or_a_file_further_up) {
    expect_not_included("secret.grid", "not a header");
    expect_not_included("../secret.h", "outside");
}

Test(compiler_confinement, an_absolute_path_reaches_only_the_toolchain) {
    need_landlock();
    expect_not_included(scratch_path("secret.h"), "outside");
    expect_not_included(build_path("share/desc/grids/spiral.grid"), "outside");
    write_entrant("class/alice.c", "#include <../share/desc/grids/spiral.grid>", "0");
    expect_kept_from("class/alice.c", "spiral.grid");
}

Test(compiler_confinement, the_assembler_is_confined_too) {
    need_landlock();
    write_entrant("class/alice.c",
                  text_of("__asm__(\".incbin \\\"%s\\\"\");", scratch_path("secret.grid")), "0");
    expect_kept_from("class/alice.c", "secret.grid");
}

Test(compiler_confinement, symbolic_links_lead_no_further) {
    succeeded(SHELL("cd class && ln -s bob.h mine.h && ln -s .. up && ln -s bob.c copy.c && "
                    "ln -s ../secret.grid grid.c && mkdir dan && ln -s ../bob.c dan/main.c"));
    expect_not_included("mine.h", "another entrant");
    expect_not_included("up/secret.h", "outside");
    expect_kept_from("class/copy.c", "symbolic link");
    expect_kept_from("class/grid.c", "symbolic link");
    expect_kept_from("class/dan", "outside");
}

Test(compiler_confinement, an_organiser_may_link_to_a_source_kept_elsewhere) {
    scratch_file("home/eve/util.h", "#define VALUE 3\n");
    write_entrant("home/eve/work.c", "#include \"util.h\"", "VALUE");
    succeeded(SHELL("ln -s ../home/eve/work.c class/eve.c"));
    cr_expect_eq(answer_of(COMPILE("class/eve.c")), 3);
}

Test(compiler_confinement, turning_the_sandbox_off_lifts_it_for_that_run_only) {
    write_entrant("class/alice.c", "#include \"../secret.h\"", SECRET);
    cr_expect_eq(answer_of(COMPILE("class/alice.c", .sandbox = SANDBOX_OFF)), 9);
    scratch_file("secret.h", "enum { " SECRET " = 10 };\n");
    cr_expect_eq(answer_of(COMPILE("class/alice.c", .sandbox = SANDBOX_OFF)), 10);
    expect_rejected(COMPILE("class/alice.c"), "outside");
}

Test(compiler_confinement, an_unconfined_build_is_not_reused_under_confinement) {
    need_landlock();
    /* Behind a macro the name is seen only by the compiler, so the sources alone look the same. */
    write_entrant("class/alice.c",
                  text_of("#define NAME <%s>\n#include NAME", scratch_path("secret.h")), SECRET);
    cr_expect_eq(answer_of(COMPILE("class/alice.c", .sandbox = SANDBOX_OFF)), 9);
    expect_rejected(COMPILE("class/alice.c"), "Permission denied");
}
