"""Prints the folder, from the prefix given, in which `make install` puts the module.

It is one where this Python looks, if the prefix has one. If not, and with --hint, it says so.
"""

import os
import site
import sys


def main(prefix: str, *flags: str) -> None:
    searched = [os.path.relpath(folder, os.path.abspath(prefix or "/"))
                for folder in [*site.getsitepackages(), site.getusersitepackages()]]
    within = [folder for folder in searched if folder.startswith("lib")]
    folder = within[0] if within else "lib/python%d.%d/site-packages" % sys.version_info[:2]
    print(folder)
    if flags and not within:
        print(f"For `import desc`, add {os.path.join(prefix, folder)} to PYTHONPATH",
              file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
