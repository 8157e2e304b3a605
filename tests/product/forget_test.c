#include <signal.h>

#include "tests/support/arena.h"
#include "tests/support/class.h"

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

/* Returns while its first entrant is waiting for the file `go`. */
static running start_waiting_run(const char *flags) {
    submit_code("waiter.c",
                text_of("int creat(const char *, unsigned), access(const char *, int);\n"
                        "int usleep(unsigned);\ncreat(\"%s\", 0600);\n"
                        "while (access(\"%s\", 0) != 0) usleep(10000);\n"
                        "return DESC_STOP;",
                        scratch_path("waiting"), scratch_path("go")));
    running run = START("bash", "-c",
                        text_of("exec desc run waiter.c coil bfs -g spiral -j1 --format json"
                                " --set limits.sandbox=off --set limits.wall=60s %s",
                                flags));
    AWAIT(file_exists(scratch_path("waiting")));
    return run;
}

Test(forget, beside_a_running_command_it_waits) {
    succeeded(DESC("run", "bfs", "-g", "spiral", "--tag", "old", "--set", "limits.sandbox=off",
                   "--set", "limits.wall=60s"));
    running run = start_waiting_run("");
    running forgetting = START("desc", "forget", "--run", "old");
    AWAIT(strstr(file_text(forgetting.err_path), "waiting for"));
    cr_expect_str_eq(sql_value(DB, "SELECT count(*) FROM runs WHERE tag = 'old'"), "1");
    scratch_file("go", "");
    json_t *disturbed = json_of(succeeded(process_wait(run)).out);
    cr_expect_eq(integer_at(disturbed, "reused"), 1);
    succeeded(process_wait(forgetting));
    json_t *alone = json_of(succeeded(process_wait(start_waiting_run("--db alone.db"))).out);
    cr_expect_str_eq(timeless_matches(disturbed), timeless_matches(alone));
    cr_expect_str_eq(timeless_matches(DESC_JSON("report")), timeless_matches(alone));
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 1);
}

Test(forget, a_running_shard_holds_it_up_too_but_a_killed_one_does_not) {
    succeeded(DESC("run", "bfs", "-g", "spiral"));
    running shard = start_waiting_run("--repeats 8 --shard 1/2");
    running forgetting = START("desc", "forget", "bfs");
    AWAIT(strstr(file_text(forgetting.err_path), "waiting for"));
    cr_expect_str_eq(sql_value(DB, "SELECT count(*) FROM runs"), "1");
    kill(shard.pid, SIGKILL);
    process_wait(shard);
    succeeded(process_wait(forgetting));
    cr_expect_str_eq(sql_value(DB, "SELECT count(*) FROM runs"), "0");
}

Test(forget, an_id_never_comes_to_mean_another_row) {
    static const char *const tables[] = {"runs", "matches", "competitors"};
    for (int round = 1; round <= 3; round++) {
        succeeded(DESC("run", "bfs", "-g", "spiral", "--db", "other.db"));
        succeeded(round == 2 ? DESC("merge", "other.db") : DESC("run", "bfs", "-g", "spiral"));
        for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
            cr_expect_str_eq(sql_value(DB, text_of("SELECT group_concat(id) FROM %s", tables[i])),
                             text_of("%d", round), "%s in round %d", tables[i], round);
        }
        succeeded(DESC("forget", "bfs"));
    }
}

/* A commit ends by deleting its journal, and the cache is emptied file by file. So killing the
 * process just before and just after each deletion stops it between every two of its steps. */
static const char killer[] = "#include <fcntl.h>\n#include <signal.h>\n#include <stdlib.h>\n"
                             "#include <unistd.h>\n"
                             "static void count(void) {\n"
                             "    static int passed;\n"
                             "    if (++passed == atoi(getenv(\"KILL_AT\"))) raise(SIGKILL);\n}\n"
                             "int unlink(const char *path) {\n"
                             "    count();\n"
                             "    int result = unlinkat(AT_FDCWD, path, 0);\n"
                             "    count();\n"
                             "    return result;\n}\n";

static void expect_to_finish_after_a_kill(const char *operands) {
    scratch_file("killer.c", killer);
    submit("bartholomew", "__attribute__((used)) static const char mark[] = \"quokka\";");
    succeeded(SHELL("cc -shared -fPIC killer.c -o killer.so && desc run bfs -g %s &&"
                    "for i in 1 2; do desc run class bfs -g line.grid --tag late --shard $i/2; done"
                    " && desc merge .desc/shard-*.db && mkdir saved && cp -a .desc .cache saved",
                    line_grid()));
    int kills = 0;
    while (SHELL("cp -a saved/. . && KILL_AT=%d LD_PRELOAD=$PWD/killer.so "
                 "ASAN_OPTIONS=verify_asan_link_order=0 exec desc forget %s",
                 kills + 1, operands)
               .status == -SIGKILL) {
        kills++;
        ran again = SHELL("desc forget %s", operands);
        cr_expect_str_eq(traces_of("bartholomew|quokka"), "", "kill %d: %s", kills, again.err);
        cr_expect_eq(integer_at(DESC_JSON("report"), "standings.0.total"), 42);
    }
    cr_expect_geq(kills, 8);
}

Test(forget, a_competitor_that_was_half_forgotten_goes_the_second_time) {
    expect_to_finish_after_a_kill("bartholomew");
}

Test(forget, so_does_a_run) {
    expect_to_finish_after_a_kill("--run late");
}
