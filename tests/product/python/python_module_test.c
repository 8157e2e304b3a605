/* The `desc` module. The line grid is "..**.*#*", with head A on the second cell. */
#include "tests/product/python/entrants.h"

Test(python_module, the_view_shows_the_position) {
    expect_passes(
        line_grid(),
        "assert (view.rows, view.cols, view.length, view.spam_left) == (1, 8, 2, 4)\n"
        "assert (view.steps, view.score, view.last_head, view.is_over) == (0, -40, None, False)\n"
        "assert view.body == [view.head(desc.HEAD_A), view.head(desc.HEAD_B)] == [(0, 1), (0, 0)]\n"
        "assert view.cells == [bytes([3, 3, 1, 1, 0, 1, 2, 1])]\n"
        "assert view.spam == [(0, 2), (0, 3), (0, 5), (0, 7)]\n"
        "assert view.cell((0, 2)) == desc.SPAM and view.cell([-1, 8]) == desc.WALL\n"
        "assert view.legal_moves == (1,) == (desc.move_of(desc.HEAD_A, desc.EAST),)\n"
        "assert view.is_legal(1) and not view.is_legal(4) and view.destination(1) == (0, 2)\n"
        "assert (desc.move_head(6), desc.move_direction(6)) == (desc.HEAD_B, desc.SOUTH)\n"
        "assert desc.neighbor((3, 4), desc.WEST) == (3, 3)\n"
        "assert view.rules.leftover_points == -10 and view.rules.follow_tail is False\n"
        "assert 0 < view.cpu_left_us <= view.cpu_limit_us and view.memory_limit_bytes > 1 << 20");
}

Test(python_module, a_copy_plays_and_undoes_apart_from_the_match) {
    expect_passes(line_grid(), "import copy\n"
                               "game = view.copy()\n"
                               "assert game.play(1) and game.play(1) and not game.play(0)\n"
                               "assert (game.score, game.played, game.moves) == (16, 2, [1, 1])\n"
                               "other = copy.deepcopy(game)\n"
                               "assert game.undo() and game.score == -12 and other.score == 16\n"
                               "assert game.position_hash() != other.position_hash()\n"
                               "other.assign(game)\n"
                               "assert game.position_hash() == other.position_hash()\n"
                               "game.rewind(0)\n"
                               "assert not game.undo() and game.cells == view.cells\n"
                               "assert view.steps == 0 and desc.planner_moves(view, 1) == [1] * 4");
}

Test(python_module, searches_are_independent_and_know_when_they_are_out_of_date) {
    expect_passes(line_grid(),
                  "game = view.copy()\n"
                  "first, second = game.search(), game.search(desc.FROM_B)\n"
                  "assert first.next_spam() == (0, 2) and second.next_spam() is None\n"
                  "assert raises(ValueError, first.distance, (0, 5))\n"
                  "assert not first.reach((0, 5), 2) and first.reach((0, 5))\n"
                  "assert first.distance((0, 5)) == 4 and first.moves((0, 3)) == [1, 1]\n"
                  "assert list(view.search()) == [(0, 2), (0, 3), (0, 4), (0, 5)]\n"
                  "assert view.room() == 4 and view.room(enough=3) == 3\n"
                  "game.play(1)\n"
                  "assert raises(RuntimeError, first.next_spam)\n"
                  "game.undo()\n"
                  "assert first.next_spam() is None");
}

Test(python_module, a_plan_keeps_its_best_point_and_its_latest_search) {
    expect_passes(line_grid(), "plan = desc.Plan(view)\n"
                               "search = plan.search()\n"
                               "assert plan.follow(search.next_spam()) and plan.steps == 1\n"
                               "assert raises(RuntimeError, plan.follow, (0, 3))\n"
                               "assert raises(ZeroDivisionError, plan.complete, lambda _: 1 / 0)\n"
                               "assert raises(TypeError, plan.complete, lambda _: None)\n"
                               "plan.complete(lambda it: it.crunch_with_care(desc.FROM_BOTH, 0))\n"
                               "assert plan.best_score == 42 and plan.move(view) == 1\n"
                               "plan.rewind(0)\n"
                               "assert raises(RuntimeError, search.moves, (0, 2))\n"
                               "assert plan.best_score == -40 and plan.move(view) == desc.STOP\n"
                               "plan.spend(1 << 40)\n"
                               "assert not plan.is_open and not plan.play(1)");
}

/* Every callable of the module meets every pair of these, with the collector at its keenest. */
Test(python_module, no_misuse_crashes_the_process) {
    expect_passes(
        "first-steps",
        "import gc, itertools\n"
        "game, plan = view.copy(), desc.Plan(view)\n"
        "class Meddler:\n"
        "    def __index__(self):\n"
        "        game.undo(); plan.rewind(0); plan.search(); return 1\n"
        "orphans = [view.copy().search(), desc.Plan(view.copy()).search()]\n"
        "wild = [None, -1, 1, 5, 1 << 31, -1 << 99, 0.5, 'ab', Meddler(), (1, 1), (-2, 0),\n"
        "        (1 << 31, -1 << 31), (Meddler(), 2), view, game, plan]\n"
        "gc.set_threshold(1)\n"
        "for owner in [desc, view, game, plan, plan.search(), *orphans]:\n"
        "    for name in dir(owner):\n"
        "        if name[0] != '_' and name not in ('planner_moves', 'save') and "
        "callable(getattr(owner, "
        "name)):\n"
        "            for count in range(3):\n"
        "                for arguments in itertools.product(wild, repeat=count):\n"
        "                    raises(Exception, getattr(owner, name), *arguments)\n"
        "for kind in desc.View, desc.Game, desc.Plan, desc.Search:\n"
        "    assert raises(TypeError, kind) and raises(TypeError, object.__new__, kind)\n"
        "    assert raises(TypeError, lambda: object.__new__(type('Sub', (kind,), {})))\n"
        "assert raises(TypeError, desc.Game.undo, view)\n"
        "assert raises(AttributeError, setattr, view, 'score', 1)\n"
        "assert raises(IndexError, view.cell, (0, 1 << 32)) and raises(ValueError, view.head, 2)");
}

Test(python_module, a_kept_view_moves_on_and_what_it_returned_does_not) {
    const char *entrant = python_entrant("def start(view):\n"
                                         "    global kept, body, cells\n"
                                         "    kept, body, cells = view, view.body, view.cells\n"
                                         "def move(view):\n"
                                         "    return (*kept.legal_moves, desc.STOP)[0]\n"
                                         "def finish(view):\n"
                                         "    print(kept.steps == view.steps, body, cells[0][2])");
    EXPECT_HAS(succeeded(DESC("play", entrant, line_grid())).err, "True [(0, 1), (0, 0)] 1");
}

static json_t *replay_of(const char *entrant, const char *grid) {
    succeeded(DESC("play", entrant, grid, "-o", "match.json"));
    return json_of(file_text(scratch_path("match.json")));
}

static void expect_same_game(const char *python, const char *c) {
    static const char *const keys[] = {"moves", "notes", "marks"};
    json_t *ours = replay_of(python, "first-steps"), *theirs = replay_of(c, "first-steps");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        cr_expect(json_equal(json_at(ours, keys[i]), json_at(theirs, keys[i])), "%s", keys[i]);
    }
}

Test(python_module, the_examples_make_the_moves_notes_and_marks_of_those_in_c) {
    expect_same_game(source_path("strategies/examples/bfs.py"), "bfs");
    succeeded(SHELL("desc new mine.py && desc new mine.c"));
    expect_same_game("mine.py:reach=4", "mine.c:reach=4");
}

Test(python_module, parameters_have_their_types_ranges_and_summary) {
    scratch_file("mine.py",
                 "'''shows off\n\nMore.'''\n"
                 "import desc\n"
                 "PARAMS = {'n': desc.Param(2, 1, 9), 'x': desc.Param(1, 0, 2.5, 'ex')}\n"
                 "def move(view): print(dict(view.params)); return desc.STOP\n");
    EXPECT_HAS(DESC("play", "mine.py:n=7", line_grid()).err, "{'n': 7, 'x': 1.0}");
    EXPECT_REFUSED(DESC("play", "mine.py:n=1.5", line_grid()), "not a whole number");
    EXPECT_REFUSED(DESC("play", "mine.py:x=3", line_grid()), "2.5");
    EXPECT_HAS(succeeded(DESC("list", "strategies", "--set", "tournament.strategies=mine.py")).out,
               "shows off");
}

Test(python_module, the_stubs_name_all_that_the_module_has_and_no_more) {
    const char *stubs = file_text(build_path("share/desc/python/desc.pyi"));
    expect_passes(
        line_grid(),
        text_of("import ast, textwrap\n"
                "def compare(node, real):\n"
                "    names = {getattr(part, 'name', None) or part.target.id: part\n"
                "             for part in node.body if not isinstance(part, (ast.Expr, "
                "ast.ImportFrom))}\n"
                "    names.pop('game', None)  # of an IllegalMove, once it is raised\n"
                "    public = lambda names: {name for name in names if name[0] != '_'}\n"
                "    inherited = set(dir(desc.View)) if real in (desc.Game, desc.Plan) else set()\n"
                "    assert public(names) == public(vars(real)) - inherited, real\n"
                "    for name in public(names):\n"
                "        if isinstance(names[name], ast.ClassDef):\n"
                "            compare(names[name], getattr(real, name))\n"
                "        elif name.isupper():\n"
                "            assert ast.literal_eval(names[name].value) == getattr(real, name)\n"
                "compare(ast.parse(textwrap.dedent('''\n%s''')), desc)",
                stubs));
}
