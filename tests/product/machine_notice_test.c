/* Every report of a run says when the machine may be to blame for a result. */
#include "tests/support/arena.h"

#define NOTICE "The machine may be to blame for 1 result; running again will replay it."
#define SMALL_STACK "ulimit -s 2048; desc "

static const char *const formats[] = {"table", "markdown", "json", "csv"};

static const char *entrants(void) {
    return text_of("%s bfs -g %s", copy_plugin("deep", "deep.so"), line_grid());
}

static void expect_notice_in_every_format(const char *command) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        ran said = succeeded(SHELL("%s --format %s", command, formats[i]));
        EXPECT_HAS(strcmp(formats[i], "csv") == 0 ? said.err : said.out, NOTICE);
    }
}

Test(machine_notice, a_run_has_it_until_the_match_is_replayed) {
    expect_notice_in_every_format(text_of(SMALL_STACK "run %s", entrants()));
    expect_notice_in_every_format("desc report");
    expect_notice_in_every_format("desc report --standings-only");
    cr_expect_null(strstr(succeeded(DESC("report", "--standings-only")).out, "line"));
    EXPECT_HAS(succeeded(DESC("report", "--format", "csv")).out, "running again will replay it");
    succeeded(DESC("report", "-o", "page.html"));
    EXPECT_HAS(file_text(scratch_path("page.html")), NOTICE);

    ran again = succeeded(SHELL("desc run %s", entrants()));
    EXPECT_HAS(again.out, "1 played, 1 reused");
    cr_expect_null(strstr(again.out, "blame"));
}

Test(machine_notice, a_comparison_has_it) {
    expect_notice_in_every_format(text_of(SMALL_STACK "compare %s", entrants()));
}

Test(machine_notice, the_match_is_replayed_even_if_an_older_result_is_stored) {
    succeeded(SHELL("desc run %s", entrants()));
    EXPECT_HAS(succeeded(SHELL(SMALL_STACK "run %s --fresh", entrants())).out, NOTICE);
    EXPECT_HAS(succeeded(SHELL("desc run %s", entrants())).out, "1 played, 1 reused");
}

Test(machine_notice, a_merge_has_it_until_the_shards_are_run_and_merged_again) {
    const char *shards =
        text_of("for i in 1 2; do desc run %s --shard $i/2 --db $i.db; done", entrants());
    succeeded(SHELL("ulimit -s 2048; %s", shards));
    expect_notice_in_every_format("desc merge 1.db 2.db");
    expect_notice_in_every_format("desc report");
    succeeded(SHELL("%s", shards));
    cr_expect_null(strstr(succeeded(DESC("merge", "1.db", "2.db")).out, "blame"));
    cr_expect_eq(integer_at(DESC_JSON("report"), "matches.0.score"), 42);
}
