"""Finds the course of a body from the cells that it covers.

The course is a path from A to B through every cell. Links that are forced are made first, and a
search then tries the others, until it has found two courses or knows that there are not two.
"""

from __future__ import annotations

from desc._context import Cell

# Cells that the search may copy, which is about a second's work.
MOST_WORK = 1_000_000


class Unclear(Exception):
    """The arguments are the cell, and what is wrong there."""


class Linking:
    def __init__(self, links: dict[Cell, list[Cell]], options: dict[Cell, list[Cell]],
                 far_ends: dict[Cell, Cell], missing: int) -> None:
        self.links = links
        self.options = options  # the neighbours to which a cell may yet be linked
        self.far_ends = far_ends  # for each end of a piece, the other
        self.missing = missing

    def copy(self) -> Linking:
        """The lists are never changed in place."""
        return Linking(dict(self.links), dict(self.options), dict(self.far_ends), self.missing)

    def rule_out(self, a: Cell, b: Cell) -> list[Cell]:
        """This and `link` return the cells to look at again."""
        self.options[a] = [cell for cell in self.options[a] if cell != b]
        self.options[b] = [cell for cell in self.options[b] if cell != a]
        return [a, b]

    def link(self, a: Cell, b: Cell) -> list[Cell]:
        self.links[a], self.links[b] = [*self.links[a], b], [*self.links[b], a]
        self.missing -= 1
        first, last = self.far_ends[a], self.far_ends[b]
        self.far_ends[first], self.far_ends[last] = last, first
        changed = self.rule_out(a, b)
        for cell in a, b:
            for other in self.options[cell] if len(self.links[cell]) == 2 else []:
                changed += self.rule_out(cell, other)
        return changed + (self.rule_out(first, last) if self.missing > 1 else [])

    def make_forced_links(self, cells: list[Cell]) -> Cell | None:
        """Returns a cell that cannot have its links, if there is one."""
        while cells:
            cell = cells.pop()
            wanted = 2 - len(self.links[cell])
            if len(self.options[cell]) < wanted:
                return cell
            if len(self.options[cell]) == wanted > 0:
                cells += self.link(cell, self.options[cell][0])
        return None

    def course(self, a: Cell, b: Cell) -> list[Cell]:
        cells = [a, self.links[a][1]]
        while cells[-1] != b:
            one, other = self.links[cells[-1]]
            cells.append(one if other == cells[-2] else other)
        return cells


def around(cell: Cell) -> list[Cell]:
    row, col = cell
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def unlinked(a: Cell, b: Cell, cells: list[Cell]) -> Linking:
    """The heads count as linked to each other, so that every cell needs two links."""
    covered = set(cells)
    links: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
    state = Linking(links | {a: [b], b: [a]},
                    {cell: [near for near in around(cell) if near in covered] for cell in cells},
                    {cell: cell for cell in cells} | {a: b, b: a}, len(cells) - 1)
    if state.missing > 1:
        state.rule_out(a, b)
    return state


def trace(a: Cell, b: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells, which include both heads, in order from A to B."""
    broken = "the body cannot run from A to B through every o; it breaks here"
    two_ways = "the body can run more than one way here; give its cells from A to B as body=[...]"
    state = unlinked(a, b, cells)
    stray = [cell for cell in cells if not state.options[cell]]
    if dead_end := stray[0] if stray else state.make_forced_links(cells[::-1]):
        raise Unclear(dead_end, broken)
    open_cell = next((cell for cell in cells if state.options[cell]), a)
    courses: list[list[Cell]] = []
    waiting, work = [state], 0
    while waiting and len(courses) < 2:
        state = waiting.pop()
        if not state.missing:
            courses.append(state.course(a, b))
            continue
        if (work := work + len(cells)) > MOST_WORK:
            raise Unclear(open_cell, two_ways.replace("can run", "may run"))
        cell = next(cell for cell in cells if state.options[cell])
        other, without = state.options[cell][0], state.copy()
        if not without.make_forced_links(without.rule_out(cell, other)):
            waiting.append(without)
        if not state.make_forced_links(state.link(cell, other)):
            waiting.append(state)
    if not courses:
        raise Unclear(open_cell, broken)
    if len(courses) > 1:
        parting = next(i for i, (one, two) in enumerate(zip(*courses)) if one != two)
        raise Unclear(courses[0][parting - 1], two_ways)
    return courses[0]
