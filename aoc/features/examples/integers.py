"""Which of a day's parameters are integers, read from its source so that none of it runs here."""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def integer_parameters(parameters: Collection[str], sources: Iterable[Path]) -> list[str]:
    """In the order in which they are written."""
    found = (name for path in sources if path.suffix == ".py" for _, names in _classes(path) for name in names)
    return [name for name in dict.fromkeys(found) if name in parameters]


def may_have_integers(day_file: Path) -> bool:
    """False where the file alone shows that the day has none, which saves loading it."""
    return any(names or bases - {"Solution", "aoc.Solution"} for bases, names in _classes(day_file))


def _classes(path: Path) -> list[tuple[set[str], list[str]]]:
    """The bases and the integer attributes of each class in a file."""
    with suppress(OSError, SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        module = ast.parse(path.read_bytes())
        classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
        constants = _integers(module.body, [])
        return [(set(map(ast.unparse, each.bases)), _integers(each.body, constants)) for each in classes]
    return []


def _integers(body: list[ast.stmt], known: list[str]) -> list[str]:
    names: list[str] = []
    for statement in body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
                pairs = _assignments(target, statement.value)
                names += [name for name, value in pairs if _is_integer(value, known + names)]
    return names


def _assignments(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from _assignments(*pair)


def _is_integer(value: ast.expr, known: list[str]) -> bool:
    match value:
        case ast.Constant(constant):
            return type(constant) is int
        case ast.Name(name) | ast.Call(ast.Name(name)):
            return name in (*known, "int")
        case ast.UnaryOp(_, operand):
            return _is_integer(operand, known)
        case ast.BinOp(left, _, right):
            return _is_integer(left, known) and _is_integer(right, known)
    return False
