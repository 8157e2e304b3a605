"""A view as one line, as the player's plain frame, and as a picture for notebooks."""

import desc._native as native
from desc._native import View

SYMBOLS = bytes.maketrans(bytes(range(6)), b".*#oAB")

# The web page's colours.
GROUND, SPAM, WALL, BODY, HEAD = "#f4f5f8", "#1da843", "#2b56dd", "#dc28dc", "#e81e1e"


def summary(view: View) -> str:
    return (f"<desc.{type(view).__name__} {view.rows}x{view.cols}, step {view.steps}, "
            f"score {view.score}, {view.spam_left} spam left>")


def picture(view: View) -> str:
    cells, cols = native.board(view).translate(SYMBOLS).decode(), view.cols
    return "\n".join(cells[first:first + cols] for first in range(0, len(cells), cols))


def svg(view: View) -> str:
    import re

    rows, body = list(enumerate(picture(view).split("\n"))), view.body
    walls = "".join(f"M{run.start()} {row}h{len(run[0])}v1h-{len(run[0])}z"
                    for row, line in rows for run in re.finditer("#+", line))
    spam = "".join(f"M{col}.2 {row}.2h.6v.6h-.6z" for row, col in view.spam)
    course = " ".join(f"{col}.5,{row}.5" for row, col in body)
    heads = "".join(f'<circle cx="{col}.5" cy="{row}.5" r=".48" fill="{HEAD}"/>'
                    f'<text x="{col}.5" y="{row}.75" fill="#fff">{name}</text>'
                    for name, (row, col) in zip("AB", (body[0], body[-1])))
    scale = min(28, 640 / max(view.rows, view.cols))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {view.cols} {view.rows}" '
            f'width="{view.cols * scale:g}" height="{view.rows * scale:g}" role="img" '
            'font-size=".7" font-family="sans-serif" font-weight="bold" text-anchor="middle">'
            f'<title>{summary(view)[1:-1]}</title>'
            f'<rect width="{view.cols}" height="{view.rows}" fill="{GROUND}"/>'
            f'<path d="{walls}" fill="{WALL}"/><path d="{spam}" fill="{SPAM}"/>'
            f'<polyline points="{course}" fill="none" stroke="{BODY}" stroke-width=".6" '
            f'stroke-linejoin="round"/>{heads}</svg>')
