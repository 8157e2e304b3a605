/* Load, pauses and the shell's limits do not decide a result. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

#include "tests/support/arena.h"

Test(machine_load, waiting_for_a_core_does_not_count) {
    json_t *run =
        json_of(succeeded(SHELL("taskset -c %d desc run %s -g %s --repeats 16 -j16 "
                                "--set limits.wall=400ms --format json",
                                sched_getcpu(), test_plugin("busy:milliseconds=60"), line_grid()))
                    .out);
    cr_expect_eq(integer_at(run, "standings.0.total"), 16 * 42);
}

/* Four matches at once, on one core. */
static ran run_crowded(const char *strategy) {
    return succeeded(SHELL("taskset -c %d desc run %s -g %s --repeats 4 -j4 --format json",
                           sched_getcpu(), strategy, line_grid()));
}

Test(machine_load, wall_clocks_stand_still_while_a_match_waits_for_a_core) {
    for (int way = 0; way < 5; way++) {
        json_t *run = json_of(run_crowded(test_plugin(text_of("timed:way=%d", way))).out);
        cr_expect_eq(integer_at(run, "standings.0.total"), 4 * 42, "way %d", way);
    }
}

Test(machine_load, a_match_that_waited_for_a_core_under_an_alarm_is_not_reused) {
    EXPECT_HAS(run_crowded(test_plugin("timed:way=5")).out, "may be to blame");
    cr_expect_gt(integer_at(json_of(run_crowded(test_plugin("timed:way=5")).out), "played"), 0);
}

enum { ARENA = 1, WORKER = 2, MATCH = 4 };

typedef struct family {
    pid_t arena, worker, match;
} family;

/* The newest, or 0. */
static pid_t child_of(pid_t parent) {
    return (pid_t)strtol(SHELL("pgrep -n -P %d", parent).out, NULL, 10);
}

/* False if it ended first. */
static bool stop(pid_t process) {
    kill(process, SIGSTOP);
    AWAIT(process_state(process) == 'T' || process_has_ended(process));
    return process_state(process) == 'T';
}

/* Stops a match in mid-play. False if the run ended before one was caught. */
static bool catch_match(family *all) {
    while (!process_has_ended(all->arena)) {
        all->worker = child_of(all->arena);
        all->match = all->worker ? child_of(all->worker) : 0;
        if (all->match && stop(all->match)) {
            return true;
        }
    }
    return false;
}

/* The match is stopped already. The pause is longer than the wall limit. */
static void pause_only(int which, const family *all) {
    cr_expect(!(which & ARENA) || stop(all->arena));
    cr_expect(!(which & WORKER) || stop(all->worker));
    if (!(which & MATCH)) {
        kill(all->match, SIGCONT);
    }
    usleep(1500000);
    if (which & MATCH) {
        cr_expect_eq(process_state(all->match), 'T');
        kill(all->match, SIGCONT);
    }
    kill(all->worker, SIGCONT);
    kill(all->arena, SIGCONT);
}

/* The plugin prints more than a pipe holds. On a loaded machine a whole run may slip by. */
static void expect_no_harm_from_stopping(int which) {
    bool caught = false;
    for (long runs = 1; !caught && runs <= 10; runs++) {
        running arena =
            START("desc", "run", test_plugin("busy:milliseconds=400:lines=1000"), "-g", line_grid(),
                  "-j1", "--repeats", "2", "--fresh", "--set", "limits.wall=1s");
        AWAIT(strtol(sql_value(".desc/results.db", "SELECT count(*) FROM runs"), NULL, 10) == runs);
        family all = {.arena = arena.pid};
        caught = catch_match(&all);
        if (caught) {
            pause_only(which, &all);
        }
        succeeded(process_wait(arena));
    }
    cr_assert(caught, "no match was stopped");
    cr_expect_eq(integer_at(DESC_JSON("report"), "standings.0.total"), 2 * 42);
}

Test(machine_load, stopping_the_arena_does_not_count) {
    expect_no_harm_from_stopping(ARENA);
}

Test(machine_load, stopping_a_worker_does_not_count) {
    expect_no_harm_from_stopping(WORKER);
}

Test(machine_load, stopping_a_match_does_not_count) {
    expect_no_harm_from_stopping(MATCH);
}

Test(machine_load, stopping_them_all_does_not_count) {
    expect_no_harm_from_stopping(ARENA | WORKER | MATCH);
}

static json_t *run_under(const char *limits, const char *plugin) {
    need_unsanitized_build();
    return json_of(succeeded(SHELL("ulimit %s; desc run %s -g %s --format json", limits,
                                   test_plugin(plugin), line_grid()))
                       .out);
}

Test(machine_load, soft_limits_are_raised) {
    const char *low = "-S -s 2048 -d 100000 -v 200000 -f 100 -n 12 -t 1";
    cr_expect_eq(integer_at(run_under(low, "deep"), "matches.0.score"), 42);
    cr_expect_eq(
        integer_at(run_under(low, "greedy:megabytes=210:milliseconds=1200"), "matches.0.score"),
        42);
}

Test(machine_load, a_hard_limit_is_named_and_its_result_is_not_reused) {
    static const char *const cases[][3] = {{"-s 2048", "deep", "2M (`ulimit -s`)"},
                                           {"-d 65536", "greedy:megabytes=70", "64M (`ulimit -d`)"},
                                           {"-v 262144", "busy:megabytes=300", "(`ulimit -v`)"},
                                           {"-t 1", "busy:milliseconds=1500", "1s (`ulimit -t`)"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT_HAS(string_at(run_under(cases[i][0], cases[i][1]), "notice"), cases[i][2]);
        json_t *again = run_under("-c 0", cases[i][1]);
        cr_expect_eq(integer_at(again, "played"), 1);
        cr_expect_eq(integer_at(again, "matches.0.score"), 42);
    }
    EXPECT_REFUSED(SHELL("ulimit -f 500; desc run bfs -g line.grid"), "(`ulimit -f`) is too low");
}

Test(machine_load, few_descriptors_mean_fewer_workers) {
    succeeded(SHELL("ulimit -n 32; desc run bfs -g %s --repeats 200 -j16", line_grid()));
}

Test(machine_load, a_plugin_may_run_code_on_its_stack) {
    scratch_file("nested.c", "#include <desc/strategy.h>\n"
                             "static desc_move move(void *state, const desc_view *view) {\n"
                             "  int east(void) { return view->steps < 2 ? 1 : DESC_STOP; }\n"
                             "  int (*volatile choose)(void) = east;\n"
                             "  return choose();\n}\n"
                             "const desc_strategy desc_plugin = {1, sizeof desc_plugin, move};\n");
    if (SHELL("gcc -shared -fPIC -I'%s' nested.c -o nested.so", source_path("core/include"))
            .status) {
        cr_skip_test("nested functions need gcc");
    }
    cr_expect_eq(integer_at(DESC_JSON("play", "nested.so", line_grid()), "score"), 16);
}
