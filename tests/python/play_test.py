import contextlib
import importlib.util
import io
import random
import sys
import unittest
import warnings
from pathlib import Path

import desc
from support import TOP, Case, arena_replay, command, saved

GAMBLER = """
    import random
    import desc, helper

    PARAMS = {"length": desc.Param(30, 1, 99), "bias": desc.Param(0.5, 0, 1)}
    ORDER = random.sample(range(8), 8)
    dice = random.Random()
    made = []

    def move(view):
        made.append(helper.count())
        if len(made) > view.params["length"] or made[-1] > view.params["length"]:
            return desc.STOP
        legal = [move for move in ORDER if view.is_legal(move)]
        gambles = random.random() < view.params["bias"]
        return dice.choice(legal) if gambles else legal[view.seed % 2 - 1]
"""
HELPER = "import itertools\ncount = itertools.count().__next__"
TALKER = """import sys
print("loaded")
def move(view):
    if view.steps % 2 == 0:
        print("\\xe9", view.steps, file=sys.stderr)
    return 1
def finish(view): sys.stdout.writelines(["do", "ne"])
"""


class PlayTest(Case):
    def test_the_bundled_strategies_make_the_arenas_replays(self):
        self.assertEqual(desc.strategies(), command("list", "strategies", "--names").split())
        for name in desc.strategies():
            self.assertEqual(saved(desc.play(name, "rubble-small")),
                             arena_replay(name, "rubble-small"))

    def test_rules_parameters_seeds_and_limits_are_the_commands(self):
        game = desc.play("random", "comb", rules={"switch": -3, "follow_tail": True},
                         params={"length": 50}, seed=2**64 - 1, repeat=2)
        self.assertEqual(saved(game), arena_replay(
            "random:length=50", "comb", "--set", "rules.switch=-3", "--set",
            "rules.follow_tail=yes", "--seed", 2**64 - 1, "--repeat", 2))
        self.assertLess(desc.play("bfs", "dense", cpu_limit_us=10).steps, 30)

    def test_the_examples_make_the_arenas_replays(self):
        for name in "template", "bfs":
            path = TOP / f"strategies/examples/{name}.py"
            ours, theirs = saved(desc.play(path, "first-steps")), arena_replay(path, "first-steps")
            for key in "moves", "notes", "marks", "score", "outcome":
                self.assertEqual(ours[key], theirs[key])

    def test_a_module_starts_fresh_and_draws_the_arenas_numbers(self):
        helper = self.module("helper", HELPER)
        mine = self.module("mine", GAMBLER)
        mine.move(desc.Game("...*"))
        state = random.getstate()
        expected = arena_replay("mine.py", "rubble-small")["moves"]
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            for strategy in mine, mine, "mine.py":
                self.assertEqual(desc.play(strategy, "rubble-small").letters, expected)
        self.assertEqual(desc.play(mine, "comb", params={"bias": 1}, seed=7).letters,
                         arena_replay("mine.py:bias=1", "comb", "--seed", 7)["moves"])
        self.assertEqual(random.getstate(), state)
        self.assertEqual((sys.modules["mine"], sys.modules["helper"]), (mine, helper))
        self.assertEqual((mine.made, helper.count()), ([0], 1))

    def test_what_it_prints_is_shown_and_is_in_the_replay_as_in_the_arena(self):
        Path("talker.py").write_text(TALKER)
        with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.redirect_stderr(shown):
            game = desc.play("talker.py", ".....*")
            self.assertIs(sys.stdout, shown)
        self.assertEqual(shown.getvalue(), "loaded\né 0\né 2\ndone")
        Path("line.grid").write_text(".....*")
        self.assertEqual(saved(game)["output"], arena_replay("talker.py", "line.grid")["output"])

    def test_a_module_in_a_package_starts_fresh(self):
        self.module("bots.helper", HELPER)
        mine = self.module("bots.mine", GAMBLER.replace(", helper", "; from . import helper"))
        self.assertEqual([desc.play(mine, "scatter").steps for _ in range(2)], [30, 30])

    def test_an_imported_move_brings_its_start_and_params_as_in_the_arena(self):
        Path("bot").mkdir()
        Path("bot/main.py").write_text("from brain import move")
        Path("bot/brain.py").write_text(
            "import desc\nPARAMS = {'n': desc.Param(2, 1, 9)}\n"
            "def start(view):\n    global n\n    n = view.params['n']\n"
            "def move(view): return 1 if view.steps < n else desc.STOP")
        self.assertEqual(desc.play("bot/main.py", "first-steps").letters, "EE")
        self.assertEqual(arena_replay("bot", "first-steps")["moves"], "EE")

    def test_data_files_are_found_from_the_strategys_folder(self):
        Path("bot").mkdir()
        Path("bot/steps.txt").write_text("2")
        Path("bot/main.py").write_text(
            "from pathlib import Path\n"
            "def move(view): return 1 if view.steps < int(Path('steps.txt').read_text()) else -1")
        self.assertEqual(desc.play("bot/main.py", "......*").letters, "EE")
        self.assertTrue(Path("bot").exists())

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "needs numpy")
    def test_numpy_draws_the_arenas_numbers(self):
        mine = self.module("mine", """
            def move(view):
                import numpy
                draw = numpy.random.randint(99) + numpy.random.default_rng().integers(99)
                return view.legal_moves[draw % len(view.legal_moves)] if view.steps < 20 else -1
        """)
        self.assertEqual(desc.play(mine, "scatter").letters,
                         arena_replay("mine.py", "scatter")["moves"])

    def test_what_is_set_from_outside_is_warned_of_and_a_function_keeps_it(self):
        mine = self.module("mine", """
            WEIGHTS = [float(word) for word in "1 2".split()]
            def start(view):
                global most
                most = WEIGHTS[0]
            def move(view):
                return 1 if view.steps < most else -1
        """)
        mine.WEIGHTS = [3.0, 2.0]
        with self.assertWarnsRegex(UserWarning, "mine.WEIGHTS is not what") as caught:
            self.assertEqual(desc.play(mine, ".......*").letters, "E")
        self.assertEqual(caught.filename, __file__)
        self.assertEqual(desc.play(mine.move, ".......*").letters, "EEE")

    def test_a_function_that_calls_a_strategy_passes_its_parameters_on(self):
        mine = self.module("mine", (TOP / "strategies/examples/template.py").read_text())
        for params, letters in ({}, "EE"), ({"reach": 1}, ""):
            game = desc.play(lambda view: mine.move(view), "...*", params=params)
            self.assertEqual(game.letters, letters)

    def test_a_game_is_played_on_in_a_copy(self):
        game = desc.Game("first-steps")
        game.play(game.legal_moves[-1])
        for name in desc.strategies():
            result = desc.play(name, game)
            self.assertEqual((result.moves[:1], game.steps), (game.moves, 1))
            result.save("on.json")
            command("verify", "on.json")

    def test_exceptions_reach_the_caller_and_illegal_moves_say_why(self):
        self.refuses("division", desc.play, lambda view: 1 / 0, "..*", kind=ZeroDivisionError)
        self.refuses("play", desc.play, lambda view: view.play(1), "..*", kind=AttributeError)
        for answer, words in [(None, "a `return` is missing"), (True, "True, which is no move"),
                              (8, "8, which is no move"), (-2, "no move"), (1.0, "no move")]:
            self.refuses(words, desc.play, lambda view: answer, "..*", kind=desc.IllegalMove)
        error = self.refuses("move 2: head A east into a wall at 0,3", desc.play, lambda view: 1,
                             "..*#*\n.....")
        replay = saved(error.game)
        self.assertEqual((replay["outcome"], replay["score"]), ("illegal", -20))
        command("verify", "saved.json")

    def test_mistakes_are_named(self):
        self.refuses("did you mean 'planner'?", desc.play, "planer", "..*")
        self.refuses("did you mean 'length'?", desc.play, "random", "..*", params={"lenght": 1})
        self.refuses("not between 1 and 1000", desc.play, "planner", "..*", params={"effort": 0})
        self.refuses("seed: -1 is not between", desc.play, "bfs", "..*", seed=-1)
        Path("mine").mkdir()
        for folder in "mine", Path("mine"):
            self.refuses("is a folder; give the file", desc.play, folder, "..*")
        self.refuses("has no function move", desc.play, unittest.util, "..*", kind=TypeError)


if __name__ == "__main__":
    unittest.main()
