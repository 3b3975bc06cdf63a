"""Traps in lists, sets and dicts: things that occur twice, and several where the example has one."""

import ast
import re
from collections import Counter, defaultdict
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, called, code_of, is_constant

_PLAIN = (int, str)  # to compare these runs none of the user's code


def _is_plain(value: Any) -> bool:
    return type(value) in _PLAIN or (type(value) in (tuple, list) and all(map(_is_plain, value)))


def seeks_loop_item(node: ast.Call, source: Source) -> bool:
    """`items.index(item)`, as if to ask where the loop is."""
    return seeks_any_item(node, source) and code_of(node.args[0]) in source.loop_names


def seeks_any_item(node: ast.Call, source: Source) -> bool:
    """To look for a fixed thing, or for the greatest, or from both ends, is to mean the first."""
    if len(node.args) != 1 or is_constant(node.args[0]) or re.search(r"\.r(find|index)\(", source.text):
        return False
    return not any(called(value) in ("min", "max") for value in source.meanings_of(node.args[0]))


def seeks_the_best(node: ast.Call, source: Source) -> bool:
    """`scores.index(min(scores))`, which may have a tie."""
    return len(node.args) == 1 and called(node.args[0]) in ("min", "max")


def takes_first(find: Operation, items: Any, item: Any) -> str | None:
    if item == "" or not _is_plain(item) or items.count(item) < 2:
        return None
    return f"{brief(item)} occurs {items.count(item)} times in {brief(items)}, and {find.__name__} takes the first."


def take_last(find: Operation, items: Any, item: Any) -> Any:
    if isinstance(items, str):
        return items.rindex(item)
    last = max(place for place, each in enumerate(items) if each == item)
    if find.__name__ != "remove":
        return last
    del items[last]
    return None


def takes_the_only(node: ast.Subscript, source: Source) -> bool:
    """`found[0]`, of a list that was filtered or is the input, with no other use than to ask whether it is empty."""
    name = code_of(node.value)
    values = source.meanings_of(node.value)
    if code_of(node.slice) != "0" or not (name == "self.input" or any(map(_is_filtered, values))):
        return False
    return all(use is node.value or source.is_condition(use) for use in source.uses_of(name))


def _is_filtered(node: ast.expr) -> bool:
    if isinstance(node, ast.ListComp):
        return any(loop.ifs for loop in node.generators)
    return str(called(node)).endswith(".findall")


def ignores_others(get: Operation, items: list[Any], index: int) -> str | None:
    if type(items) is not list or not _is_plain(items) or items.count(items[0]) == len(items):
        return None
    return f"Only the first of {len(items)} is used, in {brief(items)}. In the example there is no choice."


def take_another(get: Operation, items: list[Any], index: int) -> Any:
    return next(item for item in reversed(items) if item != items[0])


def asks_for_just_one(node: ast.Call, source: Source) -> bool:
    """`len(found) == 1`, of a list that was filtered."""
    lists = [value for each in node.args for value in source.meanings_of(each)]
    return source.code_after(node) in (" == 1", " != 1", " > 1") and any(map(_is_filtered, lists))


def counts_copies(count: Operation, items: list[Any]) -> str | None:
    if type(items) is not list or len(items) < 2 or not _is_plain(items) or items.count(items[0]) < len(items):
        return None
    return f"{brief(items)} counts as {len(items)}, though it is one thing several times."


def is_taken_as_found(node: ast.Call, source: Source) -> bool:
    """`if table.get(key):`, at once or by way of a name."""
    parent = source.parents[node]
    name = code_of(parent.targets[0]) if isinstance(parent, ast.Assign) else None
    uses = source.uses_of(name) if name else [parent if isinstance(parent, ast.NamedExpr) else node]
    return len(node.args) == 1 and any(map(source.is_condition, uses))


def zero_is_false(get: Operation, table: dict[Any, Any], key: Any) -> str | None:
    if not _is_plain(key) or type(table.get(key)) is not int or table[key] != 0:
        return None
    return f"The key {brief(key)} is there, but its value is 0, which counts as false."


class _TrueZero(int):
    def __bool__(self) -> bool:
        return True


def zero_is_true(get: Operation, table: dict[Any, Any], key: Any) -> int:
    return _TrueZero()


def writes_blindly(node: ast.Subscript, source: Source) -> bool:
    """`table[key] = value`, by code that never asks what is there."""
    statement, table = source.parents[node], code_of(node.value)
    if not isinstance(statement, ast.Assign) or is_constant(node.slice) or table in source.tested:
        return False
    return not re.search(rf"{re.escape(code_of(node))}|{re.escape(table)}\.get\(", code_of(statement.value))


def overwrites(write: Operation, table: dict[Any, Any], key: Any, value: Any) -> str | None:
    if not _is_plain(key) or key not in table or type(value) not in (*_PLAIN, tuple, list, dict, set):
        return None
    if brief(table[key]) == brief(value):
        return None
    if type(table) is defaultdict and not table[key]:
        return f"The key {brief(key)} was used while it still held {table[key]!r}, and only now gets {brief(value)}."
    return f"The key {brief(key)} is written twice, so {brief(table[key])} is lost to {brief(value)}."


def counts_once(write: Operation, tally: Counter[Any], key: Any, value: Any) -> str | None:
    if type(tally) is not Counter or not _is_plain(key) or type(value) is not int or value != 1 or not tally[key]:
        return None
    return f"{brief(key)} comes up again, and its count is set to 1 instead of growing."


def count_again(write: Operation, tally: Counter[Any], key: Any, value: Any) -> None:
    tally[key] += 1


def repeats_key(build: Operation, pairs: list[tuple[Any, Any]]) -> str | None:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if what := overwrites(build, table, key, value):
            return what
        if _is_plain(key):
            table[key] = value
    return None


def keep_first(build: Operation, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    return dict(pairs) | dict(reversed(pairs))


def fills_summed_set(node: ast.Call, source: Source) -> bool:
    if not isinstance(node.func, ast.Attribute):  # the day's own `add(a, b)`
        return False
    name = code_of(node.func.value)
    return f"sum({name})" in source.text and name not in source.tested


def swallows(add: Operation, items: set[Any], item: Any) -> str | None:
    if type(item) is not int or item == 0 or item not in items:
        return None
    return f"{item} is added to the set twice, so the sum has it once."
