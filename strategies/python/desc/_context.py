"""What a view knows besides its position. Its copies share it."""

import sys
import time
from types import FrameType
from typing import Any, NamedTuple, Union

from desc._settings import Param, Params, Rules, declare, settle_params

Cell = tuple[int, int]

# The step, and a note's text, a mark's kind, row and column, or None where marks were cleared.
Remark = tuple[int, Union[bytes, tuple[int, int, int], None]]


class Position(NamedTuple):
    grid: str  # the rows, with free cells under the body
    body: tuple[Cell, ...] = ((0, 1), (0, 0))
    steps: int = 0
    gain: int = 0  # the score, but for the points of the leftovers
    last_head: int = -1


class Setup(NamedTuple):
    """How a game began."""

    name: str
    start: Position
    rules: Rules  # as given, so max_steps may be automatic
    on_fault: str
    seed: int  # the tournament's, from which the view's is derived
    repeat: int


class Record(NamedTuple):
    """A game that was played or loaded, and the keys of a replay that apply only to those moves."""

    letters: str
    keys: dict[str, Any]


class Context:
    """In a match there is no setup, so that a strategy sees the same wherever it plays."""

    record: Record | None = None
    clock_start: int | None = None
    bound: int | None = None  # once it has been worked out

    def __init__(self, rules: Rules, params: Params, setup: Setup | None = None) -> None:
        self.rules, self.params, self.setup = rules, params, setup

    def cpu_left_us(self, limit: int) -> int:
        """Outside the arena, the clock starts when it is first read."""
        now = time.process_time_ns() // 1000
        if self.clock_start is None:
            self.clock_start = now
        return max(limit - (now - self.clock_start), 0)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "clock_start": None}


class OpenContext(Context):
    """That of a game that was made by hand, and so may be given to any strategy's `move`.

    Its parameters are those of the strategy that asks: the nearest caller that has PARAMS.
    """

    @property
    def params(self) -> Params:
        frame: FrameType | None = sys._getframe()
        while frame:
            found = frame.f_globals.get("PARAMS")
            if isinstance(found, dict) and any(isinstance(each, Param) for each in found.values()):
                return settle_params(declare(found), self.given)
            frame = frame.f_back
        return self.given

    @params.setter
    def params(self, given: Params) -> None:
        self.given = given
