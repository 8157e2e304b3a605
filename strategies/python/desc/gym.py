"""The game as a Gymnasium environment: `gymnasium.make("desc.gym:Desc-v0")`."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

import desc
from desc._native import board, outcome

STOP_ACTION = desc.MOVE_COUNT

Observation: TypeAlias = NDArray[np.uint8]


class DescEnv(gymnasium.Env[Observation, int]):  # type: ignore[misc]
    """An episode is a game, on `grid` or else on a new grid from `desc.generate`.

    The observation has a number for each cell: FREE, SPAM, WALL or BODY, or 4 for head A and 5 for
    head B. Actions 0 to 7 are the moves, and 8 stops. info["action_mask"] has a 1 for each that is
    legal; an illegal one ends the episode as stopping does. The reward is the change in the score,
    so an episode's rewards add up to its gain over not moving. `game` is the desc.Game in play.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 10}

    def __init__(self, grid: Any = None, *, rules: Any = None, render_mode: str | None = None,
                 **recipe: Any) -> None:
        """`recipe` has arguments for desc.generate, whose size is here 20x20 by default."""
        if grid is not None and recipe:
            raise TypeError(f"{next(iter(recipe))}= is for generated grids, and not for grid=")
        if "seed" in recipe or "count" in recipe:
            raise TypeError("each episode has a grid of its own; give the seed to reset()")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"the only render_mode is 'ansi', not {render_mode!r}")
        self.render_mode, self._rules = render_mode, rules
        self._recipe = recipe if "walls" in recipe else {"size": 20, **recipe}
        self._first = None if grid is None else desc.Game(grid, rules=rules)
        self.game = self._new_game(1)
        self._shape = self.game.rows, self.game.cols
        self._has_ended = False
        self._masks: dict[tuple[int, ...], NDArray[np.int8]] = {}
        self.observation_space = gymnasium.spaces.Box(0, 5, self._shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(STOP_ACTION + 1)

    def __repr__(self) -> str:
        return f"<desc.gym.DescEnv of {self.game!r}>"

    def _new_game(self, seed: int) -> desc.Game:
        if self._first is not None:
            return self._first.__copy__()
        return desc.Game(desc.generate(seed=seed, **self._recipe), rules=self._rules)

    def _observe(self) -> Observation:
        return np.ndarray(self._shape, np.uint8, board(self.game))

    def action_masks(self) -> NDArray[np.int8]:
        """The same as info["action_mask"], under the name that MaskablePPO asks for."""
        moves = () if self.game.is_over else self.game.legal_moves
        if moves not in self._masks:
            self._masks[moves] = np.zeros(STOP_ACTION + 1, np.int8)
            self._masks[moves][[*moves, STOP_ACTION]] = 1
        return self._masks[moves].copy()

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Begins a game. With a seed, its grid is the one that `desc gen` makes from that seed."""
        super().reset(seed=seed)
        self.game = self._new_game(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._has_ended = False
        return self._observe(), {"action_mask": self.action_masks(), "score": self.game.score}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes a move. At the end, info["outcome"] says why; the step limit truncates."""
        if not desc.STOP <= action <= STOP_ACTION:
            raise ValueError(f"an action is 0 to {STOP_ACTION}, not {action!r}")
        game = self.game
        before = game.score
        has_moved = not self._has_ended and game.play(action)
        info = {"action_mask": self.action_masks(), "score": game.score}
        if has_moved and not game.is_over:
            return self._observe(), float(game.score - before), False, False, info
        is_illegal = not (self._has_ended or game.is_over or action in (desc.STOP, STOP_ACTION))
        self._has_ended = True
        info["outcome"] = ending = "illegal" if is_illegal else outcome(game)
        is_cut = ending == "step-limit"
        return self._observe(), float(game.score - before), not is_cut, is_cut, info

    def render(self) -> str | None:
        """The board as text, if render_mode is "ansi"."""
        return f"{self.game}\n" if self.render_mode else None


gymnasium.register("Desc-v0", entry_point="desc.gym:DescEnv")
