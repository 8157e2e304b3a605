"""Words for what an entrant did wrong, each beginning with the file and line."""

import sys

from _desc_importer import texts


class Unsound(Exception):
    """The entrant runs, but is no strategy. The text is the whole explanation."""


def place_of(function: object) -> str:
    code = getattr(function, "__code__", None)
    if code and code.co_filename in texts:
        return f"{code.co_filename}:{code.co_firstlineno}"
    return next(iter(texts), "the entrant")


def one_line(text: str) -> bytes:
    return " ".join(text[:1000].split("\n")).encode(errors="backslashreplace")


def print_traceback(error: BaseException) -> None:
    import linecache
    import traceback

    for file, text in texts.items():
        lines = [line.decode(errors="replace") + "\n" for line in text.splitlines()]
        linecache.cache[file] = (len(text), None, lines, file)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack
                       if not frame.filename.startswith(("<desc>", "<frozen importlib"))]
    print("".join(report.format()), end="", file=sys.__stderr__)


def explain_exception(error: BaseException, function: object) -> bytes:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    if isinstance(error, Unsound):
        return one_line(str(error))
    try:
        print_traceback(error)
    except BaseException:
        pass  # the entrant may have closed the output, or hidden a library
    place = place_of(function)
    link = error.__traceback__
    while link:
        if link.tb_frame.f_code.co_filename in texts:
            place = f"{link.tb_frame.f_code.co_filename}:{link.tb_lineno}"
        link = link.tb_next
    try:
        text = str(error)
    except BaseException:
        text = ""
    if isinstance(error, SyntaxError) and error.filename in texts:
        place, text = f"{error.filename}:{error.lineno or 1}", error.msg
    elif isinstance(error, SystemExit):
        text = f"{error.code}; to end the game, return desc.STOP"
    elif isinstance(error, PermissionError):
        text += "; files, sockets and processes are refused in a match, so print instead"
    elif isinstance(error, RuntimeError) and text == "can't start new thread":
        text += "; threads are refused in a match"
    return one_line(f"{place}: {type(error).__name__}{text and ': '}{text}")


def explain_answer(answer: object, function: object) -> bytes:
    if answer is None:
        problem = "None: a `return` is missing"
    else:
        problem = f"{answer!r:.60}, which is no move"
    return one_line(f"{place_of(function)}: move returned {problem}; "
                    "return one of view.legal_moves, or desc.STOP")
