/* What the names on a command line stand for: grids, entrants and output files. */
#include "tests/support/arena.h"

static const char source[] =
    "#include <desc/strategy.h>\n"
    "#include \"own.h\"\n"
    "static desc_move move(void *state, const desc_view *view) { return DESC_STOP; }\n"
    "static const desc_param params[] = {{sizeof(desc_param), 0, \"reach\", \"\", 1, 0, 99}};\n"
    "const desc_strategy desc_plugin = {DESC_ABI_VERSION, sizeof(desc_strategy), move,\n"
    "                                   .params = params, .param_count = 1};\n";

static void expect_kept(const char *file, const char *command) {
    const char *before = file_text(scratch_path(file));
    EXPECT_REFUSED(SHELL("desc %s", command), "would overwrite");
    cr_expect_str_eq(file_text(scratch_path(file)), before, "%s", command);
}

Test(argument_names, no_output_replaces_a_source_however_it_was_named) {
    scratch_file("team/mine.c", source);
    scratch_file("team/own.h", "/* own */\n");
    scratch_file("team.ini", "[strategy wide]\nplugin = team/mine.c\n");
    succeeded(
        SHELL("ln team/mine.c hard.json && ln team/own.h own.json && ln -s team/mine.c soft.cast"));
    succeeded(SHELL("ln -s team/mine.c soft.json"));
    expect_kept("team/mine.c", "play team/mine.c:reach=15 first-steps -o soft.json");
    expect_kept("team/mine.c", "play team/mine.c:reach=15 first-steps --cast soft.cast");
    expect_kept("hard.json", "replay team/mine.c:reach=15 first-steps -o hard.json");
    expect_kept("team/mine.c", "play team first-steps -o soft.json");
    expect_kept("team/mine.c", "play wide first-steps -c team.ini -o soft.json");
    expect_kept("team/own.h", "play team/mine.c first-steps -o own.json");
    scratch_file("team/own.h", "/* changed */\n");
    succeeded(DESC("play", "team/mine.c", "first-steps"));
    expect_kept("team/mine.c", "play team/mine.c@previous first-steps -o soft.json");
}

Test(argument_names, no_output_replaces_a_library_or_the_other_output) {
    succeeded(SHELL("mkdir team && cp '%s' team/east.so", test_plugin("east")));
    succeeded(SHELL("ln -s team/east.so east.json"));
    expect_kept("team/east.so", "play team first-steps -o east.json");
    EXPECT_REFUSED(DESC("play", "bfs", line_grid(), "-o", "m", "--cast", "./m"), "other output");
    cr_expect_not(file_exists(scratch_path("m")));
}

Test(argument_names, a_folder_does_not_hide_the_bundled_grid_from_a_command_that_takes_one_grid) {
    const char *searched = succeeded(DESC("search", "maze", "--format", "csv")).out;
    const char *made = succeeded(DESC("gen", "sparse", "--walls", "maze")).out;
    scratch_file("maze/own.grid", "..*\n");
    cr_expect_str_eq(succeeded(DESC("search", "maze", "--format", "csv")).out, searched);
    cr_expect_str_eq(succeeded(DESC("gen", "sparse", "--walls", "maze")).out, made);
    cr_expect_str_eq(string_at(DESC_JSON("play", "bfs", "maze"), "grid"), "maze");
    cr_expect_str_eq(string_at(DESC_JSON("run", "bfs", "-g", "maze"), "matches.0.grid"), "own");
}

Test(argument_names, all_that_a_pattern_after_g_expands_to_are_grids) {
    scratch_file("train/maze1.grid", "..*\n");
    scratch_file("train/maze2.grid", "..**\n");
    scratch_file("train/maze3.txt", "..***\n");
    scratch_file("train/mazes/maze4.grid", "..****\n");
    scratch_file("bfs/unrelated.grid", "..*\n");
    json_t *run = json_of(succeeded(SHELL("desc run -g train/maze* bfs --format json")).out);
    cr_expect_eq(count_at(run, "rejected"), 0);
    cr_expect_eq(count_at(run, "standings"), 1);
    cr_expect_eq(integer_at(run, "standings.0.total"), 18 * (1 + 2 + 3 + 4));
    json_t *pair =
        json_of(succeeded(SHELL("desc compare bfs coil -g train/maze* --format json")).out);
    cr_expect_eq(integer_at(pair, "pairs"), 4);
    EXPECT_REFUSED(DESC("run", "bfs", "-g", "train/maze1.grid", "absent.grid"), "no such file");
}

Test(argument_names, a_rejection_is_known_by_its_kind_and_not_by_its_words) {
    scratch_file("bad descriptor.c", "int main( {\n");
    ran checked = DESC("check", "bad descriptor.c");
    cr_expect_eq(checked.status, 1);
    EXPECT_HAS(checked.out, "FAIL  loads");
    EXPECT_HAS(DESC("check", test_plugin("no_move")).out, "FAIL  descriptor");
    succeeded(DESC("run", "bad descriptor.c", test_plugin("no_symbol"), test_plugin("no_move"),
                   "-g", line_grid()));
    cr_expect_str_eq(
        sql_value(".desc/results.db", "SELECT group_concat(rejection_kind) FROM run_entrants"),
        "build,load,descriptor");
}
