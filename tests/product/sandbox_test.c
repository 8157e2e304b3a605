/* Containment. Every probe is aimed at a file or a process that its test made. */
#include <errno.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>

#include "arena/match/sandbox/landlock.h"
#include "tests/support/arena.h"

/* For this test's process and all that it starts, the kernel lacks that call. */
static void take_away(int call) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    cr_assert_eq(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0), 0);
    cr_assert_eq(seccomp_load(filter), 0);
    seccomp_release(filter);
}

/* What the prying plugin managed, a line for each thing. */
static const char *prying_under(const char *mode) {
    running bystander = START("sleep", "600");
    scratch_file("own/secret", "secret");
    scratch_file("own/spare", "spare");
    succeeded(
        SHELL("cc -shared -fPIC -D_GNU_SOURCE -I'%s' -I'%s' -DFOLDER='\"%s\"' -DBYSTANDER=%d '%s' "
              "-o prying.so",
              source_path(""), source_path("core/include"), scratch_path("own"), bystander.pid,
              source_path("tests/plugins/prying.c")));
    /* The arena has a descriptor and a variable that a plugin must not inherit. */
    ran result =
        SHELL("SECRET=1 desc play prying.so %s --set limits.sandbox=%s --format json 9<own/secret",
              line_grid(), mode);
    kill(bystander.pid, SIGKILL);
    process_wait(bystander);
    cr_expect_eq(integer_at(json_of(succeeded(result).out), "score"), 42);
    return result.err;
}

Test(sandbox, a_plugin_reaches_nothing_outside_itself) {
    if (landlock_create() < 0) {
        cr_skip_test("this kernel has no Landlock");
    }
    cr_expect_str_eq(prying_under("required"), "");
    cr_expect_str_eq(file_text(scratch_path("own/spare")), "spare");
    cr_expect_not(file_exists(scratch_path("own/new")));
}

Test(sandbox, the_probes_do_work_when_it_is_off) {
    static const char *const probes[] = {"read",    "write",  "create", "truncate", "chmod",
                                         "list",    "socket", "fork",   "thread",   "signal",
                                         "inspect", "timer",  "outlive"};
    const char *worked = prying_under("off");
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        EXPECT_HAS(worked, text_of("loading: %s\n", probes[i]));
    }
    cr_expect_null(strstr(worked, "environment"));
    cr_expect_null(strstr(worked, "descriptors"));
}

Test(sandbox, without_landlock_only_reading_while_loading_is_left) {
    take_away(SCMP_SYS(landlock_create_ruleset));
    const char *said = prying_under("auto");
    EXPECT_HAS(said, "warning: this kernel lacks Landlock");
    /* Whether another process's /proc files can be read depends on who runs the test. */
    cr_expect(strstr(said, "printed ---\nloading: read\n---\n") ||
                  strstr(said, "printed ---\nloading: read\nloading: inspect\n---\n"),
              "%s", said);
}

Test(sandbox, without_landlock_python_still_imports_inside_a_function_and_opens_no_file) {
    take_away(SCMP_SYS(landlock_create_ruleset));
    scratch_file("mine.py", text_of("def move(view):\n"
                                    "    from xml.dom import minidom\n"
                                    "    open('%s')\n",
                                    scratch_file("secret.txt", "")));
    ran result = succeeded(DESC("play", "mine.py", line_grid()));
    EXPECT_HAS(result.out, "mine.py:3: PermissionError");
    EXPECT_HAS(result.err, "Traceback");
}

Test(sandbox, a_missing_part_is_said_once_or_refused) {
    take_away(SCMP_SYS(seccomp));
    const char *said = succeeded(DESC("run", "bfs", "coil", "-j2")).err;
    EXPECT_HAS(said, "lacks seccomp");
    cr_expect_eq(strchr(said, '\n'), said + strlen(said) - 1, "%s", said);
    EXPECT_REFUSED(DESC("run", "bfs", "--set", "limits.sandbox=required"), "sandbox = required");
}

Test(sandbox, ordinary_c_and_cplusplus_just_work) {
    json_t *run = DESC_JSON("run", test_plugin("ordinary"), test_plugin("cplusplus"), "-g",
                            line_grid(), "--repeats", "3", "-j1");
    cr_expect_eq(integer_at(run, "standings.0.total"), 3 * 42);
    cr_expect_eq(integer_at(run, "standings.1.total"), 3 * 42);
}

Test(sandbox, a_match_finds_nothing_of_the_one_before) {
    json_t *run = DESC_JSON("run", test_plugin("snooper"), "-g", line_grid(), "--repeats", "4",
                            "-j1", "--set", "limits.sandbox=off");
    cr_expect_eq(integer_at(run, "standings.0.total"), 4 * 42);
}

static const char *scribbling(int how) {
    json_t *match = DESC_JSON("play", test_plugin(text_of("scribbler:how=%d", how)), line_grid(),
                              "--set", "rules.on_fault=keep");
    return text_of("%s %s %lld", string_at(match, "outcome"), string_at(match, "moves"),
                   integer_at(match, "score"));
}

Test(sandbox, scribbling_earns_only_what_the_legal_moves_do) {
    cr_expect_str_eq(scribbling(0), "stopped EEEE 42");
    cr_expect_str_eq(scribbling(1), "illegal EEE 14");
    cr_expect_str_eq(scribbling(2), "illegal EEEE 42");
    cr_expect_str_eq(scribbling(3), "illegal EE 16");
    cr_expect_str_eq(scribbling(4), "illegal EEEE 42");
}

Test(sandbox, random_scribbling_harms_nothing) {
    json_t *run = DESC_JSON("run", test_plugin("scribbler:how=5"), test_plugin("scribbler:how=6"),
                            "-g", line_grid(), "--repeats", "150", "--set", "limits.cpu=200ms");
    cr_assert_eq(count_at(run, "matches"), 300);
    for (size_t i = 0; i < 300; i++) {
        cr_assert_leq(integer_at(run, text_of("matches.%zu.score", i)), 42);
    }
}

Test(sandbox, output_is_kept_through_a_crash_and_made_safe) {
    EXPECT_HAS(succeeded(DESC("play", test_plugin("faulty"), line_grid())).err, "last words");
    ran result = succeeded(DESC("play", test_plugin("chatty"), "line.grid", "--format", "json"));
    EXPECT_HAS(result.err, "first \\x1b[2J\\x07\\xff\n");
    cr_expect_eq(integer_at(json_of(result.out), "score"), 42);
    cr_expect_null(
        strpbrk(succeeded(DESC("play", test_plugin("chatty"), "line.grid")).out, "\033\a"));
}

Test(sandbox, of_a_flood_the_start_and_the_end_are_kept) {
    ran result = succeeded(DESC("play", test_plugin("chatty:lines=100000"), line_grid(), "--set",
                                "limits.cpu=1min", "-o", "match.json", "--format", "json"));
    cr_expect_eq(integer_at(json_of(result.out), "score"), 42);
    cr_expect_lt(strlen(result.err), 66000);
    EXPECT_HAS(result.err, "first ");
    EXPECT_HAS(result.err, "bytes left out");
    EXPECT_HAS(result.err, "099999\nlast");
    cr_expect_lt(count_at(json_of(file_text(scratch_path("match.json"))), "notes"), 40000);
    succeeded(DESC("verify", "match.json"));
}

/* The first child of any of a process's threads, or 0. */
static pid_t child_of(pid_t parent) {
    return (pid_t)strtol(SHELL("pgrep -P %d", parent).out, NULL, 10);
}

static bool is_alive(pid_t process) {
    const char *state = SHELL("ps -o stat= -p %d", process).out;
    return *state && *state != 'Z';
}

static void end_during_a_match(int signal_number, int status) {
    running arena = START("desc", "run", test_plugin("faulty:how=5"), "-g", line_grid(), "-j1",
                          "--set", "limits.cpu=1h");
    pid_t worker = 0;
    pid_t match = 0;
    AWAIT(strcmp(sql_value(".desc/results.db", "SELECT count(*) FROM runs"), "1") == 0);
    AWAIT((worker = child_of(arena.pid)) && (match = child_of(worker)));
    kill(arena.pid, signal_number);
    cr_expect_eq(process_wait(arena).status, status);
    AWAIT(!is_alive(worker) && !is_alive(match));
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM matches"), "0");
}

Test(sandbox, ctrl_c_ends_a_spinning_match_and_records_nothing_of_it) {
    end_during_a_match(SIGINT, 130);
}

Test(sandbox, no_process_outlives_a_killed_arena) {
    end_during_a_match(SIGKILL, -SIGKILL);
}

Test(sandbox, libm_works_without_being_linked) {
    succeeded(SHELL("cc -shared -fPIC -D_GNU_SOURCE -I'%s' -I'%s' '%s' -o unlinked.so",
                    source_path(""), source_path("core/include"),
                    source_path("tests/plugins/ordinary.c")));
    cr_expect_eq(integer_at(DESC_JSON("play", "unlinked.so", line_grid()), "score"), 42);
}

Test(sandbox, the_users_own_memory_limit_is_not_held_against_a_plugin) {
    need_unsanitized_build();
    const char *run = text_of("desc run '%s' bfs -g %s --repeats 8 -j8 --format json",
                              test_plugin("greedy:megabytes=280"), line_grid());
    json_t *capped = json_of(succeeded(SHELL("ulimit -v 262144; %s", run)).out);
    EXPECT_HAS(string_at(capped, "matches.0.detail"), "ulimit -v");
    cr_expect_eq(integer_at(json_of(succeeded(SHELL("%s --repeats 1", run)).out), "played"), 1);
}
