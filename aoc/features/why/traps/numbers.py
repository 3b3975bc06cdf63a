"""Traps with numbers: digits left as text, floats, sums and tallies."""

import ast
import math
import re
from fractions import Fraction
from reprlib import repr as brief
from typing import Any

from aoc.day.helpers import ints
from aoc.features.why.traps.syntax import Operation, Source, called, code_of

_NUMBERS = re.compile(r"\s*-?[0-9]+([-,x ]+[0-9]+)*\s*")  # one, or several as in `10-14`
_EXACT = 2**53


def has_digits(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_NUMBERS.fullmatch(value))
    return type(value) in (tuple, list) and any(isinstance(each, str) and has_digits(each) for each in value[:8])


def _numeric(value: Any) -> Any:
    if type(value) in (tuple, list):
        return type(value)(map(_numeric, value))
    return ints(value) if isinstance(value, str) and has_digits(value) else value


def text_order(compare: Operation, left: Any, right: Any) -> str | None:
    if not has_digits(left) or not has_digits(right):
        return None
    if compare(left, right) == as_numbers(compare, left, right):
        return None
    first, second = sorted([left, right])
    return f"Digits are compared as text, so {brief(first)} comes before {brief(second)}."


def as_numbers(compare: Operation, left: Any, right: Any) -> Any:
    return compare(_numeric(left), _numeric(right))


def minus_is_no_digit(test: Operation, text: str) -> str | None:
    return f"{text!r}.{test.__name__}() is False, because of the minus." if re.fullmatch("-[0-9]+", text) else None


def float_rounds(operation: Operation, *operands: Any) -> str | None:
    if not all(map(_may_be_whole, operands)):  # a power of any other could take hours to work out exactly
        return None
    result = operation(*operands)
    if abs(result) < _EXACT or int(result) == int(exactly(operation, *operands)):
        return None
    values = " and ".join(map(brief, operands))
    return f"A float is not exact past 2**53, and the one made here from {values} is rounded."


def _may_be_whole(value: Any) -> bool:
    return type(value) in (int, str) or (type(value) is float and value.is_integer())


def exactly(operation: Operation, *operands: Any) -> Any:
    first = Fraction(operands[0])
    second = 1 if operation is float else Fraction(operands[1])
    result = first**second if operation is math.pow else first / second
    return int(result) if result == int(result) else result


def rounds_up(round_off: Operation, number: float) -> str | None:
    """One that is nearly whole is only being cleaned of a float's error."""
    if type(number) is not float or not 0.5 <= number % 1 <= 0.75 or round(number) < number:
        return None
    return f"{number:.10g} is rounded up to {round(number)}, where `//` would go down."


def round_down(round_off: Operation, number: float) -> int:
    return math.floor(number)


def is_tested_for_zero(node: ast.Call, source: Source) -> bool:
    return source.is_condition(node) or source.code_after(node) in (" == 0", " != 0")


def cancels_out(add_up: Operation, values: Any) -> str | None:
    if type(values) not in (list, tuple) or {*map(type, values)} != {int}:
        return None
    if sum(values) != 0 or not any(values):
        return None
    return f"{brief(values)} adds up to 0, though its numbers are not all 0."


def counts_exact_tallies(node: ast.Compare, source: Source) -> bool:
    """`sum(n == 2 for n in tally.values())`, or the same with an `if`."""
    counts = [each for each in source.above(node) if called(each) in ("sum", "len")]
    loop = rf"for (\w+, )?{re.escape(code_of(node.left))} in \S+\.(values|items)\(\)"
    return bool(counts) and code_of(node.comparators[0]) == "2" and bool(re.search(loop, code_of(counts[0])))


def counts_as_it_tallies(node: ast.Compare, source: Source) -> bool:
    """`tally[key] += 1`, then `if tally[key] > 1: count += 1`."""
    choice = source.parents[node]
    if not isinstance(choice, ast.If) or not code_of(choice.body[0]).endswith(" += 1"):
        return False
    is_second = code_of(node).endswith((" > 1", " >= 2"))
    return is_second and f"{code_of(node.left)} += 1\n" in code_of(source.parents[choice])


def passes_two(compare: Operation, tally: int, bound: int) -> str | None:
    if type(tally) is not int or tally <= 2:
        return None
    fate = "is counted again" if compare(tally, bound) else "is not counted"
    return f"A tally reaches {tally}, and {fate}. In the example none goes past 2."
