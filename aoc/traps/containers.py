"""Traps in strings, lists, grids and dicts: edges, and things that occur twice."""

from collections.abc import Callable
from numbers import Integral
from reprlib import repr as brief
from typing import Any

Operation = Callable[..., Any]

_PLAIN = (int, str)  # to compare these runs none of the user's code


class _Outside(str):
    """What lies beyond a grid: it equals nothing, is in no order, and adds nothing."""

    __hash__ = str.__hash__

    def _never(self, *others: object) -> bool:
        return False

    def _other(self, other: Any) -> Any:
        return other

    def __getitem__(self, index: object) -> "_Outside":
        return self

    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __setitem__ = _never
    __add__ = __radd__ = _other


def wraps(get: Operation, cells: Any, index: Any) -> str | None:
    if type(index) is int and index >= 0:
        return None
    is_array = type(cells).__name__ == "ndarray"
    if not is_array and type(cells) not in (list, str, tuple, bytes, bytearray):
        return None
    axes = index if type(index) is tuple else (index,)
    for axis, length in zip(axes, cells.shape if is_array else [len(cells)], strict=False):
        if isinstance(axis, Integral) and -length <= int(axis) < 0 and length > 1:
            return f"The index {axis} raises no IndexError: it wraps round to {length + int(axis)}, at the far edge."
    return None


def index_error(get: Operation, cells: Any, index: Any) -> Any:
    raise IndexError(index)


def nothing_there(get: Operation, cells: Any, index: Any) -> Any:
    return _Outside("\0")


def window_wraps(get: Operation, cells: Any, window: slice) -> str | None:
    if window.start < 0 < window.stop <= len(cells) + window.start and window.step is None:
        return f"The slice [{window.start}:{window.stop}] is empty, as its start counts from the far edge."
    return None


def from_the_edge(get: Operation, cells: Any, window: slice) -> Any:
    return cells[: window.stop]


def _is_plain(value: Any) -> bool:
    return type(value) in _PLAIN or (type(value) in (tuple, list) and all(map(_is_plain, value)))


def takes_first(find: Operation, items: Any, item: Any) -> str | None:
    if item == "" or not _is_plain(item) or items.count(item) < 2:
        return None
    return f"{brief(item)} occurs {items.count(item)} times in {brief(items)}, and {find.__name__} takes the first."


def take_last(find: Operation, items: Any, item: Any) -> Any:
    last = items.rindex(item) if isinstance(items, str) else len(items) - 1 - list(items)[::-1].index(item)
    return items.__delitem__(last) if find.__name__ == "remove" else last


def replaces_all(replace: Operation, text: str, old: str, new: str) -> str | None:
    if not old or text.count(old) < 2:
        return None
    return f"{brief(old)} occurs {text.count(old)} times in {brief(text)}, and replace changes them all."


def replace_first(replace: Operation, text: str, old: str, new: str) -> str:
    return text.replace(old, new, 1)


def strips_more(strip: Operation, text: str, word: str) -> str | None:
    stripped, exact = strip(text, word), strip_once(strip, text, word)
    if sum(map(str.isalpha, word)) < 2 or exact == text or stripped.strip() == exact.strip():
        return None
    return f"{strip.__name__} removes any of the characters in {word!r}, so {brief(text)} becomes {brief(stripped)}."


def strip_once(strip: Operation, text: str, word: str) -> str:
    text = text if strip is str.rstrip else text.removeprefix(word)
    return text if strip is str.lstrip else text.removesuffix(word)


def overwrites(write: Operation, table: dict[Any, Any], key: Any, value: Any) -> str | None:
    if type(key) not in _PLAIN or key not in table or not _is_plain([table[key], value]) or table[key] == value:
        return None
    return f"The key {brief(key)} is written twice, so {brief(table[key])} is lost to {brief(value)}."


def repeats_key(build: Operation, pairs: list[tuple[Any, Any]]) -> str | None:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if what := overwrites(build, table, key, value):
            return what
        if type(key) in _PLAIN:
            table[key] = value
    return None


def keep_first(build: Operation, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    return dict(pairs) | dict(reversed(pairs))


def swallows(add: Operation, items: set[Any], item: Any) -> str | None:
    return f"{item} is added to the set twice, so the sum has it once." if type(item) is int and item in items else None
