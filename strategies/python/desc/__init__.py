"""The DESC game: for strategies in a match, and for their tests, notebooks and training.

    game = desc.Game("BoA.*")           # a picture, a bundled name or a path
    game = desc.play(mine, "rubble")    # a module, a function or a bundled name

A strategy is a module with `def move(view: desc.View) -> int`, which returns a legal move or STOP.
It may also have `start(view)`, `finish(view)`, `PARAMS`, and a docstring as its summary.
"""

from desc._grids import generate, grids
from desc._native import (
    BODY, COUNT_SWITCH, EAST, FREE, FROM_A, FROM_B, FROM_BOTH, HEAD_A, HEAD_B, MARK_AVOID,
    MARK_PATH, MARK_SEEN, MARK_TARGET, MOVE_COUNT, NORTH, SOUTH, SPAM, STOP, THROUGH_TAIL, WALL,
    WEST, Game, Plan, Search, View, move_direction, move_head, move_of, neighbor, planner_moves)
from desc._native import VERSION as __version__  # noqa: F401
from desc._play import IllegalMove, play, strategies
from desc._replays import load
from desc._settings import Param, Rules

__all__ = [
    "BODY", "COUNT_SWITCH", "EAST", "FREE", "FROM_A", "FROM_B", "FROM_BOTH", "HEAD_A", "HEAD_B",
    "MARK_AVOID", "MARK_PATH", "MARK_SEEN", "MARK_TARGET", "MOVE_COUNT", "NORTH", "SOUTH", "SPAM",
    "STOP", "THROUGH_TAIL", "WALL", "WEST", "Game", "IllegalMove", "Param", "Plan", "Rules",
    "Search", "View", "generate", "grids", "load", "move_direction", "move_head", "move_of",
    "neighbor", "planner_moves", "play", "strategies"]

# Tracebacks, help() and pickles then use the public names.
IllegalMove.__module__ = Param.__module__ = Rules.__module__ = __name__
