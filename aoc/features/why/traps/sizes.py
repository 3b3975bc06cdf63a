"""A number in the code that is a size of the example alone."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.day.helpers import ints
from aoc.features.why.traps.syntax import Operation, Source, names_in

_SIZE_NAME = r"(?i)(\b|_)([whnm]|width|height|size|rows|cols|columns|dim|side|bits|len|length|max_?[xy]|[xy]_?max)\b"


class Size(NamedTuple):
    name: str
    value: int


def is_size(node: ast.Constant, source: Source) -> bool:
    """Whether the number bounds a name that is an index somewhere, or is given a size's name."""
    parent = source.parents[node]
    match parent, source.parents[parent]:
        case ast.Call(ast.Name("range")), ast.For(place) | ast.comprehension(place):
            return bool(names_in(place) & source.index_names)
        case ast.Compare() | ast.BinOp(op=ast.Mod()), _:  # of `x + 1`, but not of a value such as `cells[x]`
            return not re.search(r"\w[\[(]", ast.unparse(parent)) and bool(names_in(parent) & source.index_names)
        case (ast.Assign([name]) | ast.AnnAssign(name), _) | (ast.Tuple(), ast.Assign([name])):
            return bool(re.search(_SIZE_NAME, ast.unparse(name)))
    return False


def example_size(operation: Operation, number: int, size: Size | None) -> str | None:
    return size and f"{number} is {size.name} in the example, but in this input that is {size.value}."


def outgrown_sizes(examples: Sequence[str], text: str) -> dict[int, Size]:
    """Map each size that all the examples share, and that is greater in this text, to what it is here."""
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
