"""The value of an expression in a running frame, where no code of the user's is needed to get it."""

import ast
import operator
from collections.abc import Callable
from functools import cached_property
from types import GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

from aoc.features.forecast.variables import Names

MOST_ITEMS = 200_000  # that may be copied or searched
SEQUENCES = list, tuple, str, bytes, range
COLLECTIONS = *SEQUENCES, dict, set, frozenset

_ARITHMETIC: dict[type, Callable[[int, int], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
_lineage, _namespace = vars(type)["__mro__"].__get__, vars(type)["__dict__"].__get__  # past any metaclass


class UnknownError(Exception):
    pass


def is_a(value: object, *kinds: type) -> bool:
    """Exactly: a subclass may override anything."""
    return id(type(value)) in map(id, kinds)


def evaluate(node: ast.expr | None, names: Names) -> Any:
    match node:
        case None:
            return None
        case ast.Constant(value):
            return value
        case ast.Name(name):
            for scope in names:
                if name in scope:
                    return scope[name]
        case ast.Attribute(owner, name):
            return _attribute(evaluate(owner, names), name)
        case ast.Tuple(items) | ast.List(items):
            return [evaluate(item, names) for item in items]
        case ast.UnaryOp(ast.USub(), operand):
            return -integer(operand, names)
        case ast.BinOp(left, operation, right) if type(operation) in _ARITHMETIC:
            a, b = integer(left, names), integer(right, names)
            if b <= 256 or not isinstance(operation, ast.Pow | ast.LShift):
                return _ARITHMETIC[type(operation)](a, b)
        case ast.Subscript(owner, index) if is_a(sequence := evaluate(owner, names), *SEQUENCES):
            if not isinstance(index, ast.Slice):
                return sequence[integer(index, names)]
            if len(sequence) <= MOST_ITEMS:
                bounds = (bound and integer(bound, names) for bound in (index.lower, index.upper, index.step))
                return sequence[slice(*bounds)]
        case ast.Call(ast.Attribute(owner, "split" | "splitlines" | "strip" | "rstrip" as method), arguments, []):
            text, *values = (evaluate(argument, names) for argument in (owner, *arguments))
            if all(is_a(value, str) for value in (text, *values)) and len(text) <= MOST_ITEMS:
                return getattr(text, method)(*values)
        case ast.Call(ast.Name() as name, arguments, []):
            function, *values = (evaluate(argument, names) for argument in (name, *arguments))
            if function is len and is_a(values[0], *COLLECTIONS):
                return len(values[0])
            if (function is min or function is max) and len(values) == 1 and is_a(values[0], list, tuple, set):
                values = list(values[0]) if len(values[0]) <= MOST_ITEMS else []
            if id(function) in map(id, (range, min, max, abs)) and all(type(value) is int for value in values):
                return function(*values)
    raise UnknownError


def integer(node: ast.expr, names: Names) -> int:
    if type(value := evaluate(node, names)) is int:
        return value
    raise UnknownError


def _attribute(owner: object, name: str) -> object:
    kind = type(owner)
    if kind is ModuleType:
        return vars(owner)[name]
    if _inherited(kind, "__getattribute__") is vars(object)["__getattribute__"]:
        shared = _inherited(kind, name)
        if is_a(shared, cached_property) and is_a(slot := _inherited(kind, "__dict__"), GetSetDescriptorType):
            return dict.__getitem__(slot.__get__(owner), name)
        if is_a(shared, MemberDescriptorType) or _inherited(type(shared), "__get__") is None:
            return object.__getattribute__(owner, name)
    raise UnknownError


def _inherited(kind: type, name: str) -> Any:
    return next((_namespace(base)[name] for base in _lineage(kind) if name in _namespace(base)), None)
