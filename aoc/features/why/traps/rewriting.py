"""Rewriting a module, so that each operation that a trap knows of goes through a hook."""

import ast
import re
from collections.abc import Callable
from typing import Any

from aoc.features.why.traps.syntax import Source
from aoc.features.why.traps.table import TRAPS

HOOKS = "__aoc_hooks__"  # a list among the builtins

AddSite = Callable[[str, int, list[int]], int]  # is given the form, the line and its traps; gives the hook's number


def _form(node: ast.AST) -> str | None:
    """Return the node's operation, as the table names it."""
    match node:
        case ast.Compare(ops=ops) if all(isinstance(each, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for each in ops):
            return "<"
        case ast.Subscript(ctx=ast.Load()):
            return "[]"
        case ast.Subscript(ctx=ast.Store()):
            return "[]="
        case ast.DictComp(value=ast.expr()):  # `{**table for ...}` has none
            return "{:}"
        case ast.Constant(int(value)) if value > 3:
            return "<number>"
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return None


def _off_limits(node: ast.AST, source: Source) -> list[Any]:
    """Annotations may be kept as text, a `case` must hold literals, and Numba compiles a function itself."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        for_numba = rf"(jit|vectorize).*(\({node.name}\b|\n\s*(def|class) {node.name}\b)"
        if re.search(for_numba, source.text):
            return [node]
    return [getattr(node, field, None) for field in ("annotation", "returns", "pattern")]


class Rewriter(ast.NodeTransformer):
    def __init__(self, source: Source, add_site: AddSite) -> None:
        self._hooks: dict[ast.AST, int] = {}
        self._skipped = {each for node in source.nodes for each in _off_limits(node, source)}
        for node in source.nodes:  # first, as the traps ask about the tree as it was written
            if form := _form(node):
                traps = [at for at, trap in enumerate(TRAPS) if form in trap.forms.split() and trap.where(node, source)]
                if traps:  # a call in a chain is on the line of its name
                    self._hooks[node] = add_site(form, vars(getattr(node, "func", node))["end_lineno"], traps)

    def visit(self, node: Any) -> Any:
        def hooked(*operands: ast.expr) -> ast.expr:
            hook = ast.Subscript(ast.Name(HOOKS, ast.Load()), ast.Constant(self._hooks[node]), ast.Load())
            return ast.copy_location(ast.Call(hook, list(operands), []), node)

        if node in self._skipped:
            return node
        self.generic_visit(node)
        match node:
            case _ if node not in self._hooks:
                pass
            case ast.Compare():
                node.left, *node.comparators = map(hooked, (node.left, *node.comparators))
            case ast.Call():
                node.func = hooked(node.func)
            case ast.Subscript(ctx=ast.Store()):
                node.value = hooked(node.value)
            case ast.Subscript(container, index):
                return hooked(container, index)
            case ast.DictComp(key, ast.expr() as value, loops):
                return hooked(ast.ListComp(ast.Tuple([key, value], ast.Load()), loops))
            case _:
                return hooked(node)
        return node
