"""Words for what an entrant did wrong, each beginning with the file and line."""

import sys
from types import CodeType, FunctionType

import _desc_debug
import desc
from _desc_files import folder
from _desc_importer import code_of, hidden_modules, own, texts

# Besides these, a near miss is the right name in another case, or with a slip of the fingers.
SYNONYMS = {"move": ("choose", "choose_move", "next_move", "get_move", "make_move", "act", "agent"),
            "start": ("init", "setup", "begin", "reset"),
            "finish": ("end", "teardown", "cleanup"),
            "PARAMS": ("parameters",)}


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


def hidden_module_remedy(name: str) -> str:
    return (f"{name}.py is hidden by the standard module {name}; rename it"
            + ("" if own.may_hide_library else ", or enter a folder that holds both files"))


def missing_file_remedy() -> str:
    if not own.may_hide_library:
        return "a lone file plays without data; put both in a folder of their own, and enter that"
    names = [path[len(folder.root) + 1:] for path in folder.files if not path.endswith(".py")]
    return f"its data files are {', '.join(names)}" if names else "its folder has no data files"


def remedy_for(error: BaseException, text: str) -> str:
    if isinstance(error, SystemExit):
        return "to end the game, return desc.STOP"
    if isinstance(error, FileNotFoundError):
        return missing_file_remedy()
    if isinstance(error, PermissionError):
        return "a match can only read its own data files, by relative paths, so print instead"
    if text == "unable to open database file":
        return "SQLite cannot open a match's files; give their bytes to Connection.deserialize"
    if isinstance(error, RuntimeError) and text == "can't start new thread":
        return "threads are refused in a match"
    for name in hidden_modules():
        if isinstance(error, (NameError, TypeError)) or (
                isinstance(error, (AttributeError, ImportError)) and f"'{name}" in text):
            return hidden_module_remedy(name)
    return ""


def explain_exception(error: BaseException, function: object) -> bytes:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    if isinstance(error, Unsound):
        return one_line(str(error))
    try:
        print_traceback(error)
    except BaseException:
        pass  # the entrant may have closed the output, or hidden a library
    if _desc_debug.post_mortem:
        _desc_debug.post_mortem(error)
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
        text = str(error.code)
    if remedy := remedy_for(error, text):
        text = f"{text:.110}; {remedy}"  # so that the remedy fits
    return one_line(f"{place}: {type(error).__name__}{text and ': '}{text}")


def explain_answer(answer: object, function: object) -> bytes:
    if answer is None:
        problem = "None: a `return` is missing"
    else:
        problem = f"{answer!r:.60}, which is no move"
    return one_line(f"{place_of(function)}: move returned {problem}; "
                    "return one of view.legal_moves, or desc.STOP")


def is_alike(word: str, wanted: str) -> bool:
    """The same letters in any order, or but for one."""
    longer, shorter = sorted((word, wanted), key=len, reverse=True)
    return sorted(word) == sorted(wanted) or any(
        longer[:i] + longer[i + 1:] == shorter for i in range(len(longer)))


def names_used(code: CodeType) -> set[str]:
    """By the functions within `code`."""
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return set().union(*(names_used(each).union(each.co_names) for each in inner))


def near_miss(names: dict[str, object], wanted: str) -> str | None:
    """A global of the main file that seems meant as `wanted`, and that no function there uses."""
    for name, value in names.items():
        word = str(name).lower().strip("_").removeprefix("on_")
        if wanted == "PARAMS":
            fits = isinstance(value, dict)
            if isinstance(value, dict) and isinstance(next(iter(value.values()), 0), desc.Param):
                return name
        else:
            fits = isinstance(value, FunctionType) and value.__code__.co_filename in texts
        if fits and (word in SYNONYMS[wanted] or is_alike(word, wanted.lower())):
            if name not in names_used(code_of(next(iter(texts)))):
                return name
    return None


def near_misses(names: dict[str, object]) -> bytes:
    """Warnings for `desc check`."""
    warnings = [f"{hidden_module_remedy(name)}." for name in hidden_modules()]
    if folder.missed and not own.may_hide_library:
        warnings.append(f"{folder.missed} was not found: {missing_file_remedy()}.")
    for wanted in "start", "finish", "PARAMS":
        value = names.get(wanted)
        is_there = value is not None if wanted == "PARAMS" else callable(value)
        if name := not is_there and near_miss(names, wanted):
            warnings.append(f"{place_of(names[name])}: `{name}` is not used; "
                            f"did you mean `{wanted}`?")
    return one_line(" ".join(warnings))
