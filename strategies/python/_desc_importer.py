"""Imports an entrant's own modules from memory, since a match can read none of the user's files."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType

# The entrant's files, by the names that tracebacks show. The first is the main one.
texts: dict[str, bytes] = {}


def code_of(file: str) -> CodeType:
    code: CodeType = compile(texts[file], file, "exec", dont_inherit=True)
    return code


class OwnModules:
    """A finder and loader."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.packages: set[str] = set()

    def add(self, name: str, file: str) -> None:
        self.files[name.removesuffix(".__init__")] = file
        while name := name.rpartition(".")[0]:
            self.packages.add(name)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.files and name not in self.packages:
            return None
        spec = ModuleSpec(name, self, origin=self.files.get(name))  # type: ignore[arg-type]
        spec.submodule_search_locations = [] if name in self.packages else None
        spec.has_location = name in self.files
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self.files:
            exec(code_of(self.files[module.__name__]), vars(module))


class WithheldModules:
    """The last finder, which says why a file that lies beside the entrant did not come with it."""

    def __init__(self) -> None:
        self.reasons: dict[str, str] = {}

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.reasons:
            raise ModuleNotFoundError(self.reasons[name], name=name)


own = OwnModules()
withheld = WithheldModules()
sys.meta_path.insert(sys.meta_path.index(PathFinder), own)
sys.meta_path.append(withheld)


def is_library(name: str) -> bool:
    return name in sys.stdlib_module_names or name in ("desc", "numpy")


def add_module(folder: str, file: str, text: bytes, may_hide_library: bool) -> None:
    name = file[: -len(".py")].replace("/", ".")
    top = name.partition(".")[0]
    # As in Python, a folder without __init__.py hides nothing.
    is_whole = name in (top, top + ".__init__") or top in own.files
    if not is_library(top) or may_hide_library and is_whole and top != "desc":
        texts[folder + file] = text
        own.add(name, folder + file)
        sys.modules.pop(name.removesuffix(".__init__"), None)


def add_files(folder: str, fields: list[bytes], may_hide_library: bool) -> ModuleType:
    """Takes three fields for each file: its name, its text and why it is withheld.

    Returns the main module, which is yet to be run.
    """
    files = [name.decode(errors="backslashreplace") for name in fields[::3]]
    (file, text, _), *others = zip(files, fields[1::3], fields[2::3])
    name = file[: -len(".py")]
    # A strategy called random.py still wants the library.
    main = ModuleType("__strategy__" if is_library(name) or "." in name or name == "__main__"
                      else name)
    main.__file__ = folder + file
    texts[main.__file__] = text
    own.add(main.__name__, main.__file__)
    sys.modules[main.__name__] = main
    for file, text, objection in sorted(others, key=lambda other: "__init__" not in other[0]):
        if objection:
            top = file.partition("/")[0]
            withheld.reasons[top.removesuffix(".py")] = (
                f"{top} cannot be imported: {objection.decode()}")
        else:
            add_module(folder, file, text, may_hide_library)
    return main


def import_libraries_ahead() -> None:
    """Those that any import statement names, and those that print a traceback."""
    import ast
    from contextlib import suppress

    wanted: list[tuple[str, list[str]]] = [("traceback", []), ("unicodedata", [])]
    for file, text in texts.items():
        with suppress(Exception):  # the entrant's own import will say what is wrong
            for node in ast.walk(ast.parse(text, file)):
                if isinstance(node, ast.Import):
                    wanted += [(alias.name, []) for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    wanted.append((node.module, [alias.name for alias in node.names]))
    for name, parts in wanted:
        top = name.partition(".")[0]
        if top not in own.files and top not in own.packages:
            with suppress(Exception):
                __import__(name, fromlist=parts)
