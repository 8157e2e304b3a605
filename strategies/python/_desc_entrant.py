"""Prepares the interpreter, once, and then in each match's process loads the entrant."""

import faulthandler
import gc
import io
import site
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import desc
from _desc_debug import prepare_debugger
from _desc_faults import Unsound, near_miss, near_misses
from _desc_files import add_data, folder as mounted, replace_functions
from _desc_importer import add_files, import_libraries_ahead, own, texts
from desc._context import Context
from desc._fresh import declarations, seed_generators, seeding_patches
from desc._settings import Declared, Params, Rules, declare

# Imported before any match, so that none pays for them. Each makes every fork a little dearer.
COMMON_MODULES = "bisect collections copy dataclasses enum functools heapq itertools math time"

# Python specialises a function after a few calls.
WARM_UP_ROUNDS = 10

declared: list[Declared] = []


def prepare(library: str, stack_signal: int, stack_descriptor: int) -> None:
    faulthandler.register(stack_signal, stack_descriptor, all_threads=False)
    replace_functions()
    # The system's packages, without running the code that their .pth files may hold.
    sys.path += site.getsitepackages()
    site.setquit()
    for name in COMMON_MODULES.split() + library.split():
        try:
            __import__(name)
        except Exception:
            pass  # the entrant's own import will say so
    for patch in seeding_patches():
        setattr(*patch)
    warm_up()
    # Otherwise a match's first collection would write to, and so copy, every page of objects.
    gc.collect()
    gc.freeze()


def warm_up() -> None:
    """Loads a made-up entrant, and forgets it. That fills the interpreter's caches and specialises
    this code once, where otherwise every match would copy the pages that those lie on."""
    image = b"\0\0\0\0__warm_up__.py\0import desc\ndef move(view): return view.steps\0\0"
    for _ in range(WARM_UP_ROUNDS):
        load(image, 0, False, False, False)
        context_of(Rules(), [])
        del sys.modules["__warm_up__"]
        texts.clear()
        for state in own, mounted:
            vars(state).update(vars(type(state)()))
    sys.breakpointhook = sys.__breakpointhook__


def ignore_breakpoint(*_: object, **__: object) -> None:
    print("breakpoint() works only under `desc play --debug`", file=sys.stderr)
    sys.breakpointhook = lambda *_, **__: None


def forbid_planner() -> None:
    """Code that names the function is rejected. A call by any other way raises an exception."""
    import ast

    name, rejection = "planner_moves", "it calls the bundled planner, which is forbidden here"
    uses, has_its_own = [], False
    for file, text in texts.items():
        for node in ast.walk(ast.parse(text, file)) if name.encode() in text else ():
            if name in (getattr(node, field, None) for field in ("id", "attr", "name")):
                has_its_own |= isinstance(node, ast.FunctionDef) or isinstance(
                    getattr(node, "ctx", None), ast.Store)
                uses.append(f"{file}:{getattr(node, 'lineno')}")
    if uses and not has_its_own:
        raise Unsound(f"{uses[0]}: {rejection}")

    def refuse(event: str, _: object) -> None:
        if event == "desc.planner_moves":
            raise PermissionError(rejection)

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
    try:
        declared.extend(declare(params))
    except ValueError as problem:
        raise Unsound(f"{file}: {problem}") from None


def context_of(rules: tuple[Any, ...], values: list[float]) -> Context:
    return Context(Rules._make(rules), Params(
        {row[0]: int(value) if row[-1] else value for row, value in zip(declared, values)}))


def unpack(image: bytes, options: bytes) -> ModuleType:
    """Returns the main module. <desc-private/interpreter.h> has the format."""
    end = len(image) - int(options.partition(b"data=")[2] or 0)
    _, _, _, folder, *modules, _ = image[:end].split(b"\0")
    data: list[bytes] = []
    while modules[-3][:1] == b"/":
        data[:0] = modules[-3:]
        del modules[-3:]
    # Otherwise a classmate could put a random.py in everybody's way.
    main = add_files(folder.decode(errors="surrogateescape"), modules,
                     may_hide_library=b"shares-folder" not in options)
    if data:
        add_data(data, memoryview(image)[end:])
    return main


def unbuffer_output() -> None:
    """The entrant may have wrapped it anew, as to change its encoding."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper) and not (stream.closed or stream.write_through):
            stream.reconfigure(line_buffering=True, write_through=True)


def load(image: bytes, seed: int, interactive: bool, loses_files: bool,
         only_described: bool) -> tuple[object, ...]:
    """Returns start, move, finish, the summary, any near misses and the parameters."""
    seed_generators(seed)
    options = image[:256].split(b"\0")[2]
    if interactive:
        prepare_debugger(opens_on_exception=b"profile" not in options)
    else:
        sys.breakpointhook = ignore_breakpoint
    main = unpack(image, options)
    if b"no-planner" in options:
        forbid_planner()
    if loses_files:
        import_libraries_ahead()
    own.exec_module(main)
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        unbuffer_output()
    file = next(iter(texts))
    found = declarations(vars(main), own.modules.values)
    start, move, finish = found.get("start"), found.get("move"), found.get("finish")
    if not callable(move):
        other = near_miss(vars(main), "move")
        advice = f"rename `{other}` to `move`" if other else "begin one with `def move(view):`"
        raise Unsound(f"{file} has no function move; {advice}")
    if "PARAMS" in found:
        read_params(file, found["PARAMS"])
    summary = str(main.__doc__ or "").strip().partition("\n")[0].partition("\0")[0]
    # `start` and `finish` are also likely names for a variable.
    start, finish = start if callable(start) else None, finish if callable(finish) else None
    if b"profile" in options and interactive:
        finish = profile_until(finish)
    return (start, move, finish, summary.encode(errors="backslashreplace"),
            near_misses(vars(main)) if only_described else b"", tuple(declared))
