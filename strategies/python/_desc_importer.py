"""Imports an entrant's own modules from memory, since a match can read none of the user's files."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType, SimpleNamespace

from _desc_files import ROOT, folder as mounted

# The entrant's files, by the names that tracebacks show. The first is the main one.
texts: dict[str, bytes] = {}


def code_of(file: str) -> CodeType:
    code: CodeType = compile(texts[file], file, "exec", dont_inherit=True)
    return code


# The package that stands for the submission's folder, so that a relative import works in any file.
TOP = "__submission__"
# Stands in a package's name for a dot in its folder's, as in v1.2.
DOT = "\N{ONE DOT LEADER}"


def is_library(name: str) -> bool:
    return name in sys.stdlib_module_names or name in ("desc", "numpy")


class OwnModules:
    """A finder and loader. A file is run once, by however many names it is imported.

    Files and folders are named from the top of the submission, and a folder ends in a slash.
    """

    def __init__(self) -> None:
        self.prefix = ""  # of their names in `texts`
        self.home = ""  # the main file's folder
        self.may_hide_library = False
        self.folders: set[str] = {""}
        self.packages: dict[str, str] = {}  # the folder of each, by its name
        self.modules: dict[str, ModuleType] = {}  # by their files
        self.started: set[str] = set()

    def add(self, file: str, text: bytes) -> None:
        texts[self.prefix + file] = text
        mounted.add(file, text)
        self.folders.update(file[: i + 1] for i, letter in enumerate(file) if letter == "/")

    def spec_at(self, name: str, place: str, may_be_bare: bool = True) -> ModuleSpec | None:
        """For the package or module at `place`, which has no ending. A bare folder comes last."""
        folder = place and place + "/"
        files = [self.prefix + file for file in (folder + "__init__.py", place + ".py")]
        file = next((file for file in files if file in texts), None)
        if not file and not (may_be_bare and folder in self.folders):
            return None
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location = bool(file)
        if file != files[1]:
            spec.submodule_search_locations = []
            self.packages[name] = folder
        return spec

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, last = name.rpartition(".")
        if package:
            folder = self.packages.get(package)
            return None if folder is None else self.spec_at(name, folder + last.replace(DOT, "."))
        if name == TOP:
            return self.spec_at(name, "")
        is_main = self.prefix + self.home + name + ".py" == next(iter(texts), None)
        if is_library(name) and (is_main or name == "desc" or not self.may_hide_library):
            return None
        if is_main and self.is_home_package(name):
            return self.spec_at(name, self.home[:-1])
        return self.spec_at(name, self.home + name, may_be_bare=False)

    def is_home_package(self, name: str) -> bool:
        """For snake/snake.py with an __init__.py beside it, `snake` is the package."""
        has_init = f"{self.prefix}{self.home}__init__.py" in texts
        return has_init and f"/{self.home}".endswith(f"/{name}/")

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_data(self, path: str) -> bytes:
        """For pkgutil."""
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, package: str) -> SimpleNamespace:
        """For importlib.resources."""
        from pathlib import Path

        return SimpleNamespace(files=lambda: Path(mounted.root, self.packages[package]))

    def exec_module(self, module: ModuleType) -> None:
        if not getattr(module, "__file__", None):
            return
        file = str(module.__file__)
        if not self.prefix:  # its name in tracebacks stays short, and its __file__ becomes absolute
            file = file.removeprefix(f"{ROOT}/")
            module.__file__ = f"{ROOT}/{file}"
        first = sys.modules[module.__name__] = self.modules.setdefault(file, module)
        if file not in self.started:
            self.started.add(file)
            if file == next(iter(texts)) and self.is_imported_by_package(file):
                return
            try:
                exec(code_of(file), vars(first))
            except BaseException:
                self.started.remove(file)
                raise

    def is_imported_by_package(self, main: str) -> bool:
        """Runs the __init__.py beside the main file first, which may run that in its turn."""
        init = f"{self.prefix}{self.home}__init__.py"
        if init not in texts or init in self.started:
            return False
        self.started.remove(main)
        __import__(str(self.modules[main].__package__))
        was_imported = main in self.started
        self.started.add(main)
        return was_imported


class FartherModules:
    """A finder that comes after the libraries', for the submission's other folders."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        nearest = sorted(own.folders, key=lambda at: (not own.home.startswith(at), -len(at), at))
        found = (own.spec_at(name, folder + name) for folder in nearest)
        return None if "." in name else next(filter(None, found), None)


class WithheldModules:
    """The last finder, which says why a file that lies beside the entrant did not come with it."""

    def __init__(self) -> None:
        self.messages: dict[str, str] = {}

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.messages:
            raise ModuleNotFoundError(self.messages[name], name=name)


own = OwnModules()
withheld = WithheldModules()
sys.meta_path.insert(sys.meta_path.index(PathFinder), own)
sys.meta_path += [FartherModules(), withheld]


def add_files(folder: str, fields: list[bytes], may_hide_library: bool) -> ModuleType:
    """Takes three fields for each file: its name, its text and why it is withheld.

    Returns the main module, which is yet to be run.
    """
    files = [name.decode(errors="backslashreplace") for name in fields[::3]]
    home, slash, name = files[0][: -len(".py")].rpartition("/")
    own.prefix, own.home, own.may_hide_library = folder, home + slash, may_hide_library
    mounted.root = folder.removesuffix("/") or ROOT
    mounted.current = f"{mounted.root}/{home}".removesuffix("/")
    for file, text, why in zip(files, fields[1::3], fields[2::3]):
        top = file.removeprefix(own.home).partition("/")[0]
        module = top.removesuffix(".py")
        if why:
            withheld.messages[module] = f"{top} cannot be imported: {why.decode()}"
        else:
            own.add(file, text)
            if module in sys.modules and own.find_spec(module):
                del sys.modules[module]
    package = ".".join([TOP, *own.home.replace(".", DOT).split("/")[:-1]])
    # A strategy called random.py still wants the library.
    is_taken = is_library(name) or own.is_home_package(name) or name == "__main__"
    main = ModuleType("__strategy__" if is_taken or "." in name else name)
    main.__file__, main.__package__ = folder + files[0], package
    if name == "__init__":
        main.__path__ = []
        own.packages[name] = own.home
    own.modules[main.__file__] = sys.modules[main.__name__] = main
    return main


def hidden_modules() -> list[str]:
    """The names of the files beside the main one in whose place a library is imported."""
    beside = (file.removeprefix(own.prefix + own.home) for file in list(texts)[1:])
    names = (file.removesuffix(".py").removesuffix("/__init__") for file in beside)
    return [name for name in names if is_library(name) and not own.find_spec(name)]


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
        if not own.find_spec(top) and (is_library(top) or PathFinder.find_spec(top)):
            with suppress(Exception):
                __import__(name, fromlist=parts)
