"""The parts of desc.Game that are not needed for each move. The type calls them by name."""

from collections.abc import Mapping, Sequence
from typing import Any

import desc._native as native
from desc._context import Cell, Context, OpenContext, Position, Setup
from desc._drawing import picture
from desc._grids import BARE, read_grid
from desc._settings import Params, Rules, read_rules, read_seed

LETTERS = "NESWnesw"


def position_of(view: native.View) -> Position:
    return Position(picture(view).translate(BARE) + "\n", tuple(view.body), view.steps,
                    view.score - view.rules.leftover_points * view.spam_left,
                    -1 if view.last_head is None else view.last_head)


def history_of(view: native.View) -> tuple[Position, list[int]]:
    """The earliest position that it can go back to, and the moves from there."""
    if not isinstance(view, native.Game):
        return position_of(view), []
    first = view.__copy__()
    first.rewind(0)
    return position_of(first), view.moves


def seed_of(setup: Setup) -> int:
    from hashlib import sha256

    grid_number = int(sha256(setup.start.grid.encode()).hexdigest()[:16], 16)
    return native.match_seed(setup.seed, grid_number, setup.repeat)


def restore(position: Position, moves: Sequence[int], context: Context, seed: int,
            cpu_limit_us: int, memory_limit_bytes: int) -> native.Game:
    """Pickles name this function."""
    game = native.arrange(*position, context.rules, context)
    for move in moves:
        if not game.play(move):
            raise ValueError("these rules do not allow the moves that the game has made")
    return native.enter(game, context, seed, cpu_limit_us, memory_limit_bytes)


def reduce(view: native.View) -> tuple[object, ...]:
    return restore, (*history_of(view), view._context, view.seed, view.cpu_limit_us,
                     view.memory_limit_bytes)


def begin(setup: Setup, params: Params) -> native.Game:
    context = OpenContext(setup.rules, params, setup)
    game = native.arrange(*setup.start, setup.rules, context)
    context.rules = Rules(*native.rules_of(game))
    return native.enter(game, context, seed_of(setup), native.DEFAULT_CPU_US,
                        native.DEFAULT_MEMORY_BYTES)


def set_up(grid: object, body: Sequence[Cell] | None, rules: object, seed: int | None) -> Setup:
    """Of a view, it keeps what is not given."""
    if not isinstance(grid, native.View):
        setup = Setup(*read_grid(grid, body), *read_rules({}), native.DEFAULT_SEED, 0)
    elif body is not None:
        raise ValueError("body= goes with a picture or a grid, not with a game")
    else:
        start, old = history_of(grid)[0], grid._context.setup
        if rules is not None and start.steps > 0:
            raise ValueError("this copy has not kept its moves, so it cannot be scored anew")
        setup = old or Setup("picture", start, grid.rules, "forfeit", native.DEFAULT_SEED, 0)
        setup = setup._replace(start=start)
    if rules is not None:
        chosen, on_fault = read_rules(rules)
        setup = setup._replace(rules=chosen, on_fault=on_fault)
    return setup if seed is None else setup._replace(seed=read_seed(seed))


def resume(setup: Setup, grid: object, params: Params) -> native.Game:
    """Begins the game, and makes the moves of `grid` if that is a game."""
    game = begin(setup, params)
    if isinstance(grid, native.Game) and not all(map(game.play, grid.moves)):
        raise ValueError("these rules do not allow the moves that the game has made")
    return game


def given_params(params: Mapping[str, Any] | None, grid: object) -> Params:
    """By default, those that were given to the game that is being copied."""
    if params is None and isinstance(grid, native.View) and isinstance(grid._context, OpenContext):
        return grid._context.given
    if params is not None and not isinstance(params, Mapping):
        raise TypeError(f'params are a dict, as in {{"reach": 30}}, not {params!r:.60}')
    return Params(params or {})


def Game(_: type, /, grid: object, *, rules: object = None, params: Mapping[str, Any] | None = None,
         seed: int | None = None, body: Sequence[Cell] | None = None) -> native.Game:
    return resume(set_up(grid, body, rules, seed), grid, given_params(params, grid))


def letters(game: native.Game) -> str:
    return "".join([LETTERS[move] for move in game.moves])


def recorded(game: native.Game) -> dict[str, Any]:
    """The keys of the replay that it came from, unless it has moved since."""
    record = game._context.record
    return record.keys if record and record.letters == letters(game) else {}


def outcome(game: native.Game) -> str:
    return str(recorded(game).get("outcome") or native.outcome(game))


def first_game(setup: Setup, game: native.Game) -> native.Game:
    return native.arrange(*setup.start, game.rules, game._context)


def bound(game: native.Game) -> int | None:
    context = game._context
    if context.setup and context.bound is None:
        found = native.bound(first_game(context.setup, game))
        context.bound = None if found is None else found + context.setup.start.gain
    return context.bound


def share(game: native.Game) -> float | None:
    setup, most = game._context.setup, bound(game)
    if setup is None or most is None:
        return None
    score = recorded(game).get("score", game.score)
    return native.share(int(score), first_game(setup, game).score, most)
