/* An SQLite that is too old is named as the cause, when building and when running. */
#include "tests/support/arena.h"

static ran check_header(int version) {
    scratch_file("include/sqlite3.h", text_of("#define SQLITE_VERSION_NUMBER %d\n", version));
    return SHELL("CPPFLAGS=-Iinclude '%s' check build", source_path(".make/deps.sh"));
}

/* The sanitizers would otherwise insist on being the first library. */
static ran report_with(const char *functions) {
    scratch_file("library.c", functions);
    succeeded(SHELL("cc -shared -fPIC library.c -o library.so"));
    return SHELL("ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" "
                 "LD_PRELOAD=./library.so desc report");
}

Test(sqlite_version, an_old_header_stops_the_build_with_one_line) {
    ran old = check_header(3034001);
    cr_expect_eq(old.status, 1);
    cr_expect_str_eq(old.err, "desc needs SQLite 3.37 or later, and this system has 3.34\n");
    succeeded(check_header(3037000));
}

Test(sqlite_version, a_library_that_falls_short_is_blamed_and_not_the_database) {
    succeeded(DESC("run", "bfs", "-g", line_grid()));
    EXPECT_REFUSED(report_with("int sqlite3_libversion_number(void) { return 3034001; }\n"),
                   "SQLite 3.37 or later is needed, and this system has 3.34");
    const char *least = "int sqlite3_libversion_number(void) { return 3037000; }\n"
                        "int sqlite3_compileoption_used(const char *name) { return %d; }\n";
    EXPECT_REFUSED(report_with(text_of(least, 0)), "lacks the JSON functions");
    succeeded(report_with(text_of(least, 1)));
}
