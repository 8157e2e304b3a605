"""desc.play: the arena's match, in this process."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import index
from types import ModuleType, SimpleNamespace
from typing import Any

import desc._native as native
from desc._context import Context, OpenContext, Record, Remark, Setup
from desc._fresh import Source, differing_data, run_anew, seeded, source_of
from desc._games import LETTERS, given_params, letters, position_of, restore, resume, set_up
from desc._grids import stem
from desc._native import STOP, Game
from desc._printing import Transcript
from desc._replays import final_score, remark_keys
from desc._settings import Params, choices_for, declare, settle_params, whole_number

# For a module whose own name would hide a library, or run its main block.
UNNAMED = "__strategy__"

# To tell a global that a caller has set from one that the file draws at random.
MOST_RERUNS = 6


class IllegalMove(ValueError):
    """A strategy's answer was no legal move. `game` has the moves before it, and can be saved."""

    game: Game


def strategies() -> list[str]:
    """The names of the bundled strategies."""
    return [name for name, _ in native.bundled()]


class Match:
    """A game on its way through a strategy."""

    def __init__(self, first: Game, params: Mapping[str, Any], limits: tuple[int, int]) -> None:
        self.game, self.given, self.limits = first, params, limits
        self.params = Params()
        self.remarks: list[Remark] = []
        self.remarks_from = 0
        self.answer: object = STOP  # the one that was not played

    def play_bundled(self, name: str) -> None:
        """They count steps from 0, so a game under way is shown to them as a new one."""
        game, declared = self.game, dict(native.bundled())
        if name.partition(":")[0] in declared.keys() - {name}:
            raise ValueError(f'{name!r}: parameters go in a dict, as in params={{"effort": 4}}')
        if name not in declared:
            raise ValueError(f"{name!r} is neither a Python file nor a bundled strategy; "
                             + choices_for(name, declared))
        self.params = settle_params(declared[name], self.given)
        rules = game.rules._replace(max_steps=game.rules.max_steps - game.steps)
        rest = restore(position_of(game)._replace(steps=0), [], Context(rules, self.params),
                       game.seed, *self.limits)
        native.watch(rest, self.remarks)
        self.remarks_from = game.steps
        self.answer = native.play_bundled(name, rest, tuple(self.params.values()))
        for move in rest.moves:
            game.play(move)

    def play_python(self, strategy: object) -> None:
        start, move, finish = (getattr(strategy, key, None) for key in ("start", "move", "finish"))
        if not callable(move):
            raise TypeError(f"{strategy!r:.200} has no function move; begin one with "
                            "`def move(view):`")
        declared = getattr(strategy, "PARAMS", None)
        if declared is None and isinstance(strategy, SimpleNamespace):
            self.params = Params(self.given)  # for whichever strategy the function may call
            context: Context = OpenContext(self.game.rules, self.params)
        else:
            self.params = settle_params(declare({} if declared is None else declared), self.given)
            context = Context(self.game.rules, self.params)
        game = self.game = native.enter(self.game, context, self.game.seed, *self.limits)
        view = native.watch(game, self.remarks)
        if callable(start):
            start(view)
        while not game.is_over:
            answer = move(view)
            if not game.play(answer if type(answer) is int else as_move(answer)):
                self.answer = answer
                break
        if callable(finish):
            finish(view)

    def result(self, setup: Setup, strategy: str, **keys: Any) -> Game:
        """`keys` are for its replay."""
        context = Context(self.game.rules, self.params, setup)
        game = native.enter(self.game, context, self.game.seed, *self.limits)
        keys.update(remark_keys(self.remarks, self.remarks_from))
        given = [f":{name}={self.params[name]}" for name in self.given]
        keys["strategy"] = strategy + "".join(given)
        context.record = Record(letters(game), keys)
        move = as_move(self.answer)
        if move == STOP:
            return game
        keys.update(outcome="illegal", score=final_score(game, setup, "illegal"))
        if 0 <= move < native.MOVE_COUNT:
            keys.update(detail=native.refusal(game, move), refused_move=LETTERS[move])
        else:
            keys.update(detail=f"move {game.steps + 1}: move returned {no_move(self.answer)}")
        error = IllegalMove(keys["detail"])
        error.game = game
        raise error


def as_move(answer: Any) -> int:
    """MOVE_COUNT for what is not an integer."""
    try:
        return native.MOVE_COUNT if isinstance(answer, bool) else index(answer)
    except TypeError:
        return native.MOVE_COUNT


def no_move(answer: object) -> str:
    problem = "None: a `return` is missing" if answer is None else (
        f"{answer!r:.60}, which is no move")
    return f"{problem}; return one of view.legal_moves, or desc.STOP"


def beside(move: Callable[..., object]) -> SimpleNamespace:
    """A function that is a file's or a notebook's `move` has the rest of that strategy with it."""
    names = getattr(move, "__globals__", {})
    parts = ("start", "finish", "PARAMS") if names.get("move") is move else ()
    return SimpleNamespace(move=move, **{part: names[part] for part in parts if part in names})


def warn_of_changes(module: ModuleType, fresh: ModuleType, source: Source) -> None:
    """What a caller has set in a module is lost when its file is run anew."""
    changed = differing_data(module, fresh, source)
    while changed - source.varying and source.reruns < MOST_RERUNS:
        source.reruns += 1
        with seeded(source.reruns), run_anew(source, fresh.__name__) as other:
            source.varying |= differing_data(other, fresh, source)
    if changed := changed - source.varying:
        import warnings

        name = module.__name__
        warnings.warn(f"{name}.{min(changed)} is not what its file assigns. desc.play runs the "
                      f"file anew, as the arena does; use params=, or play {name}.move, which "
                      "takes the module as it stands", stacklevel=5)


@contextmanager
def entered(strategy: Any, seed: int) -> Iterator[tuple[str, object]]:
    """Gives a strategy's name, and the object that has its functions."""
    if isinstance(strategy, (str, os.PathLike)):
        source = source_of(os.fspath(strategy))
        name = stem(source.path)
        hides = "." in name or name in sys.stdlib_module_names or name in ("desc", "numpy")
        with seeded(seed), run_anew(source, UNNAMED if hides else name) as fresh:
            yield name, fresh
    elif isinstance(strategy, ModuleType) and is_source(vars(strategy).get("__file__") or ""):
        source, name = source_of(str(strategy.__file__)), strategy.__name__
        with seeded(seed), run_anew(source, UNNAMED if name == "__main__" else name) as fresh:
            warn_of_changes(strategy, fresh, source)
            yield stem(source.path) if name == "__main__" else name, fresh
    else:
        name = getattr(strategy, "__name__", type(strategy).__name__)
        is_function = callable(strategy) and not hasattr(strategy, "move")
        with seeded(seed):
            yield name, beside(strategy) if is_function else strategy


def is_source(path: str) -> bool:
    return path.endswith(".py") and os.path.isfile(path)


def refuse_folder(path: str) -> None:
    if os.path.isdir(path):
        example = os.path.join(path, os.path.basename(os.path.abspath(path)) + ".py")
        raise ValueError(f"{path!r} is a folder; give the file that has `move`, as in {example!r}, "
                         "which plays with the modules and data beside it")


def play(strategy: Any, grid: object, *, rules: object = None,
         params: Mapping[str, Any] | None = None, seed: int | None = None, repeat: int = 0,
         cpu_limit_us: int = native.DEFAULT_CPU_US,
         memory_limit_bytes: int = native.DEFAULT_MEMORY_BYTES) -> Game:
    """Plays a match as `desc play` does, but in this process, and returns the finished game.

    The strategy is a module or a .py file, which is run anew; a function or an object with `move`,
    which is played as it stands; or a bundled name. The grid is anything that Game takes, and a
    game is played on from where it is, in a copy. `seed` and `repeat` are those of the command.

    A module runs with its folder as the current one. A module's or notebook's own `move` brings
    that module's `start`, `finish` and `PARAMS`. The replay keeps the first 65,536 characters that
    the strategy prints.

    Nothing is confined. The limits are told to the strategy, and not enforced. Its exceptions reach
    the caller, and an illegal move raises IllegalMove.
    """
    setup = set_up(grid, None, rules, seed)
    setup = setup._replace(repeat=whole_number("repeat", repeat, 0, 2**31 - 1))
    match = Match(resume(setup, grid, Params()), given_params(params, grid),
                  (whole_number("cpu_limit_us", cpu_limit_us, 1, 2**63 - 1),
                   whole_number("memory_limit_bytes", memory_limit_bytes, 1, 2**63 - 1)))
    if isinstance(strategy, (str, os.PathLike)) and strategy not in strategies():
        refuse_folder(os.fspath(strategy))
    if isinstance(strategy, str) and not strategy.endswith(".py"):
        match.play_bundled(strategy)
        return match.result(setup, strategy)
    printed = Transcript(lambda: match.game.steps)
    with printed.listening(), entered(strategy, match.game.seed) as (name, functions):
        match.play_python(functions)
    return match.result(setup, name, **printed.replay_keys())
