"""What the host does differently in Pyodide."""

import faulthandler
import sys
from types import FrameType

import _desc_entrant
import desc
from _desc_importer import texts


class NoNumpy:
    """A last finder. Pyodide's own would tell how to fetch the package, which this site cannot."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy":
            raise ModuleNotFoundError("there is no numpy in a browser", name=name)


def prepare() -> None:
    setattr(desc, "_native", sys.modules["desc._native"])
    setattr(faulthandler, "register", lambda *_, **__: None)  # there are no signals
    # Nothing of JavaScript's may be held, for only Python's memory is put back after a match.
    sys.meta_path[:] = [finder for finder in sys.meta_path
                        if not finder.__module__.startswith("_pyodide")]
    sys.meta_path.append(NoNumpy())
    for name in "js", "pyodide_js":
        sys.modules.pop(name, None)
    _desc_entrant.prepare("", 0, 0)


def present_place() -> bytes:
    """The innermost of the entrant's own lines."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename not in texts:
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}".encode() if frame else b""
