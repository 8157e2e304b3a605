"""Serves an entrant's own files from memory, since a match can read none of the user's.

The functions that open, list and ask after files are replaced. A path that is not the entrant's is
passed on to the real one, and so to the sandbox.
"""

import builtins
import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

# Where a submission seems to lie, but for under --debug, where it is in its real place.
ROOT = "/submission"


class Folder:
    """Files and folders are known by their absolute paths."""

    def __init__(self) -> None:
        self.root = self.current = ""
        self.missed = ""  # the name of the last file that was asked for in vain
        self.files: dict[str, bytes | memoryview] = {}
        self.withheld: dict[str, str] = {}  # why, by the file
        self.listings: dict[str, set[str]] = {}
        self.written: set[str] = set()  # under --debug, where these are real files

    def add(self, name: str, contents: bytes | memoryview, why_withheld: str = "") -> None:
        path = f"{self.root}/{name}"
        self.files[path] = contents
        if why_withheld:
            self.withheld[path] = why_withheld
        while path != self.root:
            path, _, last = path.rpartition("/")
            self.listings.setdefault(path, set()).add(last)

    def holds(self, path: str) -> bool:
        return path in self.files or path in self.listings

    def locate(self, given: object) -> str | None:
        """The absolute path, if it lies in the submission, whether or not anything is there."""
        if not self.root or not isinstance(given, (str, bytes, os.PathLike)):
            return None
        name = os.fsdecode(given).replace("\\", "/")  # as it is written on Windows
        if not name or name in self.written:
            return None
        path = os.path.normpath(os.path.join(self.current, name))
        from_top = os.path.normpath(os.path.join(self.root, name))
        if not self.holds(path) and self.holds(from_top):
            return from_top
        return path if name[0] != "/" or f"{path}/".startswith(f"{self.root}/") else None

    def require(self, path: str, given: object) -> None:
        if not self.holds(path):
            self.missed = os.path.basename(path)
            raise failure(errno.ENOENT, given)


folder = Folder()


def failure(number: int, given: Any) -> OSError:
    return OSError(number, os.strerror(number), os.fspath(given))


class File(io.BytesIO):
    """Not a BufferedReader, for numpy would then give its descriptor to the system."""

    name = path = ""
    mode = "rb"
    descriptor = 0

    def fileno(self) -> int:
        if not self.descriptor:
            self.descriptor = next(unused_descriptors)
            open_files[self.descriptor] = self
        return self.descriptor

    def close(self) -> None:
        open_files.pop(self.descriptor, None)
        super().close()

    def peek(self, size: int = 0) -> bytes:
        start = self.tell()
        return bytes(folder.files[self.path][start:start + max(size, io.DEFAULT_BUFFER_SIZE)])

    def readall(self) -> bytes:
        return self.read()

    def writable(self) -> bool:
        return False


# Beyond any real one, so that a C library which is given one fails, rather than read another file.
unused_descriptors = count(1 << 29)
open_files: dict[int, File] = {}


def open_own(path: str, given: Any) -> File:
    folder.require(path, given)
    if path in folder.listings:
        raise failure(errno.EISDIR, given)
    if path in folder.withheld:
        raise OSError(f"{path[len(folder.root) + 1:]} cannot be read: {folder.withheld[path]}")
    file = File(folder.files[path])
    file.name, file.path = os.fspath(given), path
    return file


def open_file(real: Callable[..., Any], file: Any, mode: str = "r", buffering: int = -1,
              encoding: str | None = None, errors: str | None = None, newline: str | None = None,
              *more: Any, **options: Any) -> Any:
    path = folder.locate(file)
    stream: Any = open_files.get(file) if isinstance(file, int) else None
    if path and not set(mode) & set("wax+"):
        stream = open_own(path, file)
    if stream is None:
        stream = real(file, mode, buffering, encoding, errors, newline, *more, **options)
        if path:
            folder.written.add(os.fsdecode(file))
    elif "b" not in mode:
        stream = io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)
        stream.mode = mode
    return stream


def open_descriptor(real: Callable[..., int], path: Any, flags: int, *more: Any,
                    **options: Any) -> int:
    located = folder.locate(path)
    if located is None or flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
        return real(path, flags, *more, **options)
    return open_own(located, path).fileno()


def serve_descriptor(own: Callable[..., object], real: Callable[..., object], fd: int,
                     *more: Any) -> object:
    return own(open_files[fd], *more) if fd in open_files else real(fd, *more)


def status_of(path: str, given: object) -> os.stat_result:
    folder.require(path, given)
    mode = stat.S_IFREG | 0o444 if path in folder.files else stat.S_IFDIR | 0o555
    size = len(folder.files.get(path, b""))
    return os.stat_result((mode, abs(hash(path)), 0, 1, 0, 0, size, 0, 0, 0))


def names_in(path: str, given: object) -> list[str]:
    folder.require(path, given)
    if path in folder.files:
        raise failure(errno.ENOTDIR, given)
    return sorted(folder.listings[path])


class Entry:
    """As os.DirEntry."""

    def __init__(self, parent: str, name: str) -> None:
        self.name, self.path = name, os.path.join(parent, name)

    def __fspath__(self) -> str:
        return self.path

    def is_dir(self, **_: bool) -> bool:
        return os.path.isdir(self.path)

    def is_file(self, **_: bool) -> bool:
        return os.path.isfile(self.path)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **_: bool) -> os.stat_result:
        return os.stat(self.path)


class Scan:
    """As what os.scandir returns."""

    def __init__(self, path: str, given: Any) -> None:
        self.entries = iter([Entry(os.fsdecode(given), name) for name in names_in(path, given)])

    def __iter__(self) -> Iterator[Entry]:
        return self.entries

    def __next__(self) -> Entry:
        return next(self.entries)

    def __enter__(self) -> "Scan":
        return self

    def close(self, *_: object) -> None:
        pass

    __exit__ = close


def change_folder(path: str, given: object) -> None:
    names_in(path, given)
    folder.current = path


def serve(own: Callable[[str, Any], object], real: Callable[..., object], path: Any = ".",
          *more: Any, **options: Any) -> object:
    located = folder.locate(path)
    return real(path, *more, **options) if located is None else own(located, path)


def current_folder(real: Callable[[], str]) -> str:
    return folder.current or real()


def replace_functions() -> None:
    """Called before any library is imported that might keep the real ones.

    A partial, like a built-in function, does not become a method when a class keeps it.
    """
    for module in builtins, io:
        setattr(module, "open", partial(open_file, module.open))
    own: dict[str, Callable[[str, Any], object]] = {
        "stat": status_of, "lstat": status_of, "listdir": names_in, "scandir": Scan,
        "chdir": change_folder, "access": lambda path, _: folder.holds(path)}
    for name, function in own.items():
        setattr(os, name, partial(serve, function, getattr(os, name)))
    setattr(os, "getcwd", partial(current_folder, os.getcwd))
    setattr(os, "open", partial(open_descriptor, os.open))
    by_descriptor: dict[str, Callable[..., object]] = {
        "read": File.read, "lseek": File.seek, "close": File.close,
        "pread": lambda file, size, start: bytes(folder.files[file.path][start:start + size]),
        "fstat": lambda file: status_of(file.path, file.name)}
    for name, function in by_descriptor.items():
        setattr(os, name, partial(serve_descriptor, function, getattr(os, name)))


def replace_mmap() -> None:
    """A mapping of an own file is a copy of it. numpy's memmap is built on this."""
    import mmap

    create: Callable[..., Any] = mmap.mmap.__new__

    class Mapping(mmap.mmap):
        def __new__(cls, fileno: int, length: int, *more: Any, **options: Any) -> Any:
            if fileno not in open_files:
                return create(cls, fileno, length, *more, **options)
            contents = folder.files[open_files[fileno].path][options.get("offset", 0):]
            if length > len(contents) or not contents:
                raise ValueError("mmap length is greater than file size")
            copy = create(cls, -1, length or len(contents))
            copy[:] = contents[:len(copy)]
            return copy

    setattr(mmap, "mmap", Mapping)


def numpy_from_file(real: Callable[..., Any], file: Any, dtype: Any = float, count: int = -1,
                    sep: str = "", offset: int = 0, **options: Any) -> Any:
    if path := folder.locate(file):
        file = open_own(path, file)
    file = getattr(file, "buffer", file)
    if not isinstance(file, File):
        return real(file, dtype, count, sep, offset, **options)
    numpy = sys.modules["numpy"]
    if sep:
        return numpy.fromstring(file.read().decode(), dtype, sep=sep)[:None if count < 0 else count]
    size = numpy.dtype(dtype).itemsize
    file.seek(offset, os.SEEK_CUR)
    contents = file.read(count * size)
    return numpy.frombuffer(contents, dtype, len(contents) // size).copy()


def add_data(fields: list[bytes], data: memoryview) -> None:
    """Takes three fields for each file: a slash and its name, its size and why it is withheld."""
    for name, size, why in zip(fields[::3], map(int, fields[1::3]), fields[2::3]):
        folder.add(os.fsdecode(name[1:]), data[:size], why.decode())
        data = data[size:]
    sys.path.insert(0, folder.current)  # another way in which a script finds its folder
    replace_mmap()
    if numpy := sys.modules.get("numpy"):
        setattr(numpy, "fromfile", partial(numpy_from_file, numpy.fromfile))
