"""What a trap may ask of the code around an expression."""

import ast
import builtins
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

Operation = Callable[..., Any]  # what the user's line does, such as `str.replace` or `operator.eq`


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

    def loop_around(self, node: ast.AST) -> ast.For | ast.While | None:
        return next((each for each in self.above(node) if isinstance(each, ast.For | ast.While)), None)

    def function_around(self, node: ast.AST) -> ast.AST:
        functions = (each for each in self.above(node) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef))
        return next(functions, self.tree)

    def uses_of(self, name: str) -> list[ast.Name | ast.Attribute]:
        return [each for each in self._mentions.get(name, []) if isinstance(each.ctx, ast.Load)]

    def stores_of(self, name: str) -> list[ast.Name | ast.Attribute]:
        return [each for each in self._mentions.get(name, []) if isinstance(each.ctx, ast.Store)]

    def meanings_of(self, node: ast.expr) -> list[ast.expr]:
        """The expression itself and, if it is a name, each value that it is given."""
        statements = [self.parents[each] for each in self.stores_of(code_of(node))]
        return [node, *(each.value for each in statements if isinstance(each, ast.Assign | ast.NamedExpr))]

    def code_after(self, node: ast.AST) -> str:
        """` == 1`, for the call in `len(found) == 1`."""
        return code_of(self.parents[node]).removeprefix(code_of(node))

    def is_condition(self, node: ast.AST) -> bool:
        """Whether only its truth is asked."""
        parent = self.parents[node]
        if isinstance(parent, ast.BoolOp):
            return node is not parent.values[-1] or self.is_condition(parent)
        return node is getattr(parent, "test", None) or isinstance(getattr(parent, "op", None), ast.Not)

    @cached_property
    def loop_names(self) -> set[str]:
        loops = [node for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]
        return {name for loop in loops for name in names_in(loop.target)}

    @cached_property
    def index_names(self) -> set[str]:
        """Not the `int` of `list[int]`, nor the `len` of `row[len(row) - 1]`."""
        names = {name for node in self.nodes if isinstance(node, ast.Subscript) for name in names_in(node.slice)}
        return {name for name in names if self.stores_of(name) or not hasattr(builtins, name)}

    @cached_property
    def tested(self) -> set[str]:
        """Each name that a condition asks about, unless it only goes through its items."""
        tests = [node.test for node in self.nodes if isinstance(node, ast.If | ast.IfExp | ast.While)]
        parts = [part for test in tests for part in ast.walk(test) if isinstance(part, ast.Name | ast.Attribute)]
        return {code_of(part) for part in parts if getattr(self.parents[part], "attr", None) not in ("items", "values")}

    @cached_property
    def _mentions(self) -> dict[str, list[ast.Name | ast.Attribute]]:
        mentions: dict[str, list[ast.Name | ast.Attribute]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute):
                mentions.setdefault(code_of(node), []).append(node)
        return mentions


def anywhere(node: ast.AST, source: Source) -> bool:
    return True


def assignments(node: ast.Assign | ast.AnnAssign) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value: `a, b = 1, 2` has two."""
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            yield from zip(target.elts, node.value.elts, strict=False)
        elif node.value:
            yield target, node.value


def called(node: ast.AST) -> str | None:
    return code_of(node.func) if isinstance(node, ast.Call) else None


def is_constant(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def code_of(node: ast.AST) -> str:
    return ast.unparse(node)
