"""Traps at the edges of a grid."""

import ast
from numbers import Integral
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, code_of, is_constant


class _Outside(str):
    """What lies beyond a grid: it equals nothing, is in no order, and adds nothing."""

    __hash__ = str.__hash__

    def _never(self, *others: object) -> bool:
        return False

    def _other(self, other: Any) -> Any:
        return other

    def __getitem__(self, index: object) -> "_Outside":
        return self

    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __setitem__ = _never
    __add__ = __radd__ = _other


def is_grid_cell(node: ast.Subscript, source: Source) -> bool:
    """`grid[y][x]`, `grid[y, x]` or `row[x]`, with an index that is not negative on purpose."""
    parent = source.parents[node]
    is_outer = isinstance(parent, ast.Subscript) and parent.value is node
    is_row = isinstance(node.value, ast.Name) and node.value.id in source.loop_names | {"row"}
    is_nested = is_outer or isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
    axes = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    is_meant = any(isinstance(axis, ast.UnaryOp | ast.Slice) for axis in axes)
    return (is_nested or is_row) and not is_meant and not is_constant(node.slice) and not _rotates(node, source)


def _rotates(node: ast.Subscript, source: Source) -> bool:
    """`[row[x - shift] for x in range(width)]`, which wraps on purpose."""
    around = next(each for each in source.above(node) if not isinstance(each, ast.Subscript))
    match node.slice, around:
        case ast.BinOp(ast.Name(place), ast.Sub(), ast.Name()), ast.ListComp(generators=[loop]):
            return code_of(loop.target) == place
    return False


def wraps(get: Operation, cells: Any, index: Any) -> str | None:
    if type(index) is int and index >= 0:
        return None
    axes = index if type(index) is tuple else (index,)
    for axis, length in zip(axes, _shape(cells), strict=False):
        if isinstance(axis, Integral) and -length <= int(axis) < 0 and length > 1:
            return f"The index {axis} raises no IndexError: it wraps round to {length + int(axis)}, at the far edge."
    return None


def _shape(cells: Any) -> tuple[int, ...]:
    """Empty for a class of the user's, whose `__len__` must not be run."""
    if type(cells).__name__ == "ndarray":
        return tuple(cells.shape)
    return (len(cells),) if type(cells) in (list, str, tuple, bytes, bytearray) else ()


def index_error(get: Operation, cells: Any, index: Any) -> Any:
    raise IndexError(index)


def nothing_there(get: Operation, cells: Any, index: Any) -> Any:
    return _Outside("\0")


def is_window(node: ast.Subscript, source: Source) -> bool:
    """`row[x - 1 : x + 2]`."""
    return isinstance(node.slice, ast.Slice) and isinstance(node.slice.lower, ast.BinOp | ast.Name)


def window_wraps(get: Operation, cells: Any, window: slice) -> str | None:
    shape = _shape(cells)
    if shape and window.step is None and window.start < 0 < window.stop <= shape[0] + window.start:
        return f"The slice [{window.start}:{window.stop}] is empty, as its start counts from the far edge."
    return None


def from_the_edge(get: Operation, cells: Any, window: slice) -> Any:
    return cells[: window.stop]
