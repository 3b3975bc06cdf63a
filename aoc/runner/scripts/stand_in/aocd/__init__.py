"""What a script gets for `import aocd`: our input, and no site. What it submits is only printed, for us to read."""

import json
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

_TOLD = json.loads(os.environ["AOC_SCRIPT"])
_YEAR, _DAY = _TOLD["puzzle"]

extra = _TOLD["extra"]


class AocdError(Exception):
    pass


def get_data(session: object = None, day: int | None = None, year: int | None = None, block: bool = False) -> str:
    _require_this_day(day, year)
    return Path(_TOLD["input"]).read_text(encoding="utf-8").rstrip("\n")


def submit(
    answer: object, part: object = None, day: int | None = None, year: int | None = None, *_: Any, **__: Any
) -> None:
    _require_this_day(day, year)
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    gap = "\n" if "\n" in str(answer) else " "
    print(f"Part {part}:" if part else "aocd.submit:", answer, sep=gap)


class Puzzle:
    answered_a = answered_b = False
    examples = ()
    input_data = property(lambda self: get_data())

    def __init__(self, year: int = _YEAR, day: int = _DAY, user: object = None) -> None:
        _require_this_day(day, year)
        self.year, self.day = year, day

    def __setattr__(self, name: str, value: Any) -> None:
        for part, answer in {"answer_a": [(1, value)], "answer_b": [(2, value)]}.get(name, ()):
            submit(answer, part)
        for part, answer in enumerate(value if name == "answers" else (), start=1):
            submit(answer, part)
        vars(self)[name] = value


def get_puzzle(session: object = None, day: int = _DAY, year: int = _YEAR, block: bool = False) -> Puzzle:
    return Puzzle(year, day)


def __getattr__(name: str) -> Any:
    if name == "data":
        return get_data()
    if name == "lines":  # from aocd 1
        return get_data().splitlines()
    if name == "puzzle":
        return Puzzle()
    raise AttributeError(f"module 'aocd' has no attribute {name!r} in a script that `python -m aoc` runs")


def _require_this_day(day: int | None, year: int | None) -> None:
    if (int(year or _YEAR), int(day or _DAY)) != (_YEAR, _DAY):
        raise AocdError(f"this script is {_YEAR} day {_DAY}, by `scripts` in config.yaml, but it names another day")


def _submodule(name: str, *members: Any) -> ModuleType:
    module = sys.modules[f"aocd.{name}"] = ModuleType(f"aocd.{name}")
    vars(module).update({member.__name__: member for member in members})
    return module


models, get = _submodule("models", Puzzle), _submodule("get", get_data, get_puzzle)
post, exceptions = _submodule("post", submit), _submodule("exceptions", AocdError)
