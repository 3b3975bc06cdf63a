"""Which methods of a class answer which part, worked out when the class is defined."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

DEFAULT = "default"
ALL = "all"

Method = TypeVar("Method", bound=Callable[..., object])


class Variant(NamedTuple):
    method: str  # a name, so that a subclass's override is the one called
    slow: bool = False


Registry = dict[int, dict[str, Variant]]
SOLVE = Variant("solve")


def part(number: int, name: str = DEFAULT, *, slow: bool = False) -> Callable[[Method], Method]:
    """Register a method as another way to a part's answer. A slow one is kept off real inputs."""
    if number not in (1, 2) or not isinstance(name, str) or not name.strip():
        raise TypeError('@part takes 1 or 2, then a name: write @part(2, "brute")')
    if name == ALL:
        raise TypeError(f"`--variant {ALL}` means every variant: give this one another name")

    def mark(method: Method) -> Method:
        vars(method)["_aoc_marks"] = (*vars(method).get("_aoc_marks", ()), (number, name, slow))
        return method

    return mark


def build_registry(classes: list[type]) -> Registry:
    """Merge what each class declares, bases first."""
    registry: Registry = {1: {}, 2: {}}
    for cls in classes:
        by_solve = {DEFAULT: SOLVE} if "solve" in vars(cls) and _solves_both(cls, classes) else {}
        for number, variants in _declared_in(cls).items():
            registry[number] |= by_solve | variants
    return registry


def _solves_both(cls: type, lineage: list[type]) -> bool:
    """Beside part_1 or part_2, a method called `solve` is just the day's helper."""
    if any(DEFAULT in variants for variants in _declared_in(cls).values()):
        return False
    having_parts = [other for other in lineage if any(DEFAULT in names for names in _declared_in(other).values())]
    codes = (getattr(method, "__code__", None) for other in having_parts for method in vars(other).values())
    is_called = any("solve" in code.co_names for code in codes if code)
    return not (having_parts and (is_called or takes_arguments(vars(cls)["solve"])))


def takes_arguments(method: object) -> bool:
    code, defaults = getattr(method, "__code__", None), getattr(method, "__defaults__", None)
    return code is not None and code.co_argcount - len(defaults or ()) > 1


def _declared_in(cls: type) -> Registry:
    declared: Registry = {1: {}, 2: {}}
    for method_name, method in vars(cls).items():
        marks = _marks(method)
        if isinstance(method, property | cached_property) and _marks(_getter(method)):
            raise TypeError(f"{cls.__name__}.{method_name} is a property, so it cannot be a @part: make it a method")
        if method_name in ("part_1", "part_2"):
            own_number = int(method_name[-1])
            if not any(mark[:2] == (own_number, DEFAULT) for mark in marks):
                marks = ((own_number, DEFAULT, False), *marks)
        elif callable(method) and not marks and _is_near_miss(method_name):
            raise TypeError(f"{cls.__name__}.{method_name} would never run: name it part_1 or part_2")
        for number, name, slow in marks:
            if name in declared[number]:
                raise TypeError(
                    f"{cls.__name__}.{method_name} repeats the variant {name!r} of part {number}: "
                    f'give it its own name, as in @part({number}, "other")'
                )
            declared[number][name] = Variant(method_name, slow)
    return declared


def _marks(method: object) -> tuple[tuple[int, str, bool], ...]:
    if isinstance(method, staticmethod | classmethod):  # @part may stand above it, or below
        return (*vars(method).get("_aoc_marks", ()), *_marks(method.__func__))
    return getattr(method, "_aoc_marks", ()) if callable(method) else ()


def _getter(attribute: object) -> object:
    return getattr(attribute, "fget", None) or getattr(attribute, "func", None)


def _is_near_miss(name: str) -> bool:
    name = name.lower()
    return name.startswith("part") and bool(re.fullmatch(r"part_*(\d+|one|two|three|a|b)", name))
