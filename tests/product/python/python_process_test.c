/* The process that a Python entrant plays in. */
#include "tests/product/python/entrants.h"

static const char *printed_by(const char *entrant, const char *seed) {
    const char *said = succeeded(DESC("play", entrant, line_grid(), "--seed", seed)).err;
    EXPECT_HAS(said, "drew");
    return strstr(said, "drew");
}

Test(python_process, random_numbers_come_from_the_match_and_hashes_never_change) {
    const char *entrant =
        python_entrant("import random, numpy\n"
                       "early = random.random()\n"
                       "def move(view):\n"
                       "    print('drew', early, random.Random().random(), numpy.random.rand(),\n"
                       "          numpy.random.default_rng().random(), 'hash', hash('spam'))\n"
                       "    return desc.STOP");
    const char *first = printed_by(entrant, "1"), *other = printed_by(entrant, "2");
    cr_expect_str_eq(printed_by(entrant, "1"), first);
    cr_expect_str_eq(strstr(other, "hash"), strstr(first, "hash"));
    for (int word = 0; word < 4; word++) {
        first = strchr(first, ' ') + 1;
        other = strchr(other, ' ') + 1;
        cr_expect_neq(strncmp(first, other, 12), 0, "number %d", word);
    }
}

Test(python_process, objects_that_are_hashed_by_address_keep_their_order_too) {
    if (RUN("setarch", "-R", "true").status != 0) {
        cr_skip_test("this system does not let address randomisation be turned off");
    }
    const char *entrant = python_move("print('drew', hash(None), hash(object()), hash(move))");
    cr_expect_str_eq(printed_by(entrant, "1"), printed_by(entrant, "1"));
}

Test(python_process, each_match_starts_afresh) {
    python_entrant("import math\n"
                   "assert not hasattr(math, 'seen')\n"
                   "math.seen = True\n"
                   "def move(view): return 1 if view.is_legal(1) else desc.STOP");
    json_t *run = DESC_JSON("run", "mine.py", "bfs", "-g", line_grid(), "--repeats", "5", "-j1");
    cr_expect_eq(integer_at(run, "standings.0.total"), 5 * 42);
    cr_expect_eq(integer_at(run, "standings.1.total"), 5 * 42);
}

Test(python_process, what_was_printed_survives_a_sudden_end) {
    python_move("import os, sys\nprint('é', end=''); sys.stderr.write('!'); os.abort()");
    EXPECT_HAS(DESC("play", "mine.py", line_grid()).err, "é!");
}

Test(python_process, it_reaches_no_file_socket_or_process) {
    const char *secret = scratch_file("secret.txt", "secret");
    expect_passes(
        line_grid(),
        text_of("import os, resource, socket, subprocess, threading\n"
                "assert raises(PermissionError, open, '%s')\n"
                "assert raises(PermissionError, open, '%s', 'w')\n"
                "assert raises(PermissionError, os.remove, '%s')\n"
                "assert raises(PermissionError, os.listdir, '%s')\n"
                "assert raises(PermissionError, socket.socket)\n"
                "assert raises(PermissionError, os.fork)\n"
                "assert raises(PermissionError, subprocess.run, ['true'])\n"
                "assert raises(PermissionError, os.kill, os.getppid(), 0)\n"
                "assert raises(RuntimeError, threading.Thread().start)\n"
                "assert raises(ValueError, resource.setrlimit, resource.RLIMIT_AS, (-1, -1))\n"
                "assert all(raises(OSError, os.fstat, file) for file in range(3, 99))\n"
                "assert 'PATH' not in os.environ and os.getcwd() == '/submission'",
                secret, scratch_path("made.txt"), secret, scratch_path("")));
}

Test(python_process, the_interpreter_and_numpy_take_none_of_the_memory_limit) {
    python_move("import numpy\nkept = numpy.ones(6 << 20, 'b')\nreturn desc.STOP");
    expect_verdict(DESC_JSON("play", "mine.py", line_grid(), "--set", "limits.memory=8M"),
                   "stopped", "");
}

Test(python_process, breakpoint_opens_the_debugger_only_under_debug) {
    allow_leaks();
    scratch_file("ideas/mine.py", "import random\n"
                                  "drawn = random.random()\n"
                                  "def move(view):\n"
                                  "    print('drew', drawn)\n"
                                  "    breakpoint()\n"
                                  "    return -1  # the next line\n");
    const char *ordinary = printed_by("ideas/mine.py", "1");
    EXPECT_HAS(ordinary, "breakpoint() works only under `desc play --debug`");
    ran debugged = succeeded(SHELL("printf 'p view.spam_left * 111\\nlist\\nc\\n' | "
                                   "desc play ideas/mine.py %s "
                                   "--seed 1 --debug --format json",
                                   line_grid()));
    EXPECT_HAS(debugged.err, "(Pdb) 444");
    EXPECT_HAS(debugged.err, "# the next line");
    EXPECT_HAS(debugged.err, text_of("%.20s", ordinary));
    expect_verdict(json_of(debugged.out), "stopped", "");
}

Test(python_process, profile_shows_where_the_time_went) {
    allow_leaks();
    python_move("def thinking(): pass\nthinking()\nreturn desc.STOP");
    ran profiled = SHELL("desc play mine.py %s --profile", line_grid());
    EXPECT_HAS(succeeded(profiled).err, "mine.py:3(thinking)");
    EXPECT_REFUSED(DESC("play", "mine.py", line_grid(), "--sanitize"), "is for compiled");
}

/* A copy of the installation, without the host. */
static void install_without_python(void) {
    succeeded(SHELL("mkdir bare && cd '%s' && cp -r bin lib share include \"$OLDPWD/bare\" && "
                    "rm \"$OLDPWD/bare/lib/desc/python.so\"",
                    build_path("")));
}

static void expect_rejected_with_remedy(void) {
    ran result = RUN("bare/bin/desc", "run", python_move("return desc.STOP"), "bfs", "-g",
                     line_grid(), "--format", "json");
    json_t *run = json_of(succeeded(result).out);
    cr_expect_eq(integer_at(run, "standings.0.total"), 42);
    EXPECT_HAS(string_at(run, "rejected.0.reason"), "python3-dev");
}

Test(python_process, without_python_an_entrant_is_rejected_with_the_remedy) {
    install_without_python();
    expect_rejected_with_remedy();
    scratch_file("bare/lib/desc/python.so", "a host that cannot be loaded");
    expect_rejected_with_remedy();
}
