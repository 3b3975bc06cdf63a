"""How far a running loop has come, as its iterator tells. Only builtin iterators are asked, and none is advanced."""

import ast
import gc
from collections import deque
from contextlib import suppress
from itertools import compress, count, islice, product, repeat
from operator import is_
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from aoc.features.forecast.loops import Loop
from aoc.features.forecast.slots import Slots, UnknownError

_COLLECTIONS: tuple[Any, ...] = list, tuple, str, bytes, dict, set, frozenset, deque
_ORDERED: list[Any] = [[], (), "a", "é", b"", deque(), {}, {}.values(), {}.items()]
# Types are known by their ids, since a metaclass of the day's may define `==`.
_PLAIN = {id(type(iterator)) for iterator in (*map(iter, _ORDERED), *map(reversed, _ORDERED), iter({0}))}
_RANGES = {id(type(iter(range(stop)))) for stop in (1, 2**64)}
_BARE = set(map(id, (list, tuple, str, bytes)))  # from Python 3.15, a loop keeps only an index into these
_KINDS = _PLAIN | _RANGES | _BARE | set(map(id, (enumerate, zip, product)))
_LONGEST: WeakKeyDictionary[ast.expr, int] = WeakKeyDictionary()  # the most steps that each header was seen to have


class Position(NamedTuple):
    done: int | None  # whole steps; None when this moment does not show it
    length: int


def position(loop: Loop, slots: Slots, slot: int) -> Position:
    """Return the place of the loop whose iterator is in a slot, or raise `UnknownError`."""
    iterator = slots.get(slot, _KINDS)
    if id(type(iterator)) in _BARE:
        length = len(iterator)
        left = length - slots.number(slot + 1)
    else:
        left, length = _measure(iterator, loop, slots)
    return Position(length - left - 1 if left < length else None, length)


def _measure(iterator: Any, loop: Loop, slots: Slots) -> tuple[int, int]:
    """Return how many items an iterator has left, and how many it had at first."""
    kind = type(iterator)
    if id(kind) in _RANGES:
        _, (items,), taken = iterator.__reduce__()
        if taken is None:  # from Python 3.12 it forgets where it began
            return len(items), _range_length(items, loop, slots)
        return len(items) - taken, len(items)
    source, *others = [held for held in gc.get_referents(iterator) if held is not kind] or [None]
    if kind is enumerate:
        return _measure(source, loop, slots)
    if kind is zip:
        return min(_measure(each, loop, slots) for each in source)
    if kind is product and others:
        done, length = 0, 1
        for pool, item in zip(source, others[0], strict=True):
            [place] = islice(compress(count(), map(is_, pool, repeat(item))), 2)  # a repeated item hides it
            done, length = done * len(pool) + place, length * len(pool)
        return length - done - 1, length
    # `reversed` would ask a subclass for its length.
    if id(kind) in _PLAIN and (kind is not reversed or id(type(source)) in _BARE):
        for base in _COLLECTIONS:
            if issubclass(type(source), base):
                return iterator.__length_hint__(), base.__len__(source)
    raise UnknownError


def _range_length(rest: range, loop: Loop, slots: Slots) -> int:
    """Count from the start that the header gives, or else from the earliest step that has been seen."""
    with suppress(UnknownError):
        match loop.items:
            case ast.Call(ast.Name("range"), [first, *others]):
                return len(range(_integer(first, slots) if others else 0, rest.stop, rest.step))
            case ast.Call(ast.Name("reversed"), [ast.Call(ast.Name("range"), [stop])]):
                return _integer(stop, slots)
    _LONGEST[loop.items] = max(_LONGEST.get(loop.items, 0), len(rest) + 1)
    return _LONGEST[loop.items]


def _integer(node: ast.expr, slots: Slots) -> int:
    """Work out a sum or product of numbers and of variables that hold them."""
    code = slots.frame.f_code
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name) if name in code.co_varnames:
            return int(slots.get(code.co_varnames.index(name), [id(int)]))
        case ast.Name(name) if name in code.co_names and type(number := slots.frame.f_globals.get(name)) is int:
            return number
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as operation, right):
            a, b = _integer(left, slots), _integer(right, slots)
            return {"Add": a + b, "Sub": a - b, "Mult": a * b}[type(operation).__name__]
    raise UnknownError
