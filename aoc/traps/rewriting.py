"""Rewriting a module, so that each operation that a trap knows of goes through a hook. Nothing is evaluated twice."""

import ast
import re
from collections.abc import Callable
from types import CodeType
from typing import Any

from aoc.traps.syntax import Source
from aoc.traps.table import TRAPS, Trap

HOOKS = "__aoc_hooks__"  # a list among the builtins

AddSite = Callable[[str, int, list[Trap]], int]  # is given the form, the line and its traps; gives the hook's number

_ORDERS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_SORTS = ("sorted", "sort", "min", "max", "nlargest", "nsmallest")


def rewritten(source: Source, add_site: AddSite) -> CodeType:
    tree = _Rewriter(source, add_site).visit(source.tree)
    return compile(ast.fix_missing_locations(tree), source.file, "exec", dont_inherit=True)


def _form(node: ast.AST) -> str | None:
    """The operation, as the table names it."""
    match node:
        case ast.Compare(left, operators, rest) if all(isinstance(each, _ORDERS) for each in operators):
            is_numeric = any(isinstance(getattr(each, "value", None), int | float) for each in (left, *rest))
            return None if is_numeric else "<"
        case ast.Subscript(ctx=ast.Load()):
            return "[]"
        case ast.Subscript(ctx=ast.Store()):
            return "[]="
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(target=ast.Name(), op=ast.Div()):
            return "/"
        case ast.DictComp():
            return "{:}"
        case ast.Constant(int(value)) if value > 3:
            return "number"
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return "<" if name in _SORTS else name
        case ast.Assign() | ast.AugAssign() | ast.Return() | ast.Expr():
            return "statement"
    return None


def _is_off_limits(node: ast.AST, source: Source) -> bool:
    """Annotations may be kept as text, and Numba compiles a function itself."""
    for each in node, *source.above(node):
        parent = source.parents.get(each)
        if each is getattr(parent, "annotation", None) or each is getattr(parent, "returns", None):
            return True
        if any(re.search("jit|vectorize", ast.unparse(mark)) for mark in getattr(each, "decorator_list", ())):
            return True
    return False


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: Source, add_site: AddSite) -> None:
        self._hooks: dict[ast.AST, int] = {}
        for node in source.nodes:  # first, as the traps ask about the tree as it was written
            form = _form(node)
            traps = [trap for trap in TRAPS if form in trap.forms.split() and trap.where(node, source)]
            if form and traps and not _is_off_limits(node, source):
                self._hooks[node] = add_site(*_site(node, form), traps)

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        if node not in self._hooks:
            return node

        def hooked(*operands: ast.expr) -> ast.expr:
            hook = ast.Subscript(ast.Name(HOOKS, ast.Load()), ast.Constant(self._hooks[node]), ast.Load())
            return ast.copy_location(ast.Call(hook, list(operands), []), node)

        match node:
            case ast.Compare():
                node.left, *node.comparators = map(hooked, (node.left, *node.comparators))
            case ast.Call():
                node.func = hooked(node.func)
            case ast.Subscript(ctx=ast.Store()):
                node.value = hooked(node.value)
            case ast.Subscript(container, index):
                return hooked(container, index)
            case ast.BinOp(left, _, right):
                return hooked(left, right)
            case ast.AugAssign(ast.Name(name) as target, ast.Div(), value):
                return ast.copy_location(ast.Assign([target], hooked(ast.Name(name, ast.Load()), value)), node)
            case ast.DictComp(key, value, loops):
                return hooked(ast.ListComp(ast.Tuple([key, value], ast.Load()), loops))
            case ast.Constant():
                return hooked(node)
            case _:
                return [ast.copy_location(ast.Expr(hooked()), node), node]
        return node


def _site(node: Any, form: str) -> tuple[str, int]:
    """The kind of hook that the node needs, and its line."""
    if isinstance(node, ast.Call):
        return "sort" if form == "<" else "call", node.func.end_lineno or node.lineno
    return "/=" if form == "/" and isinstance(node, ast.AugAssign) else form, node.lineno
