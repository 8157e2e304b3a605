/* Which modules a Python entrant has, and which files are entrants. */
#include "tests/product/python/entrants.h"
#include "tests/support/class.h"

#define EAST "def move(view): return 1 if view.is_legal(1) else -1\n"

static long long score_of(const char *entrant) {
    return integer_at(python_match(entrant), "score");
}

Test(python_imports, the_standard_library_and_numpy_can_be_imported_inside_a_function) {
    expect_passes(line_grid(),
                  "import decimal, fractions, hashlib, json, os.path, statistics, xml.dom.minidom\n"
                  "import argparse, datetime, logging, pathlib, queue, string, typing, unittest\n"
                  "assert json.loads('[1]') == [1] and decimal.Decimal('0.1') * 10 == 1\n"
                  "assert 'é'.encode('cp1252') == b'\\xe9' and os.path.abspath('x')");
    expect_passes(line_grid(), "import numpy as np\n"
                               "assert np.linalg.inv(np.eye(300) * 2).sum() == 150\n"
                               "assert view.is_legal(np.int64(1))\n"
                               "assert view.cell(np.array([0, 2])) == desc.SPAM");
}

Test(python_imports, modules_and_packages_beside_it_come_along) {
    scratch_file("helper.py", "from tools.deep import way\nEAST = way.VALUE\n");
    scratch_file("tools/__init__.py", "ZERO = 0\n");
    scratch_file("tools/deep/way.py", "from .. import ZERO\nVALUE = ZERO + 1\n");
    cr_expect_eq(score_of(python_move("import helper\n"
                                      "return helper.EAST if view.steps < 4 else desc.STOP")),
                 42);
}

Test(python_imports, a_library_is_hidden_only_by_a_module_in_the_entrants_own_folder) {
    scratch_file("own/heapq.py", "OWN = True\n");
    scratch_file("own/random.py",
                 "import random, heapq\nassert random.choice and heapq.OWN\n" EAST);
    cr_expect_eq(score_of("own"), 42);
    scratch_file("heapq.py", "raise SystemExit\n");
    scratch_file("random.py", EAST);
    expect_passes(line_grid(), "import heapq, random\nassert heapq.heappop and random.choice");
}

Test(python_imports, an_imported_move_brings_what_its_module_declares_beside_it) {
    scratch_file("own/bot.py", "import desc\n"
                               "PARAMS = {'steps': desc.Param(4, 1, 9)}\n"
                               "far = 0\n"
                               "def start(view): global far; far = view.params['steps']\n"
                               "def move(view): return 1 if view.steps < far else desc.STOP\n");
    scratch_file("own/main.py", "from bot import move\nstart = 0.0\n");
    cr_expect_eq(score_of("own"), 42);
    scratch_file("own/main.py", "import bot\nmove = bot.move\ndef start(view): bot.far = 2\n");
    cr_expect_eq(score_of("own"), 16);
    scratch_file("own/main.py",
                 "import bot\ndef move(view): return -1 if bot.far or view.steps else 1\n");
    cr_expect_eq(score_of("own"), -12);
}

Test(python_imports, a_module_may_have_a_move_of_another_kind) {
    scratch_file("cells.py", "def move(cell, direction): return cell\n");
    expect_passes(line_grid(), "import cells\nassert cells.move(1, 2) == 1");
}

Test(python_imports, a_match_that_lacked_a_module_is_played_again) {
    python_move("import nothing_so_named");
    expect_verdict(python_match("mine.py"), "crash", "mine.py:3: ModuleNotFoundError");
    cr_expect_eq(integer_at(DESC_JSON("run", "mine.py", "-g", line_grid()), "played"), 1);
}

Test(python_imports, a_classmates_strategy_and_other_files_do_not) {
    scratch_file("class/bob.py", EAST);
    scratch_file("class/carol/main.py", EAST);
    scratch_file("class/carol/tools.py", "");
    scratch_file("secret.txt", "x = 1\n");
    succeeded(SHELL("ln -s ../secret.txt class/outside.py && ln -s bob.py class/alias.py"));
    static const char *const cases[][2] = {
        {"from bob import move", "bob.py cannot be imported: it is another entrant"},
        {"import carol.tools", "carol cannot be imported: it is another entrant"},
        {"import alias", "alias.py cannot be imported: it is another entrant"},
        {"import outside", "outside.py cannot be imported: it lies outside"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_file("class/alice.py", cases[i][0]);
        EXPECT_REFUSED(DESC("play", "class/alice.py", line_grid()), cases[i][1]);
    }
}

Test(python_imports, a_folder_plays_the_file_that_has_move) {
    scratch_file("one/src/player.py", "from parts.east import move\n");
    scratch_file("one/src/parts/east.py", EAST);
    scratch_file("one/src/scratch.py", "not python at all\n");
    cr_expect_eq(score_of("one"), 42);
    scratch_file("two/a.py", EAST);
    scratch_file("two/b.py", "def move(view): return -1\n");
    EXPECT_REFUSED(DESC("play", "two", line_grid()), "a.py, b.py");
    scratch_file("two/main.py", "from a import move\n");
    cr_expect_eq(score_of("two"), 42);
}

Test(python_imports, packages_work_as_they_do_when_python_is_run_in_the_folder) {
    scratch_file("flat/__init__.py", "");
    scratch_file("flat/bot.py", "from .east import move\n");
    scratch_file("flat/east.py", EAST);
    scratch_file("whole/v1.2/kit/__init__.py", "from .bot import move\n");
    scratch_file("whole/v1.2/kit/bot.py", "from . import way\nimport kit.way as same\n"
                                          "assert way is same\n" EAST);
    scratch_file("whole/v1.2/kit/way.py", "");
    scratch_file("deep/src/bot.py", "import sys, random\nsys.path.append('lib')\n"
                                    "import far, src.near, top\nrandom.seed(1)\n" EAST);
    scratch_file("deep/src/near.py", "");
    scratch_file("deep/lib/far.py", "");
    scratch_file("deep/top.py", "");
    scratch_file("deep/random.py", "");
    scratch_file("whole/v1.2/main.py", "from kit import move\n");
    scratch_file("twice/snake/__init__.py", "");
    scratch_file("twice/snake/snake.py", "from snake import way\n" EAST);
    scratch_file("twice/snake/way.py", "");
    cr_expect_eq(score_of("twice"), 42);
    cr_expect_eq(score_of("flat"), 42);
    cr_expect_eq(score_of("whole"), 42);
    cr_expect_eq(score_of("deep"), 42);
}

Test(python_imports, a_class_mixes_languages_and_no_file_is_passed_over_but_a_helper) {
    scratch_file("class/alice.py", "import shared, kit.part\n" EAST);
    scratch_file("class/shared.py", "");
    scratch_file("class/kit/part.py", "");
    scratch_file("class/bob.py", "def mvoe(view): pass\n");
    scratch_file("class/carol/plot.py", "import matplotlib\n");
    scratch_file("class/dave/build.py", "");
    copy_plugin("east", "class/dave/east.so");
    submit_walker("class/carol/mine.c", 2);
    json_t *run = DESC_JSON("run", "class", "-g", line_grid());
    cr_expect_eq(count_at(run, "standings"), 3);
    cr_expect_eq(count_at(run, "rejected"), 1);
    EXPECT_HAS(string_at(run, "rejected.0.reason"), "bob.py has no function move");
}

Test(python_imports, a_file_plays_however_it_was_saved) {
    scratch_file("plain.py", "# é\n" EAST);
    succeeded(
        SHELL("iconv -f utf8 -t utf16 plain.py >wide.py && sed 's/$/\\r/' plain.py >DOS.PY && "
              "{ printf '\\357\\273\\277'; cat plain.py; } >'with a mark.v2.py'"));
    cr_expect_eq(score_of("wide.py"), 42);
    cr_expect_eq(score_of("DOS.PY"), 42);
    cr_expect_eq(score_of("with a mark.v2.py"), 42);
}

Test(python_imports, a_changed_helper_is_a_new_build_and_the_old_one_outlives_its_files) {
    python_move("import helper\nreturn 1 if view.steps < helper.STEPS else desc.STOP");
    scratch_file("helper.py", "STEPS = 2\n");
    cr_expect_eq(integer_at(DESC_JSON("run", "mine.py", "-g", line_grid()), "matches.0.score"), 16);
    scratch_file("helper.py", "STEPS = 4\n");
    cr_expect_eq(integer_at(DESC_JSON("run", "mine.py", "-g", line_grid()), "matches.0.score"), 42);
    succeeded(RUN("rm", "mine.py", "helper.py"));
    scratch_file("new.grid", "..**.*#.");
    cr_expect_eq(integer_at(DESC_JSON("play", "mine@previous", "new.grid"), "score"), 26);
}
