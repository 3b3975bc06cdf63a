"""The loops around an instruction, read from the source."""

import ast
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from opcode import opname
from pathlib import Path
from types import CodeType

Span = tuple[tuple[int, int], tuple[int, int]]
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_INLINED = (ast.ListComp, ast.SetComp, ast.DictComp) if sys.version_info >= (3, 12) else ()
_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda | Comprehension
_NAMES = {"ListComp": "<listcomp>", "SetComp": "<setcomp>", "DictComp": "<dictcomp>", "GeneratorExp": "<genexpr>"}
_RESIZERS = {"add", "append", "clear", "extend", "insert", "pop", "remove", "resize", "update"}
_DRAINS = {"Counter", "dict", "join", "list", "max", "min", "prod", "set", "sorted", "sum", "tuple"}
_EXITS = ast.Return | ast.Yield | ast.YieldFrom


@dataclass
class Loop:
    line: int
    target: ast.expr
    items: ast.expr
    can_exit: bool

    def thins_out(self, inner: "Loop") -> bool:
        """Whether its variable divides the inner loop's length, as in a sieve."""
        return not self._variables.isdisjoint(inner._divisors)

    @cached_property
    def _variables(self) -> set[str]:
        return _names(self.target)

    @cached_property
    def _divisors(self) -> set[str]:
        names: set[str] = set()
        for node in ast.walk(self.items):
            match node:
                case ast.Call(ast.Name("range"), [_, _, by]) | ast.BinOp(_, ast.FloorDiv(), by):
                    names |= _names(by)
                case ast.Slice(step=ast.expr() as by):
                    names |= _names(by)
        return names


Nest = list[Loop | None]  # outermost first; None is one whose length cannot be known


class LoopFinder:
    def __init__(self, path: Path) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # the import has given them already
                self._tree = ast.parse(path.read_bytes())
                self._codes = list(_codes(compile(self._tree, path, "exec", dont_inherit=True)))
        except (OSError, SyntaxError, ValueError):
            self._codes = []

    def loops(self, code: CodeType, offset: int) -> Nest:
        spans = [((a, c or 0), (b, d or 0)) if a and b else None for a, b, c, d in code.co_positions()]
        here = next(filter(None, spans[offset // 2 :: -1]), None)  # a back edge may have no position
        if code not in self._codes or not here:  # saved since it was imported
            return [None]
        scope = self._scope(code, [span for span in spans if span and span[0] != span[1]])
        if any(_called(node) == code.co_name and _is_plain_call(node) for node in ast.walk(scope)):
            return [None]
        instruction = opname[next(filter(None, code.co_code[offset::-2]))]  # the offset may be in its cache
        is_turning = instruction == "FOR_ITER" or "JUMP_BACKWARD" in instruction
        path = list(_path(scope, here))
        nest: Nest = []
        for node in path:
            if isinstance(node, ast.While | ast.AsyncFor) or (node is path[-1] and _repeats_a_call(node)):
                nest.append(None)
            elif isinstance(node, ast.For):
                if here[0] < _span(node.body[-1])[1] and (is_turning or here[0] >= _span(node.body[0])[0]):
                    nest.append(_statement(node))
            elif isinstance(node, Comprehension):
                nest += _clauses(node, here, path, is_turning, self._may_be_dropped(node))
        return nest

    def _may_be_dropped(self, node: Comprehension) -> bool:
        """A generator expression need not be used up: `any` and `next` stop early."""
        calls = (call for call in ast.walk(self._tree) if isinstance(call, ast.Call) and _called(call) in _DRAINS)
        return isinstance(node, ast.GeneratorExp) and not any(node in call.args for call in calls)

    def _scope(self, code: CodeType, spans: list[Span]) -> ast.AST:
        found: ast.AST = self._tree
        for node in ast.walk(self._tree):  # breadth first, so the last to fit is the innermost
            if isinstance(node, _SCOPES):
                name = getattr(node, "name", _NAMES.get(type(node).__name__, "<lambda>"))
                first = [*getattr(node, "decorator_list", ()), node][0].lineno
                fits = hasattr(node, "name") or all(_holds(node, span) for span in spans)
                if (name, first) == (code.co_name, code.co_firstlineno) and fits:
                    found = node
        return found


def _statement(loop: ast.For) -> Loop | None:
    """Describe a `for` statement, unless its body resizes what it runs over."""
    inside = [node for statement in loop.body for node in _walk(statement)]
    resized = {ast.unparse(n.value) for n in inside if isinstance(n, ast.Attribute) and n.attr in _RESIZERS}
    if ast.unparse(loop.iter) in resized:
        return None
    can_exit = any(map(_breaks, loop.body)) or any(isinstance(n, _EXITS) or _called(n) == "exit" for n in inside)
    return Loop(loop.lineno, loop.target, loop.iter, can_exit)


def _clauses(node: Comprehension, here: Span, path: list[ast.AST], is_turning: bool, can_exit: bool) -> Iterator[Loop]:
    is_scope = node is path[0]
    if here == _span(node) and not (is_scope or is_turning):
        return
    for clause in node.generators:
        is_header = _holds(clause.iter, here)
        if is_header and not is_turning:
            return
        yield Loop(node.lineno, clause.target, clause.iter, can_exit)
        if is_header or any(_holds(test, here) for test in clause.ifs):
            return


def _path(node: ast.AST, here: Span) -> Iterator[ast.AST]:
    """From a scope down to the instruction."""
    yield node
    for child in ast.iter_child_nodes(node):
        is_foreign = isinstance(child, _SCOPES) and not isinstance(child, _INLINED)
        if not hasattr(child, "lineno"):
            yield from list(_path(child, here))[1:]
        elif _holds(child, here) and not is_foreign:
            yield from _path(child, here)


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """Walk as `ast.walk` does, but leave out inner functions."""
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _walk(child)


def _names(node: ast.AST) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def _breaks(node: ast.AST) -> bool:
    children = node.orelse if isinstance(node, ast.For | ast.While) else ast.iter_child_nodes(node)
    return isinstance(node, ast.Break) or any(map(_breaks, children))


def _repeats_a_call(node: ast.AST) -> bool:
    """Such as `sum(map(f, lines))` or `max(lines, key=f)`: a loop with no variable to read."""
    if not isinstance(node, ast.Call):
        return False
    calls = [node, *node.args]
    has_key = any(keyword.arg == "key" for keyword in node.keywords)
    return has_key or any(_called(call) in ("map", "starmap", "filter", "reduce", "accumulate") for call in calls)


def _called(node: ast.AST) -> str | None:
    return getattr(node.func, "id", getattr(node.func, "attr", None)) if isinstance(node, ast.Call) else None


def _is_plain_call(node: ast.AST) -> bool:
    """Of `f` or `self.f`, and not of another object's method with the same name."""
    return isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("self.").isidentifier()


def _span(node: ast.AST) -> Span:
    at = vars(node)
    return (at["lineno"], at["col_offset"]), (at["end_lineno"], at["end_col_offset"])


def _holds(node: ast.AST, span: Span) -> bool:
    start, end = _span(node)
    return start <= span[0] and span[1] <= end


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
