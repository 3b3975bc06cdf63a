"""The patterns that one file's path could be an instance of. The other files decide between them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from aoc.features.scripts.patterns import PART_NAMES
from aoc.puzzle import FIRST_YEAR

_DAY_WORDS = {"day", "days", "d", "dag", "tag", "jour", "dia", "giorno", "dzien", "den", "dec", "december", "door"}
_PART_WORDS = {"part", "pt", "p", "star", "teil", "deel", "del", "partie", "parte"}
_YEAR_WORDS = {"", "aoc", "c", "y", "year", "advent", "code", "adventofcode"}
_NO_DAY_WORDS = {"v", "version", "py", "python", "week", "try", "attempt", "md", "sha", "utf", "base"}
_PARTS = {name: part for part, names in PART_NAMES.items() for name in names}
_YEAR = r"20(?:1[5-9]|[23]\d)"
_TOKEN = re.compile(
    rf"(?<!\d){_YEAR}(?=\d{{0,4}}(?!\d))"  # also the year in 202103
    rf"|(?<={_YEAR})12(?=\d\d)"
    r"|(?<!\d)(?:0[1-9]|1\d|2[0-5])(?=[12](?!\d))"  # the day in 031
    r"|\d+|(?i:part(?=(?:one|two|a|b|ii?)(?![a-z])))|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|.",
    re.DOTALL,
)
_MOST_GUESSES = 64


class PathGuess(NamedTuple):
    pattern: str
    year: int | None
    day: int
    part: int | None
    is_labelled: bool  # as in day3, where a 3 alone could be anything


class _Number(NamedTuple):
    step: int  # which folder, or the file
    value: int
    label: str  # the word before it


class _Shape(NamedTuple):
    """One step of a path, with placeholders."""

    text: str
    part: int | None


def guesses(path: str) -> Iterator[PathGuess]:
    stem, _, suffix = path.rpartition(".")
    steps = stem.split("/")
    years = [int(token) for step in steps for token in _tokens(step) if re.fullmatch(_YEAR, token)]
    numbers = [_Number(at, *number) for at, step in enumerate(steps) for number in _numbers(step)]
    for day, short_year in _days(numbers, has_year=bool(years)):
        year = years[-1] if years else short_year and 2000 + short_year.value
        options = [
            _shapes(step, year, day.value if at >= day.step else None, has_day=at == day.step)
            for at, step in enumerate(steps)
        ]
        for shapes in islice(product(*options), _MOST_GUESSES):
            pattern = "/".join([shape.text for shape in shapes])
            parts = {shape.part for shape in shapes if shape.part}
            if len(parts) < 2 and "{day" in pattern and (not short_year or "{yy" in pattern):
                part = max(parts, default=None)
                yield PathGuess(f"{pattern}.{suffix}", year, day.value, part, day.label in _DAY_WORDS)


def _days(numbers: list[_Number], *, has_year: bool) -> Iterator[tuple[_Number, _Number | None]]:
    """The numbers that could be the day, each with the one that would then be a year of two digits."""
    labelled = [number for number in numbers if number.label in _DAY_WORDS]
    if not numbers:
        return
    first = numbers[0]
    later = next((number for number in labelled or numbers if number is not first), None)
    could_be_year = not has_year and first.value >= FIRST_YEAR % 100 and first.label in _YEAR_WORDS
    if later and could_be_year:
        yield later, first
    if labelled:
        if not could_be_year or first.value == labelled[0].value:
            yield (first if first.value == labelled[0].value else labelled[0])._replace(label="day"), None
        return
    if later and has_year and first.value == 12:  # a date
        yield later, None
    yield first, None


@cache
def _tokens(step: str) -> list[str]:
    return _TOKEN.findall(step)


def _label(tokens: list[str], at: int) -> str:
    before = next((token for token in reversed(tokens[:at]) if token.isalnum()), "")
    return before.lower() if before.isalpha() else ""


@cache
def _numbers(step: str) -> list[tuple[int, str]]:
    tokens = _tokens(step)
    found = [(int(token), _label(tokens, at)) for at, token in enumerate(tokens) if re.fullmatch("[0-9]{1,3}", token)]
    return [(value, label) for value, label in found if 1 <= value <= 39 and _may_be_day(step, value, label)]


def _may_be_day(step: str, value: int, label: str) -> bool:
    if label == "p":  # p1 is a part, but p01 and p3 are puzzles
        return value > 2 or step.lower().startswith("p0")
    return label not in _NO_DAY_WORDS and label not in _PART_WORDS


@cache
def _shapes(step: str, year: int | None, day: int | None, *, has_day: bool) -> list[_Shape]:
    """`day` is None in the folders above the day's."""
    tokens = _tokens(step)
    shapes = []
    for meanings in islice(product(*(_meanings(tokens, at, year, day) for at in range(len(tokens)))), _MOST_GUESSES):
        days = [at for at, meaning in enumerate(meanings) if meaning.startswith("{day")]
        if has_day and not days:
            continue
        for at in _part_places(tokens, days, has_day=has_day, is_below_day=day is not None):
            marked = [*meanings] if at is None else [*meanings[:at], "{part}", *meanings[at + 1 :]]
            part = None if at is None else _PARTS[tokens[at].lower()]
            may_be_title = day is not None or ("{year}" not in marked and len(tokens) > 2)
            shapes += [_Shape(text, part) for text in _with_titles("".join(marked), may_be_title=may_be_title)]
    return list(dict.fromkeys(shapes))


def _meanings(tokens: list[str], at: int, year: int | None, day: int | None) -> list[str]:
    token = tokens[at]
    if not re.fullmatch("[0-9]+", token):
        return ["*" if token in "{}*\\" else token]
    if year and token == str(year):
        return ["{year}"]
    meanings = ["{yy}"] if year and token == str(year % 100) else []
    label = _label(tokens, at)
    if day and int(token) == day and (label not in _PART_WORDS or (label == "p" and at == 1)):
        meanings += [field for field in ("{day:02}", "{day}", "{day:03}") if field.format(day=day) == token]
        if label not in _DAY_WORDS and (day in (1, 2, 12) or at > 3):  # or a part, the month, or in a title
            meanings.append(token)
    return meanings or [token]


def _part_places(tokens: list[str], days: list[int], *, has_day: bool, is_below_day: bool) -> list[int | None]:
    """Which token could name the part; None, if the step could name none."""
    words = [at for at, token in enumerate(tokens) if token.isalnum()]
    named = [at for at in words if tokens[at].lower() in _PARTS and at not in days]
    if labelled := [at for at in named if _label(tokens, at) in _PART_WORDS]:
        is_both = any(_PARTS[tokens[at].lower()] == 2 for at in named if at > labelled[0])  # part1-2
        return [None] if is_both and _PARTS[tokens[labelled[0]].lower()] == 1 else [labelled[0]]
    if not is_below_day:
        return [None]
    named = [at for at in named if _label(tokens, at) not in _NO_DAY_WORDS and (not has_day or at > days[0])]
    if named and named[-1] == words[-1]:
        return [named[-1]]
    after_day = [at for at in words if not days or at > days[-1]][:1]
    return [None, *(at for at in named if at in after_day)]


def _with_titles(text: str, *, may_be_title: bool) -> Iterator[str]:
    """The text as it is, and with a * for each stretch of words between its placeholders."""
    pieces = re.split(r"(\{.*?\})", text)
    options = [[piece] if piece.startswith("{") or not may_be_title else _or_title(piece) for piece in pieces]
    return (re.sub(r"\*+", "*", "".join(choice)) for choice in product(*options))


@cache
def _or_title(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", text)
    if all(word.lower() in _DAY_WORDS | _PART_WORDS for word in words):
        return [text]
    lead = re.match(r"[ ._-]*", text)
    tail = re.search(r"(?i)((?<![a-z])(part|pt|p|day))?[ ._-]*$", text)
    return [text, f"{lead[0] if lead else ''}*{tail[0] if tail else ''}"]
