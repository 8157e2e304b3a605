"""What a match's new process gives a strategy: seeded generators, and modules that have just run.

The arena does this once in a process. desc.play does it for each game, and then undoes it.
"""

import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from types import ModuleType
from typing import Any

generator = getattr(random, "_inst")  # the one behind the module's functions


def seed_generators(seed: int) -> None:
    # As random.seed does, without its Python code, whose pages every match would have to copy.
    super(random.Random, generator).seed(seed)
    generator.gauss_next = None
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed([seed & 0xFFFFFFFF, seed >> 32])


def seeding_patches() -> list[tuple[object, str, object]]:
    """Attributes to set, so that a generator with no seed takes one from `random`."""
    plain_seed = random.Random.seed
    draw = random.getrandbits

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, draw(64) if a is None else a, version)

    patches: list[tuple[object, str, object]] = [
        (random.Random, "seed", seed), (random, "seed", seed.__get__(generator))]
    if sys.modules.get("numpy"):
        __import__("numpy.random")
        patches.append((sys.modules["numpy.random.bit_generator"], "randbits", draw))
    return patches


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """The caller's own sequences go on afterwards as if nothing had been drawn."""
    with ExitStack() as undo:
        for owner, name, value in seeding_patches():
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        undo.callback(random.setstate, random.getstate())
        if numpy_random := sys.modules.get("numpy.random"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        seed_generators(seed)
        yield


def declarations(names: dict[str, Any],
                 modules: Callable[[], Iterable[ModuleType]]) -> dict[str, Any]:
    """A main file's globals. A `move` that it imports brings what is declared beside it."""
    move = names.get("move")
    if move is None or getattr(move, "__globals__", None) is names:
        return names
    found = dict(names)
    for other in map(vars, modules()):
        if other.get("move") is move:
            found.update({name: other[name] for name in ("start", "finish")
                          if name in other and not callable(found.get(name))})
            if "PARAMS" in other:
                found.setdefault("PARAMS", other["PARAMS"])
    return found


class Source:
    """A strategy's file, compiled."""

    def __init__(self, path: str, text: bytes) -> None:
        import ast

        tree = ast.parse(text, path)
        self.path = path
        self.varying: set[str] = set()  # the globals that were seen to differ from run to run
        self.reruns = 0  # made to find those
        self.code = compile(tree, path, "exec", dont_inherit=True)
        nodes = list(ast.walk(tree))
        self.rebound = {name for node in nodes if isinstance(node, ast.Global)
                        for name in node.names}
        # Its generator must be there to be seeded, even if only `move` imports it.
        imported = [alias.name for node in nodes if isinstance(node, ast.Import)
                    for alias in node.names]
        imported += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        if any(name.partition(".")[0] == "numpy" for name in imported):
            with suppress(ImportError):
                __import__("numpy")


compiled = lru_cache(maxsize=32)(Source)


def source_of(path: str) -> Source:
    with open(path, "rb") as file:
        return compiled(os.path.abspath(path), file.read())


def is_data(value: object) -> bool:
    """An empty container does not count, since it is there to be filled by the game."""
    if isinstance(value, (dict, list, tuple)):
        parts = value.values() if isinstance(value, dict) else value
        return len(parts) > 0 and all(map(is_data, parts))
    return isinstance(value, (int, float, str)) or type(value).__name__ == "ndarray"


def differs(one: Any, other: Any) -> bool:
    with suppress(ValueError):  # arrays have no truth value
        return bool(one != other)
    return repr(one) != repr(other)


def differing_data(module: ModuleType, fresh: ModuleType, source: Source) -> set[str]:
    """The globals that hold other data than the file gives them, though it never rebinds them."""
    old = vars(module)
    return {name for name, value in vars(fresh).items()
            if name in old and name not in source.rebound and not name.startswith("__")
            and is_data(value) and differs(old[name], value)}


def own_modules(folder: str) -> dict[str, ModuleType]:
    """The imported modules whose Python files lie beside a strategy, unless those are libraries."""
    if os.path.basename(folder) in ("site-packages", "dist-packages"):
        return {}
    tops = {entry.removesuffix(".py") for entry in os.listdir(folder)} - {"desc", "__main__"}
    tops &= sys.modules.keys()
    found = {}
    for name, module in list(sys.modules.items()) if tops else ():
        if (top := name.partition(".")[0]) in tops:
            file = getattr(module, "__file__", None)
            place = str(file or next(iter(getattr(module, "__path__", ())), ""))
            if (os.path.abspath(place).startswith(os.path.join(folder, top))
                    and (not file or file.endswith(".py"))):
                found[name] = module
    return found


@contextmanager
def run_anew(source: Source, name: str) -> Iterator[ModuleType]:
    """Runs a strategy's file as a new module, in its folder, and its own modules anew too.

    Gives a module that has its declarations.
    """
    module = ModuleType(name)
    module.__file__ = path = source.path
    is_package = os.path.basename(path) == "__init__.py"
    module.__package__ = name if is_package else name.rpartition(".")[0]
    folder = os.path.dirname(path)
    if is_package:
        module.__path__ = [folder]
    for _ in module.__package__.split(".") if module.__package__ else ():
        folder = os.path.dirname(folder)
    before = own_modules(folder)
    if name in sys.modules:
        before[name] = sys.modules[name]
    for each in before:
        del sys.modules[each]
    sys.modules[name] = module
    sys.path.insert(0, folder)
    callers_folder = os.getcwd()
    try:
        os.chdir(os.path.dirname(path))
        exec(source.code, vars(module))
        # Handed-out code may lie elsewhere.
        home = sys.modules.get(getattr(vars(module).get("move"), "__module__", ""), module)
        declared = ModuleType(name)
        vars(declared).update(
            declarations(vars(module), lambda: [*own_modules(folder).values(), home]))
        yield declared
    finally:
        os.chdir(callers_folder)
        with suppress(ValueError):
            sys.path.remove(folder)
        for each in [name, *own_modules(folder)]:
            sys.modules.pop(each, None)
        sys.modules.update(before)
