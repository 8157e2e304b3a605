"""Packs the wheel for `make wheel`, and is the build backend (PEP 517) by which pip runs that.

Usage: backend.py VERSION INTO FROM FILE...
"""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[3]

METADATA = """Metadata-Version: 2.1
Name: desc
Version: {}
Summary: The Double-Ended Spam Cruncher game, for testing and training strategies
Requires-Python: >=3.10
Provides-Extra: gym
Requires-Dist: gymnasium>=1.0; extra == "gym"
"""


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def pack(version: str, into: str, folder: str, *names: str) -> Path:
    tag = "cp310-abi3-" + re.sub("[-.]", "_", sysconfig.get_platform())
    info = f"desc-{version}.dist-info"
    files = {name: Path(folder, name).read_bytes() for name in names}
    files[f"{info}/METADATA"] = METADATA.format(version).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: desc\nRoot-Is-Purelib: false\nTag: {tag}\n".encode())
    record = "".join(record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    for earlier in Path(into).glob("desc-*.whl"):
        earlier.unlink()
    path = Path(into, f"desc-{version}-{tag}.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that one build always gives one wheel
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    if sys.version_info < (3, 10):
        sys.exit("desc needs Python 3.10 or later")
    if not shutil.which("make"):
        sys.exit("building desc needs make and a C compiler")
    with tempfile.TemporaryDirectory() as build:
        # A link, since make cannot take a path with a space in it.
        os.symlink(sysconfig.get_path("include"), Path(build, "headers"))
        made = subprocess.run(
            ["make", "-C", TOP, f"-j{os.cpu_count() or 1}", "wheel", f"BUILD={build}",
             f"CFLAGS={os.environ.get('CFLAGS', '-O2')}", "PYTHON_CONFIG=",
             f"PYTHON={sys.executable}", f"PYTHON_INCLUDES=-isystem {build}/headers"])
        if made.returncode != 0:
            sys.exit("building desc failed; it needs a C compiler and Python's headers")
        return Path(shutil.copy(next(Path(build).glob("*.whl")), wheel_directory)).name


if __name__ == "__main__":
    print(pack(*sys.argv[1:]))
