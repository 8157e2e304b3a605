/* Grids with the comment `; secret`, which are published only on request. */
#include "tests/support/arena.h"

#define CELLS "..**.*#*\n"

static void expect_guarded(const char *run) {
    EXPECT_REFUSED(DESC("report", run, "-o", "page.html"), "--reveal-grids");
    cr_expect_not(file_exists(scratch_path("page.html")));
    EXPECT_REFUSED(DESC("report", run, "--anonymous", "--format", "json"), "--standings-only");
}

Test(secret_grids, are_published_only_on_request) {
    succeeded(DESC("gen", "maze", "--size", "9x9", "--seed", "random", "-o", "hidden"));
    succeeded(DESC("run", "bfs", "-g", "hidden", "-g", "comb"));
    expect_guarded("1");
    EXPECT_REFUSED(DESC("report", "--standings-only", "--reveal-grids"), "only one");
    EXPECT_HAS(succeeded(DESC("report", "--by-grid")).out, "maze-001");
    succeeded(DESC("report", "--anonymous", "--standings-only", "-o", "page.html"));
    cr_expect_null(strstr(file_text(scratch_path("page.html")), "maze-001"));
    succeeded(DESC("report", "--anonymous", "--reveal-grids", "-o", "page.html"));
    EXPECT_HAS(file_text(scratch_path("page.html")), "maze-001");
}

Test(secret_grids, the_mark_is_read_as_people_type_it) {
    static const struct {
        const char *text;
        bool is_secret;
    } files[] = {{";secret\n" CELLS, true},
                 {"\xEF\xBB\xBF  ;\t SECRET \r\n..**.*#*\r\n", true},
                 {"; by Ann\n\n;; Secret: for the final\n" CELLS, true},
                 {CELLS "; secret", true},
                 {"; not secret\n; secretary's grid\n;\n" CELLS, false}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const char *db = text_of("%zu.db", i);
        succeeded(DESC("run", "bfs", "-g", scratch_file("a.grid", files[i].text), "--db", db));
        cr_expect_eq(DESC("report", "--anonymous", "--db", db).status, files[i].is_secret ? 2 : 0,
                     "%s", files[i].text);
    }
}

Test(secret_grids, the_mark_keeps_the_results_and_covers_every_run_of_the_grid) {
    scratch_file("open.grid", CELLS);
    scratch_file("marked.grid", "; secret\n" CELLS);
    succeeded(DESC("run", "bfs", "-g", "open.grid"));
    succeeded(DESC("report", "--anonymous"));
    cr_expect_eq(integer_at(DESC_JSON("run", "bfs", "-g", "marked.grid"), "reused"), 1);
    succeeded(DESC("run", "bfs", "-g", "open.grid"));
    expect_guarded("1");
    expect_guarded("2");
    expect_guarded("3");
    succeeded(DESC("run", "bfs", "-g", "comb"));
    succeeded(DESC("report", "--anonymous"));
}

Test(secret_grids, stay_secret_when_drawn_again_from_their_seed) {
    succeeded(SHELL("desc gen maze --seed random -o a.grid && desc play bfs a.grid &&"
                    "desc run bfs --gen maze --count 2 --seed $(sed -n '1s/.* //p' a.grid)"));
    expect_guarded("2");
}

Test(secret_grids, a_mark_in_any_shard_survives_the_merge) {
    scratch_file("a.grid", CELLS);
    succeeded(DESC("run", "bfs", "coil", "-g", "a.grid", "--shard", "1/2", "--db", "1.db"));
    scratch_file("a.grid", "; secret\n" CELLS);
    succeeded(DESC("run", "bfs", "coil", "-g", "a.grid", "--shard", "2/2", "--db", "2.db"));
    succeeded(DESC("merge", "1.db", "2.db"));
    expect_guarded("1");
}
