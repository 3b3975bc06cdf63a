"""Traps with numbers: digits left as text, floats, and the example's sizes."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from reprlib import repr as brief
from typing import Any, NamedTuple

from aoc.helpers import ints

Operation = Callable[..., Any]

_NUMBER = re.compile(r"\s*-?[0-9]+\s*")
_EXACT = 2**53


class Size(NamedTuple):
    name: str
    value: int


def has_digits(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_NUMBER.fullmatch(value))
    return type(value) in (tuple, list) and any(isinstance(each, str) and has_digits(each) for each in value[:8])


def _numeric(value: Any) -> Any:
    if type(value) in (tuple, list):
        return type(value)(map(_numeric, value))
    return int(value) if isinstance(value, str) and has_digits(value) else value


def text_order(compare: Operation, left: Any, right: Any) -> str | None:
    if not has_digits(right) or compare(left, right) == as_numbers(compare, left, right):
        return None
    first, second = sorted([left, right])
    return f"Digits are compared as text, so {brief(first)} comes before {brief(second)}."


def as_numbers(compare: Operation, left: Any, right: Any) -> Any:
    return compare(_numeric(left), _numeric(right))


def minus_is_no_digit(test: Operation, text: str) -> str | None:
    return f"{text!r}.{test.__name__}() is False, because of the minus." if re.fullmatch("-[0-9]+", text) else None


def place_cuts_number(get: Operation, text: str, place: int | slice) -> str | None:
    taken = range(len(text))[place]
    start, end = (taken, taken + 1) if isinstance(taken, int) else (taken.start, taken.stop)
    for number in re.finditer("[0-9]+", text):
        if not text.isdigit() and (number.start() < start < number.end() or number.start() < end < number.end()):
            return f"Only {text[place]!r} of the number {number[0]} is taken from {brief(text)}."
    return None


def float_rounds(operation: Operation, *operands: Any) -> str | None:
    if not all(type(each) in (int, float, str) for each in operands):
        return None
    result = operation(*operands)
    if abs(result) < _EXACT or int(result) == int(exactly(operation, *operands)):
        return None
    return (
        f"A float is not exact past 2**53, and the one made here from {' and '.join(map(brief, operands))} is rounded."
    )


def exactly(operation: Operation, *operands: Any) -> Any:
    first, second, *_ = *map(Fraction, operands), 1
    result = first**second if operation is math.pow else first / second
    return int(result) if result == int(result) else result


def example_size(operation: Operation, number: int, size: Size | None) -> str | None:
    return size and f"{number} is {size.name} in the example, but in this input that is {size.value}."


def own_size(operation: Operation, number: int, size: Size) -> int:
    return size.value


def outgrown_sizes(examples: Sequence[str], text: str) -> dict[int, Size]:
    """For each size that all the examples share and that is greater in this text, what it is here."""
    measured, outgrown = list(map(_sizes, examples)), dict[int, Size]()
    for name, value in _sizes(text).items():
        small, *others = {sizes.get(name, value) for sizes in measured}
        if not others and small < value:
            outgrown.setdefault(small, Size(name, value))
    return outgrown


def _sizes(text: str) -> dict[str, int]:
    lines = text.partition("\n\n")[0].split("\n")
    sizes = {"the width": len(lines[0])} if len(set(map(len, lines))) == 1 else {}
    sizes["the number of lines"] = len(lines)
    if len(set(map(len, lines))) == 1:
        sizes |= {"the last column": len(lines[0]) - 1, "the last row": len(lines) - 1}
    rows = [] if re.search("[0-9]{19}", text) else list(map(ints, lines))
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
        for axis, column in zip("xy", zip(*rows, strict=True), strict=False):
            sizes |= {f"one more than the greatest {axis}": max(column) + 1, f"the greatest {axis}": max(column)}
    return sizes
