import json
import subprocess
import unittest
from pathlib import Path

import desc
from support import TOP, Case, arena_replay, command, saved


def rows(text):
    return [line for line in text.splitlines() if not line.startswith(";")]


class GridsTest(Case):
    def test_generate_gives_the_commands_grids(self):
        for family in "sparse scatter dense clusters rubble thicket maze rooms mixed".split():
            self.assertEqual(rows(desc.generate(family)), rows(command("gen", family)))
        self.assertEqual(
            rows(desc.generate("rubble", "9x30", 2**63, spam_density=0.5, wall_density=0)),
            rows(command("gen", "rubble", "--size", "9x30", "--seed", 2**63, "--spam-density", 0.5,
                         "--wall-density", 0)))
        self.assertEqual(rows(desc.generate("dense", walls="spiral")),
                         rows(command("gen", "dense", "--walls", "spiral")))
        command("gen", "mixed", "--size", "12x12", "--count", 9, "--seed", 7, "-o", "suite")
        files = sorted(Path("suite").iterdir(), key=lambda path: path.name.split("-")[1])
        self.assertEqual([rows(grid) for grid in desc.generate("mixed", 12, 7, count=9)],
                         [rows(path.read_text()) for path in files])

    def test_a_grid_is_a_bundled_name_or_a_file_however_it_was_saved(self):
        self.assertEqual(desc.grids(), sorted(path.stem for path in TOP.glob("grids/*.grid")))
        for encoding in "utf-8-sig", "utf-16", "cp1252":
            Path("my.grid").write_bytes("; Année\r\n..*\r\n#..\r\n".encode(encoding))
            for path in "my.grid", Path("my.grid"):
                self.assertEqual(str(desc.Game(path)), "BA*\n#..")

    def test_mistakes_are_named(self):
        self.refuses("did you mean 'rubble'?", desc.Game, "ruble", kind=FileNotFoundError)
        self.refuses("no such file", desc.Game, "my.grid", kind=FileNotFoundError)
        self.refuses("a grid is a picture", desc.Game, 5, kind=TypeError)
        self.refuses("a list of grids", desc.Game, desc.generate(size=5, count=2))
        self.refuses("did you mean 'maze'?", desc.generate, "mase")
        self.refuses("size: 5000 is not between", desc.generate, size=5000)
        self.refuses("2 columns", desc.generate, size=(5, 1))


class ReplaysTest(Case):
    def test_the_arenas_replay_is_loaded_and_saved_whole(self):
        replay = arena_replay("planner", "comb", "--set", "rules.step=-1")
        game = desc.load("arena.json")
        self.assertEqual((game.letters, game.score), (replay["moves"], replay["score"]))
        self.assertEqual(saved(game), replay)
        game.rewind(3)
        self.assertNotIn("notes", saved(game))
        command("verify", "saved.json")

    def test_load_takes_just_the_replays_that_verify_does(self):
        accepted, refused = (sorted((TOP / "tests/data/replays" / kind).iterdir())
                             for kind in ("accepted", "refused"))
        verified = json.loads(command("verify", "--format", "json", *accepted))
        for path, found in zip(accepted, verified, strict=True):
            with self.subTest(path.name):
                self.assertEqual(saved(desc.load(path))["score"], found["score"])
        for path in refused:
            with self.subTest(path.name):
                self.refuses(path.name, desc.load, path)
                self.assertRaises(subprocess.CalledProcessError, command, "verify", path)

    def test_load_names_the_cause(self):
        for name, words in {
                "score-wrong": "the moves score 6", "outcome-wrong": "end in stopped",
                "into-wall": "into a wall", "after-end": "after the game's end",
                "not-a-move": "'x' is no move", "version-newer": "upgrade desc",
                "other-format": "not a replay", "grid-as-text": "a list of rows",
                "grid-with-snake": "not a cell", "rule-unknown": "no rule"}.items():
            self.refuses(words, desc.load, TOP / f"tests/data/replays/refused/{name}.json")
        Path("r.json").write_text('{\n"format" 1}')
        self.refuses("r.json:2:10: not valid JSON", desc.load, "r.json")

    def test_a_game_that_no_replay_can_hold_is_not_saved(self):
        game = desc.play("bfs", "...*")
        self.refuses("moves from the start", game.copy().save, "r.json")
        self.refuses("began elsewhere", desc.Game("BoA.*").save, "r.json")
        self.refuses("name it *.json", game.save, "r.html")
        self.assertEqual(list(Path().iterdir()), [])


if __name__ == "__main__":
    unittest.main()
