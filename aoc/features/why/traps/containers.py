"""Traps in lists and dicts, such as an index that wraps round, or something that occurs twice."""

import ast
import re
from collections import Counter
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, names_in


def _is_plain(value: Any) -> bool:
    """Whether it can be compared without running any of the user's code."""
    return type(value) in (int, str) or (type(value) in (tuple, list) and all(map(_is_plain, value)))


def wraps(get: Operation, cells: Any, index: int) -> str | None:
    if type(cells) not in (list, str, tuple) or type(index) is not int or not -len(cells) <= index < 0:
        return None
    return f"The index {index} raises no IndexError: it wraps round to {len(cells) + index}, at the far edge."


def index_error(*operands: object) -> None:
    raise IndexError


def may_fall_off(node: ast.Subscript, source: Source) -> bool:
    """Whether the index is worked out, in code that counts on an exception at the edge."""
    return "except" in source.text and bool(names_in(node.slice)) and not isinstance(node.slice, ast.UnaryOp)


def seeks_variable(node: ast.Call, source: Source) -> bool:
    """To look for a fixed thing, or from both ends, is to mean the first."""
    return len(node.args) == 1 and bool(names_in(node.args[0])) and not re.search(r"\.r(find|index)\(", source.text)


def seeks_loop_item(node: ast.Call, source: Source) -> bool:
    """Whether it is like `items.index(item)`, which asks where the loop is."""
    return seeks_variable(node, source) and ast.unparse(node.args[0]) in source.loop_names


def takes_first(find: Operation, items: Any, item: Any) -> str | None:
    if item == "" or not _is_plain(item) or items.count(item) < 2:
        return None
    return f"{brief(item)} occurs {items.count(item)} times in {brief(items)}, and {find.__name__} takes the first."


def take_last(find: Operation, items: Any, item: Any) -> int:
    return items.rindex(item) if isinstance(items, str) else len(items) - 1 - int(items[::-1].index(item))


def writes_blindly(node: ast.Subscript, source: Source) -> bool:
    """Whether it is like `table[key] = value`, in code that never asks what is there."""
    statement, table = source.parents[node], re.escape(ast.unparse(node.value))
    is_asked = re.search(rf"\b(if|while)\b.*\b{table}\b(?!\.items|\.values)|{table}\.get\(", source.text)
    return isinstance(statement, ast.Assign) and not is_asked and ast.unparse(node) not in ast.unparse(statement.value)


def overwrites(write: Operation, table: dict[Any, Any], key: Any, value: Any) -> str | None:
    if not _is_plain(key) or key not in table or type(value) not in (int, str, tuple, list, dict, set):
        return None
    old, new = brief(table[key]), brief(value)
    return None if old == new else f"The key {brief(key)} is written twice, so {old} is lost to {new}."


def counts_once(write: Operation, tally: Counter[Any], key: Any, value: Any) -> str | None:
    if type(tally) is not Counter or repr(value) != "1" or not tally[key]:
        return None
    return f"{brief(key)} comes up again, and its count is set to 1 instead of growing."


def count_again(write: Operation, tally: Counter[Any], key: Any, value: Any) -> None:
    tally[key] += 1


def repeats_key(build: Operation, pairs: list[tuple[Any, Any]]) -> str | None:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if what := overwrites(build, table, key, value):
            return what
        table[key] = value
    return None
