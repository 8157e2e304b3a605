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

Test(naming, no_output_replaces_a_source_however_it_was_named) {
    scratch_file("team/mine.c", source);
    scratch_file("team/own.h", "/* own */\n");
    scratch_file("team.ini", "[strategy wide]\nplugin = team/mine.c\n");
    succeeded(SHELL("ln team/mine.c hard.json && ln -s team/mine.c soft.json"));
    expect_kept("team/mine.c", "play team/mine.c:reach=15 first-steps -o team/mine.c");
    expect_kept("team/mine.c", "play team/mine.c:reach=15 first-steps --cast soft.json");
    expect_kept("hard.json", "replay team/mine.c:reach=15 first-steps -o hard.json");
    expect_kept("team/mine.c", "play team first-steps -o team/mine.c");
    expect_kept("team/mine.c", "play wide first-steps -c team.ini -o team/mine.c");
    expect_kept("team/own.h", "play team/mine.c first-steps -o team/own.h");
    scratch_file("team/own.h", "/* changed */\n");
    succeeded(DESC("play", "team/mine.c", "first-steps"));
    expect_kept("team/mine.c", "play team/mine.c@previous first-steps -o team/mine.c");
}

Test(naming, no_output_replaces_a_library_or_the_other_output) {
    succeeded(SHELL("mkdir team && cp '%s' team/east.so", test_plugin("east")));
    expect_kept("team/east.so", "play team first-steps -o team/east.so");
    EXPECT_REFUSED(DESC("play", "bfs", line_grid(), "-o", "m", "--cast", "./m"), "other output");
    cr_expect_not(file_exists(scratch_path("m")));
}

static void expect_written(const char *command, const char *file, char first, const char *warning) {
    ran done = succeeded(SHELL("desc %s", command));
    cr_expect_eq(file_text(scratch_path(file))[0], first, "%s", command);
    cr_expect_eq(count_of(done.err, "warning"), warning != NULL, "%s: %s", command, done.err);
    EXPECT_HAS(done.err, warning ? warning : "");
}

Test(naming, an_ending_or_a_flag_that_is_not_honoured_gets_a_warning) {
    succeeded(DESC("run", "bfs", "-g", line_grid()));
    expect_written("play bfs line.grid -o m.json", "m.json", '{', NULL);
    expect_written("play bfs line.grid -o m.replay", "m.replay", '{', NULL);
    expect_written("play bfs line.grid -o m.csv", "m.csv", '{', "m.csv gets JSON");
    expect_written("play bfs line.grid --cast c.html", "c.html", '{', "gets an asciicast");
    expect_written("replay m.json -o m.md", "m.md", '{', "m.md gets JSON");
    expect_written("solve line.grid -o s.csv", "s.csv", '{', "s.csv gets JSON");
    expect_written("report -o r.csv", "r.csv", 's', NULL);
    expect_written("report --format csv -o r.csv", "r.csv", 's', NULL);
    expect_written("report --format json -o r.csv", "r.csv", '{', "r.csv gets JSON");
    expect_written("report --format json -o x.html", "x.html", '<',
                   "--format json is not honoured");
    expect_written("report --moves -o x.html", "x.html", '<', "--moves is not honoured");
    expect_written("study --trials 30 --size 4x4 -o s.txt", "s.txt", '<', "s.txt gets a web page");
}

Test(naming, a_folder_does_not_hide_the_bundled_grid_from_a_command_that_takes_one_grid) {
    const char *searched = succeeded(DESC("search", "maze", "--format", "csv")).out;
    const char *made = succeeded(DESC("gen", "sparse", "--walls", "maze")).out;
    scratch_file("maze/own.grid", "..*\n");
    cr_expect_str_eq(succeeded(DESC("search", "maze", "--format", "csv")).out, searched);
    cr_expect_str_eq(succeeded(DESC("gen", "sparse", "--walls", "maze")).out, made);
    cr_expect_str_eq(string_at(DESC_JSON("play", "bfs", "maze"), "grid"), "maze");
    cr_expect_str_eq(string_at(DESC_JSON("run", "bfs", "-g", "maze"), "matches.0.grid"), "own");
}

Test(naming, all_that_a_pattern_after_g_expands_to_are_grids) {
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

Test(naming, a_rejection_is_known_by_its_kind_and_not_by_its_words) {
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
