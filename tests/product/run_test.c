#include "tests/support/arena.h"

Test(run, ranks_the_bundled_strategies_and_says_how_to_watch) {
    ran result = succeeded(DESC("run", "--strict", "-g", "spiral", "-g", "dead-end"));
    size_t count = json_array_size(DESC_JSON("list", "strategies"));
    EXPECT_HAS(result.out, text_of("   %zu  random", count));
    EXPECT_HAS(result.out, text_of("%zu played, 0 reused", 2 * count));
    const char *hint = strstr(result.out, "desc replay ");
    cr_assert_not_null(hint);
    EXPECT_HAS(succeeded(SHELL("%s", hint)).out, "outcome");
}

Test(run, equal_totals_share_a_rank) {
    json_t *run = DESC_JSON("run", test_plugin("quitter"), test_plugin("east"),
                            test_plugin("ordinary"), "-g", line_grid());
    cr_expect_eq(integer_at(run, "standings.0.rank"), 1);
    cr_expect_eq(integer_at(run, "standings.1.rank"), 1);
    cr_expect_eq(integer_at(run, "standings.2.rank"), 3);
    cr_expect_eq(integer_at(run, "standings.2.total"), -40);
    cr_expect_str_eq(string_at(run, "matches.0.strategy"), "quitter");
}

Test(run, results_do_not_depend_on_the_worker_count) {
    json_t *one = DESC_JSON("run", "random", "bfs", "--repeats", "3", "--moves", "-j1");
    json_t *many = DESC_JSON("run", "random", "bfs", "--repeats", "3", "--moves", "-j5", "--fresh");
    cr_expect_eq(integer_at(many, "reused"), 0);
    cr_expect_str_eq(timeless_matches(one), timeless_matches(many));
}

Test(run, a_seed_depends_only_on_the_seed_the_cells_and_the_repeat) {
    const char *cells = "......\n..*...\n......\n#####.\n####.#\n####*#\n";
    scratch_file("a.grid", cells);
    scratch_file("b.grid", text_of("; another file\n%s", cells));
    json_t *run = DESC_JSON("run", "bfs", "random", "-g", "spiral", "-g", "a.grid", "--repeats",
                            "2", "--moves");
    const char *second = string_at(run, "matches.7.moves");
    cr_expect_str_neq(string_at(run, "matches.6.moves"), second);
    cr_expect_str_eq(string_at(DESC_JSON("play", "random", "b.grid", "--repeat", "1"), "moves"),
                     second);
    cr_expect_str_neq(
        string_at(DESC_JSON("play", "random", "b.grid", "--repeat", "1", "--seed", "2"), "moves"),
        second);
}

Test(run, names_that_would_collide_get_enough_of_their_paths) {
    scratch_file("x/one/g.grid", "..*");
    scratch_file("x/two/g.grid", "...*");
    scratch_file("x/two/README.md", "Not a grid");
    scratch_file("x/two/.#g.grid", "Not a grid");
    scratch_file("x/two/g.grid~", "Not a grid");
    json_t *run = DESC_JSON("run", copy_plugin("east", "p/a/bot.so"),
                            copy_plugin("east", "p/b/bot.so"), "./p/a/bot.so", "bfs",
                            copy_plugin("east", "bfs.so"), copy_plugin("greedy", "Zoë: a, 'b'.so"),
                            "Zoë: a, 'b'.so:megabytes=1", "-g", "x/one", "-g", "x/two");
    const char *names[] = {"a/bot",  "b/bot",       "bfs",
                           "bfs.so", "Zoë: a, 'b'", "Zoë: a, 'b':megabytes=1"};
    cr_assert_eq(count_at(run, "matches"), 12);
    for (size_t i = 0; i < 6; i++) {
        cr_expect_str_eq(string_at(run, text_of("matches.%zu.strategy", 2 * i)), names[i]);
    }
    cr_expect_str_eq(string_at(run, "matches.0.grid"), "one/g");
    cr_expect_str_eq(string_at(run, "matches.1.grid"), "two/g");
}

Test(run, a_folder_of_submissions_is_ranked_with_its_failures_listed) {
    const char *template = file_text(source_path("strategies/examples/template.c"));
    scratch_file("in/Ann O'Neil.c", template);
    scratch_file("in/bob, jr/main.c", template);
    scratch_file("in/broken.c", "int main( {");
    scratch_file("in/late.zip", "PK");
    scratch_file("in/README.txt", "Hand-ins");
    copy_plugin("east", "in/cy/built.so");
    json_t *run = DESC_JSON("run", "in/", "-g", line_grid());
    cr_assert_eq(count_at(run, "standings"), 3);
    cr_expect_str_eq(string_at(run, "matches.0.strategy"), "Ann O'Neil");
    cr_expect_str_eq(string_at(run, "matches.1.strategy"), "bob, jr");
    cr_expect_str_eq(string_at(run, "matches.2.strategy"), "cy");
    cr_assert_eq(count_at(run, "rejected"), 2);
    EXPECT_HAS(string_at(run, "rejected.0.reason"), "error");
    EXPECT_HAS(string_at(run, "rejected.1.reason"), "archive");
}

Test(run, a_configuration_gives_rules_entrants_and_parameters) {
    scratch_file("contest/grids/open.grid", ".....\n.....\n####*\n###*#\n");
    scratch_file("contest/rules.ini",
                 "[rules]\nstep = -1\nleftover = 0\nspam = 0\n"
                 "[tournament]\nstrategies = brief, random:length=7\ngrids = grids\n"
                 "[strategy brief]\nplugin = random\nlength = 3\n");
    json_t *run = DESC_JSON("run", "-c", "contest/rules.ini");
    cr_expect_str_eq(string_at(run, "standings.0.strategy"), "brief");
    cr_expect_eq(integer_at(run, "standings.0.total"), -3);
    cr_expect_eq(integer_at(run, "standings.1.total"), -7);
    run = DESC_JSON("run", "brief:length=5", "--set", "rules.step=-10", "-c", "contest/rules.ini");
    cr_expect_eq(integer_at(run, "standings.0.total"), -50);
}

Test(run, mistakes_are_refused_before_any_match) {
    scratch_file("a.ini", "[strategy idle]\nplugin = random\n\nlenght = 3\n");
    EXPECT_REFUSED(DESC("run", "bfs", "-c", "a.ini"),
                   "a.ini:4: idle: unknown parameter 'lenght'; did you mean 'length'?");
    EXPECT_REFUSED(DESC("run", "random:length=-1"), "out of range");
    EXPECT_REFUSED(DESC("run", "random:length=1.5"), "not a whole number");
    EXPECT_REFUSED(DESC("run", "random:length=1:length=2"), "duplicate parameter");
    EXPECT_REFUSED(DESC("run", "bsf"), "did you mean 'bfs'?");
    EXPECT_REFUSED(DESC("run", "gone.so"), "gone.so: no such file");
    EXPECT_REFUSED(DESC("run", "-g", "spirl"), "did you mean 'spiral'?");
    EXPECT_REFUSED(DESC("run", "-g", "spiral", "-g", scratch_file("bad.grid", "...\n..\n")),
                   "bad.grid:2: ");
    EXPECT_REFUSED(DESC("run", "--repeat", "2"), "did you mean '--repeats'?");
    EXPECT_REFUSED(DESC("run", "--format"), "needs a value");
    EXPECT_REFUSED(DESC("run", "--shard", "0/2"), "I from 1 to N");
    EXPECT_REFUSED(DESC("run", "-j0"), "--jobs");
    EXPECT_REFUSED(DESC("rnu"), "did you mean 'run'?");
    EXPECT_REFUSED(DESC("run", "--repeats", "1000000"), "the limit for a tournament");
    EXPECT_REFUSED(DESC("run", "bfs", "-g", "spiral", "--repeats", "100000", "--set",
                        "rules.step=-1000000", "--set", "rules.max_steps=100000000"),
                   "overflow");
    cr_expect_not(file_exists(scratch_path(".desc")));
}

Test(run, share_ranks_by_the_part_of_each_grids_gain) {
    /* On the first grid going east gains the whole bound, and on the second it loses 40 of 28,
     * which counts as 0. */
    scratch_file("rich.grid", "..********************");
    scratch_file("poor.grid", text_of("......................\n*#####################\n"));
    json_t *run = DESC_JSON("run", test_plugin("east"), test_plugin("quitter"), "-g", "rich.grid",
                            "-g", "poor.grid");
    cr_expect_str_eq(string_at(run, "standings.0.strategy"), "east");
    cr_expect_float_eq(number_at(run, "standings.0.share"), 0.5, 1e-9);
    /* Here it loses more points than it gained on the first. */
    succeeded(SHELL("printf '..%%0400d#*' 0 | tr 0 . > poor.grid"));
    run = DESC_JSON("run", test_plugin("east"), test_plugin("quitter"), "-g", "rich.grid", "-g",
                    "poor.grid");
    cr_expect_str_eq(string_at(run, "standings.0.strategy"), "quitter");
    run = DESC_JSON("run", test_plugin("east"), test_plugin("quitter"), "-g", "rich.grid", "-g",
                    "poor.grid", "--set", "tournament.rank_by=share");
    cr_expect_str_eq(string_at(run, "standings.0.strategy"), "east");
    cr_expect_eq(integer_at(run, "reused"), 4);
}

Test(run, csv_markdown_and_the_breakdown_by_grid) {
    const char *plugin = copy_plugin("east", "=a*b.so");
    EXPECT_HAS(succeeded(DESC("run", plugin, "-g", line_grid(), "--format", "csv")).out,
               "strategy,grid,repeat,score,crunched,leftover,steps,outcome,detail,cpu_ms\r\n"
               "\"'=a*b\",line,0,42,3,1,4,stopped,,");
    EXPECT_HAS(succeeded(DESC("report", "--format", "markdown")).out,
               "|    1 | =a\\*b    |    42 |");
    EXPECT_HAS(succeeded(DESC("report", "--by-grid")).out, "line    42       42\n");
}

Test(run, a_failed_write_is_an_error_and_a_closed_pipe_is_quiet) {
    EXPECT_REFUSED(SHELL("desc run bfs -g spiral >/dev/full"), "No space left");
    EXPECT_REFUSED(DESC("report", "-o", "/dev/full"), "No space left");
    cr_expect_str_eq(SHELL("desc run random --moves --repeats 20 --format json | head -1").err, "");
}

Test(run, every_bundled_configuration_plays) {
    succeeded(SHELL("for file in '%s'/*.ini; do desc run bfs -g spiral --strict -c \"$file\" "
                    "--set limits.sandbox=auto || exit; done",
                    source_path("configs")));
    DESC_JSON("run", "bfs", "-g", "spiral", "--db", "other.db");
    cr_expect_eq(
        integer_at(DESC_JSON("run", "bfs", "-g", "spiral", "--db", "other.db", "-c", "default"),
                   "reused"),
        1);
}

Test(run, list_shows_strategies_with_parameters_and_grids_with_sizes) {
    EXPECT_HAS(succeeded(DESC("list")).out, "random:length=");
    json_t *both = DESC_JSON("list", "-g", line_grid());
    cr_expect_str_eq(string_at(both, "strategies.0.strategy"), "bfs");
    cr_expect_eq(integer_at(both, "grids.0.cols"), 8);
    cr_expect_eq(integer_at(both, "grids.0.spam"), 4);
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 0);
}

Test(run, an_output_never_replaces_an_input) {
    EXPECT_REFUSED(DESC("play", "bfs", line_grid(), "-o", "./line.grid"), "would overwrite");
    EXPECT_REFUSED(DESC("play", copy_plugin("east", "a.so"), "spiral", "--cast", "a.so"),
                   "would overwrite");
    succeeded(DESC("play", "bfs", line_grid()));
    EXPECT_REFUSED(DESC("play", "bfs", "spiral", "-o", ".desc/results.db"), "this is a database");
    cr_expect_eq(integer_at(DESC_JSON("play", "a.so", "line.grid"), "score"), 42);
}
