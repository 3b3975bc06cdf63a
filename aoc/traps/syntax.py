"""What a trap may ask of the code around an expression."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

_SIZE_NAME = r"(?i)(\w*_)?([whnm]|width|height|size|rows|cols|columns|dim|side|bits|len|length|max_?[xy]|[xy]_?max)"


class Source:
    """One file, as it was written."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.tree = ast.parse(text, file)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def loop_names(self) -> set[str]:
        loops = [node for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]
        return {name for loop in loops for name in _names(loop.target)}

    @cached_property
    def index_names(self) -> set[str]:
        return {name for node in self.nodes if isinstance(node, ast.Subscript) for name in _names(node.slice)}

    @cached_property
    def tested(self) -> set[str]:
        """Each expression that is part of a condition."""
        tests = [node.test for node in self.nodes if isinstance(node, ast.If | ast.IfExp | ast.While)]
        return {_text(part) for test in tests for part in ast.walk(test) if isinstance(part, ast.Name | ast.Attribute)}


def anywhere(node: ast.AST, source: Source) -> bool:
    return True


def is_grid_cell(node: ast.Subscript, source: Source) -> bool:
    """`grid[y][x]`, `grid[y, x]` or `row[x]`, with an index that is not negative on purpose."""
    parent = source.parents[node]
    is_outer = isinstance(parent, ast.Subscript) and parent.value is node
    is_row = isinstance(node.value, ast.Name) and node.value.id in source.loop_names | {"row"}
    is_nested = is_outer or isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
    axes = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    is_meant = any(isinstance(axis, ast.UnaryOp | ast.Slice) for axis in axes)
    return (is_nested or is_row) and not is_meant and not isinstance(node.slice, ast.Constant)


def is_window(node: ast.Subscript, source: Source) -> bool:
    """`row[x - 1 : x + 2]`."""
    return isinstance(node.slice, ast.Slice) and isinstance(node.slice.lower, ast.BinOp | ast.Name)


def is_read_as_number(node: ast.Subscript, source: Source) -> bool:
    """`int(line[2])`, at a fixed place."""
    return _called(source.parents[node]) == "int" and not _names(node.slice)


def seeks_loop_item(node: ast.Call, source: Source) -> bool:
    """`items.index(item)`, as if to ask where the loop is."""
    return seeks_any_item(node, source) and _text(node.args[0]) in source.loop_names


def seeks_any_item(node: ast.Call, source: Source) -> bool:
    """To look for a fixed thing, or for the greatest, or from both ends, is to mean the first."""
    if len(node.args) != 1 or isinstance(node.args[0], ast.Constant) or re.search(r"\.r(find|index)\(", source.text):
        return False
    values = [node.args[0], *_values_of(_text(node.args[0]), source)]
    return not any(_called(value) in ("min", "max") for value in values)


def replaces_found_text(node: ast.Call, source: Source) -> bool:
    """What is replaced is neither written in the code nor taken from a table."""
    return len(node.args) == 2 and bool(_names(node.args[0]) - source.loop_names)


def writes_blindly(node: ast.Subscript, source: Source) -> bool:
    """`table[key] = value`, by code that never asks what is there."""
    statement, table = source.parents[node], _text(node.value)
    if not isinstance(statement, ast.Assign) or isinstance(node.slice, ast.Constant) or table in source.tested:
        return False
    return all(_text(part) != table for part in ast.walk(statement.value))


def fills_summed_set(node: ast.Call, source: Source) -> bool:
    if not isinstance(node.func, ast.Attribute):  # the day's own `add(a, b)`
        return False
    name = _text(node.func.value)
    return f"sum({name})" in source.text and name not in source.tested


def is_size(node: ast.Constant, source: Source) -> bool:
    """A number that bounds an index, or that is given a name which does, or a size's name."""
    names = _names_given(node, source)
    uses = [each for each in source.nodes if isinstance(each, ast.Name) and each.id in names] if names else []
    return any(re.fullmatch(_SIZE_NAME, name) for name in names) or any(_bounds(use, source) for use in [node, *uses])


def _bounds(node: ast.AST, source: Source) -> bool:
    parent = source.parents[node]
    if _called(parent) == "range":
        loop = source.parents[parent]
        return isinstance(loop, ast.For | ast.comprehension) and bool(_names(loop.target) & source.index_names)
    if isinstance(parent, ast.BinOp | ast.AugAssign) and isinstance(parent.op, ast.Mod):
        is_index = any(isinstance(each, ast.Subscript) for each in source.above(node))
        moved = parent.target if isinstance(parent, ast.AugAssign) else parent.left
        return node is not moved and (is_index or bool(_names(moved) & source.index_names))
    if isinstance(parent, ast.Compare) and _text(parent.left) == "0" and parent.comparators[1:] == [node]:
        return True
    if isinstance(parent, ast.Compare):
        others = [each for each in (parent.left, *parent.comparators) if isinstance(each, ast.Name | ast.BinOp)]
        plain = [each for each in others if not any(isinstance(part, ast.Subscript) for part in ast.walk(each))]
        return any(_names(each) & source.index_names for each in plain if each is not node)
    return False


def is_twin_branch(node: ast.stmt, source: Source) -> bool:
    """The first statement of the one branch, in a choice among constants, that repeats another word for word."""
    branch = source.parents[node]
    if not isinstance(branch, ast.If | ast.match_case) or branch.body[0] is not node or not _names(node):
        return False
    bodies = [list(map(ast.dump, each.body)) for each in _choice(branch, source)]
    repeats = [body for body in bodies if bodies.count(body) > 1]
    return len(bodies) >= 4 and repeats == [list(map(ast.dump, branch.body))] * 2


def _choice(branch: ast.If | ast.match_case, source: Source) -> list[ast.If] | list[ast.match_case]:
    parent = source.parents[branch]
    if isinstance(branch, ast.match_case):
        assert isinstance(parent, ast.Match)
        return parent.cases
    if isinstance(parent, ast.If) and parent.orelse == [branch]:
        return _choice(parent, source)
    chain = [branch]
    while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
        chain.append(chain[-1].orelse[0])
    tests = [each.test for each in chain]
    is_choice = all(isinstance(test, ast.Compare) and isinstance(test.comparators[0], ast.Constant) for test in tests)
    return chain if is_choice else []


def _names_given(node: ast.AST, source: Source) -> set[str]:
    """`width` for the 11 of `width = 11`, `width, height = 11, 7` or `def walk(width=11)`."""
    parent = source.parents[node]
    if isinstance(parent, ast.arguments):
        defaults = zip(reversed(parent.args), reversed(parent.defaults), strict=False)
        return {argument.arg for argument, default in defaults if default is node}
    statement = source.parents[parent] if isinstance(parent, ast.Tuple) else parent
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return set()
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    if isinstance(parent, ast.Tuple):
        pairs = [pair for each in targets for pair in zip(getattr(each, "elts", ()), parent.elts, strict=False)]
        targets = [target for target, value in pairs if value is node]
    return {_text(target).removeprefix("self.") for target in targets}


def _values_of(name: str, source: Source) -> list[ast.expr]:
    return [node.value for node in source.nodes if isinstance(node, ast.Assign) and _text(node.targets[0]) == name]


def _called(node: ast.AST) -> str | None:
    return _text(node.func) if isinstance(node, ast.Call) else None


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _text(node: ast.AST) -> str:
    return ast.unparse(node)
