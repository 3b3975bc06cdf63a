"""A returned value to an answer, and an answer against an expected one."""

import operator
from typing import Any, Literal

from aoc.day.helpers import Grid, Point

# By type name, so that NumPy is not imported.
_EXACT_UP_TO = {"float": 2**53, "float64": 2**53, "float32": 2**24, "float16": 2**11}
_MARKS = {"True": "#", "1": "#", "1.0": "#", "False": ".", "0.0": "."}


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
    if isinstance(value, Grid | set | frozenset):
        return _from_cells(value)
    library = type(value).__module__.partition(".")[0]
    if library == "z3":
        return _from_z3(value)
    if library in ("sympy", "mpmath"):
        return _from_sympy(value)
    if hasattr(value, "as_integer_ratio"):
        return _from_number(value)
    raise NotAnAnswer(f"returned a value of type {kind}: return one integer or one line of text")


def is_picture(answer: str) -> bool:
    return "\n" in answer


def judge(answer: str, expected: str | None) -> tuple[str, Literal["correct", "wrong", "unverified"]]:
    """The answer as it should be shown (letter art is read, where it can be), and how it compares."""
    if is_picture(answer):
        from aoc.day import letters  # few days draw their answer

        if expected is not None and is_picture(expected):
            return answer, "correct" if letters.same(answer, expected) else "wrong"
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


def _from_cells(value: Grid[Any] | set[Any] | frozenset[Any]) -> str:
    from aoc.day import letters

    marks = map(_mark, value.values()) if isinstance(value, Grid) else "#" * len(value)
    try:
        picture = letters.draw(dict(zip(map(_point, value), marks, strict=True)))
    except (TypeError, ValueError):
        picture = None
    if picture is None:
        raise NotAnAnswer(
            f"returned a {type(value).__name__} that is no picture of letters: "
            "return one integer (its len?), one line of text, or the (x, y) points that draw the letters"
        )
    return picture


def _point(key: Any) -> Point:
    """Raises TypeError or ValueError unless it is two whole numbers."""
    x, y = (key.real, key.imag) if isinstance(key, complex) else key
    if not isinstance(key, complex | tuple) or x % 1 or y % 1:
        raise ValueError(key)
    return int(x), int(y)


def _mark(cell: object) -> str:
    """Raises ValueError unless the cell is one symbol, which text may repeat."""
    text = _MARKS.get(str(cell), str(cell))
    (mark,) = set(text or " ") if isinstance(cell, str) else list(text)
    return mark


def _from_z3(value: Any) -> str:
    kind = type(value).__name__
    if kind in ("IntNumRef", "BitVecNumRef"):
        return str(value.as_long())
    if kind == "RatNumRef":
        return _from_number(value.as_fraction())
    raise NotAnAnswer(f"returned a z3 {kind}, which is no integer: return model.eval(x) of an Int, Real or BitVec")


def _from_sympy(value: Any) -> str:
    """Its integers have `__index__`, which leaves its floats."""
    kind = type(value).__name__
    if kind not in ("Float", "mpf"):
        raise NotAnAnswer(f"returned a sympy {kind}, which is no integer: return one integer or one line of text")
    negative, odd_part, exponent, bits = value._mpf_
    if exponent < 0:  # so too for NaN and the infinities
        raise NotAnAnswer(f"returned {value}, which is no integer: return an integer (use round), or text")
    if exponent + bits > min(getattr(value, "_prec", 53), 53):
        raise NotAnAnswer(f"returned the float {value}, too large to be exact: return an int (use Rational, not /)")
    return str((-odd_part if negative else odd_part) << exponent)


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
