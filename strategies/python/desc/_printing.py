"""Ties what a strategy prints in desc.play to its step, as the arena does."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

# As much as the arena keeps, so that a talkative strategy does not fill the memory.
MOST_CHARACTERS = 64 << 10


class Transcript:
    def __init__(self, step: Callable[[], int]) -> None:
        self.step = step
        self.texts: dict[int, str] = {}  # by the step
        self.room = MOST_CHARACTERS

    def add(self, text: str) -> None:
        if kept := text[:self.room]:
            step = self.step()
            self.texts[step] = self.texts.get(step, "") + kept
            self.room -= len(kept)

    def replay_keys(self) -> dict[str, Any]:
        output = [{"step": step, "text": text} for step, text in self.texts.items()]
        return {"output": output} if output else {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        """A stream that the strategy puts in place of one of these stays there."""
        tees = {name: Tee(stream, self) for name in ("stdout", "stderr")
                if (stream := getattr(sys, name))}
        vars(sys).update(tees)
        try:
            yield
        finally:
            self.room = 0  # a logger may keep a tee
            vars(sys).update({name: tee.stream for name, tee in tees.items()
                              if getattr(sys, name) is tee})


class Tee:
    """A stream whose text also goes to a transcript."""

    def __init__(self, stream: TextIO, transcript: Transcript) -> None:
        self.stream, self.transcript = stream, transcript

    def write(self, text: str) -> int:
        written = self.stream.write(text)
        self.transcript.add(text)
        return written

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
