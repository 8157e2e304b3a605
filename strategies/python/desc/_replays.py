"""Replay files, as `desc play -o` writes them and `desc replay` reads them."""

import os
from typing import Any

import desc._native as native
from desc._context import Position, Record, Remark, Setup
from desc._games import LETTERS, begin, letters, recorded
from desc._grids import read_text
from desc._native import Game
from desc._settings import AUTO, RULE_KEYS, Params, read_rules

VERSION = 1
FAULTS = "illegal", "crash", "timeout", "memory"
MARK_KINDS = "target", "path", "seen", "avoid"
NOTE_BYTES = 200
MAX_DEPTH = 2048


def remark_keys(remarks: list[Remark], first_step: int) -> dict[str, Any]:
    """A replay's notes and marks, from those that `native.watch` collected."""
    notes: list[dict[str, Any]] = []
    marks: list[dict[str, Any]] = []
    for step, what in remarks:
        step += first_step
        if isinstance(what, bytes):
            notes.append({"step": step, "text": what[:NOTE_BYTES].decode(errors="ignore")})
        elif what:
            kind = MARK_KINDS[what[0]]
            if not marks or (marks[-1]["step"], marks[-1]["kind"]) != (step, kind):
                marks.append({"step": step, "kind": kind, "cells": []})
            marks[-1]["cells"].append(list(what[1:]))
        elif marks and marks[-1]["kind"] != "clear":
            marks.append({"step": step, "kind": "clear"})
    dropped_from = first_step + remarks[-1][0] + 1 if len(remarks) == native.MAX_REMARKS else 0
    keys = {"notes": notes, "marks": marks, "dropped_from_move": dropped_from}
    return {key: value for key, value in keys.items() if value}


def final_score(game: Game, setup: Setup, outcome: str) -> int:
    forfeits = outcome in FAULTS and setup.on_fault == "forfeit"
    idle = game.rules.leftover_points * setup.start.grid.count("*")
    return min(game.score, idle) if forfeits else game.score


def save(game: Game, path: str | os.PathLike[str]) -> None:
    import json

    setup = game._context.setup
    if setup is None or game.played != game.steps:
        raise ValueError("this game does not have its moves from the start: copy() leaves them "
                         "behind, and copy.copy(game) keeps them")
    if setup.start != Position(setup.start.grid):
        raise ValueError("a replay begins with the DESC at the top left, as in BA.., and this "
                         "game began elsewhere")
    if os.path.splitext(os.fsdecode(path))[1].lower() not in (".json", ""):
        raise ValueError(f"{os.fsdecode(path)}: a replay is JSON, so name it *.json; "
                         "`desc replay -o` makes a page of it")
    rules: dict[str, object] = dict(zip(RULE_KEYS, setup.rules), on_fault=setup.on_fault)
    if setup.rules.max_steps == AUTO:
        rules["max_steps"] = "auto"
    replay = {"format": "desc-replay", "version": VERSION, "grid_name": setup.name,
              "repeat": setup.repeat, "grid": setup.start.grid.split(),
              "rules": rules, "moves": letters(game), "outcome": native.outcome(game),
              "score": game.score, **recorded(game)}
    text = json.dumps(replay, ensure_ascii=False).encode(errors="replace") + b"\n"
    with open(path, "wb") as file:
        file.write(text)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        raise ValueError("a key is given twice")
    return keys


def check_strictly(parsed: object) -> None:
    """Python's json takes more than `desc` does."""
    level = [parsed]
    for _ in range(MAX_DEPTH):
        inner: list[object] = []
        for value in level:
            if isinstance(value, (dict, list)):
                inner += [*value, *value.values()] if isinstance(value, dict) else value
            elif isinstance(value, str) and b"\0" in value.encode():
                raise ValueError("not valid JSON: text holds U+0000")
            elif (isinstance(value, int) and not -2**63 <= value < 2**63
                  or isinstance(value, float) and value - value != 0):
                raise ValueError(f"not valid JSON: the number {value!r:.60} is out of range")
        level = inner
    if level:
        raise ValueError("not valid JSON: lists and objects are nested too deeply")


def rule_text(key: str, value: object) -> str:
    """A file's rule, which is spelt as in [rules] and not in all the ways that read_rules takes."""
    import re

    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    text = re.sub("^[\u2212\u2013\u2014\u2010\u2011]", "-", text)
    if key.lower().endswith("_points"):
        raise ValueError(f"there is no rule {key!r}; leave out _points")
    is_auto_as_number = (key.lower(), text) == ("max_steps", str(AUTO))
    if is_auto_as_number or not re.fullmatch("[+-]?[0-9]+|[a-zA-Z]+", text):
        raise ValueError(f"{key}: {value!r:.60} is not a value for it")
    return text


def read_setup(replay: dict[str, Any]) -> Setup:
    version, rows, repeat = replay.get("version"), replay.get("grid"), replay.get("repeat")
    if replay.get("format") != "desc-replay":
        raise ValueError('not a replay; one has "format": "desc-replay"')
    if isinstance(version, (int, float)) and version > VERSION:
        raise ValueError(f"this replay is of version {version}, newer than the {VERSION} that this "
                         "release reads; upgrade desc")
    if version != VERSION or version is True:
        raise ValueError(f'a replay needs "version": {VERSION}')
    if not isinstance(replay.get("moves"), str):
        raise ValueError('a replay needs "moves": a string such as "EEs"')
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise ValueError('a replay needs "grid": a list of rows, such as ["...*"]')
    if not isinstance(replay.get("rules", {}), dict):
        raise ValueError('"rules" must be an object')
    # What a grid file may have for its encoding's sake is no cell here.
    drawn = "\n".join(rows).replace("\r", "\u240d").replace("\ufeff", "\ufffd")
    rules = {key: rule_text(key, value) for key, value in replay.get("rules", {}).items()}
    return Setup(str(replay.get("grid_name", "its grid")),
                 Position(native.parse_grid('"grid"', drawn, True)),
                 *read_rules(rules), native.DEFAULT_SEED,
                 repeat if isinstance(repeat, int) and 0 <= repeat < 2**31 else 0)


def play_letters(game: Game, moves: str) -> None:
    for number, letter in enumerate(moves, 1):
        if letter not in LETTERS:
            raise ValueError(f"move {number}: {letter!r} is no move; use NESW for head A and nesw "
                             "for head B")
        if game.is_over:
            raise ValueError(f"move {number} comes after the game's end ({native.outcome(game)})")
        if not game.play(LETTERS.index(letter)):
            raise ValueError("illegal " + native.refusal(game, LETTERS.index(letter)))


def read_replay(parsed: object) -> Game:
    check_strictly(parsed)
    replay = ({key: value for key, value in parsed.items() if value is not None}
              if isinstance(parsed, dict) else {})
    setup = read_setup(replay)
    game = begin(setup, Params())
    play_letters(game, replay["moves"])
    found = native.outcome(game)
    claimed = str(replay.get("outcome", found)).lower()
    if claimed != found and not (claimed in FAULTS and not game.is_over):
        raise ValueError(f"the outcome is given as {claimed}, but the moves end in {found}")
    score = final_score(game, setup, claimed)
    if replay.get("score", score) != score or isinstance(replay.get("score"), bool):
        raise ValueError(f"the score is given as {replay['score']!r}, but the moves score {score}")
    moves = replay["moves"]
    for key in "grid", "rules", "moves":
        replay.pop(key, None)
    game._context.record = Record(moves, {**replay, "outcome": claimed, "score": score})
    return game


def load(path: str | os.PathLike[str]) -> Game:
    """The game of a replay file, after its last move; rewind(n) goes back to step n.

    A replay whose moves, outcome or score are false is a ValueError.
    """
    import json

    path = os.fsdecode(path)
    text = read_text(path)
    try:
        return read_replay(json.loads(text, object_pairs_hook=without_repeats))
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}; a "
                         "replay is a file such as `desc play -o` writes") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
