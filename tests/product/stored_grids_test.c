/* A stored grid's name works wherever a grid does, so a fault on a drawn grid can be followed up.
 */
#include "tests/support/arena.h"

static const char *drawn_name(void) {
    return string_at(DESC_JSON("run", "bfs", "--gen", "maze", "--size", "9x9", "--count", "1"),
                     "matches.0.grid");
}

Test(stored_grids, every_command_takes_the_name) {
    const char *name = drawn_name();
    cr_expect_str_eq(string_at(DESC_JSON("play", "coil", name), "grid"), name);
    cr_expect_str_eq(string_at(DESC_JSON("solve", name, "--time", "50ms"), "grid"), name);
    cr_expect_eq(
        integer_at(DESC_JSON("run", "bfs", "-g", name, "-g", name, "-g", "comb"), "reused"), 1);
    succeeded(DESC("search", name, "--brief"));
    succeeded(DESC("gen", "dense", "--walls", name));
    EXPECT_REFUSED(DESC("play", "bfs", name, "--db", "other.db"), "neither a file nor");
}

Test(stored_grids, a_missing_file_is_not_taken_from_the_database) {
    succeeded(DESC("run", "bfs", "-g", line_grid()));
    succeeded(RUN("rm", "line.grid"));
    EXPECT_REFUSED(DESC("play", "bfs", "line.grid"), "no such file");
    EXPECT_HAS(succeeded(DESC("play", "bfs", "line")).err, "as line.grid was");
}

Test(stored_grids, one_is_saved_with_its_secret_mark) {
    succeeded(DESC("replay", "bfs", drawn_name(), "-o", "x.grid"));
    succeeded(SHELL("desc gen maze --size 9x9 | tail -n +2 | cmp - x.grid"));
    scratch_file("final.grid", "; secret\n..*\n");
    succeeded(DESC("solve", "final.grid", "-o", "first.grid"));
    succeeded(DESC("run", "bfs", "-g", "final.grid"));
    succeeded(DESC("replay", "bfs", "final", "-o", "second.grid"));
    succeeded(SHELL("cmp final.grid first.grid && cmp final.grid second.grid"));
}
