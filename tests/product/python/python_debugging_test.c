/* What helps the author of a Python entrant to find a mistake. */
#include <signal.h>

#include "tests/product/python/entrants.h"

static json_t *match_under(const char *limit, const char *entrant) {
    return DESC_JSON("play", entrant, line_grid(), "--set", limit);
}

Test(python_debugging, a_timeout_names_the_file_and_line) {
    scratch_file("helper.py", "import json\n\ndef think():\n    while True: json.dumps([1])\n");
    json_t *match = match_under("limits.cpu=200ms", python_move("import helper; helper.think()"));
    expect_verdict(match, "timeout", "move 1: helper.py:4: used up the CPU limit");
    EXPECT_HAS(string_at(match, "detail"), "view.cpu_left_us");
    cr_expect_null(json_object_get(match, "output"));
    expect_verdict(match_under("limits.cpu=200ms", python_move("x = 1\nsum(range(10 ** 15))")),
                   "timeout", "mine.py:4: ");
    EXPECT_REFUSED(
        DESC("play", python_entrant("while True: pass"), line_grid(), "--set", "limits.cpu=100ms"),
        "mine.py:2: ");
}

Test(python_debugging, the_files_name_may_be_in_any_script) {
    scratch_file("é蛇.py", "def move(view):\n    while True: pass\n");
    expect_verdict(match_under("limits.cpu=100ms", "é蛇.py"), "timeout", "é蛇.py:2: ");
}

Test(python_debugging, a_timeout_at_the_wall_clock_names_the_line) {
    expect_verdict(match_under("limits.wall=1s", python_move("import time\ntime.sleep(1000)")),
                   "timeout", "mine.py:4: still not done");
}

Test(python_debugging, an_anonymous_report_does_not_name_the_file) {
    succeeded(DESC("run", python_move("while True: pass"), "-g", line_grid(), "--set",
                   "limits.cpu=100ms", "--set", "tournament.repeats=1"));
    const char *detail = string_at(DESC_JSON("report", "--anonymous"), "matches.0.detail");
    EXPECT_HAS(detail, "move 1: used up the CPU limit");
}

Test(python_debugging, an_exception_opens_pdb_where_the_folders_modules_can_be_imported) {
    allow_leaks();
    scratch_file("bot/tools.py", "def double(x): return 2 * x\n");
    scratch_file("bot/code.py", "");
    scratch_file("bot/main.py", "import code\ndef move(view):\n    depth = 21\n    return 1 / 0\n");
    ran session = succeeded(SHELL("printf 'import tools\\np tools.double(depth)\\nq\\n' |"
                                  " desc play bot %s --debug",
                                  line_grid()));
    EXPECT_HAS(session.err, "-> return 1 / 0");
    EXPECT_HAS(session.err, "(Pdb) 42\n");
    EXPECT_HAS(session.out, "ZeroDivisionError");
}

Test(python_debugging, an_exception_at_the_top_level_opens_pdb) {
    allow_leaks();
    ran session = SHELL("echo 'p 2 * depth' | desc play %s %s --debug",
                        python_entrant("depth = 21\n1 / 0"), line_grid());
    EXPECT_REFUSED(session, "(Pdb) 42\n");
}

Test(python_debugging, ctrl_c_gives_a_traceback) {
    allow_leaks();
    running match = START("desc", "play", python_move("print('looping')\nwhile True: pass"),
                          line_grid(), "--debug");
    AWAIT(file_exists(match.err_path) && strstr(file_text(match.err_path), "looping\n"));
    kill(match.pid, SIGINT);
    ran ended = process_wait(match);
    cr_expect_eq(ended.status, 130);
    EXPECT_HAS(ended.err, ", in move\n");
    EXPECT_HAS(ended.err, "KeyboardInterrupt");
}

Test(python_debugging, a_neighbour_that_a_standard_module_hides_gets_the_remedy) {
    scratch_file("queue.py", "FIRST = 1\n");
    expect_verdict(python_match(python_move("import queue\nreturn queue.FIRST")), "crash",
                   "queue.py is hidden by the standard module queue; rename it");
    EXPECT_REFUSED(DESC("play", python_entrant("from queue import FIRST"), line_grid()),
                   "queue.py is hidden");
}

static const char *check_of(const char *text) {
    const char *entrant = python_entrant(text_of("%s\ndef move(view): return desc.STOP\n", text));
    return succeeded(DESC("check", entrant, "-g", line_grid())).out;
}

Test(python_debugging, check_warns_of_near_misses) {
    const char *said = check_of(
        "def Start(view): pass\ndef finsh(view): pass\nparams = {'a': desc.Param(1, 0, 2)}");
    EXPECT_HAS(said, "warn  names");
    EXPECT_HAS(said, "mine.py:2: `Start` is not used; did you mean `start`?");
    EXPECT_HAS(said, "`finish`?");
    EXPECT_HAS(said, "`params` is not used; did you mean `PARAMS`?");
    said = check_of(
        "params = {'a': 1}\ndef setup(view): return params\ndef finish(view): setup(view)");
    cr_expect_eq(count_of(said, "warn"), 0, "%s", said);
    EXPECT_REFUSED(DESC("play", python_entrant("def Move(view): pass"), line_grid()),
                   "rename `Move` to `move`");
}
