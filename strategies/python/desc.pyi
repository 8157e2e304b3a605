"""The DESC game, as a Python strategy sees it.

A strategy is a module with `def move(view: desc.View) -> int`, which returns a legal move or STOP.
It may also have `start(view)`, `finish(view)`, `PARAMS`, and a docstring as its summary.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple, TypeAlias, final

_Cell: TypeAlias = tuple[int, int]  # (row, col), from the top left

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

def move_of(head: int, direction: int, /) -> int: ...
def move_head(move: int, /) -> int: ...
def move_direction(move: int, /) -> int: ...
def neighbor(cell: _Cell, direction: int, /) -> _Cell: ...
def planner_moves(view: View, effort: int) -> list[int]:
    """The best game that the bundled planner finds. Call it once in a match."""

class Param(NamedTuple):
    """A value of PARAMS. The parameter is an integer if all three numbers are."""

    default: float
    min: float
    max: float
    help: str = ""

@final
class Rules(NamedTuple):
    spam_points: int
    leftover_points: int
    step_points: int
    switch_points: int
    follow_tail: bool
    max_steps: int

class View:
    """The game as it stands: a view that is kept moves on with it. What it returns are copies."""

    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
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
    def length(self) -> int: ...
    @property
    def spam_left(self) -> int: ...
    @property
    def last_head(self) -> int | None:
        """The head that moved last, or None before the first move."""
    @property
    def legal_moves(self) -> tuple[int, ...]:
        """In rising order."""
    @property
    def steps(self) -> int: ...
    @property
    def score(self) -> int:
        """What stopping now would score."""
    @property
    def is_over(self) -> bool:
        """Cleared, at the step limit, or stuck."""
    @property
    def rules(self) -> Rules: ...
    @property
    def params(self) -> Mapping[str, Any]:
        """An int or a float for each name in PARAMS."""
    @property
    def seed(self) -> int: ...
    @property
    def cpu_limit_us(self) -> int: ...
    @property
    def cpu_left_us(self) -> int:
        """Moves that depend on this differ from run to run."""
    @property
    def memory_limit_bytes(self) -> int: ...
    def cell(self, cell: _Cell, /) -> int:
        """A ring of WALL surrounds the grid. Beyond that is an IndexError."""
    def head(self, head: int, /) -> _Cell: ...
    def destination(self, move: int, /) -> _Cell:
        """The cell that a move would enter."""
    def is_legal(self, move: int, /) -> bool: ...
    def position_hash(self) -> int:
        """Of the cells, the body and, if a switch costs, the last head. It reads every cell."""
    def note(self, text: object, /) -> None:
        """Shows in replays until the next note."""
    def mark(self, cell: _Cell, kind: int = ...) -> None:
        """Shows in replays until clear_marks. The default kind is MARK_TARGET."""
    def clear_marks(self) -> None: ...
    def search(self, options: int = ...) -> Search:
        """Begins a breadth-first search, by default FROM_BOTH."""
    def room(self, options: int = ..., enough: int = ...) -> int:
        """How many cells such a search reaches, counting no further than `enough`."""
    def copy(self) -> Game: ...

@final
class Game(View):
    """A copy to play ahead in. Its notes and marks are ignored."""

    @property
    def played(self) -> int:
        """How many moves stand played since the copy was made."""
    @property
    def moves(self) -> list[int]: ...
    def play(self, move: int, /) -> bool:
        """False, with nothing changed, if the move is illegal or the game is over."""
    def assign(self, view: View, /) -> None:
        """Becomes a copy of that view, with no moves to take back. Cheaper than a new copy."""
    def undo(self) -> bool:
        """False if there is no move to take back."""
    def rewind(self, played: int, /) -> None: ...

@final
class Search:
    """The cells that the heads can reach, nearest first.

    It can be taken further only while its view shows the position at which it began.
    """

    def __iter__(self) -> Search: ...
    def __next__(self) -> _Cell: ...
    def next_spam(self) -> _Cell | None: ...
    def reach(self, cell: _Cell, max_steps: int = ...) -> bool:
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
    def best_score(self) -> int: ...
    def play(self, move: int, /) -> bool: ...
    def follow(self, cell: _Cell, /) -> bool:
        """Adds the moves to a cell that the latest search has reached."""
    def crunch_with_care(self, options: int, room: int) -> bool:
        """Goes to the nearest spam that leaves `room` cells to move in. False if there is none."""
    def complete(self, advance: Callable[[Plan], bool], /) -> None:
        """Calls `advance`, which adds moves or returns False, to the end of the game. When the
        body is in the way it backs a head up, or plays the last crunches again."""
    def rewind(self, steps: int, /) -> None: ...
    def spend(self, cells: int, /) -> None:
        """Draws on the allowance, which counts only the helpers' work, for work of your own."""
    def move(self, view: View, /) -> int:
        """The planned move for the match's view, or STOP from the best point on."""
