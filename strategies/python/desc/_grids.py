"""Where games begin: pictures, files, bundled grids and generated ones."""

import os
from collections.abc import Sequence
from typing import Any

import desc._native as native
from desc._body import Unclear, trace
from desc._context import Cell, Position
from desc._settings import choices_for, read_seed, whole_number

BARE = str.maketrans("ABo", "...")
MAX_FILE_BYTES = 128 << 20
MAX_SIDE = 2048

# A match has the package in memory, without its grids.
FOLDER = "" if __file__ == "<desc>" else os.path.join(os.path.dirname(__file__), "bundled")


def grids() -> list[str]:
    """The names of the bundled grids."""
    return sorted(file.removesuffix(".grid") for file in os.listdir(FOLDER)) if FOLDER else []


def read_bytes(path: str) -> bytes:
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{path}: larger than {MAX_FILE_BYTES >> 20} MiB; is it the right file?")
    return data


def printable(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def read_text(path: str) -> str:
    return native.decode(printable(path), read_bytes(path))


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def locate(name: str) -> str:
    """A file comes before a bundled grid of the same name, as on the command line."""
    if os.path.exists(name) and not os.path.isdir(name):
        return name
    if name in grids():
        return os.path.join(FOLDER, name + ".grid")
    if os.path.isdir(name):
        raise IsADirectoryError(f"{name} is a folder; name one grid in it")
    if not FOLDER:
        raise FileNotFoundError(f"{name!r}: a match has no grid files; draw a picture instead")
    if "." in name or os.sep in name:
        raise FileNotFoundError(f"{name}: there is no such file")
    raise FileNotFoundError(f"{name!r} is neither a picture, a file nor a bundled grid; "
                            + choices_for(name, grids()))


def is_picture(text: str) -> bool:
    """One with a slip in it still is, so that the error can point to the slip."""
    symbols = sum(map(text.count, ".#*ABo "))
    if "\n" in text or symbols == len(text):
        return True
    is_name = text.isalpha() or os.sep in text or text.endswith(".grid") or os.path.exists(text)
    return not is_name and (2 * symbols > len(text) or "*" in text)


def read_picture(name: str, text: str, body: Sequence[Cell] | None) -> Position:
    """A grid file is a picture without a DESC."""
    drawn: dict[Cell, str] = {}
    places: dict[Cell, str] = {}
    rows = [(number, line) for number, line in enumerate(text.split("\n"), 1)
            if line.strip() and not line.lstrip().startswith(";")]
    for row, (number, line) in enumerate(rows):
        indent = len(line) - len(line.lstrip())
        for column, symbol in enumerate(line) if line != line.translate(BARE) else ():
            if symbol in "ABo":
                drawn[row, column - indent] = symbol
                places[row, column - indent] = f"{name}:{number}:{column + 1}"
    grid = native.parse_grid(name, text.translate(BARE), not drawn and body is None)
    if body is not None:
        cells = tuple((row, col) for row, col in body)
        if drawn and drawn != dict(zip(cells, "A" + "o" * (len(cells) - 2) + "B")):
            raise ValueError("body= must list the picture's A, then each o, and then its B")
        return Position(grid, cells)
    try:
        return Position(grid, tuple(trace(*heads(drawn), list(drawn)))) if drawn else Position(grid)
    except Unclear as problem:
        cell, words = problem.args
        raise ValueError(f"{places[cell]}: cell {cell}: {words}") from None


def heads(drawn: dict[Cell, str]) -> tuple[Cell, Cell]:
    found = {head: [cell for cell in drawn if drawn[cell] == head] for head in "AB"}
    for head, cells in found.items():
        if not cells:
            raise Unclear(next(iter(drawn)), f"this body has no head {head}; draw both A and B")
        if len(cells) > 1:
            raise Unclear(cells[1], f"a second head {head}; draw the rest of the body with o")
    return found["A"][0], found["B"][0]


def read_grid(source: object, body: Sequence[Cell] | None) -> tuple[str, Position]:
    """Returns its name too."""
    if isinstance(source, (list, tuple)) and all(isinstance(row, str) for row in source):
        if any("\n" in row.strip() for row in source):
            raise ValueError("this is a list of grids; a game takes one of them")
        source = "\n".join(source) + "\n"
    if isinstance(source, str) and is_picture(source):
        text = native.decode("picture", source.encode(errors="replace"))
        return "picture", read_picture("picture", text, body)
    if not isinstance(source, (str, os.PathLike)):
        raise TypeError(f"a grid is a picture, a bundled name or a path, not {source!r:.60}")
    path = locate(os.fsdecode(source))
    text = read_text(path)
    if text.lstrip().startswith("{"):
        raise ValueError(f"{path} is not a grid; desc.load reads a replay")
    return stem(path), read_picture(printable(path), text, body)


def read_size(size: Any) -> Cell:
    sides = size.lower().split("x") if isinstance(size, str) else size
    sides = list(sides) if isinstance(sides, Sequence) else [sides]
    if len(sides) not in (1, 2):
        raise ValueError(f'size: {size!r:.60} is none of 20, (20, 30) and "20x30"')
    return whole_number("size", sides[0], 1, MAX_SIDE), whole_number("size", sides[-1], 1, MAX_SIDE)


def read_density(what: str, density: float | None) -> float:
    if density is not None and not 0 <= density <= 1:
        raise ValueError(f"{what}: {density} is not between 0 and 1")
    return -1 if density is None else density


def generate(family: str = "mixed", size: int | Cell | str | None = None, seed: int = 1, *,
             count: int | None = None, spam_density: float | None = None,
             wall_density: float | None = None,
             walls: str | os.PathLike[str] | None = None) -> str | list[str]:
    """The grid that `desc gen` makes with the same flags, as a picture; with `count`, a list.

    The size is 20, (20, 30) or "20x30", and by default 40x40. `walls` is a map or a bundled name.
    """
    families = native.families()
    if str(family).lower() not in families:
        raise ValueError(f"there is no family of grids called {family!r}; "
                         + choices_for(family, families))
    if walls is not None and size is not None:
        raise ValueError("walls= takes the size from its map; leave out size=")
    path = None if walls is None else locate(os.fsdecode(walls))
    kind, sides = families.index(family.lower()), read_size(40 if size is None else size)
    spam = read_density("spam_density", spam_density)
    loose_walls = read_density("wall_density", wall_density)
    name, data = (printable(path), read_bytes(path)) if path else (None, b"")
    made = [native.generate(kind, sides, read_seed(seed), index, spam, loose_walls, name, data)
            for index in range(1 if count is None else whole_number("count", count, 0, 10**6))]
    return made[0] if count is None else made
