"""How far a running loop has come, from its variable and its iterable."""

import ast
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import compress, count, islice, product, repeat
from math import prod
from operator import is_
from typing import Any, NamedTuple

from aoc.features.forecast.loops import Loop
from aoc.features.forecast.values import COLLECTIONS, MOST_ITEMS, UnknownError, evaluate, integer, is_a
from aoc.features.forecast.variables import Names


class Position(NamedTuple):
    done: int | None  # whole steps; None when this moment does not show it
    length: int


def position(loop: Loop, variables: Names, around: Names) -> Position | None:
    """`around` is where the iterable was evaluated. None if the length cannot be known."""
    own = {name: value for name, value in variables[0].items() if name not in loop.rebound}
    try:
        return _locate(loop.target, loop.items, (own,), around)
    except (UnknownError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return None


def _locate(target: ast.expr, items: ast.expr, own: Names, around: Names) -> Position:
    match items, target:
        case ast.Call(ast.Attribute(owner, "items" | "keys" | "values" as view), [], []), _:
            if not is_a(table := evaluate(owner, around), dict):
                raise UnknownError
            if view == "items" and isinstance(target, ast.Tuple):
                return _search(target.elts[0], table, own)
            return _search(target, getattr(table, view)(), own)
        case ast.Call(function, [inner], []), _ if evaluate(function, around) is reversed:
            done, length = _locate(target, inner, own, around)
            return Position(None if done is None else length - 1 - done, length)
        case ast.Call(function, [inner, *rest], keywords), ast.Tuple(targets):
            called = evaluate(function, around)
            if called is enumerate:
                first = sum(integer(start, around) for start in [*rest, *(keyword.value for keyword in keywords)])
                length = _locate(ast.Constant(None), inner, own, around).length
                return _search(targets[0], range(first, first + length), own)
            if called is zip or called is product:
                return _combine(called is zip, targets, [inner, *rest], own, around)
    if not is_a(collection := evaluate(items, around), *COLLECTIONS):
        raise UnknownError
    return _search(target, collection, own)


def _combine(is_zip: bool, targets: list[ast.expr], sources: list[ast.expr], own: Names, around: Names) -> Position:
    parts = [_locate(target, source, own, around) for target, source in zip(targets, sources, strict=True)]
    known, lengths = [part.done for part in parts if part.done is not None], [part.length for part in parts]
    if is_zip:
        return Position(known[0] if known else None, min(lengths))
    done = sum(digit * prod(lengths[place + 1 :]) for place, digit in enumerate(known))
    return Position(done if len(known) == len(parts) else None, prod(lengths))


def _search(target: ast.expr, items: Any, own: Names) -> Position:
    """The variable's place among the items, if it has just one."""
    length = len(items)
    names = target.elts if isinstance(target, ast.Tuple | ast.List) else [target]
    if not all(isinstance(name, ast.Name) and name.id in own[0] for name in names):
        return Position(None, length)
    value = evaluate(target, own)
    if is_a(items, range):
        return Position(items.index(value) if is_a(value, int) and value in items else None, length)
    if not 0 < length <= MOST_ITEMS:
        return Position(None, length)
    places = _places(value, items) if isinstance(target, ast.Name) else _unpacked_places(value, items)
    may_repeat = not is_a(items, set, frozenset, dict)
    found = list(islice(places, 2 if may_repeat else 1))
    return Position(found[0] if len(found) == 1 else None, length)


def _places(value: object, items: Collection[object]) -> Iterator[int]:
    """By identity, since `==` may be the day's own."""
    if is_a(value, str) and not any(map(is_, items, repeat(value))):  # split afresh
        return (place for place, item in enumerate(list(items)) if type(item) is str and item == value)
    return compress(count(), map(is_, items, repeat(value)))


def _unpacked_places(values: list[object], items: Collection[Any]) -> Iterator[int]:
    """A pass in C over the items' first fields leaves few to look at."""
    field: Callable[[Any, int], object] = list.__getitem__ if is_a(next(iter(items)), list) else tuple.__getitem__
    is_likely = map(is_, map(field, items, repeat(0)), repeat(values[0]))
    with suppress(TypeError):  # an item of another kind
        for place, item in compress(enumerate(items), is_likely):
            if all(field(item, index) is value for index, value in enumerate(values)):
                yield place
