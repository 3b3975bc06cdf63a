"""Rewriting a module, so that each operation that a trap knows of goes through a hook."""

import ast
import re
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from aoc.features.why.traps.loops import gathered_name
from aoc.features.why.traps.syntax import Source, code_of
from aoc.features.why.traps.table import TRAPS, Trap

HOOKS = "__aoc_hooks__"  # a list among the builtins

AddSite = Callable[[str, int, list[Trap]], int]  # is given the form, the line and its traps; gives the hook's number

_ORDERS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_TESTS = {ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not-in", ast.Gt: ">", ast.GtE: ">="}
_SORTS = ("sorted", "sort", "min", "max", "nlargest", "nsmallest")


def rewritten(source: Source, add_site: AddSite) -> CodeType:
    tree = _Rewriter(source, add_site).visit(source.tree)
    return compile(ast.fix_missing_locations(tree), source.file, "exec", dont_inherit=True)


def _forms(node: ast.AST) -> list[str]:
    """The node's operations, as the table names them. One that adds a statement comes last."""
    match node:
        case ast.Compare() if _may_order_text(node):
            return ["<"]
        case ast.Compare(ops=[operator]) if type(operator) in _TESTS:
            return [_TESTS[type(operator)]]
        case ast.Subscript(ctx=ast.Load()):
            return ["[]"]
        case ast.Subscript(ctx=ast.Store()):
            return ["[]="]
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(target=ast.Name(), op=ast.Div()):
            return ["/"]
        case ast.DictComp(value=ast.expr()):  # `{**table for ...}` has none
            return ["{:}"]
        case ast.Constant(int(value)) if value > 3:
            return ["<number>"]
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return ["<" if name in _SORTS else name]
        case ast.For():
            return ["for", "<after>"]
        case ast.Assign([target]) if _is_plain_target(target):
            return ["=", "<statement>"]
        case ast.Assign() | ast.AugAssign() | ast.Return() | ast.Expr():
            return ["<statement>"]
    return []


def _may_order_text(node: ast.Compare) -> bool:
    is_numeric = any(isinstance(getattr(each, "value", None), int | float) for each in (node.left, *node.comparators))
    return not is_numeric and all(isinstance(each, _ORDERS) for each in node.ops)


def _is_plain_target(target: ast.expr) -> bool:
    """Its old value can be read with no call written out."""
    return bool(re.fullmatch(r"[\w.]+(\[-?\w+\])*", code_of(target)))


def _is_off_limits(node: ast.AST, source: Source) -> bool:
    """Annotations may be kept as text, a `case` must hold literals, and Numba compiles a function itself."""
    for each in node, *source.above(node):
        parent = source.parents.get(each)
        is_annotation = each in (getattr(parent, "annotation", None), getattr(parent, "returns", None))
        if is_annotation or isinstance(each, ast.pattern) or _is_for_numba(each, source):
            return True
    return False


def _is_for_numba(node: ast.AST, source: Source) -> bool:
    """`@njit` above a function, or `njit(function)` elsewhere."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    around_uses = [source.parents[use] for use in source.uses_of(node.name)]
    wrappers = [each.func for each in around_uses if isinstance(each, ast.Call)]
    return any(re.search("jit|vectorize", code_of(each)) for each in (*node.decorator_list, *wrappers))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: Source, add_site: AddSite) -> None:
        self._hooks: dict[ast.AST, list[_Hook]] = {}
        traps_of = cache(lambda form: [trap for trap in TRAPS if form in trap.forms.split()])
        for node in source.nodes:  # first, as the traps ask about the tree as it was written
            for form in _forms(node):
                traps = [trap for trap in traps_of(form) if trap.where(node, source)]
                if traps and not _is_off_limits(node, source):
                    kind, line = _site(node, form)
                    hook = _Hook(form, add_site(kind, line, traps), _variable(node, form, source))
                    self._hooks.setdefault(node, []).append(hook)

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        for hook in self._hooks.get(node, []):
            node = hook.around(node)
        return node


class _Hook(NamedTuple):
    form: str
    number: int
    variable: str  # the code of one that the traps are to see

    def around(self, node: Any) -> Any:
        def hooked(*operands: ast.expr) -> ast.expr:
            hook = ast.Subscript(ast.Name(HOOKS, ast.Load()), ast.Constant(self.number), ast.Load())
            return ast.copy_location(ast.Call(hook, list(operands), []), node)

        def statement(*operands: ast.expr) -> ast.stmt:
            return ast.copy_location(ast.Expr(hooked(*operands)), node)

        match node:
            case ast.Compare() if self.form == "<":
                node.left, *node.comparators = map(hooked, (node.left, *node.comparators))
            case ast.Compare(left, _, [right]) | ast.BinOp(left, _, right):
                return hooked(left, right)
            case ast.Call():
                node.func = hooked(node.func)
            case ast.Subscript(ctx=ast.Store()):
                node.value = hooked(node.value)
            case ast.Subscript(container, index):
                return hooked(container, index)
            case ast.AugAssign(ast.Name(name) as target, ast.Div(), value):
                return ast.copy_location(ast.Assign([target], hooked(ast.Name(name, ast.Load()), value)), node)
            case ast.DictComp(key, ast.expr() as value, loops):
                return hooked(ast.ListComp(ast.Tuple([key, value], ast.Load()), loops))
            case ast.Constant():
                return hooked(node)
            case ast.For() if self.form == "for":
                node.iter = hooked(node.iter)
            case ast.For():
                return [node, statement(self._reader(node))]
            case ast.Assign() if self.form == "=":
                node.value = hooked(self._reader(node), node.value)
            case _:
                return [statement(), node]
        return node

    def _reader(self, place: ast.AST) -> ast.expr:
        """A function that gives the variable, as it may have no value yet."""
        reader = ast.parse(f"lambda: {self.variable}", mode="eval").body
        for node in ast.walk(reader):
            ast.copy_location(node, place)
        return reader


def _variable(node: Any, form: str, source: Source) -> str:
    if form == "<after>":
        return str(gathered_name(node, source))
    return code_of(node.targets[0]) if form == "=" else ""


def _site(node: Any, form: str) -> tuple[str, int]:
    """The kind of hook that the node needs, and its line."""
    if isinstance(node, ast.Call):
        kind = "sort" if form == "<" else "call"
        return kind, node.func.end_lineno or node.lineno
    if form == "/" and isinstance(node, ast.AugAssign):
        return "/=", node.lineno
    return form, node.lineno
