/* What goes wrong in a Python entrant, and the words for it. */
#include "tests/product/python/entrants.h"

static json_t *fault_on_third_move(const char *statement) {
    return python_match(
        python_move(text_of("if view.steps < 2: return view.legal_moves[0]\n%s", statement)));
}

Test(python_faults, a_syntax_error_is_a_rejection_with_file_and_line) {
    EXPECT_REFUSED(DESC("play", python_move("x = 1\nif x\n    return 0"), line_grid()),
                   "mine.py:4: SyntaxError: expected ':'");
    EXPECT_REFUSED(DESC("play", python_move("x = 1\n  return 0"), line_grid()),
                   "mine.py:4: IndentationError");
    scratch_file("helper.py", "\n\nvalue = (\n");
    EXPECT_REFUSED(DESC("play", python_entrant("import helper"), line_grid()),
                   "helper.py:3: SyntaxError");
}

Test(python_faults, an_import_error_is_a_rejection_and_the_others_play) {
    json_t *run =
        DESC_JSON("run", python_entrant("import nothing_so_named"), "bfs", "-g", line_grid());
    cr_expect_eq(count_at(run, "standings"), 1);
    EXPECT_HAS(string_at(run, "rejected.0.reason"),
               "mine.py:2: ModuleNotFoundError: No module named 'nothing_so_named'");
}

Test(python_faults, what_is_no_strategy_is_rejected) {
    EXPECT_REFUSED(DESC("play", python_entrant("def mvoe(view): pass"), line_grid()),
                   "mine.py has no function move");
    EXPECT_REFUSED(DESC("play", python_entrant("move = print\nPARAMS = {'a': 3}"), line_grid()),
                   "PARAMS['a'] is 3; write");
    EXPECT_REFUSED(DESC("play", python_entrant("move = print\nPARAMS = {'a': desc.Param(0, 1, 2)}"),
                        line_grid()),
                   "PARAMS['a'] is Param(default=0");
    scratch_bytes("zero.py", "move = print\n\0", 14);
    EXPECT_REFUSED(DESC("play", "zero.py", line_grid()), "zero.py");
    EXPECT_REFUSED(
        DESC("play", python_entrant("while True: pass"), line_grid(), "--set", "limits.cpu=100ms"),
        "timeout while loading");
}

Test(python_faults, a_refused_file_or_thread_is_named_as_the_cause) {
    expect_verdict(fault_on_third_move("open('log.txt', 'w')"), "crash", "so print instead");
    expect_verdict(fault_on_third_move("import threading; threading.Thread().start()"), "crash",
                   "threads are refused");
}

Test(python_faults, an_exception_is_a_crash_with_its_type_text_file_and_line) {
    json_t *match = fault_on_third_move("return {}['north']");
    expect_verdict(match, "crash", "move 3: mine.py:4: KeyError: 'north'");
    cr_expect_str_eq(string_at(match, "moves"), "EE");
    const char *printed = succeeded(DESC("play", "mine.py", line_grid())).err;
    EXPECT_HAS(printed, "Traceback (most recent call last):");
    EXPECT_HAS(printed, "File \"mine.py\", line 4, in move");
    EXPECT_HAS(printed, "return {}['north']");
}

Test(python_faults, the_line_is_the_innermost_of_the_entrants_own) {
    scratch_file("helper.py", "import json\ndef read():\n    return json.loads('{')\n");
    expect_verdict(fault_on_third_move("import helper; helper.read()"), "crash",
                   "helper.py:3: JSONDecodeError");
}

Test(python_faults, other_endings_by_exception_are_crashes_too) {
    expect_verdict(fault_on_third_move("exit(0)"), "crash", "mine.py:4: SystemExit: 0; to end");
    expect_verdict(fault_on_third_move("return move(view)"), "crash", "RecursionError");
    expect_verdict(fault_on_third_move("input()"), "crash", "mine.py:4: EOFError");
    expect_verdict(fault_on_third_move("raise ValueError('\\x1b[2J\\udc80\\n' * 999)"), "crash",
                   "ValueError: \\x1b[2J\\udc80 \\x1b");
    expect_verdict(python_match(python_entrant("def move(): pass")), "crash",
                   "move 1: mine.py:2: TypeError: move() takes 0 positional arguments");
}

Test(python_faults, start_can_crash_and_finish_only_warns) {
    expect_verdict(python_match(python_entrant("move = print\ndef start(view): 1 / 0")), "crash",
                   "in start: mine.py:3: ZeroDivisionError");
    python_entrant("def move(view): return desc.STOP\ndef finish(view): 1 / 0");
    expect_verdict(python_match("mine.py"), "stopped", "");
    EXPECT_HAS(DESC("play", "mine.py", line_grid()).err, "in finish: mine.py:3: ZeroDivisionError");
}

Test(python_faults, returning_none_is_illegal_and_says_that_a_return_is_missing) {
    json_t *match = fault_on_third_move("desc.STOP");
    expect_verdict(match, "illegal",
                   "move 3: mine.py:2: move returned None: a `return` is missing");
    cr_expect_str_eq(string_at(match, "moves"), "EE");
}

Test(python_faults, whatever_else_is_no_move_is_illegal) {
    static const char *const answers[] = {"'E'", "1.0", "True", "8", "-2", "(0, 1)", "4294967297"};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        expect_verdict(fault_on_third_move(text_of("return %s", answers[i])), "illegal",
                       text_of("move returned %s, which is no move", answers[i]));
    }
    expect_verdict(fault_on_third_move("return desc.move_of(desc.HEAD_B, desc.NORTH)"), "illegal",
                   "move 3: head B north off the grid");
}

Test(python_faults, a_memory_error_is_a_memory_fault) {
    static const char *const greedy[] = {
        "bytearray(1 << 30)",
        "global kept; kept = []\nwhile True: kept.append([len(kept)])",
        "global kept; kept = []\nwhile True: kept.append(view.copy())",
    };
    for (size_t i = 0; i < sizeof greedy / sizeof *greedy; i++) {
        json_t *match = DESC_JSON("play", python_move(greedy[i]), line_grid(), "--set",
                                  "limits.memory=32M", "--set", "limits.wall=5min");
        expect_verdict(match, "memory", "ran out of memory at the limit of 32M");
        EXPECT_HAS(string_at(match, "detail"), "(mine.py:");
    }
}

/* Which of the two it runs out of first depends on the version of Python. */
Test(python_faults, recursion_without_a_limit_is_named_as_memory_or_stack) {
    python_move("import sys; sys.setrecursionlimit(10 ** 9); move(view)");
    const char *detail = string_at(
        DESC_JSON("play", "mine.py", line_grid(), "--set", "limits.memory=16M"), "detail");
    cr_expect(strstr(detail, "ran out of memory") || strstr(detail, "stack overflow"), "%s",
              detail);
}

Test(python_faults, an_endless_loop_is_a_timeout_whatever_the_interpreter_holds) {
    json_t *match =
        DESC_JSON("play", python_move("import numpy\nwhile True: pass"), line_grid(), "--set",
                  "limits.cpu=200ms", "--set", "limits.memory=8M", "--set", "limits.wall=5min");
    expect_verdict(match, "timeout", "used up the CPU limit of 200ms");
}
