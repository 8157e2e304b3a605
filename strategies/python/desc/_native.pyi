"""What the package's Python uses of its C. Those that users see are described in __init__.pyi."""

from typing import Final, TypeAlias

import desc
from desc._context import Cell, Context, Remark
from desc._settings import Declared, Rules

VERSION: Final[str]
STOP: Final[int]
MOVE_COUNT: Final[int]
MAX_POINTS: Final[int]
MAX_STEPS: Final[int]
MAX_REMARKS: Final[int]
DEFAULT_SEED: Final[int]
DEFAULT_CPU_US: Final[int]
DEFAULT_MEMORY_BYTES: Final[int]

_RuleFields: TypeAlias = tuple[int, int, int, int, bool, int]

class View(desc.View):
    @property
    def _context(self) -> Context: ...
    @property
    def rules(self) -> Rules: ...  # type: ignore[override]

class Game(View, desc.Game):  # type: ignore[misc]
    def __copy__(self) -> Game: ...

def decode(name: str, data: bytes, /) -> str: ...
def parse_grid(name: str, text: str, needs_start: bool, /) -> str: ...
def families() -> list[str]: ...
def generate(family: int, size: Cell, seed: int, index: int, spam_density: float,
             wall_density: float, map_name: str | None, map_data: bytes, /) -> str: ...
def arrange(grid: str, body: tuple[Cell, ...], steps: int, gain: int, last_head: int,
            rules: _RuleFields, context: Context, /) -> Game: ...
def board(view: desc.View, /) -> bytearray:
    """The cells row by row, with 4 for head A and 5 for head B."""
def bound(view: View, /) -> int | None: ...
def default_rules() -> _RuleFields: ...
def rules_of(view: View, /) -> _RuleFields: ...
def match_seed(seed: int, grid_number: int, repeat: int, /) -> int: ...
def enter(game: Game, context: Context, seed: int, cpu_us: int, memory_bytes: int, /) -> Game:
    """A copy, with its moves, that tells a strategy these things."""
def watch(game: Game, remarks: list[Remark], /) -> View:
    """A view that moves on with the game. The notes and marks of both are added to the list."""
def bundled() -> list[tuple[str, list[Declared]]]: ...
def play_bundled(name: str, game: Game, params: tuple[float, ...], /) -> int:
    """Returns the answer that was not played, or STOP."""
def outcome(view: desc.View, /) -> str: ...
def refusal(view: View, move: int, /) -> str: ...
def share(score: int, idle: int, bound: int, /) -> float: ...
