"""Traps in text and in numbers: digits left as text, fixed places, `replace` and `round`."""

import ast
import re
from reprlib import repr as brief
from typing import Any

from aoc.day.helpers import ints
from aoc.features.why.traps.syntax import Operation, Source, names_in

_NUMBERS = re.compile(r"\s*-?[0-9]+([-,x ]+[0-9]+)*\s*")  # one, or several as in `10-14`


def has_digits(value: Any) -> bool:
    if type(value) in (tuple, list):
        return any(map(has_digits, value[:8]))
    return isinstance(value, str) and bool(_NUMBERS.fullmatch(value))


def _numeric(value: Any) -> Any:
    if type(value) in (tuple, list):
        return type(value)(map(_numeric, value))
    return ints(value) if has_digits(value) else value


def text_order(compare: Operation, left: Any, right: Any) -> str | None:
    if not (has_digits(left) and has_digits(right)) or compare(left, right) == as_numbers(compare, left, right):
        return None
    return f"Digits are compared as text, so {brief(min(left, right))} comes before {brief(max(left, right))}."


def as_numbers(compare: Operation, left: Any, right: Any) -> Any:
    return compare(_numeric(left), _numeric(right))


def is_read_as_number(node: ast.Subscript, source: Source) -> bool:
    """Whether it is like `int(line[2])`, at a fixed place."""
    return ast.unparse(source.parents[node]).startswith("int(") and not names_in(node.slice)


def place_cuts_number(get: Operation, text: str, place: int | slice) -> str | None:
    if type(text) is not str or text.isdigit():  # a text that is all digits is meant to be cut
        return None
    taken = range(len(text))[place]
    number = number_around(text, *((taken, taken + 1) if isinstance(taken, int) else (taken.start, taken.stop)))
    return number and f"Only {text[place]!r} of the number {number} is taken from {brief(text)}."


def number_around(text: str, start: int, end: int) -> str | None:
    """Return the number that either edge of this span cuts through."""
    for edge in start, end:
        if edge and re.fullmatch("[0-9]{2}", text[edge - 1 : edge + 1]):
            return next(number[0] for number in re.finditer("[0-9]+", text) if number.end() > edge)
    return None


def replaces_found_text(node: ast.Call, source: Source) -> bool:
    """Whether what is replaced is neither written in the code nor taken from a table."""
    return len(node.args) == 2 and bool(names_in(node.args[0]) - source.loop_names)


def replaces_all(replace: Operation, text: str, old: str, new: str) -> str | None:
    if not old or text.count(old) < 2:
        return None
    return f"{brief(old)} occurs {text.count(old)} times in {brief(text)}, and replace changes them all."


def rounds_up(round_off: Operation, number: float) -> str | None:
    """A number that is nearly whole is only being cleaned of a float's error."""
    if type(number) is not float or not 0.5 <= number % 1 <= 0.75 or round(number) < number:
        return None
    return f"{number:.10g} is rounded up to {round(number)}, where `//` would go down."
