#include "arena/cli/commands/commands.h"
#include "tests/product/python/entrants.h"

/* `-o all` takes the build as it is, whatever flags it was made with. */
static void make(const char *target, const char *prefix, const char *stage) {
    succeeded(SHELL("ln -sfn '%s' built", build_path("")));
    succeeded(RUN("make", "-C", source_path(""), "-o", "all", target,
                  text_of("BUILD=%s", scratch_path("built")), text_of("PREFIX=%s", prefix),
                  text_of("DESTDIR=%s", stage)));
}

static void install(void) {
    make("install", scratch_path("my prefix"), "");
}

Test(install, a_moved_installation_runs_its_own_strategies_and_compiles_new_ones) {
    install();
    succeeded(SHELL("mv 'my prefix' moved && cp moved/share/desc/examples/template.c mine.c && "
                    "cp moved/share/desc/grids/spiral.grid moved/share/desc/grids/extra.grid"));
    json_t *run = json_of(succeeded(SHELL("moved/bin/desc run bfs mine.c -g extra --strict "
                                          "--format json"))
                              .out);
    cr_expect_eq(count_at(run, "standings"), 2);
    cr_expect(file_exists(scratch_path("moved/share/doc/desc/tutorial.md")));
}

Test(install, an_installation_plays_python_and_has_its_stubs) {
    install();
    scratch_file("mine.py", "def move(view): return 1 if view.is_legal(1) else -1");
    scratch_file("line.grid", "..*");
    EXPECT_HAS(succeeded(RUN("my prefix/bin/desc", "play", "mine.py", "line.grid")).out, "cleared");
    cr_expect(file_exists(scratch_path("my prefix/share/desc/python/desc.pyi")));
}

Test(install, the_systems_python_finds_the_module_under_the_usual_prefixes) {
    static const char *const play = "import desc; print(desc.play('bfs', 'first-steps').outcome)";
    make("install", scratch_path("home/.local"), "");
    EXPECT_HAS(succeeded(SHELL("HOME=$PWD/home " SYSTEM_PYTHON " -c \"%s\"", play)).out, "cleared");
    make("uninstall", scratch_path("home/.local"), "");
    cr_expect_str_eq(SHELL("find home -name 'desc*'").out, "");

    make("install", "/usr/local", scratch_path("stage"));
    succeeded(RUN(SYSTEM_PYTHON, "-c",
                  text_of("import site, sys; sys.path[:0] = ['stage' + folder for folder in "
                          "site.getsitepackages()]; %s; assert 'stage' in desc.__file__",
                          play)));
}

/* Runs the makefile's Python step on a copy of the build, with a python3-config of these words. */
static ran make_with_python(const char *includes, const char *libraries) {
    succeeded(SHELL("mkdir -p copy/obj && cp -a '%s' copy && ln -s " SYSTEM_PYTHON " other",
                    build_path("lib")));
    scratch_file("other-config",
                 text_of("#!/bin/sh\ncase $1 in --includes) echo %s ;; *) echo %s ;; esac\n",
                         includes, libraries));
    succeeded(RUN("chmod", "+x", "other-config"));
    return succeeded(RUN("make", "-C", source_path(""), "python-parts", "MAKE=true", "-o",
                         scratch_path("copy/lib/libdesc.a"),
                         text_of("BUILD=%s", scratch_path("copy")),
                         "CFLAGS=", text_of("PYTHON_CONFIG=%s", scratch_path("other-config"))));
}

Test(install, a_python_that_is_too_old_is_left_out_with_the_reason) {
    scratch_file("old/Python.h", "#include \"patchlevel.h\"\n");
    scratch_file("old/patchlevel.h", "#define PY_MAJOR_VERSION 3\n#define PY_MINOR_VERSION 9\n");
    EXPECT_HAS(make_with_python(text_of("-I%s", scratch_path("old")), "").err,
               "is Python 3.9, and desc needs 3.10 or later");
    cr_expect_not(file_exists(scratch_path("copy/lib/desc/python.so")));
    cr_expect_not(file_exists(scratch_path("copy/lib/python")));
}

Test(install, a_python_that_cannot_be_embedded_gets_only_the_module) {
    EXPECT_HAS(make_with_python("$(" SYSTEM_PYTHON "-config --includes)", "-lno-such-python").err,
               "cannot be embedded");
    cr_expect_not(file_exists(scratch_path("copy/lib/desc/python.so")));
    cr_expect(file_exists(scratch_path("copy/lib/python/desc/_native.abi3.so")));
}

Test(install, pkg_config_gives_the_flags_that_build_a_plugin) {
    install();
    succeeded(SHELL("export PKG_CONFIG_PATH=\"$PWD/my prefix/lib/pkgconfig\"; "
                    "eval \"cc -shared '%s' $(pkg-config --cflags --libs desc) -o mine.so\"",
                    source_path("strategies/examples/template.c")));
    cr_expect_gt(integer_at(DESC_JSON("play", "mine.so", "first-steps"), "crunched"), 0);
}

Test(install, staging_and_uninstalling_touch_only_its_own_files) {
    scratch_file("the stage/opt/it's/share/desc/grids/mine.grid", "..*\n");
    make("install", "/opt/it's", scratch_path("the stage"));
    EXPECT_HAS(succeeded(RUN(scratch_path("the stage/opt/it's/bin/desc"), "--version")).out,
               DESC_VERSION);
    make("uninstall", "/opt/it's", scratch_path("the stage"));
    cr_expect_str_eq(SHELL("find 'the stage' -type f").out,
                     "the stage/opt/it's/share/desc/grids/mine.grid\n");
}

Test(install, the_man_page_names_every_command_and_flag) {
    install();
    const char *page = SHELL("sed 's/\\\\-/-/g' 'my prefix/share/man/man1/desc.1'").out;
    for (const command *const *each = all_commands; *each; each++) {
        const char *start = strstr(page, text_of(".SS \"desc %s ", (*each)->name));
        cr_assert_not_null(start, "%s", (*each)->name);
        const char *section = text_of("%.*s", (int)(strstr(start, "Examples:") - start), start);
        for (const flag *const *which = (*each)->flags; which && *which; which++) {
            EXPECT_HAS(section, text_of("--%s", (*which)->name));
        }
    }
}

/* What bash offers for the last of these words, each with a space before and after it. */
static const char *completions(const char *words) {
    return succeeded(SHELL("source 'my prefix/share/bash-completion/completions/desc'; "
                           "COMP_WORDS=(desc %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                           "$(complete -p desc | sed 's/.*-F //; s/ .*//'); "
                           "echo -n \" ${COMPREPLY[*]} \"",
                           words))
        .out;
}

Test(install, completion_offers_every_command_and_flag) {
    install();
    const char *commands = completions("''");
    for (const command *const *each = all_commands; *each; each++) {
        EXPECT_HAS(commands, text_of(" %s ", (*each)->name));
        const char *flags = completions(text_of("%s --", (*each)->name));
        for (const flag *const *which = (*each)->flags; which && *which; which++) {
            EXPECT_HAS(flags, text_of(" --%s ", (*which)->name));
        }
    }
}

Test(install, completion_finishes_values_and_bundled_names) {
    install();
    cr_expect_str_eq(completions("ver"), " verify ");
    cr_expect_str_eq(completions("run --format mar"), " markdown ");
    cr_expect_str_eq(completions("run sigh"), " sighting ");
    cr_expect_str_eq(completions("play bfs spi"), " spiral ");
}

Test(install, a_missing_esbuild_is_named_before_anything_is_built) {
    ran result = RUN("make", "-C", source_path(""), "-s", "have-libraries", "ESBUILD=no-esbuild");
    cr_expect_neq(result.status, 0);
    EXPECT_HAS(result.err, "Missing esbuild; run 'make deps'");
}

Test(install, a_missing_library_is_named_in_one_line) {
    const char *compiler = scratch_file("cc-without-inih", "! grep -q '<ini.h>'\n");
    ran result =
        RUN("make", "-C", source_path(""), "-s", "have-libraries", text_of("CC=sh %s", compiler));
    cr_expect_neq(result.status, 0);
    cr_expect_str_eq(text_of("%.*s", (int)strcspn(result.err, "\n"), result.err),
                     "Missing libinih-dev; run 'make deps'");
}
