import copy
import inspect
import json
import pickle
import threading
import time
import unittest
from xml.etree import ElementTree

import desc
from support import TOP, Case, command, saved


class GameTest(Case):
    def test_a_strategy_sees_its_own_parameters_in_a_game_made_by_hand(self):
        mine = self.module("mine", (TOP / "strategies/examples/template.py").read_text())
        self.assertEqual(mine.move(desc.Game("BoA.*")), desc.move_of(desc.HEAD_A, desc.EAST))
        self.assertEqual(mine.move(desc.Game("BoA.*", params={"reach": 1}).copy()), desc.STOP)
        self.refuses("did you mean 'reach'?", mine.move, desc.Game("BoA.*", params={"reech": 1}))

    def test_rules_take_either_name_and_are_checked(self):
        rules = desc.Game("...*", rules={"step": -1, "spam_points": 7, "follow_tail": "yes"}).rules
        self.assertEqual(rules, desc.Rules(7, -10, -1, 0, True, 64))
        self.assertEqual(desc.Game("...*", rules=rules).rules, rules)
        for given, words in [({"step": 2}, "minus sign"), ({"stop": -1}, "did you mean 'step'"),
                             ({"spam": 1.5}, "whole number"), ({"spam": 10**7}, "between"),
                             ({"follow_tail": 2}, "neither"), ({"max_steps": -2}, "between")]:
            self.refuses(words, desc.Game, "...*", rules=given)

    def test_the_bound_and_share_are_the_arenas(self):
        for grid in "rubble-small", "not-worth-it":
            run = json.loads(command("run", "bfs", "-g", grid, "--format", "json"))
            standing, game = run["standings"][0], desc.play("bfs", grid)
            self.assertEqual(game.score, standing["total"])
            self.assertAlmostEqual(game.share, standing["share"], places=3)
            self.assertEqual(game.copy().bound, game.bound)
        self.assertEqual(desc.Game("..*.*").bound, 34)
        self.assertEqual(desc.Game("#*.BoA").bound, 16)
        self.assertIsNone(desc.Game(desc.generate("sparse", 300)).share)

    def test_no_strategy_beats_the_bound_from_a_position_under_way(self):
        for seed in range(12):
            walked = desc.play("random", desc.generate(size=9, seed=seed), params={"length": 40})
            start = desc.Game(str(walked), body=walked.body)
            for name in desc.strategies():
                self.assertLessEqual(desc.play(name, start).score, start.bound)

    def test_copies_and_pickles_keep_everything(self):
        game = desc.play("coil", "rubble-small", rules={"switch": -1, "follow_tail": True}, seed=5)
        for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
            for name in "body cells score letters rules params seed last_head bound".split():
                self.assertEqual(getattr(twin, name), getattr(game, name))
            self.assertEqual(saved(twin), saved(game))
            twin.rewind(0)
            self.assertEqual(str(twin), str(desc.Game("rubble-small")))
        part = pickle.loads(pickle.dumps(game.copy()))
        self.assertEqual((part.steps, part.score, part.played), (game.steps, game.score, 0))
        self.assertEqual(part.position_hash(), game.position_hash())

    def test_params_are_copied_and_never_changed(self):
        params = desc.play("random", "...*", params={"length": 3}).params
        for twin in copy.deepcopy(params), pickle.loads(pickle.dumps(params)):
            self.assertEqual(twin, {"length": 3})
            self.refuses("cannot be changed", twin.update, length=4, kind=TypeError)

    def test_searches_on_grids_of_other_sizes_do_not_mix(self):
        small, large = desc.Game("..*"), desc.Game(["." * 50] * 49 + ["." * 49 + "*"])
        search = small.search()
        for _ in range(3):
            self.assertEqual((small.room(), large.room()), (1, 2498))
        small.assign(large)
        self.refuses("has changed", search.next_spam, kind=RuntimeError)

    def test_plans_are_completed_in_several_threads_at_once(self):
        def advance(plan):
            time.sleep(0)
            return plan.crunch_with_care(desc.FROM_BOTH, 0)

        plans = [desc.Plan(desc.Game(grid)) for grid in ("rubble-small", "dense-small") * 2]
        threads = [threading.Thread(target=plan.complete, args=[advance]) for plan in plans[:2]]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        for threaded, alone in zip(plans, plans[2:]):
            alone.complete(advance)
            self.assertEqual(threaded.body, alone.body)

    def test_the_clock_runs(self):
        game = desc.Game("..*")
        first = game.cpu_left_us
        sum(range(3_000_000))
        self.assertLess(game.cpu_left_us, first)

    def test_it_shows_as_a_line_a_board_and_a_picture(self):
        game = desc.Game("BoA.*\n##...")
        self.assertEqual(repr(game), "<desc.Game 2x5, step 0, score -10, 1 spam left>")
        self.assertEqual(str(game), "BoA.*\n##...")
        self.assertIn("head A at 0,2", repr(game.search()))
        svg = ElementTree.fromstring(game._repr_svg_())
        self.assertEqual(svg.find("{*}polyline").get("points"), "2.5,0.5 1.5,0.5 0.5,0.5")

    def test_everything_has_a_docstring_and_a_signature(self):
        for thing in filter(callable, (getattr(desc, name) for name in desc.__all__)):
            parts = vars(thing).items() if isinstance(thing, type) else ()
            for part in thing, *(part for name, part in parts if name[0] != "_"):
                self.assertTrue(part.__doc__, part)
                if inspect.isroutine(part):
                    inspect.signature(part)
        self.assertIn("rules", inspect.signature(desc.Game).parameters)


if __name__ == "__main__":
    unittest.main()
