"""A returned value to an answer, and an answer against an expected one."""

import operator
from typing import Any, Literal

from aoc import letters

# By type name, so that NumPy is not imported.
_EXACT_UP_TO = {"float": 2**53, "float64": 2**53, "float32": 2**24, "float16": 2**11}


class NotAnAnswer(ValueError):
    """The message says what to return instead."""


def to_answer(value: Any) -> str:
    """One line of text, or several for a picture."""
    if isinstance(value, str):
        return _from_text(value)
    kind = type(value).__name__
    if kind in ("bool", "bool_"):
        raise NotAnAnswer(f"returned the bool {value}: return the number or the text that is asked for")
    if isinstance(value, bytes):
        raise NotAnAnswer("returned bytes: return text, with .decode()")
    try:
        return str(operator.index(value))
    except TypeError:
        pass
    if hasattr(value, "as_integer_ratio"):
        return _from_number(value)
    raise NotAnAnswer(f"returned a value of type {kind}: return one integer or one line of text")


def is_picture(answer: str) -> bool:
    return "\n" in answer


def judge(answer: str, expected: str | None) -> tuple[str, Literal["correct", "wrong", "unverified"]]:
    """The answer as it should be shown (letter art is read, where it can be), and how it compares."""
    if is_picture(answer):
        if expected is not None and is_picture(expected):
            return answer, "correct" if letters.pixels(answer) == letters.pixels(expected) else "wrong"
        reading = letters.read(answer)
        if letters.UNKNOWN not in reading:
            answer = reading
        elif expected is not None and letters.could_spell(answer, expected):
            return answer, "unverified"
    if expected is None:
        return answer, "unverified"
    return answer, "correct" if answer == expected else "wrong"


def _from_text(text: str) -> str:
    lines = text.splitlines()
    written = [index for index, line in enumerate(lines) if line.strip()]
    if not written:
        raise NotAnAnswer("returned blank text: return the answer, or None while the part is unsolved")
    return text.strip() if len(written) == 1 else "\n".join(lines[written[0] : written[-1] + 1])


def _from_number(value: Any) -> str:
    try:
        numerator, denominator = value.as_integer_ratio()
    except (ValueError, OverflowError):
        raise NotAnAnswer(f"returned {value}: return a finite integer") from None
    if denominator != 1:
        raise NotAnAnswer(f"returned the fraction {value}: return an integer (use // or round), or text")
    if abs(numerator) > _EXACT_UP_TO.get(type(value).__name__, abs(numerator)):
        raise NotAnAnswer(f"returned the float {value}, too large to be exact: return an int (use //, not /)")
    return str(numerator)
