#include "arena/compile/interpreter.h"
#include "tests/arena/compile/submission.h"
#include "tests/support/arena.h"

TestSuite(python_packing, .init = enter_scratch, .fini = interpreter_dismiss);

static bool is_strategy(const char *text) {
    scratch_file("own/brain.py", "def think(view): pass\ndef step(cell, way): pass\nmove = think");
    scratch_file("own/some.py", text);
    string_list main = {(char *[]){"some.py"}, 1};
    return COMPILE("own", .units = &main, .only_survey = true).is_strategy;
}

Test(python_packing, a_strategy_has_a_move_for_one_argument) {
    cr_expect(is_strategy("def move (view: dict[int, str], depth=2) -> int: pass"));
    cr_expect(is_strategy("if True:\n    def move(\n        view,\n    ): pass"));
    cr_expect(is_strategy("import brain\nstart, move = None, brain.think"));
    cr_expect(is_strategy("from brain import (\n    think as move,\n)"));
    cr_expect(is_strategy("from brain import *"));
    cr_expect(is_strategy("def move(view)\n"));
    cr_expect_not(is_strategy("def move(cell, direction): pass"));
    cr_expect_not(is_strategy("from brain import step as move"));
    cr_expect_not(is_strategy("from math import *\nfor move in range(3): pass"));
    cr_expect_not(is_strategy("move = [1, 2]"));
    cr_expect_not(is_strategy("class Snake:\n    def move(self): pass"));
    cr_expect_not(is_strategy("'''\ndef move(view):\n'''"));
    cr_expect_not(is_strategy("# def move(view):\nnot python at all"));
}

static bool imports(const char *text, const char *name) {
    outline found = interpreter_outline_file(scratch_file("some.py", text));
    bool is_among = string_list_has(&found.imports, name);
    outline_free(&found);
    return is_among;
}

Test(python_packing, only_what_an_import_names_is_looked_for) {
    cr_expect(imports("import a, \\\r\n  b.c as d", "b.c"));
    cr_expect(imports("def f():\r    from ..a import x; import b", "..a.x"));
    cr_expect(imports("m = importlib.import_module('züge')", "züge"));
    cr_expect(imports("m = __import__(f'bots.{name}')", "bots.*"));
    cr_expect_not(imports("from a import b", "b"));
    cr_expect_not(imports("import a  # not b\nb = 1\n'''\nimport b\n'''", "b"));
}

Test(python_packing, the_identity_is_of_the_files_and_not_of_their_place) {
    scratch_file("a/mine.py", "move = print");
    scratch_file("b/mine.py", "move = print");
    scratch_file("b/unused.py", "");
    cr_expect_str_eq(COMPILE("a/mine.py").identity.hex, COMPILE("b/mine.py").identity.hex);
    cr_expect_str_neq(COMPILE("a/mine.py").identity.hex,
                      COMPILE("a/mine.py", .forbid_planner = true).identity.hex);
}

static ran play_without_planner(const char *body) {
    scratch_file("mine.py", text_of("import desc\ndef move(view):\n    %s\n    return -1\n", body));
    compiled packed = COMPILE("mine.py", .forbid_planner = true);
    return DESC("play", scratch_bytes("packed.so", packed.plugin.data, packed.plugin.size),
                line_grid(), "--format", "json");
}

Test(python_packing, the_planner_can_be_forbidden_by_what_is_called) {
    const char *words = "it calls the bundled planner";
    EXPECT_REFUSED(play_without_planner("if view.steps: desc.planner_moves(view, 1)"), words);
    EXPECT_REFUSED(play_without_planner("from desc import planner_moves as think"), words);
    EXPECT_HAS(play_without_planner("getattr(desc, 'planner' + '_moves')(view, 1)").out, words);
    EXPECT_HAS(play_without_planner("'desc.planner_moves'  # planner_moves").out, "stopped");
    EXPECT_HAS(play_without_planner("def planner_moves(): pass").out, "stopped");
}
