/* Every way in which a match can end, and every way in which a plugin can be refused. */
#include "tests/plugins/faults.h"
#include "tests/support/arena.h"

static json_t *play_faulty(fault how, int when, const char *setting) {
    return DESC_JSON("play", test_plugin(text_of("faulty:how=%d:when=%d", how, when)), line_grid(),
                     "--set", "limits.memory=32M", "--set", "limits.wall=1min", "--set", setting);
}

static void expect_ending(json_t *match, const char *outcome, const char *detail) {
    cr_expect_str_eq(string_at(match, "outcome"), outcome, "%s", string_at(match, "detail"));
    EXPECT_HAS(string_at(match, "detail"), text_of("move 3: %s", detail));
    cr_expect_str_eq(string_at(match, "moves"), "EE");
    cr_expect_eq(integer_at(match, "crunched"), 2);
    cr_expect_eq(integer_at(match, "leftover"), 2);
    cr_expect_eq(integer_at(match, "score"), -40);
}

static void expect_fault(fault how, const char *setting, const char *outcome, const char *detail) {
    expect_ending(play_faulty(how, 2, setting), outcome, detail);
}

static void expect_wall_clock_timeout(fault how, const char *cause) {
    expect_fault(how, "limits.wall=300ms", "timeout",
                 text_of("still not done at the wall-clock limit of 300ms%s", cause));
}

Test(faults, each_crash_has_its_own_words) {
    const char *usual = "limits.cpu=10s";
    expect_fault(NULL_POINTER, usual, "crash", "segmentation fault (SIGSEGV): it used a null");
    expect_fault(FAILED_ASSERT, usual, "crash", "aborted (SIGABRT)");
    expect_fault(DIVISION_BY_ZERO, usual, "crash", "arithmetic fault");
    expect_fault(ENDLESS_RECURSION, usual, "crash", "stack overflow");
    expect_fault(HUGE_LOCAL_ARRAY, usual, "crash", "stack overflow");
    expect_fault(EXIT_ZERO, usual, "crash", "called exit(0)");
}

Test(faults, a_spin_meets_the_cpu_limit_and_a_sleep_the_wall_clock) {
    expect_fault(SPIN_WITH_SIGNALS_BLOCKED, "limits.cpu=100ms", "timeout",
                 "used up the CPU limit of 100ms");
    expect_wall_clock_timeout(SLEEP, ": it slept or waited");
    expect_wall_clock_timeout(STOP_ITSELF, ": it slept or waited");
    expect_wall_clock_timeout(SHORT_SLEEPS, ": it slept or waited");
    expect_wall_clock_timeout(PRINT_AND_SLEEP, ": it slept or waited");
    expect_wall_clock_timeout(SPIN_WITH_SIGNALS_BLOCKED, ": it was still computing");
    json_t *match =
        DESC_JSON("play", test_plugin(text_of("faulty:how=%d", STOP_ITSELF)), "line.grid", "--set",
                  "limits.wall=300ms", "--set", "limits.sandbox=off");
    expect_ending(match, "timeout", "still not done");
}

Test(faults, a_failed_assertion_is_quoted) {
    const char *detail = string_at(play_faulty(FAILED_ASSERT, 2, "limits.cpu=10s"), "detail");
    EXPECT_HAS(detail, "(SIGABRT): faulty.c:");
    EXPECT_HAS(detail, ": Assertion `zero' failed");
}

Test(faults, a_refused_file_is_named_where_it_is_the_cause) {
    const char *usual = "limits.cpu=10s";
    const char *cause = "after fopen returned NULL: files cannot be opened in a match, so print";
    expect_fault(WRITE_TO_REFUSED_FILE, usual, "crash",
                 text_of("segmentation fault (SIGSEGV) %s", cause));
    expect_fault(EXIT_ON_REFUSED_FILE, usual, "crash", text_of("called exit(1) %s", cause));
    expect_fault(NULL_POINTER_AFTER_REFUSED_FILE, usual, "crash",
                 "segmentation fault (SIGSEGV): it used a null pointer");
}

Test(faults, a_refused_thread_is_named_however_the_match_ends) {
    const char *cause = " after it tried to start a thread: threads are refused";
    expect_fault(SPIN_ON_REFUSED_THREAD, "limits.cpu=100ms", "timeout",
                 text_of("used up the CPU limit of 100ms%s", cause));
    expect_wall_clock_timeout(SLEEP_ON_REFUSED_THREAD, cause);
    expect_fault(EXIT_ON_REFUSED_THREAD, "limits.cpu=10s", "crash",
                 text_of("called exit(1)%s", cause));
}

Test(faults, endless_allocation_is_a_memory_fault_however_it_ends) {
    const char *words = "ran out of memory at the limit of 32M";
    expect_fault(ENDLESS_ALLOCATION, "limits.cpu=10s", "memory", words);
    expect_fault(UNTOUCHED_ALLOCATION, "limits.cpu=10s", "memory", words);
    expect_fault(SPIN_ON_REFUSED_ALLOCATION, "limits.cpu=2s", "memory", words);
    json_t *match = DESC_JSON("play", test_plugin("cplusplus:greed=1"), line_grid(), "--set",
                              "limits.memory=32M");
    cr_expect_str_eq(string_at(match, "outcome"), "memory");
}

Test(faults, the_whole_memory_limit_is_the_plugins_own) {
    succeeded(SHELL("desc gen dense --size 1000x1000 >large.grid"));
    json_t *run =
        DESC_JSON("run", test_plugin("greedy:megabytes=16"), test_plugin("greedy:megabytes=20"),
                  "-g", "large.grid", "--set", "limits.memory=16M");
    cr_expect_str_eq(string_at(run, "matches.0.outcome"), "stopped");
    cr_expect_str_eq(string_at(run, "matches.1.outcome"), "memory");
}

Test(faults, an_illegal_move_is_named_with_its_cell) {
    const char *usual = "limits.cpu=10s";
    expect_fault(MOVE_NORTH, usual, "illegal", "head A north off the grid at -1,3");
    expect_fault(MOVE_INTO_ITSELF, usual, "illegal", "head A west into its own body at 0,2");
    expect_fault(NONSENSE_MOVE, usual, "illegal", "returned 42, which is no move");
}

Test(faults, keep_scores_the_position_and_forfeit_never_scores_more) {
    cr_expect_eq(integer_at(play_faulty(NULL_POINTER, 2, "rules.on_fault=keep"), "score"),
                 2 * 20 - 2 * 10 - 2 * 2);
    cr_expect_eq(integer_at(play_faulty(NULL_POINTER, 2, "rules.step=-50"), "score"),
                 2 * 20 - 2 * 10 - 2 * 50);
}

static const char *ending_on(const char *cells, const char *setting) {
    json_t *match =
        DESC_JSON("play", test_plugin("east"), scratch_file("a.grid", cells), "--set", setting);
    return text_of("%s %lld", string_at(match, "outcome"), integer_at(match, "score"));
}

Test(faults, the_four_ordinary_endings) {
    cr_expect_str_eq(ending_on("...*", "rules.max_steps=2"), "cleared 16");
    cr_expect_str_eq(ending_on("...*", "rules.max_steps=1"), "step-limit -12");
    cr_expect_str_eq(ending_on("..*#*", "rules.max_steps=auto"), "stuck 8");
    cr_expect_str_eq(ending_on("...#*", "rules.max_steps=auto"), "stopped -12");
    cr_expect_str_eq(ending_on("..", "rules.max_steps=0"), "cleared 0");
}

Test(faults, a_result_stands_once_the_game_has_ended) {
    ran result = succeeded(DESC("run", test_plugin(text_of("faulty:when=%d", IN_FINISH)), "-g",
                                line_grid(), "--strict", "--format", "json"));
    cr_expect_str_eq(string_at(json_of(result.out), "matches.0.outcome"), "stopped");
    cr_expect_eq(integer_at(json_of(result.out), "matches.0.score"), 3 * 20 - 10 - 4 * 2);
    EXPECT_HAS(result.err, "in finish: segmentation fault");

    const char *early = test_plugin(text_of("faulty:when=%d", IN_START));
    EXPECT_HAS(string_at(DESC_JSON("play", early, "line.grid"), "detail"), "in start: ");
    json_t *over_at_once = DESC_JSON("play", early, scratch_file("bare.grid", "..."));
    cr_expect_str_eq(string_at(over_at_once, "outcome"), "cleared");
    EXPECT_HAS(string_at(over_at_once, "warning"), "in start: ");
}

Test(faults, a_match_near_the_cpu_limit_is_warned_of) {
    ran result =
        succeeded(DESC("run", test_plugin("greedy:milliseconds=1620"), test_plugin("east"), "-g",
                       line_grid(), "--set", "limits.cpu=2s", "--set", "limits.wall=1min"));
    EXPECT_HAS(result.err, "greedy:milliseconds=1620 came within 20% of the CPU limit");
    cr_expect_null(strstr(result.err, "east"));
}

Test(faults, what_cannot_be_loaded_is_rejected_and_the_rest_play_on) {
    static const char *const cases[][2] = {
        {"no_symbol", "does not export the symbol desc_plugin"},
        {"future_version", "version 2"},
        {"no_size", ".size is 0"},
        {"no_move", ".move is NULL"},
        {"bad_range", "min <= fallback <= max"},
        {"wild_summary", "segmentation fault"},
        {"crashes_loading", "crash while loading"},
        {"text", "cannot be loaded as a shared library"},
        {"cut", "load"},
    };
    enum { COUNT = sizeof cases / sizeof *cases };
    for (size_t i = 0; i < COUNT - 2; i++) {
        copy_plugin(cases[i][0], text_of("in/%zu.so", i));
    }
    scratch_file("in/7.so",
                 "This is no library, though it is long enough to hold an ELF header.\n");
    succeeded(SHELL("head -c 2000 %s >in/8.so", copy_plugin("east", "in/east.so")));
    ran result = DESC("run", "in", "-g", line_grid(), "--set", "limits.wall=1min", "--format",
                      "json", "--strict");
    json_t *run = json_of(result.out);
    cr_expect_eq(result.status, 1);
    cr_assert_eq(count_at(run, "rejected"), COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        EXPECT_HAS(string_at(run, text_of("rejected.%zu.reason", i)), cases[i][1]);
    }
    cr_expect_eq(count_at(run, "standings"), 1);
    cr_expect_eq(integer_at(run, "standings.0.total"), 42);
    EXPECT_REFUSED(DESC("play", "in/0.so", "line.grid"), "does not export");
}

Test(faults, a_plugin_that_hangs_while_loading_is_rejected) {
    EXPECT_REFUSED(
        DESC("play", test_plugin("hangs_loading"), line_grid(), "--set", "limits.wall=1s"),
        "timeout while loading");
}
