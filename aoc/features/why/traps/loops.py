"""Traps in what a loop goes through, and in what it carries from one turn to the next."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, assignments, called, code_of, is_constant, names_in

_CHANGES = ("remove", "pop", "insert")
_EMPTY = ("''", "0", "[]", "{}", "set()")
_LEAST_SORTED = 5  # fewer lines than this may be in order by chance


def shrinks_its_list(node: ast.For, source: Source) -> bool:
    changes = {f"{code_of(node.iter)}.{method}" for method in _CHANGES}
    return any(called(each) in changes for each in ast.walk(node))


def skips_items(go_through: Operation, items: list[Any]) -> str | None:
    if type(items) is not list or len(items) < 2:
        return None
    return f"This list of {len(items)} changes while the loop goes through it, so the loop skips or repeats items."


def over_a_copy(go_through: Operation, items: list[Any]) -> list[Any]:
    return list(items)


def out_of_order(go_through: Operation, lines: list[str]) -> str | None:
    if type(lines) is not list or not all(type(line) is str for line in lines):
        return None
    for first, second in pairwise(lines):
        if _place(first) > _place(second):
            return f"The example's lines are sorted, but in this input {brief(first)} comes before {brief(second)}."
    if len(set(lines)) < _LEAST_SORTED:  # to notice this on an example rules the trap out
        return "The example's lines are sorted, and sorting those of this input changes the answer."
    return None


def in_order(go_through: Operation, lines: list[str]) -> list[str]:
    return sorted(lines, key=_place)


def _place(line: str) -> str:
    return re.sub(r" *([0-9]+)", lambda number: number[1].zfill(20), line)


def gathered_name(loop: ast.For, source: Source) -> str | None:
    """What one branch of the loop adds to and another uses and empties, if nothing else reads it."""
    for choice in loop.body:
        if not isinstance(choice, ast.If):
            continue
        for adding, emptying in (choice.body, choice.orelse), (choice.orelse, choice.body):
            for name in sorted(_added_to(adding) & _emptied(emptying) - _emptied(adding)):
                reads = _reads_from(loop, name, source) - _additions(adding) - set(ast.walk(choice.test))
                if reads and reads <= set(_nodes(emptying)):
                    return name
    return None


def _reads_from(loop: ast.For, name: str, source: Source) -> set[ast.AST]:
    """In the loop, or after it in the same function."""
    function = source.function_around(loop)
    return {use for use in source.uses_of(name) if use.lineno >= loop.lineno and function in source.above(use)}


def gathers(node: ast.For, source: Source) -> bool:
    return gathered_name(node, source) is not None


def left_over(operation: Operation, gathered: Any) -> str | None:
    if type(gathered) not in (str, int, list, set, dict) or not gathered:
        return None
    return f"The loop ends with {brief(gathered)} gathered, and nothing uses that last piece."


def _added_to(block: list[ast.stmt]) -> set[str]:
    return set(map(code_of, _additions(block)))


def _additions(block: list[ast.stmt]) -> set[ast.AST]:
    """Each name, at the place where it is added to."""
    names: set[ast.AST] = set()
    for node in _nodes(block):
        match node:
            case ast.AugAssign(ast.Name() as name, ast.Add() | ast.BitOr()):
                names.add(name)
            case ast.Call(ast.Attribute(ast.Name() as name, "append" | "add" | "extend" | "update")):
                names.add(name)
            case ast.Subscript(ast.Name() as name, ctx=ast.Store()):
                names.add(name)
    return names


def _emptied(block: list[ast.stmt]) -> set[str]:
    statements = [node for node in _nodes(block) if isinstance(node, ast.Assign)]
    pairs = [pair for each in statements for pair in assignments(each)]
    return {code_of(target) for target, value in pairs if code_of(value) in _EMPTY}


def _nodes(block: Sequence[ast.AST]) -> Iterator[ast.AST]:
    for statement in block:
        yield from ast.walk(statement)


def is_running_end(node: ast.Assign, source: Source) -> bool:
    """`end = high`, in a loop over `low, high` that compares `low` with `end`."""
    loop, end = source.loop_around(node), code_of(node.targets[0])
    if not isinstance(loop, ast.For) or not isinstance(loop.target, ast.Tuple) or len(loop.target.elts) != 2:
        return False
    low, high = map(code_of, loop.target.elts)
    comparisons = [each for each in ast.walk(loop) if isinstance(each, ast.Compare)]
    is_compared = any(low in names_in(each) and end in map(code_of, ast.walk(each)) for each in comparisons)
    return is_compared and names_in(node.value) == {high}


def moves_back(assign: Operation, old: int, new: int) -> str | None:
    if type(old) is not int or type(new) is not int or new >= old:
        return None
    return f"The end moves back from {old} to {new}, as one range lies inside an earlier one."


def is_found_in_inner_loop(node: ast.Assign, source: Source) -> bool:
    """`result = ...`, then a `break` that leaves one loop of two, and neither looks at the result."""
    block = getattr(source.parents[node], "body", [])
    if node not in block or not isinstance(block[-1], ast.Break) or is_constant(node.value):
        return False
    inner = source.loop_around(node)
    outer = inner and source.loop_around(inner)
    if not inner or not outer or inner.orelse or not isinstance(node.targets[0], ast.Name):
        return False
    return not any(outer in source.above(use) for use in source.uses_of(node.targets[0].id))


def found_again(assign: Operation, old: Any, new: Any) -> str | None:
    if type(old) not in (int, str) or old in (0, -1, "") or old == new:
        return None
    return f"The break leaves only the inner loop, so the first result is later replaced by {brief(new)}."


def is_switch_set_for_each_line(node: ast.Assign, source: Source) -> bool:
    """`enabled = True` at the top of a loop, within which it is switched both on and off."""
    loop, name = source.parents[node], code_of(node.targets[0])
    if not isinstance(loop, ast.For) or code_of(node.value) not in ("True", "False"):
        return False
    others = [each for each in ast.walk(loop) if isinstance(each, ast.Assign) and each is not node]
    # One that is only flipped counts crossings, which do start afresh on each line.
    settings = [each.value for each in others if code_of(each.targets[0]) == name and name not in names_in(each.value)]
    values = set(map(code_of, settings))
    return len(values) > 1 or bool(values - {"True", "False"})


def forgets_switch(assign: Operation, old: bool, new: bool) -> str | None:
    if type(old) is not bool or old == new:
        return None
    return f"The last turn of the loop left this {old}, and the next starts from {new} again."


def keep_old(assign: Operation, old: Any, new: Any) -> Any:
    return old
