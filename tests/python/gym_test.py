import copy
import pickle
import unittest
import warnings

import gymnasium
from gymnasium.utils.env_checker import check_env

import desc
from support import Case


def make(**options):
    return gymnasium.make("desc.gym:Desc-v0", **options)


class GymTest(Case):
    def test_it_passes_gymnasiums_own_check_without_a_warning(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            for options in {}, {"grid": "rubble"}, {"family": "maze", "size": (9, 15)}:
                check_env(make(**options).unwrapped)

    def test_the_mask_is_the_legal_moves_and_the_rewards_add_up_to_the_gain(self):
        env = make(family="dense", size=8, rules={"switch": -1})
        env.action_space.seed(1)
        for seed in range(50):
            _, info = env.reset(seed=seed)
            game = desc.Game(desc.generate("dense", 8, seed), rules={"switch": -1})
            idle, total, ended = game.score, 0, False
            while not ended:
                self.assertEqual(list(info["action_mask"].nonzero()[0]), [*game.legal_moves, 8])
                action = env.action_space.sample(info["action_mask"])
                cells, reward, terminated, truncated, info = env.step(action)
                game.play(action)
                total, ended = total + reward, terminated or truncated
                self.assertEqual(["".join(".*#oAB"[cell] for cell in row) for row in cells],
                                 str(game).split())
            self.assertEqual(total, game.score - idle)

    def test_each_ending_is_named(self):
        for action, options, ending in [
                (1, {"grid": "..*"}, (28, True, False, "cleared")),
                (8, {"grid": "..*"}, (0, True, False, "stopped")),
                (0, {"grid": "..*"}, (0, True, False, "illegal")),
                (1, {"grid": "..."}, (0, True, False, "cleared")),
                (1, {"grid": "...*", "rules": {"max_steps": 1}}, (-2, False, True, "step-limit"))]:
            env = make(**options)
            env.reset()
            _, reward, terminated, truncated, info = env.step(action)
            self.assertEqual((reward, terminated, truncated, info["outcome"]), ending)
            self.assertEqual(env.step(1)[1], 0)

    def test_it_is_copied_rendered_and_run_in_a_vector(self):
        env = make(grid="...*", render_mode="ansi")
        env.reset()
        for twin in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
            twin.step(1)
            self.assertEqual((twin.render(), env.render()), (".BA*\n", "BA.*\n"))
        many = gymnasium.make_vec("desc.gym:Desc-v0", 3)
        self.assertEqual(many.reset(seed=1)[1]["action_mask"].shape, (3, 9))
        self.assertEqual(many.step([8, 8, 8])[0].shape, (3, 20, 20))


if __name__ == "__main__":
    unittest.main()
