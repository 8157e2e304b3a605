#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/support/arena.h"

static const char *tally(json_t *run) {
    return text_of("%lld played, %lld reused", integer_at(run, "played"),
                   integer_at(run, "reused"));
}

#define TALLY(...) tally(DESC_JSON("run", __VA_ARGS__))

Test(database, only_what_is_new_is_played) {
    const char *grid = line_grid();
    cr_expect_str_eq(TALLY(copy_plugin("east", "a.so"), "-g", grid), "1 played, 0 reused");
    cr_expect_str_eq(TALLY("a.so", "bfs", "-g", grid, "--repeats", "2"), "3 played, 1 reused");
    cr_expect_str_eq(TALLY(copy_plugin("east", "renamed.so"), "-g", grid), "0 played, 1 reused");
    cr_expect_str_eq(TALLY(copy_plugin("quitter", "a.so"), "bfs", "-g", grid),
                     "1 played, 1 reused");
    cr_expect_str_eq(TALLY("bfs", "-g", grid, "--fresh"), "1 played, 0 reused");
    cr_expect_str_eq(TALLY("bfs", "-g", grid, "--seed", "2"), "1 played, 0 reused");
    cr_expect_str_eq(TALLY("bfs", "-g", grid, "--set", "rules.switch=-1"), "1 played, 0 reused");
    cr_expect_str_eq(TALLY("bfs", "-g", grid, "--set", "limits.cpu=9s"), "1 played, 0 reused");
    cr_expect_str_eq(TALLY("random", "random:length=1", "-g", grid), "2 played, 0 reused");
    cr_expect_str_eq(TALLY("random:length=1.0", "-g", grid), "0 played, 1 reused");
    cr_expect_str_eq(SHELL("ls -A .desc").out, "results.db\n");
}

Test(database, a_cpu_timeout_is_reused) {
    for (int round = 0; round < 2; round++) {
        ran result = succeeded(DESC("run", test_plugin("faulty:how=5"), "-g", line_grid(), "--set",
                                    "limits.cpu=30ms", "--set", "limits.wall=1min"));
        EXPECT_HAS(result.out, round ? "0 played, 1 reused. Reused: 1 CPU timeout" : "1 played");
    }
}

/* The limit also covers loading the plugin, so a busy machine may have to be given longer. */
Test(database, a_wall_clock_timeout_is_not_reused) {
    int timeouts = 0;
    for (int seconds = 1; timeouts < 2; seconds *= 2) {
        cr_assert_leq(seconds, 32);
        for (timeouts = 0; timeouts < 2; timeouts++) {
            ran result = DESC("run", test_plugin("sleeper"), "-g", line_grid(), "--set",
                              text_of("limits.wall=%ds", seconds), "--format", "json");
            if (!strstr(result.out, "still not done") || strstr(result.out, "while loading")) {
                break;
            }
            cr_expect_str_eq(tally(json_of(result.out)), "1 played, 0 reused");
        }
    }
}

#define LONG_RUN                                                                                   \
    "run", "random", "last.so", "-g", "spiral", "--repeats", "80", "-j1", "--set",                 \
        "limits.wall=10min"

static long stored_matches(void) {
    return strtol(sql_value(".desc/results.db", "SELECT count(*) FROM matches"), NULL, 10);
}

/* The run cannot end before the signal, because its last entrant sleeps until it is replaced. */
static void resume_after(int signal_number, int status) {
    copy_plugin("sleeper", "last.so");
    running arena = START("desc", LONG_RUN);
    AWAIT(stored_matches() > 0);
    kill(arena.pid, signal_number);
    cr_assert_eq(process_wait(arena).status, status);
    long kept = stored_matches();
    cr_assert(kept > 0 && kept <= 80, "%ld matches were kept", kept);
    copy_plugin("east", "last.so");
    json_t *resumed = DESC_JSON(LONG_RUN);
    cr_expect_eq(integer_at(resumed, "reused"), kept);
    cr_expect_eq(integer_at(resumed, "played"), 160 - kept);
    cr_expect_str_eq(timeless_matches(resumed),
                     timeless_matches(DESC_JSON(LONG_RUN, "--db", "whole.db")));
}

Test(database, the_same_command_goes_on_after_ctrl_c) {
    resume_after(SIGINT, 130);
}

Test(database, the_same_command_goes_on_after_a_kill) {
    resume_after(SIGKILL, -SIGKILL);
}

Test(database, a_full_disk_is_an_error_and_loses_nothing_stored) {
    const char *rest = "bfs -g dense --format json --repeats";
    succeeded(SHELL("desc run %s 5", rest));
    EXPECT_REFUSED(SHELL("ulimit -f 1500; desc run %s 800", rest), "run the same command again");
    json_t *run = json_of(succeeded(SHELL("desc run %s 800", rest)).out);
    cr_expect_geq(integer_at(run, "reused"), 5);
    cr_expect_eq(integer_at(run, "standings.0.total"), 800 * integer_at(run, "matches.0.score"));
}

Test(database, several_arenas_share_one) {
    running arenas[4];
    for (int i = 0; i < 4; i++) {
        arenas[i] = START("desc", "run", "random", "-g", "spiral", "--repeats", "200", "--seed",
                          text_of("%d", i % 2), "--format", "json");
    }
    const char *results[4];
    for (int i = 0; i < 4; i++) {
        results[i] = timeless_matches(json_of(succeeded(process_wait(arenas[i])).out));
    }
    cr_expect_str_eq(results[0], results[2]);
    cr_expect_str_eq(results[1], results[3]);
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM results"), "800");
}

Test(database, a_read_only_folder_still_runs_and_reuses) {
    succeeded(DESC("run", "bfs", "-g", "spiral"));
    chmod(scratch_path(".desc"), 0555);
    /* Root is bound by a folder's mode only without this capability. */
    ran result = SHELL("%s desc run bfs coil -g spiral",
                       geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "");
    chmod(scratch_path(".desc"), 0755);
    EXPECT_HAS(succeeded(result).err, "will not be kept");
    EXPECT_HAS(result.out, "1 played, 1 reused");
    cr_expect_eq(stored_matches(), 1);
}

Test(database, reports_and_replays_need_no_files) {
    json_t *run = DESC_JSON("run", copy_plugin("east", "gone.so"), "-g", line_grid(), "--moves",
                            "--set", "rules.step=-3");
    succeeded(DESC("run", "bfs", "-g", "spiral"));
    succeeded(RUN("rm", "gone.so", "line.grid"));
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 2);
    cr_expect_str_eq(timeless_matches(DESC_JSON("report", "1", "--moves")), timeless_matches(run));
    cr_expect_str_eq(string_at(DESC_JSON("report"), "standings.0.strategy"), "bfs");
    cr_expect_eq(integer_at(DESC_JSON("replay", "gone", "line"), "score"), 60 - 10 - 12);
    cr_expect_eq(integer_at(DESC_JSON("replay", "gone.so", "line.grid"), "score"), 60 - 10 - 12);
    cr_expect_eq(integer_at(DESC_JSON("replay", "gone", "line", "--set", "rules.step=0"), "score"),
                 50);
    cr_expect_eq(integer_at(DESC_JSON("replay", "gone", "line", "--repeat", "1"), "score"), 50);
    EXPECT_REFUSED(DESC("replay", "typo/gone.so", "line"), "no such file");
    EXPECT_REFUSED(DESC("report", "9"), "has no run 9");
    EXPECT_REFUSED(DESC("report", "-o", ".desc/results.db"), "this is a database");
}

Test(database, an_edited_strategy_is_not_shown_its_old_game) {
    succeeded(DESC("run", copy_plugin("east", "mine.so"), "-g", line_grid()));
    copy_plugin("quitter", "mine.so");
    cr_expect_str_eq(string_at(DESC_JSON("replay", "mine", "line"), "moves"), "EEEE");
    cr_expect_str_eq(string_at(DESC_JSON("replay", "mine.so", "line"), "moves"), "");
    cr_expect_str_eq(string_at(DESC_JSON("replay", "mine", "line", "--run", "1"), "moves"), "EEEE");
}

static void expect_refused_untouched(const char *file, const char *cause) {
    const char *before = SHELL("cksum %s*", file).out;
    EXPECT_REFUSED(DESC("run", "bfs", "-g", "spiral", "--db", file), cause);
    EXPECT_REFUSED(DESC("report", "--db", file), cause);
    EXPECT_REFUSED(DESC("merge", file), cause);
    cr_expect_str_eq(SHELL("cksum %s*", file).out, before);
}

Test(database, a_newer_foreign_or_damaged_file_is_refused_untouched) {
    succeeded(DESC("run", "coil", "--db", "newer.db"));
    succeeded(SHELL("head -c 30000 newer.db >cut.db && cp newer.db holed.db && "
                    "dd if=/dev/zero of=holed.db bs=4096 seek=3 count=6 conv=notrunc"));
    sql_value("newer.db", "PRAGMA user_version = 1000");
    sql_value("foreign.db", "PRAGMA journal_mode = WAL; CREATE TABLE runs (x)");
    scratch_file("text.db", "notes");
    expect_refused_untouched("newer.db", "newer");
    expect_refused_untouched("foreign.db", "not a results database");
    expect_refused_untouched("text.db", "not a results database");
    expect_refused_untouched("cut.db", "damaged");
    expect_refused_untouched("holed.db", "damaged");
}

/* The suite `migration` holds its report to that of the release. */
Test(database, version_1_files_open_whole) {
    succeeded(RUN("cp", source_path("tests/data/version-1/results.db"), "old.db"));
    succeeded(DESC("replay", "bfs", "dead-end", "--db", "old.db", "-o", "again.json"));
    const char *saved = source_path("tests/data/version-1/replay.json");
    succeeded(DESC("replay", saved, "-o", "resaved.json"));
    cr_expect(
        json_equal(json_of(file_text(scratch_path("again.json"))), json_of(file_text(saved))));
    cr_expect(
        json_equal(json_of(file_text(scratch_path("resaved.json"))), json_of(file_text(saved))));
    /* The stored seeds and keys still mean the same. */
    cr_expect_str_eq(sql_value("old.db", "SELECT count(*) FROM matches"), "12");
    succeeded(DESC("run", "random", "-g", "dead-end", "--db", "old.db", "--fresh"));
    cr_expect_str_eq(sql_value("old.db",
                               "SELECT count(*) FROM matches a JOIN matches b USING (grid, seed) "
                               "WHERE a.id = 1 AND b.id = 13"),
                     "1");
}
