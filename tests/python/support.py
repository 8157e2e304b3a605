"""The cases need the `desc` module where Python finds it, and the `desc` command on the PATH."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def command(*words):
    return subprocess.run(["desc", *map(str, words)], check=True, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True).stdout


def arena_replay(*words):
    command("play", *words, "-o", "arena.json", "--set", "limits.wall=5min")
    return json.loads(Path("arena.json").read_text())


def saved(game):
    game.save("saved.json")
    return json.loads(Path("saved.json").read_text(encoding="utf-8"))


class Case(unittest.TestCase):
    """Runs in a folder of its own, from which modules can be imported."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        sys.path.insert(0, folder.name)
        self.addCleanup(sys.path.remove, folder.name)

    def module(self, name, text):
        path = Path(name.replace(".", "/") + ".py")
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text))
        importlib.invalidate_caches()
        for each in name, name.partition(".")[0]:
            self.addCleanup(sys.modules.pop, each, None)
        return importlib.import_module(name)

    def refuses(self, words, function, *arguments, kind=ValueError, **keywords):
        with self.assertRaises(kind) as caught:
            function(*arguments, **keywords)
        self.assertIn(words, str(caught.exception))
        return caught.exception
