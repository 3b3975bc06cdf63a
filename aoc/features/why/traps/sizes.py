"""Numbers in the code that suit the example alone: its sizes, and limits that only the input outgrows."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.day.helpers import ints
from aoc.features.why.traps.syntax import Operation, Source, assignments, called, code_of, names_in

_SIZE_NAME = r"(?i)(\w*_)?([whnm]|width|height|size|rows|cols|columns|dim|side|bits|len|length|max_?[xy]|[xy]_?max)"
_LEAST_LIMIT = 10


class Size(NamedTuple):
    name: str
    value: int


def is_size(node: ast.Constant, source: Source) -> bool:
    """A number that bounds an index, or that is given a name which does, or a size's name."""
    names = _names_given(node, source)
    uses = [use for name in names for use in source.uses_of(name)]
    return any(re.fullmatch(_SIZE_NAME, name) for name in names) or any(_bounds(use, source) for use in [node, *uses])


def _bounds(node: ast.AST, source: Source) -> bool:
    parent = source.parents[node]
    if called(parent) == "range":
        loop = source.parents[parent]
        return isinstance(loop, ast.For | ast.comprehension) and bool(names_in(loop.target) & source.index_names)
    if isinstance(parent, ast.BinOp | ast.AugAssign) and isinstance(parent.op, ast.Mod):
        is_index = any(isinstance(each, ast.Subscript) for each in source.above(node))
        moved = parent.target if isinstance(parent, ast.AugAssign) else parent.left
        return node is not moved and (is_index or _is_a_place(moved, source))
    if isinstance(parent, ast.Compare) and code_of(parent.left) == "0" and parent.comparators[1:] == [node]:
        return True
    if isinstance(parent, ast.Compare):
        others = [each for each in (parent.left, *parent.comparators) if isinstance(each, ast.Name | ast.BinOp)]
        return any(_is_a_place(each, source) for each in others if each is not node)
    return False


def _is_a_place(node: ast.expr, source: Source) -> bool:
    """`x + 1`, where `x` is an index somewhere. `cells[x] + 1` is a value."""
    is_value = any(isinstance(part, ast.Subscript) for part in ast.walk(node))
    return not is_value and bool(names_in(node) & source.index_names)


def _names_given(node: ast.AST, source: Source) -> set[str]:
    """`width` for the 11 of `width = 11`, `width, height = 11, 7` or `def walk(width=11)`."""
    parent = source.parents[node]
    if isinstance(parent, ast.arguments):
        defaults = zip(reversed(parent.args), reversed(parent.defaults), strict=False)
        return {argument.arg for argument, default in defaults if default is node}
    statement = source.parents[parent] if isinstance(parent, ast.Tuple) else parent
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return set()
    return {code_of(target).removeprefix("self.") for target, value in assignments(statement) if value is node}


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
    width, height = len(lines[0]), len(lines)
    sizes = {"the number of lines": height}
    if all(len(line) == width for line in lines):
        sizes = {"the width": width, **sizes, "the last column": width - 1, "the last row": height - 1}
    is_digit_grid = re.search("[0-9]{19}", text)  # too long for a coordinate
    rows = [] if is_digit_grid else list(map(ints, lines))
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
        for axis, column in zip("xy", zip(*rows, strict=True), strict=False):
            sizes |= {f"one more than the greatest {axis}": max(column) + 1, f"the greatest {axis}": max(column)}
    return sizes


def is_limit(node: ast.Constant, source: Source) -> bool:
    """The number in `range(100)`, `"." * 20` or `min(best, ...)`, written there or given a name just once."""
    if any(isinstance(each, ast.If | ast.IfExp | ast.arguments) for each in source.above(node)):
        return False  # the example may have been given another
    names = _names_given(node, source)
    constants = [name for name in names if len(source.stores_of(name)) == 1]
    uses = [use for name in constants for use in source.uses_of(name)]
    is_infinity = any(f"min({name}, " in source.text for name in names)
    return is_infinity or any(_limits(use, source) for use in [node, *uses])


def _limits(node: ast.AST, source: Source) -> bool:
    match source.parents[node]:
        case ast.UnaryOp(ast.USub()) as negative:
            return _limits(negative, source)
        case ast.BinOp(ast.Constant(str()), ast.Mult()):
            return True
        case ast.Call(ast.Name("range"), arguments) as call:
            return node in arguments[:2] and _is_search(source.parents[call], source)
    return False


def _is_search(loop: ast.AST, source: Source) -> bool:
    """One that may end early. A loop that always runs to its end takes its number from the puzzle."""
    if not isinstance(loop, ast.For):
        return False
    exits = [each for each in ast.walk(loop) if isinstance(each, ast.Break | ast.Return)]
    return any(isinstance(each, ast.Return) or source.loop_around(each) is loop for each in exits)


def too_small(operation: Operation, number: int, size: Size | None) -> str | None:
    if number < _LEAST_LIMIT:
        return None
    return f"{number} is enough for the example, but with {2 * number} the answer for this input changes."


def doubled(operation: Operation, number: int, size: Size | None) -> int:
    return 2 * number
