"""How far a running loop has come, from its variable and its iterable."""

import ast
from itertools import product, repeat
from math import prod
from operator import is_
from typing import Any, NamedTuple

from aoc.forecast.loops import Loop
from aoc.forecast.values import COLLECTIONS, MOST_ITEMS, Names, UnknownError, evaluate, integer, is_a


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
    if length > MOST_ITEMS:
        return Position(None, length)
    if not isinstance(target, ast.Name):
        hits = bytes(is_a(item, tuple, list) and all(map(is_, item, value)) for item in list(items))
    elif 1 not in (hits := bytes(map(is_, items, repeat(value)))) and is_a(value, str):  # split afresh
        hits = bytes(type(item) is str and item == value for item in list(items))
    return Position(hits.index(1) if hits.count(1) == 1 else None, length)
