"""What a script gets for `import aocd`: our input, and no site. What it submits is only printed, for us to read.

Only what would need a token is written here. The other modules are the real package's, imported when they are used.
"""

import io
import json
import linecache
import os
import re
import sys
from datetime import UTC, datetime
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

__all__ = ["AocdError", "data", "examples", "exceptions", "extra", "get", "get_data", "models", "post"]
__all__ += ["puzzle", "submit", "types", "utils"]

if _real := PathFinder.find_spec("aocd", [each for each in sys.path if Path(each, "aocd") != Path(__file__).parent]):
    __path__ += _real.submodule_search_locations or ()
exceptions = import_module("aocd.exceptions")
AocdError, PuzzleLockedError = exceptions.AocdError, exceptions.PuzzleLockedError

_INPUT = json.loads(os.environ["AOC_SCRIPT"])["input"]
with io.FileIO(Path(os.environ["AOCD_DIR"], "aoc-facts.json")) as _file:  # `open` might be fed the input in its place
    _FACTS = json.load(_file)
_YEAR, _DAY = _FACTS["puzzle"]
_PARTS = {"a": "1", "1": "1", "b": "2", "2": "2"}
_handed: dict[str, str] = {}

extra = json.loads(os.environ["AOCD_EXTRA"])


def _lacks(owner: object, name: str) -> Any:
    raise AttributeError(f"{name} is not in the stand-in for aocd that `python -m aoc` gives a script")


class User:
    __getattr__ = _lacks
    from_id = classmethod(lambda cls, id: cls())

    def __init__(self, token: str = "") -> None:
        self.token = token


class Puzzle:
    __getattr__ = _lacks
    input_data = property(lambda self: get_data())
    url = f"https://adventofcode.com/{_YEAR}/day/{_DAY}"
    answer_a = property(lambda self: _answer("1"), lambda self, value: submit(value, 1))
    answer_b = property(lambda self: _answer("2"), lambda self, value: submit(value, 2))
    answers = property(lambda self: (self.answer_a, self.answer_b), lambda self, both: [*map(submit, both, "ab")])
    answered_a = property(lambda self: self.answered(1, 2))
    answered_b = property(lambda self: self.answered(2, 2))

    def __init__(self, year: int | None = None, day: int | None = None, user: User | None = None) -> None:
        if (int(year or _YEAR), int(day or _DAY)) != (_YEAR, _DAY):
            raise AocdError(f"this script is {_YEAR} day {_DAY}, by `scripts` in config.yaml, but it names another day")
        self.year, self.day, self.user = _YEAR, _DAY, user or User()

    @property
    def title(self) -> str:
        from html import unescape

        found = re.search(r"--- Day \d+: (.*?) ---", _FACTS["page"])
        return unescape(found[1]) if found else f"Day {_DAY}"

    @property
    def examples(self) -> Any:
        """The day's own examples, or else those that aocd finds in the saved page."""
        real = import_module("aocd.examples")
        if _FACTS["examples"] or not _FACTS["page"]:
            return [real.Example(*each) for each in _FACTS["examples"]]
        return import_module("aocd_example_parser").reference(real.Page.from_raw(_FACTS["page"]), [])

    def answered(self, part: object, _depth: int = 1) -> bool:
        """A script that could skip its code, or echo the recorded answer, is told no until it has submitted."""
        caller = sys._getframe(_depth)
        lines = linecache.getlines(caller.f_code.co_filename)
        could_echo = re.search(r"\.answer(_[ab]|s)\b(?! *=[^=])", "".join(lines))
        could_skip = not lines or "not " in lines[caller.f_lineno - 1]
        return _number_of(part) in (_handed if could_echo or could_skip else _handed | _FACTS["answers"])

    def unlock_time(self, local: bool = True) -> datetime:
        return datetime(_YEAR, 12, _DAY, 5, tzinfo=UTC).astimezone(None if local else UTC)


def get_puzzle(session: object = None, day: int | None = None, year: int | None = None, block: bool = False) -> Puzzle:
    return Puzzle(year, day)


def get_data(session: object = None, day: int | None = None, year: int | None = None, block: bool = False) -> str:
    Puzzle(year, day)
    with open(_INPUT, encoding="utf-8") as file:  # noqa: PTH123
        return file.read().rstrip("\n")


def submit(
    answer: Any, part: object = None, day: int | None = None, year: int | None = None, *_: Any, **__: Any
) -> None:
    Puzzle(year, day)
    # The real `coerce` is slow to import, and None is read as unsolved.
    text = str(answer) if isinstance(answer, str | int | None) else import_module("aocd.utils").coerce(answer)
    if re.search("float|complex", str(getattr(answer, "dtype", type(answer)))) and abs(int(text)) > 2**53:
        raise exceptions.CoercionError(f"aocd.submit was given the float {answer}, too large to be exact: use //")
    label = ", with part 1 solved" * ("1" in _FACTS["answers"])
    if part is not None:
        _handed[_number_of(part)] = text
        label = f", part {_number_of(part)}"
    print(f"aocd.submit{label}:", text, sep="\n" if "\n" in text else " ")


def _numbers(data: str) -> Any:
    """As in aocd 1, there is a list for each line, flat if there is one line or one column, or else one int."""
    rows = [row for line in data.splitlines() if (row := [*map(int, re.findall(r"-?\d+", line))])]
    found: list[Any] = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return found[0] if len(found) == 1 else found


def _answer(part: str) -> Any:
    return (_FACTS["answers"] | _handed).get(part) or _lacks(None, part)


def _number_of(part: object) -> str:
    if number := _PARTS.get(str(part).lower()):
        return number
    raise AocdError(f'the part must be "a" or "b", not {part!r}')


def __getattr__(name: str) -> Any:
    if name in ("data", "lines", "numbers"):
        return {"data": str, "lines": str.splitlines, "numbers": _numbers}[name](get_data())
    if name in ("examples", "types", "utils"):
        return import_module(f"aocd.{name}")
    return _lacks(None, name)


puzzle, default_user = Puzzle(), User
get_day_and_year, current_day, most_recent_year = lambda: (_DAY, _YEAR), lambda: _DAY, lambda: _YEAR
# These modules of the real package would look for a token, so this one stands in for each.
models = get = post = sys.modules[__name__]
transforms = ModuleType("aocd.transforms")
vars(transforms).update(lines=str.splitlines, numbers=_numbers)
sys.modules.update({f"aocd.{name}": globals()[name] for name in ("models", "get", "post", "transforms")})
