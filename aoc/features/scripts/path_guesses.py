"""The patterns that one file's path could be an instance of. The other files decide between them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from aoc.features.scripts.patterns import PART_NAMES
from aoc.puzzle import FIRST_YEAR

_DAY_WORD = "days?|d|dag|tag|jour|dia|giorno|dzien|den|dec|december|door"
_PART_WORD = "part|pt|p|star|teil|deel|del|partie|parte"
_is_day_word = re.compile(_DAY_WORD).fullmatch
_is_part_word = re.compile(_PART_WORD).fullmatch
_is_year_word = re.compile("|aoc|c|y|year|advent|code|adventofcode").fullmatch
_is_other_word = re.compile("v|version|py|python|week|try|attempt|md|sha|utf|base").fullmatch
_PARTS = {name: part for part, names in PART_NAMES.items() for name in names}
_YEAR = r"20(?:1[5-9]|[23]\d)"
_LONG_YEAR = rf"(?<!\d){_YEAR}(?=\d{{0,4}}(?!\d))"  # also the year in 202103
_PUZZLE = r"(?i)p(0|\d[_-]?[ab]$)"
_TOKEN = re.compile(
    rf"{_LONG_YEAR}|(?<={_YEAR})12(?=\d\d)"
    r"|(?<!\d)(?:0[1-9]|1\d|2[0-5])(?=[12](?!\d))"  # the day in 031
    r"|\d+|(?i:part(?=(?:one|two|a|b|ii?)(?![a-z])))|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|.",
    re.DOTALL,
)
_MOST_GUESSES = 64


class PathGuess(NamedTuple):
    pattern: str
    date: tuple[int | None, int]  # the year, if anything tells it, and the day
    part: int | None
    is_labelled: bool  # as in day3, where a 3 alone could be anything


Number = tuple[int, int, str]  # the step of the path that it is in, its value, and the word before it


def guesses(path: str, default_year: int | None) -> Iterator[PathGuess]:
    stem, _, suffix = path.rpartition(".")
    steps = stem.split("/")
    named = [0, *map(int, re.findall(_LONG_YEAR, stem))][-1]
    numbers = [
        (at, int(token), label)
        for at, step in enumerate(steps)
        for token, label in _tokens(step)
        if re.fullmatch("0{0,2}[1-9]|0?[123][0-9]", token) and _may_be_day(step, int(token), label)
    ]
    for (home, day, label), year in _days(numbers, named) if numbers else ():
        options = [_shapes(step, year, day * (at >= home), has_day=at == home) for at, step in enumerate(steps)]
        for shapes in islice(product(*options), _MOST_GUESSES):
            texts, parts = zip(*shapes, strict=True)
            pattern = f"{'/'.join(texts)}.{suffix}"
            if len({*parts} - {0}) < 2 and (year == named or "{yy" in pattern):
                yield PathGuess(pattern, (year or default_year, day), max(parts), bool(_is_day_word(label)))


def _days(numbers: list[Number], year: int) -> Iterator[tuple[Number, int]]:
    """Yield the numbers that could be the day, each with its year, which may be another of the numbers."""
    labelled = [number for number in numbers if _is_day_word(number[2])]
    home, value, label = first = numbers[0]
    later = [number for number in labelled or numbers if number is not first]
    could_be_year = not year and value >= FIRST_YEAR % 100 and _is_year_word(label)
    if later and could_be_year:
        yield later[0], 2000 + value
    if not labelled:
        if later and year and value == 12:  # a date
            yield later[0], year
        yield first, year
    elif value == labelled[0][1]:
        yield (home, value, "day"), year
    elif not could_be_year:
        yield labelled[0], year


@cache
def _tokens(step: str) -> list[tuple[str, str]]:
    """Split a name into words, numbers and signs, each with the word or number before it."""
    found, label = [], ""
    for token in _TOKEN.findall(step):
        found.append((token, label))
        if token.isalnum():
            label = token.lower() * token.isalpha()
    return found


def _may_be_day(step: str, value: int, label: str) -> bool:
    if label == "p":  # p1 is a part, but p01, p3 and p1a are puzzles
        return value > 2 or bool(re.match(_PUZZLE, step))
    return not (_is_other_word(label) or _is_part_word(label))


@cache
def _shapes(step: str, year: int, day: int, *, has_day: bool) -> list[tuple[str, int]]:
    """List the step's patterns, each with the part that it names or 0. `day` is 0 in the folders above the day's."""
    tokens = _tokens(step)
    options = (_meanings(at, token, label, year, day) for at, (token, label) in enumerate(tokens))
    shapes = []
    for meanings in islice(product(*options), _MOST_GUESSES):
        days = [at for at, meaning in enumerate(meanings) if "{day" in meaning]
        if days or not has_day:
            place = _part_place(tokens, days, day, has_day=has_day)
            text = "".join("{part}" if at == place else meaning for at, meaning in enumerate(meanings))
            part = 0 if place is None else _PARTS[tokens[place][0].lower()]
            may_be_title = day or ("{year}" not in text and len(tokens) > 2)
            titled = product(*map(_or_title, re.split(r"(\{.*?\})", text))) if may_be_title else [text]
            shapes += [(re.sub(r"\*+", "*", "".join(pieces)), part) for pieces in titled]
    return list(dict.fromkeys(shapes))


def _meanings(at: int, token: str, label: str, year: int, day: int) -> list[str]:
    if year and token == str(year):
        return ["{year}"]
    meanings = ["{yy}"] if token == str(year)[2:] else []
    fields = [field for field in ("{day:02}", "{day}", "{day:03}") if field.format(day=day) == token]
    if day and fields and (not _is_part_word(label) or (label, at) == ("p", 1)):
        meanings += fields
        if not _is_day_word(label) and (day in (1, 2, 12) or at > 3):  # or a part, the month, or in a title
            meanings.append(token)
    return meanings or ["*" if token in "{}*\\" else token]


def _part_place(tokens: list[tuple[str, str]], days: list[int], day: int, *, has_day: bool) -> int | None:
    """Return the token that names the part: one after a word such as `part`, or else the step's last word."""
    words = [at for at, (token, _) in enumerate(tokens) if token.isalnum()]
    named = {at: _PARTS[word] for at in words if (word := tokens[at][0].lower()) in _PARTS and at not in days}
    for at in named:
        if _is_part_word(tokens[at][1]):
            is_both = named[at] == 1 and any(named[later] == 2 for later in named if later > at)  # part1-2
            return None if is_both else at
    last = max(words, default=-1)
    is_after_day = day and (not has_day or last > days[0])
    return last if last in named and is_after_day and not _is_other_word(tokens[last][1]) else None


@cache
def _or_title(text: str) -> list[str]:
    """List a stretch between placeholders as it is and, if it has words of its own, with a * for them."""
    if re.fullmatch(rf"(?i)\{{.*|(?:[\W\d_]|(?:{_DAY_WORD}|{_PART_WORD})(?![^\W\d_]))*", text):
        return [text]
    return [text, re.sub(r"(?is)^([ ._-]*).*?((?:(?<![a-z])(?:part|pt|p|day))?[ ._-]*)$", r"\1*\2", text)]
