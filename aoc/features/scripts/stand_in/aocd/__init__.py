"""What a script gets for `import aocd`: our input, and no site. What it submits is only printed, for us to read."""

import json
import linecache
import os
import re
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

__all__ = ["AocdError", "data", "examples", "exceptions", "extra", "get", "get_data", "models", "post"]
__all__ += ["puzzle", "submit", "types", "utils"]

_TOLD = json.loads(os.environ["AOC_SCRIPT"])
_YEAR, _DAY = _TOLD["puzzle"]
_STAND_IN = "the stand-in for aocd that `python -m aoc` gives a script"
_EXACT_UP_TO = 2**53
_handed: dict[int, str] = {}

extra = _TOLD["extra"]


@cache
def _facts() -> Any:
    return json.loads(Path(os.environ["AOCD_DIR"], "aoc-facts.json").read_text(encoding="utf-8"))


class AocdError(Exception):
    pass


class CoercionError(AocdError):
    pass


_NEVER_RAISED = "PuzzleLockedError", "PuzzleUnsolvedError", "DeadTokenError", "UnknownUserError", "ExampleParserError"
_ERRORS = {name: type(name, (AocdError,), {}) for name in _NEVER_RAISED}


class Example(NamedTuple):
    input_data: str
    answer_a: str | None = None
    answer_b: str | None = None
    extra: dict[str, Any] | None = None

    @property
    def answers(self) -> tuple[str | None, str | None]:
        return self.answer_a, self.answer_b


class User:
    def __init__(self, token: str = "") -> None:
        self.token = token

    def __getattr__(self, name: str) -> Any:
        _lacks("User", name)


class Puzzle:
    input_data = property(lambda self: get_data())
    examples = property(lambda self: [Example(*example) for example in _facts()["examples"]])
    title = property(lambda self: _facts()["title"] or f"Day {_DAY}")
    url = f"https://adventofcode.com/{_YEAR}/day/{_DAY}"
    answer_a = property(lambda self: _answer(1), lambda self, value: submit(value, 1))
    answer_b = property(lambda self: _answer(2), lambda self, value: submit(value, 2))
    answered_a = property(lambda self: _is_answered(1))
    answered_b = property(lambda self: _is_answered(2))

    def __init__(self, year: int = _YEAR, day: int = _DAY, user: User | None = None) -> None:
        _require_this_day(day, year)
        self.year, self.day, self.user = year, day, user or User()

    @property
    def answers(self) -> tuple[str, str]:
        return self.answer_a, self.answer_b

    @answers.setter
    def answers(self, values: tuple[Any, Any]) -> None:
        self.answer_a, self.answer_b = values

    def answered(self, part: object) -> bool:
        return _is_answered(_number_of(part))

    def unlock_time(self, local: bool = True) -> datetime:
        moment = datetime(_YEAR, 12, _DAY, 5, tzinfo=UTC)
        return moment.astimezone() if local else moment

    def __getattr__(self, name: str) -> Any:
        if name in ("answer_a", "answer_b", "answers"):
            raise AttributeError(f"{name}: no such answer is recorded, says {_STAND_IN}")
        _lacks("Puzzle", name)


def get_data(session: object = None, day: int | None = None, year: int | None = None, block: bool = False) -> str:
    _require_this_day(day, year)
    return Path(_TOLD["input"]).read_text(encoding="utf-8").rstrip("\n")


def get_puzzle(session: object = None, day: int = _DAY, year: int = _YEAR, block: bool = False) -> Puzzle:
    return Puzzle(year or _YEAR, day or _DAY)


def submit(
    answer: object, part: object = None, day: int | None = None, year: int | None = None, *_: Any, **__: Any
) -> None:
    _require_this_day(day, year)
    text = "None" if answer is None else coerce(answer)  # which is read as unsolved
    label = "aocd.submit, with part 1 solved" if "1" in _facts()["answers"] else "aocd.submit"
    if part is not None:
        _handed[_number_of(part)] = text
        label = f"Part {_number_of(part)}"
    print(f"{label}:", text, sep="\n" if "\n" in text else " ")


def coerce(val: Any, warn: bool = False) -> str:
    """Text, or a whole number of any type. Unlike aocd, it refuses a float that may have been rounded."""
    value = val.item() if getattr(val, "size", None) == 1 else val  # NumPy's scalars, and arrays of one
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, complex) and not value.imag:
        value = value.real
    try:
        is_whole = value == int(value)
    except (TypeError, ValueError, ArithmeticError):
        is_whole = False
    if not is_whole:
        raise CoercionError(f"aocd.submit was given the {type(val).__name__} {val!r}: give it one integer, or text")
    if isinstance(value, float) and abs(value) > _EXACT_UP_TO:
        raise CoercionError(f"aocd.submit was given the float {value}, too large to be exact: use //, not /")
    return str(int(value))


def _lines(data: str) -> list[str]:
    return data.splitlines()


def _numbers(data: str) -> Any:
    """As in aocd 1: a list for each line, flat if there is one line or one column, and an int if there is one."""
    rows = [row for line in data.splitlines() if (row := [int(word) for word in re.findall(r"-?\d+", line)])]
    found: list[Any] = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return found[0] if len(found) == 1 else found


def __getattr__(name: str) -> Any:
    if name == "puzzle":
        return Puzzle()
    if name == "data":
        return get_data()
    if name in ("lines", "numbers"):  # from aocd 1
        return getattr(transforms, name)(get_data())
    return _lacks("aocd", name)


def _answer(part: int) -> str:
    if answer := _handed.get(part) or _facts()["answers"].get(str(part)):
        return str(answer)
    raise AttributeError  # for `Puzzle.__getattr__` to explain


def _is_answered(part: int) -> bool:
    """A script that asks `if not puzzle.answered_a` is told no, or it would skip the code that we are to check."""
    caller = sys._getframe(2)
    would_skip = re.search(r"if not [\w.]+\.answered", linecache.getline(caller.f_code.co_filename, caller.f_lineno))
    return part in _handed or (str(part) in _facts()["answers"] and not would_skip)


def _number_of(part: object) -> int:
    if number := {"a": 1, "1": 1, "b": 2, "2": 2}.get(str(part).lower()):
        return number
    raise AocdError(f'the part must be "a" or "b", not {part!r}')


def _require_this_day(day: int | None, year: int | None) -> None:
    if (int(year or _YEAR), int(day or _DAY)) != (_YEAR, _DAY):
        raise AocdError(f"this script is {_YEAR} day {_DAY}, by `scripts` in config.yaml, but it names another day")


def _lacks(owner: str, name: str) -> NoReturn:
    # `from aocd import x` would put Python's own words in the place of an AttributeError's.
    caller = sys._getframe(2)
    is_import = linecache.getline(caller.f_code.co_filename, caller.f_lineno).lstrip().startswith("from aocd")
    error = ImportError if is_import and not name.startswith("__") else AttributeError
    raise error(f"{owner}.{name} is not in {_STAND_IN}")


def _submodule(name: str, **members: Any) -> ModuleType:
    module = sys.modules[f"aocd.{name}"] = ModuleType(f"aocd.{name}")
    vars(module).update(members, __getattr__=lambda missing: _lacks(f"aocd.{name}", missing))
    return module


models = _submodule("models", Puzzle=Puzzle, User=User, default_user=User)
get = _submodule(
    "get",
    get_data=get_data,
    get_puzzle=get_puzzle,
    get_day_and_year=lambda: (_DAY, _YEAR),
    current_day=lambda: _DAY,
    most_recent_year=lambda: _YEAR,
)
get_day_and_year = get.get_day_and_year
post, utils = _submodule("post", submit=submit), _submodule("utils", coerce=coerce)
examples, transforms = _submodule("examples", Example=Example), _submodule("transforms", lines=_lines, numbers=_numbers)
exceptions = _submodule("exceptions", AocdError=AocdError, CoercionError=CoercionError, **_ERRORS)
types = _submodule("types", AnswerValue=Any, PuzzlePart=str)
default_user, PuzzleLockedError, PuzzleUnsolvedError = (
    User,
    _ERRORS["PuzzleLockedError"],
    _ERRORS["PuzzleUnsolvedError"],
)
cli, cookies, runner = map(_submodule, ("cli", "cookies", "runner"))
