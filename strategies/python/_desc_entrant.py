"""Prepares the interpreter, once, and then in each match's process loads the entrant."""

import gc
import random
import site
import sys
from collections.abc import Callable
from types import MappingProxyType
from typing import Any, NamedTuple

import desc
from _desc_faults import Unsound
from _desc_importer import add_files, import_libraries_ahead, own, texts

# Imported before any match, so that none pays for them. Each makes every fork a little dearer.
COMMON_MODULES = "bisect collections copy dataclasses enum functools heapq itertools math time"


class Param(NamedTuple):
    default: float
    min: float
    max: float
    help: str = ""


# A row for each parameter: its name, the four fields, and whether it is an integer.
declared: list[tuple[str, float, float, float, str, bool]] = []


def prepare(library: str) -> None:
    setattr(desc, "Param", Param)
    # The system's packages, without running the code that their .pth files may hold.
    sys.path += site.getsitepackages()
    site.setquit()
    for name in COMMON_MODULES.split() + library.split():
        try:
            __import__(name)
        except Exception:
            pass  # the entrant's own import will say so
    if "numpy" in sys.modules:
        __import__("numpy.random")
    seed_new_generators()
    # Otherwise a match's first collection would write to, and so copy, every page of objects.
    gc.collect()
    gc.freeze()


def seed_new_generators() -> None:
    """A generator that is given no seed takes one from `random`, and not from the system."""
    plain_seed = random.Random.seed
    draw = random.getrandbits

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, draw(64) if a is None else a, version)

    setattr(random.Random, "seed", seed)
    setattr(random, "seed", getattr(random, "_inst").seed)
    if "numpy" in sys.modules:
        setattr(sys.modules["numpy.random.bit_generator"], "randbits", draw)


def ignore_breakpoint(*_: object, **__: object) -> None:
    print("breakpoint() works only under `desc play --debug`", file=sys.stderr)
    sys.breakpointhook = lambda *_, **__: None


def forbid_planner() -> None:
    """Code that names the function is rejected. A call by any other way raises an exception."""
    import ast

    name, problem = "planner_moves", "it calls the bundled planner, which is forbidden here"
    uses, has_its_own = [], False
    for file, text in texts.items():
        for node in ast.walk(ast.parse(text, file)) if name.encode() in text else ():
            if name in (getattr(node, field, None) for field in ("id", "attr", "name")):
                has_its_own |= isinstance(node, ast.FunctionDef) or isinstance(
                    getattr(node, "ctx", None), ast.Store)
                uses.append(f"{file}:{getattr(node, 'lineno')}")
    if uses and not has_its_own:
        raise Unsound(f"{uses[0]}: {problem}")

    def refuse(event: str, _: object) -> None:
        if event == "desc.planner_moves":
            raise PermissionError(problem)

    sys.addaudithook(refuse)


def profile_until(finish: Callable[[desc.View], object] | None) -> Callable[[desc.View], None]:
    """Starts profiling, and returns a `finish` that also prints the result."""
    import cProfile
    import pstats

    def print_profile(view: desc.View) -> None:
        profile.disable()
        if finish:
            finish(view)
        pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(15)

    profile = cProfile.Profile()
    profile.enable()
    return print_profile


def read_params(file: str, params: object) -> None:
    example = 'write PARAMS = {"depth": desc.Param(3, 1, 9)}, with the default, min and max'
    if not isinstance(params, dict):
        raise Unsound(f"{file}: PARAMS is not a dict; {example}")
    for name, param in params.items():
        if not (isinstance(name, str) and isinstance(param, Param) and isinstance(param.help, str)
                and all(isinstance(number, (int, float)) for number in param[:3])
                and param.min <= param.default <= param.max):
            raise Unsound(f"{file}: PARAMS[{name!r}] is {param!r:.80}; {example}")
        declared.append((name, *param, all(isinstance(number, int) for number in param[:3])))


def name_params(values: list[float]) -> MappingProxyType[str, float]:
    return MappingProxyType(
        {row[0]: int(value) if row[-1] else value for row, value in zip(declared, values)})


def load(sources: bytes, seed: int, interactive: bool, loses_files: bool) -> tuple[object, ...]:
    """Returns start, move, finish, the summary and the parameters."""
    _, _, options, folder, *files = sources.split(b"\0")
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy.random"].seed([seed & 0xFFFFFFFF, seed >> 32])
    if not interactive:
        sys.breakpointhook = ignore_breakpoint
    # Otherwise a classmate could put a random.py in everybody's way.
    main = add_files(folder.decode(errors="surrogateescape"), files,
                     may_hide_library=b"shares-folder" not in options)
    if b"no-planner" in options:
        forbid_planner()
    if loses_files:
        import_libraries_ahead()
    own.exec_module(main)
    file = str(main.__file__)
    start, move, finish = (vars(main).get(name) for name in ("start", "move", "finish"))
    if not callable(move):
        raise Unsound(f"{file} has no function move; begin one with `def move(view):`")
    read_params(file, vars(main).get("PARAMS", {}))
    summary = str(main.__doc__ or "").strip().partition("\n")[0].partition("\0")[0]
    # `start` and `finish` are also likely names for a variable.
    start, finish = (each if callable(each) else None for each in (start, finish))
    if b"profile" in options and interactive:
        finish = profile_until(finish)
    return start, move, finish, summary.encode(errors="backslashreplace"), tuple(declared)
