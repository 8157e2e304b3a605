/* What differs from one machine to the next must not change a verdict. */
#include "tests/support/arena.h"

/* It goes east, for 42 points. */
static const char *write_strategy(const char *before) {
    line_grid();
    return scratch_file(
        "mine.c", text_of("#include <stdlib.h>\n#include <desc/strategy.h>\n"
                          "static desc_move move(void *state, const desc_view *view) {\n"
                          "    %s\n    return desc_is_legal(view, 1) ? 1 : DESC_STOP;\n}\n"
                          "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), move};\n",
                          before));
}

static json_t *run_after(const char *setting) {
    return json_of(succeeded(SHELL("%s desc run mine.c -g line.grid --format json", setting)).out);
}

Test(host_compilers, ccache_works_however_it_is_named_and_the_compiler_behind_it_counts) {
    write_strategy("");
    succeeded(SHELL(
        "mkdir links other && ln -s \"$(command -v ccache)\" links/cc && "
        "printf '#!/bin/sh\\nexec ccache /usr/bin/cc \"$@\"\\n' >other/cc && chmod +x other/cc"));
    const char *const settings[] = {"CC='ccache cc'", "CC= PATH=$PWD/links:$PATH", "CC=links/cc",
                                    "CC=cc"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        json_t *run = run_after(settings[i]);
        cr_expect_eq(integer_at(run, "standings.0.total"), 42, "%s", settings[i]);
        cr_expect_eq(integer_at(run, "played"), i == 0, "%s", settings[i]);
    }
    json_t *run = run_after("CC= PATH=$PWD/links:$PWD/other:$PATH");
    cr_expect_eq(integer_at(run, "standings.0.total"), 42);
    cr_expect_eq(integer_at(run, "played"), 1);
}

Test(host_compilers, a_nested_function_plays_with_gcc) {
    write_strategy("int seen = 0, two[] = {1, 2};\n"
                   "int count(const void *a, const void *b) { return !++seen; }\n"
                   "qsort(two, 2, sizeof *two, count);\nif (!seen) return DESC_STOP;");
    cr_expect_eq(integer_at(run_after("CC=gcc"), "standings.0.total"), 42);
}

Test(host_compilers, the_shells_soft_limits_do_not_hold_the_compiler) {
    need_unsanitized_build();
    write_strategy("static volatile char table[4 << 20] = {1}; table[1] = 1;");
    json_t *run = run_after("ulimit -Sf 64; ulimit -Sd 8000; ulimit -Sn 16; ulimit -Ss 256;");
    cr_expect_eq(integer_at(run, "standings.0.total"), 42);
}

Test(host_compilers, a_hard_limit_that_stops_the_compiler_is_named_and_rejects_no_one) {
    write_strategy("static volatile char table[8 << 20] = {1}; table[1] = 1;");
    EXPECT_REFUSED(SHELL("ulimit -f 4096; desc run mine.c bfs -g line.grid"), "`ulimit -f`");
}

Test(host_compilers, a_32_bit_build_stops_with_one_line) {
    ran result = SHELL("CC='cc -U__SIZEOF_POINTER__ -D__SIZEOF_POINTER__=4' '%s' check build",
                       source_path(".make/deps.sh"));
    cr_expect_eq(result.status, 1);
    EXPECT_HAS(result.err, "needs a 64-bit system");
    cr_expect_str_eq(strchr(result.err, '\n'), "\n");
}

Test(host_compilers, one_that_is_newer_than_the_systems_runtime_rejects_no_one) {
    write_strategy("extern int newer(void); if (!newer()) return DESC_STOP;");
    scratch_file("newer.c", "int newer(void) { return 1; }\n");
    scratch_file("versions", "GLIBCXX_9.9.99 { newer; };\n");
    scratch_file("new/c++", "#!/bin/sh\nat=${0%/*}/../lib; runtime=$at/libstdc++.so.6\n"
                            "case $* in *-static-libstdc++*) runtime=$at/newer.o ;; esac\n"
                            "case $* in *-shared*) set -- \"$@\" \"$runtime\" ;; esac\n"
                            "exec /usr/bin/cc \"$@\"\n");
    succeeded(SHELL("mkdir new/bin new/lib; install new/c++ new/bin; "
                    "cc -fPIC -c newer.c -o new/lib/newer.o; cc -shared new/lib/newer.o -o "
                    "new/lib/libstdc++.so.6 -Wl,-soname,libstdc++.so.6,--version-script=versions"));
    cr_expect_eq(integer_at(run_after("CC=$PWD/new/bin/c++"), "standings.0.total"), 42);
}
