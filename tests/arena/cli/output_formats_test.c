/* An output is in the format that its ending and --format say, or is refused. */
#include "tests/support/arena.h"

#define SMALL_STUDY "study --trials 30 --size 4x4"

static void expect_written(const char *command, const char *file, char first) {
    ran done = succeeded(SHELL("desc %s %s", command, file));
    cr_expect_eq(file_text(scratch_path(file))[0], first, "%s %s", command, file);
    cr_expect_eq(count_of(done.err, "warning"), 0, "%s %s: %s", command, file, done.err);
}

static void expect_not_written(const char *command, const char *file, const char *cause) {
    EXPECT_REFUSED(SHELL("desc %s %s", command, file), cause);
    cr_expect_not(file_exists(scratch_path(file)), "%s %s", command, file);
}

Test(output_formats, the_ending_chooses_among_the_formats_that_a_command_writes) {
    succeeded(DESC("run", "bfs", "-g", line_grid()));
    expect_written("play bfs line.grid -o", "m.json", '{');
    expect_written("play bfs line.grid -o", "m.replay", '{');
    expect_written("play bfs line.grid --format csv --frame 1 -o", "m.HTML", '<');
    expect_written("report -o", "r.csv", 's');
    expect_written("report --format csv -o", "same.csv", 's');
    expect_written("report --format json -o", "r.out", '{');
    expect_written(SMALL_STUDY " --format csv -o", "s.json", '{');
}

Test(output_formats, an_ending_that_cannot_be_written_is_refused_before_any_work) {
    line_grid();
    expect_not_written("play bfs line.grid -o", "m.csv",
                       "only JSON (.json), a web page (.html) or a grid (.grid)");
    expect_not_written("play bfs line.grid -o", "m.c", "cannot write a .c file");
    expect_not_written("play bfs line.grid --cast", "c.html", "only an asciicast (.cast)");
    expect_not_written("replay bfs line.grid -o", "m.MD", "cannot write a .MD file");
    expect_not_written("search line.grid --cast", "c.gif", "cannot write a .gif file");
    expect_not_written("solve line.grid -o", "s.csv", "cannot write a .csv file");
    expect_not_written(SMALL_STUDY " -o", "s.txt", "cannot write a .txt file");
    expect_not_written("report -o", "r.pdf", "JSON (.json), CSV (.csv), Markdown (.md) or a web");
    expect_not_written("gen maze -o", "maze.json", "only a grid (.grid)");
    cr_expect_not(file_exists(scratch_path(".desc")));
    succeeded(DESC("gen", "maze", "-o", "maze.json/"));
}

Test(output_formats, a_format_that_the_output_would_contradict_is_refused) {
    line_grid();
    expect_not_written("report --format json -o", "r.csv", "--format json contradicts");
    expect_not_written("report --format json -o", "r.html", "--format json contradicts");
    expect_not_written("report --format table -o", "r.md", "--format table contradicts");
    const char *const commands[] = {"play bfs line.grid -o -",
                                    "play bfs line.grid --cast -",
                                    "play bfs line.grid --frame 1",
                                    "replay bfs line.grid -o /dev/stdout",
                                    "replay bfs line.grid --frame 1",
                                    "solve line.grid -o -",
                                    "history mine@1 -o old.c",
                                    "study -o -",
                                    "list grids --names"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        EXPECT_REFUSED(SHELL("desc %s --format csv", commands[i]), "leave out");
    }
    cr_expect_not(file_exists(scratch_path(".desc")));
}

Test(output_formats, a_source_comes_back_only_under_an_ending_of_its_language) {
    succeeded(DESC("new", "mine"));
    succeeded(DESC("run", "mine.c", "-g", line_grid()));
    expect_not_written("history mine@1 -o", "old.json", "cannot write a .json file");
    expect_not_written("history mine@1 -o", "old.py", "another language than mine.c");
    expect_written("history mine@1 -o", "old.c", file_text(scratch_path("mine.c"))[0]);
}
