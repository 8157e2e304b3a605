#include "tests/support/arena.h"

#define DB ".desc/results.db"

static void submit(const char *name, const char *words) {
    succeeded(SHELL("mkdir -p class && cd class && desc new template && "
                    "{ cat template.c; echo '%s'; } > %s.c && rm template.c",
                    words, name));
}

/* ann and cat hand in the same text. */
static void make_class(void) {
    submit("ann", "");
    submit("bartholomew", "__attribute__((used)) static const char mark[] = \"quokka\";");
    submit("cat", "");
    submit("desdemona", "wombat");
    line_grid();
}

static const char *traces_of(const char *words) {
    return SHELL("grep -rlaE '%s' .desc .cache", words).out;
}

Test(forget, an_entrant_leaves_no_trace_and_the_rest_still_reports) {
    make_class();
    succeeded(
        SHELL("for i in 1 2; do desc run class bfs -g line.grid -g spiral --shard $i/2; done &&"
              "desc merge .desc/shard-*.db && desc play bartholomew@1 spiral &&"
              "desc tune class/bartholomew.c --gen mixed --size 6x6 --matches 100"));
    cr_assert_eq(count_of(traces_of("quokka"), "\n"), 4);
    json_t *gone = DESC_JSON("forget", "bartholomew");
    cr_expect_eq(json_array_size(gone), 3);
    cr_expect_eq(integer_at(gone, "0.builds"), 1);
    cr_expect_eq(integer_at(gone, "0.runs"), 2);
    succeeded(DESC("forget", "class/desdemona.c"));
    cr_expect_str_eq(traces_of("bartholomew|quokka|desdemona|wombat"), "");
    cr_expect_str_eq(sql_value(DB, "SELECT count(*) FROM pragma_foreign_key_check"), "0");
    cr_expect_str_eq(sql_value(DB, "SELECT count(*) FROM grids"), "2");

    json_t *clean = DESC_JSON("run", "class/ann.c", "class/cat.c", "bfs", "-g", "line.grid", "-g",
                              "spiral", "--moves", "--db", "clean.db");
    cr_expect_str_eq(timeless_matches(DESC_JSON("report", "--moves")), timeless_matches(clean));
    succeeded(SHELL("desc report -o page.html && desc merge .desc/shard-*.db"));
    cr_expect_str_eq(timeless_matches(DESC_JSON("report", "--moves")), timeless_matches(clean));
    EXPECT_REFUSED(DESC("forget", "bartholomew"), "no strategy");
}

Test(forget, what_others_use_stays) {
    make_class();
    succeeded(DESC("run", "class", "-g", "line.grid"));
    long long score = integer_at(DESC_JSON("replay", "cat", "line"), "score");
    EXPECT_HAS(succeeded(DESC("forget", "ann")).out, "are kept");
    cr_expect_str_eq(traces_of("ann\\.c"), "");
    cr_expect_eq(integer_at(DESC_JSON("replay", "cat", "line", "--run", "1"), "score"), score);
    succeeded(SHELL("desc history cat@1 -o back.c && cmp back.c class/cat.c"));
}

Test(forget, a_run_takes_with_it_what_only_it_used) {
    make_class();
    succeeded(DESC("run", "class/ann.c", "-g", "line.grid"));
    scratch_file("hidden.grid", "..*#*#**#*");
    succeeded(DESC("run", "class", "-g", "line.grid", "-g", "hidden.grid", "--tag", "mistake"));
    succeeded(DESC("forget", "--run", "mistake"));
    cr_expect_str_eq(traces_of("mistake|hidden\\.grid|quokka|wombat|[*]#[*]#[*][*]#"), "");
    cr_expect_eq(count_at(DESC_JSON("report"), "matches"), 1);
    cr_expect_eq(integer_at(DESC_JSON("run", "class/ann.c", "-g", "line.grid"), "reused"), 1);
}

Test(forget, nothing_goes_when_it_is_unclear_what_is_meant) {
    EXPECT_REFUSED(DESC("forget", "mine"), "no results");
    cr_expect_not(file_exists(scratch_path(DB)));
    succeeded(RUN("mkdir", "old"));
    succeeded(DESC("run", copy_plugin("east", "mine.so"), "-g", line_grid()));
    succeeded(DESC("run", copy_plugin("quitter", "old/mine.so"), "-g", "line.grid"));
    EXPECT_REFUSED(DESC("forget", "mine"), "mine.so, old/mine.so");
    EXPECT_REFUSED(DESC("forget", "mine.so@1"), "no strategy");
    EXPECT_REFUSED(DESC("forget", ""), "no strategy");
    EXPECT_REFUSED(DESC("forget", "mine.so", "--run", "1"), "either");
    EXPECT_REFUSED(DESC("forget", "--run", "3"), "no run 3");
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 2);
}
