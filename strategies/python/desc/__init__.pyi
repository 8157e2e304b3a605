"""The DESC game: for strategies in a match, and for their tests, notebooks and training.

A strategy is a module with `def move(view: desc.View) -> int`, which returns a legal move or STOP.
It may also have `start(view)`, `finish(view)`, `PARAMS`, and a docstring as its summary.
"""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Final, NamedTuple, TypeAlias, final, overload

_Cell: TypeAlias = tuple[int, int]  # (row, col), from the top left
_Path: TypeAlias = str | PathLike[str]
_Grid: TypeAlias = _Path | Sequence[str] | View
_Rules: TypeAlias = Rules | Mapping[str, int | str]

__version__: Final[str]

FREE: Final = 0
SPAM: Final = 1
WALL: Final = 2
BODY: Final = 3

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

HEAD_A: Final = 0
HEAD_B: Final = 1

# A move is head * 4 + direction. STOP ends the game with its present score.
STOP: Final = -1
MOVE_COUNT: Final = 8

MARK_TARGET: Final = 0
MARK_PATH: Final = 1
MARK_SEEN: Final = 2
MARK_AVOID: Final = 3

# A search's options, joined with |. It needs one of the first three, or `1 << move`.
FROM_A: Final = 0x0F
FROM_B: Final = 0xF0
FROM_BOTH: Final = 0xFF
THROUGH_TAIL: Final = 0x100  # also enter cells that the other end will have left by then
COUNT_SWITCH: Final = 0x200  # the head that did not move last sets out later

def move_of(head: int, direction: int, /) -> int:
    """The move of that head in that direction."""
def move_head(move: int, /) -> int:
    """HEAD_A or HEAD_B."""
def move_direction(move: int, /) -> int:
    """NORTH, EAST, SOUTH or WEST."""
def neighbor(cell: _Cell, direction: int, /) -> _Cell:
    """The next cell in that direction, whether or not it is on the grid."""
def planner_moves(view: View, effort: int) -> list[int]:
    """The best game that the bundled planner finds. Call it once in a match."""

def play(strategy: object, grid: _Grid, *, rules: _Rules | None = None,
         params: Mapping[str, float] | None = None, seed: int | None = None, repeat: int = 0,
         cpu_limit_us: int = 10000000, memory_limit_bytes: int = 536870912) -> Game:
    """Plays a module, a .py file, a function or a bundled strategy as `desc play` does, but in this
    process and unconfined. Returns the finished game."""
@overload
def generate(family: str = "mixed", size: int | _Cell | str | None = None, seed: int = 1, *,
             count: None = None, spam_density: float | None = None,
             wall_density: float | None = None, walls: _Path | None = None) -> str:
    """The grid that `desc gen` makes with the same flags, as a picture."""
@overload
def generate(family: str = "mixed", size: int | _Cell | str | None = None, seed: int = 1, *,
             count: int, spam_density: float | None = None,
             wall_density: float | None = None, walls: _Path | None = None) -> list[str]:
    """The grids that `desc gen --count` makes."""
def load(path: _Path) -> Game:
    """The game of a replay file, after its last move."""
def grids() -> list[str]:
    """The names of the bundled grids."""
def strategies() -> list[str]:
    """The names of the bundled strategies."""

class IllegalMove(ValueError):
    """A strategy's answer was no legal move. `game` has the moves before it, and can be saved."""

    game: Game

class Param(NamedTuple):
    """A value of PARAMS. The parameter is an integer if all three numbers are."""

    default: float
    min: float
    max: float
    help: str = ""

@final
class Rules(NamedTuple):
    """The rules. The default max_steps, -1, is worked out from the grid."""

    spam_points: int = 20
    leftover_points: int = -10
    step_points: int = -2
    switch_points: int = 0
    follow_tail: bool = False
    max_steps: int = -1

class View:
    """The game as it stands: a view that is kept moves on with it. What it returns are copies."""

    @property
    def rows(self) -> int:
        """The grid's height."""
    @property
    def cols(self) -> int:
        """The grid's width."""
    @property
    def cells(self) -> list[bytes]:
        """cells[row][col] is FREE, SPAM, WALL or BODY. Each use copies the grid."""
    @property
    def spam(self) -> list[_Cell]:
        """Row by row. Each use reads the whole grid."""
    @property
    def body(self) -> list[_Cell]:
        """From head A to head B."""
    @property
    def length(self) -> int:
        """How many cells the body has, with both heads."""
    @property
    def spam_left(self) -> int:
        """How much spam is on the grid."""
    @property
    def last_head(self) -> int | None:
        """The head that moved last, or None before the first move."""
    @property
    def legal_moves(self) -> tuple[int, ...]:
        """In rising order."""
    @property
    def steps(self) -> int:
        """How many moves have been made."""
    @property
    def score(self) -> int:
        """What stopping now would score."""
    @property
    def is_over(self) -> bool:
        """Cleared, at the step limit, or stuck."""
    @property
    def rules(self) -> Rules:
        """The rules, with max_steps worked out for this grid."""
    @property
    def params(self) -> Mapping[str, Any]:
        """An int or a float for each name in PARAMS."""
    @property
    def seed(self) -> int:
        """The match's own seed, with which `random` has been seeded."""
    @property
    def cpu_limit_us(self) -> int:
        """The CPU time for the whole match, in microseconds."""
    @property
    def cpu_left_us(self) -> int:
        """Moves that depend on this differ from run to run."""
    @property
    def memory_limit_bytes(self) -> int:
        """The memory for the match."""
    def cell(self, cell: _Cell, /) -> int:
        """A ring of WALL surrounds the grid. Beyond that is an IndexError."""
    def head(self, head: int, /) -> _Cell:
        """The cell of HEAD_A or HEAD_B."""
    def destination(self, move: int, /) -> _Cell:
        """The cell that a move would enter."""
    def is_legal(self, move: int, /) -> bool:
        """Whether it is one of legal_moves."""
    def position_hash(self) -> int:
        """Of the cells, the body and, if a switch costs, the last head. It reads every cell."""
    def note(self, text: object, /) -> None:
        """Shows in replays until the next note."""
    def mark(self, cell: _Cell, kind: int = MARK_TARGET) -> None:
        """Shows in replays until clear_marks. The default kind is MARK_TARGET."""
    def clear_marks(self) -> None:
        """Takes all marks away, from this move on."""
    def search(self, options: int = FROM_BOTH) -> Search:
        """Begins a breadth-first search, by default FROM_BOTH."""
    def room(self, options: int = FROM_BOTH, enough: int = 2147483647) -> int:
        """How many cells such a search reaches, counting no further than `enough`."""
    def copy(self) -> Game:
        """This position as a game to play ahead in, with no moves to take back."""
    def __copy__(self) -> Game:
        """The same as copy()."""
    def __deepcopy__(self, memo: object, /) -> Game:
        """The same as copy()."""
    def __reduce__(self) -> tuple[Any, ...]:
        """A view is unpickled as a Game."""
    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""

@final
class Game(View):
    """A game to play in. Its notes and marks are ignored.

    The grid is a picture such as "BoA.*", a bundled name, a path, or another game. `body` lists the
    cells from head A to head B, for a picture that leaves their order unclear. A strategy that is
    given the game sees the defaults of its PARAMS, but for those in `params`.
    """

    def __new__(cls, grid: _Grid, *, rules: _Rules | None = None,
                params: Mapping[str, float] | None = None, seed: int | None = None,
                body: Sequence[_Cell] | None = None) -> Game: ...
    @property
    def played(self) -> int:
        """How many moves stand played since the game or copy was made."""
    @property
    def moves(self) -> list[int]:
        """The moves that stand played."""
    @property
    def letters(self) -> str:
        """The same moves as a replay writes them: NESW for head A, and nesw for head B."""
    @property
    def outcome(self) -> str:
        """How it ends here: cleared, step-limit, stuck or stopped, or a replay's fault."""
    @property
    def bound(self) -> int | None:
        """A score that no game from the same start can beat. None in a match, and past 256x256."""
    @property
    def share(self) -> float | None:
        """The part of the bound's gain over not moving that the game has made, from 0 to 1."""
    def play(self, move: int, /) -> bool:
        """False, with nothing changed, if the move is illegal or the game is over."""
    def assign(self, view: View, /) -> None:
        """Becomes a copy of that view, with no moves to take back. Cheaper than a new copy."""
    def undo(self) -> bool:
        """False if there is no move to take back."""
    def rewind(self, played: int, /) -> None:
        """Takes moves back until only that many remain."""
    def save(self, path: _Path) -> None:
        """Writes a replay, for `desc replay` and desc.load."""
    def __copy__(self) -> Game:
        """A copy that, unlike copy(), keeps the moves."""
    def __deepcopy__(self, memo: object, /) -> Game:
        """A copy that, unlike copy(), keeps the moves."""

@final
class Search:
    """The cells that the heads can reach, nearest first.

    It can be taken further only while its view shows the position at which it began.
    """

    def __iter__(self) -> Search: ...
    def __next__(self) -> _Cell: ...
    def next_spam(self) -> _Cell | None:
        """Goes on to the next spam, or returns None if there is no more within reach."""
    def reach(self, cell: _Cell, max_steps: int = 2147483647) -> bool:
        """Goes on until the cell is reached. False if it cannot be, in that many steps."""
    def distance(self, cell: _Cell, /) -> int:
        """A ValueError if the search has not reached the cell."""
    def moves(self, cell: _Cell, /) -> list[int]:
        """The moves that lead there, all by one head. A ValueError as above."""

@final
class Plan(View):
    """A game played ahead in `start`, and then handed out by `move` as far as its best score.

    As a view it shows the position after the moves planned so far. Its notes and marks show when
    the match gets there, and a note clears the marks. It keeps only its latest search.
    """

    def __new__(cls, view: View) -> Plan: ...
    @property
    def is_open(self) -> bool:
        """The game is not over, and some of the allowance of work is left."""
    @property
    def best_score(self) -> int:
        """The best score at any point of the plan, which is what handing it out scores."""
    def play(self, move: int, /) -> bool:
        """Adds a move. False, with nothing changed, if it is illegal or the plan is not open."""
    def follow(self, cell: _Cell, /) -> bool:
        """Adds the moves to a cell that the latest search has reached."""
    def crunch_with_care(self, options: int, room: int) -> bool:
        """Goes to the nearest spam that leaves `room` cells to move in. False if there is none."""
    def complete(self, advance: Callable[[Plan], bool], /) -> None:
        """Calls `advance`, which adds moves or returns False, to the end of the game. When the
        body is in the way it backs a head up, or plays the last crunches again."""
    def rewind(self, steps: int, /) -> None:
        """Takes back moves, with their notes and marks, until `steps` is this."""
    def spend(self, cells: int, /) -> None:
        """Draws on the allowance, which counts only the helpers' work, for work of your own."""
    def move(self, view: View, /) -> int:
        """The planned move for the match's view, or STOP from the best point on."""
