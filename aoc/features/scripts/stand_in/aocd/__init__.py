"""What a script gets for `import aocd`: our input, and no site. What it submits is only printed, for us to read.

Only what would need a token is written here. The other modules are the real package's, imported when they are used.
"""

import io
import json
import linecache
import os
import pickle
import re
import sys
from collections import ChainMap
from datetime import UTC, datetime
from functools import partial
from html import unescape
from importlib import import_module
from importlib.machinery import PathFinder
from types import SimpleNamespace
from typing import Any

__all__ = "AocdError data examples exceptions extra get get_data models post puzzle submit types utils".split()  # noqa: SIM905

if _real := PathFinder.find_spec("aocd", [each for each in sys.path if not str(each).endswith("stand_in")]):
    __path__ += _real.submodule_search_locations or ()
from aocd.exceptions import AocdError, CoercionError, PuzzleLockedError, PuzzleUnsolvedError  # noqa: F401

_HOME = os.environ["AOC_SCRATCH"]  # see facts.py
with io.FileIO(f"{_HOME}/facts") as _file:  # `open` might be fed the input in its place
    _FACTS = pickle.load(_file)
_YEAR, _DAY = _FACTS["puzzle"]
_handed: dict[int, str] = {}
_known = ChainMap(_handed, _FACTS["answers"])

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
    year, day, user = _YEAR, _DAY, User()
    input_data = property(lambda self: get_data())
    title = unescape([*re.findall(r"--- Day \d+: (.*?) ---", _FACTS["page"]), f"Day {_DAY}"][0])
    url = f"https://adventofcode.com/{_YEAR}/day/{_DAY}"
    answer_a = property(lambda self: _answer(1), lambda self, value: submit(value, 1))
    answer_b = property(lambda self: _answer(2), lambda self, value: submit(value, 2))
    answers = property(lambda self: (self.answer_a, self.answer_b), lambda self, both: [*map(submit, both, "ab")])  # type: ignore[arg-type]

    def __init__(self, year: Any = None, day: Any = None, user: Any = None) -> None:
        if (int(year or _YEAR), int(day or _DAY)) != (_YEAR, _DAY):
            raise AocdError("this script names another day than `scripts` in config.yaml makes it")

    @property
    def examples(self) -> Any:
        """The day's own examples, or else those that aocd finds in the saved page."""
        real = import_module("aocd.examples")
        if _FACTS["examples"] or not _FACTS["page"]:
            return [real.Example(*each) for each in _FACTS["examples"]]
        return import_module("aocd_example_parser").reference(real.Page.from_raw(_FACTS["page"]), [])

    def answered(self, part: object) -> bool:
        """A file that could skip its code, or echo a recorded answer, is told no until it has submitted."""
        source = "".join(linecache.getlines(sys._getframe(1).f_code.co_filename))
        could_skip = re.search(r"not [\w.]+\.answered|\.answer(_[ab]|s)\b(?! *=[^=])", source)
        return _number_of(part) in (_handed if could_skip else _known)

    answered_a = property(partial(answered, part=1))
    answered_b = property(partial(answered, part=2))

    def unlock_time(self, local: bool = True) -> datetime:
        return datetime(_YEAR, 12, _DAY, 5, tzinfo=UTC).astimezone(None if local else UTC)


def get_puzzle(session: object = None, day: Any = None, year: Any = None, *_: Any, **__: Any) -> Puzzle:
    return Puzzle(year, day)


def get_data(*arguments: Any, **options: Any) -> str:
    get_puzzle(*arguments, **options)
    with open(f"{_HOME}{os.sep}stdin", encoding="utf-8") as file:  # noqa: PTH123
        return file.read().rstrip("\n")


def submit(answer: Any, part: object = None, day: Any = None, year: Any = None, *_: Any, **__: Any) -> None:
    Puzzle(year, day)  # which refuses another day
    # The real `coerce` is slow to import, and None is read as unsolved.
    text = str(answer) if isinstance(answer, str | int | None) else import_module("aocd.utils").coerce(answer)
    if re.search("float|complex", str(getattr(answer, "dtype", type(answer)))) and abs(int(text)) > 2**53:
        raise CoercionError(f"aocd.submit was given the float {answer}, too large to be exact: use //")
    label = ", with part 1 solved" * (1 in _FACTS["answers"])
    if part:
        _handed[_number_of(part)] = text
        label = f", part {_number_of(part)}"
    print(f"aocd.submit{label}:", text, sep="\n" if "\n" in text else " ")


def _numbers(data: str) -> Any:
    """As in aocd 1, there is a list for each line, flat if there is one line or one column, or else one int."""
    rows = [row for line in data.splitlines() if (row := [*map(int, re.findall(r"-?\d+", line))])]
    found: list[Any] = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return found[0] if len(found) == 1 else found


def _answer(part: int) -> Any:
    return _known.get(part) or _lacks(None, "an answer")


def _number_of(part: object) -> int:
    if number := {"a": 1, "1": 1, "b": 2, "2": 2}.get(str(part).lower()):
        return number
    raise AocdError(f'the part must be "a" or "b", not {part!r}')


def __getattr__(name: str) -> Any:
    if read := _READINGS.get(name):
        return read(get_data())
    return import_module(f"aocd.{name}") if name in __all__ else _lacks(None, name)


_READINGS: dict[str, Any] = {"data": str, "lines": str.splitlines, "numbers": _numbers}
puzzle, default_user, get_day_and_year = Puzzle(), User, lambda: (_DAY, _YEAR)
# These modules of the real package would look for a token, so this one stands in for each.
models = get = post = sys.modules[__name__]
transforms = SimpleNamespace(**_READINGS)
sys.modules.update({f"aocd.{name}": globals()[name] for name in ("models", "get", "post", "transforms")})
