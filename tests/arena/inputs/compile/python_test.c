#include "arena/inputs/compile/python_text.h"
#include "tests/arena/inputs/compile/entrant.h"
#include "tests/support/arena.h"

TestSuite(python_packing, .init = enter_scratch);

static bool is_strategy(const char *text) {
    return python_is_strategy(scratch_file("some.py", text));
}

Test(python_packing, a_strategy_has_a_move_for_one_argument) {
    cr_expect(is_strategy("import desc\r\ndef move(view):\r\n"));
    cr_expect(is_strategy("def move (view: desc.View, depth=2) -> int:"));
    cr_expect(is_strategy("def move(\n    view,\n):"));
    cr_expect(is_strategy("move = Player().move"));
    cr_expect(is_strategy("from brain import start, think as move  # all of it"));
    cr_expect_not(is_strategy("def move(cell, direction):"));
    cr_expect_not(is_strategy("class Snake:\n    def move(self):"));
    cr_expect_not(is_strategy("# def move(view):\nmoves = []\nfrom desc import move_of"));
}

static bool imports(const char *text, const char *name) {
    string_list names = {0};
    python_find_imports(text, &names);
    bool found = string_list_has(&names, name);
    string_list_free(&names);
    return found;
}

Test(python_packing, only_what_an_import_names_is_looked_for) {
    cr_expect(imports("import a, \\\r\n  b.c as d", "b"));
    cr_expect(imports("def f():\r    from a import x; import b", "b"));
    cr_expect(imports("m = importlib.import_module('b')", "b"));
    cr_expect_not(imports("from a import b", "b"));
    cr_expect_not(imports("import a.b", "b"));
    cr_expect_not(imports("import a  # not b\nb = 1\n'''b is important'''", "b"));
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
