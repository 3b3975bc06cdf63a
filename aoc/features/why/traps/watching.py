"""The hooks that a rewritten day calls. Each does what the code said, and shows the operands to its traps."""

import builtins
import heapq
import math
import operator
import re
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from importlib.util import decode_source
from types import BuiltinFunctionType, CodeType
from typing import Any, NamedTuple

from aoc.features.why.traps.numbers import has_digits
from aoc.features.why.traps.rewriting import HOOKS, rewritten
from aoc.features.why.traps.sizes import Size
from aoc.features.why.traps.syntax import Operation, Source
from aoc.features.why.traps.table import TRAPS, Trap
from aoc.runner.messages import Host, Job, Probe

LOOKS = 50_000  # after so many operations in one run, a place is left to run at full speed

_SORTS = (sorted, min, max, heapq.nlargest, heapq.nsmallest)
_SEARCHES = (re.findall, re.finditer, re.search, re.match, re.fullmatch)
_FUNCTIONS = (float, math.pow, round, sum, len, str)
_OWNERS = (str, list, tuple, deque, set, dict, re.Pattern)  # whose methods are watched
_REPLACEMENTS = (re.sub, re.split)


class Suspect(NamedTuple):
    trap: int  # its place in the table
    file: str
    line: int


class Watch(NamedTuple):
    """What a job is to look for."""

    sizes: Mapping[int, Size] = {}  # what each size of the examples is in this case
    only: Suspect | None = None
    otherwise: bool = False  # read that line the other way


class Noticed(NamedTuple):
    suspect: Suspect
    what: str | None  # None says only that the place was reached
    code: str


class Watcher:
    def __init__(self, tell: Callable[[Noticed], object]) -> None:
        self.tell = tell
        self.watch = Watch()
        self.hooks: list[Callable[..., Any]] = []
        self._sites: list[_Site] = []
        setattr(builtins, HOOKS, self.hooks)

    def compile(self, content: bytes, file: str) -> CodeType:
        source = Source(decode_source(content), file)
        lines = source.text.split("\n")

        def add_site(kind: str, line: int, traps: list[Trap]) -> int:
            suspects = {Suspect(TRAPS.index(trap), file, line): trap for trap in traps}
            site = _Site(self, len(self.hooks), kind, suspects, lines[line - 1].strip())
            self._sites.append(site)
            self.hooks.append(_same)
            site.begin()
            return site.number

        return rewritten(source, add_site)

    def begin(self, watch: Watch) -> None:
        self.watch = watch
        for site in self._sites:
            site.begin()


class Lookout(Probe):
    """It has the job import the user's modules rewritten, and tells home what the hooks notice."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch

    def around_job(self, host: Host, job: Job) -> AbstractContextManager[None]:
        watcher = _watcher_of(host.tell)
        watcher.begin(self._watch)
        host.import_anew(watcher.compile)
        return nullcontext()


_watcher_of = cache(Watcher)  # one for the worker, so that each module is rewritten once


class _Site:
    """One expression in the user's code."""

    def __init__(self, watcher: Watcher, number: int, kind: str, suspects: dict[Suspect, Trap], code: str) -> None:
        self._watcher, self.number, self._suspects, self._code = watcher, number, suspects, code
        hooks: dict[str, tuple[Operation, Operation]] = {
            "=": (_second, self._assignment),
            "<after>": (_nothing, self._after_loop),
            "<number>": (_same, self._number),
            "[]=": (_same, self._table),
            "<": (_same, self._ordered),
            "sort": (_same, self._sort),
            "call": (_same, self._call),
        }
        self._plain, self._watched = hooks.get(kind) or (_OPERATIONS[kind], partial(self.do, _OPERATIONS[kind]))

    def begin(self) -> None:
        watch = self._watcher.watch
        self._open = [(suspect, trap) for suspect, trap in self._suspects.items() if watch.only in (None, suspect)]
        self._looks, self._is_reached, self._is_otherwise = 0, False, watch.otherwise
        self._watcher.hooks[self.number] = self._watched if self._open else self._plain

    def do(self, operation: Callable[..., Any], /, *operands: Any, **options: Any) -> Any:
        self._count()
        for suspect, trap in self._open:
            try:
                what = trap.notice(operation, *operands, **options)
            except Exception:  # these are not the operands that the trap is about
                continue
            if what and self._is_otherwise and trap.otherwise:
                return trap.otherwise(operation, *operands, **options)
            if what:
                self._open = [pair for pair in self._open if pair[0] != suspect]
                self._watcher.tell(Noticed(suspect, what, self._code))
        return operation(*operands, **options)

    def _count(self) -> None:
        if not self._is_reached:
            self._is_reached = True
            for suspect, _ in self._open:
                self._watcher.tell(Noticed(suspect, None, self._code))
        self._looks += 1
        if self._is_done:
            self._watcher.hooks[self.number] = self._plain

    @property
    def _is_done(self) -> bool:
        return not self._open or (self._looks > LOOKS and not self._is_otherwise)

    def _number(self, value: int) -> Any:
        return self.do(lambda value, size: value, value, self._watcher.watch.sizes.get(value))

    def _assignment(self, read_old: Callable[[], object], new: object) -> Any:
        return self.do(_second, _value(read_old), new)

    def _after_loop(self, read: Callable[[], object]) -> None:
        self.do(_nothing, _value(read))

    def _table(self, container: object) -> object:
        self._count()
        return _Table(self, container) if isinstance(container, dict) else container

    def _ordered(self, value: object) -> object:
        """Every side is wrapped, or the `__lt__` of one that is not would be given a wrapper."""
        self._count()
        return _Ordered(self, value)

    def _sort(self, function: Any) -> Any:
        self._count()
        is_method = isinstance(function, BuiltinFunctionType) and isinstance(function.__self__, list)
        is_list_sort = is_method and function.__name__ == "sort"
        if not is_list_sort and not _is_among(function, _SORTS):
            return function

        def sort(*operands: Any, key: Any = None, **options: Any) -> Any:
            if len(operands) == 3 and function in (heapq.nlargest, heapq.nsmallest):
                key, operands = operands[-1], operands[:-1]
            key = _same if key is None else key
            return function(*operands, key=lambda item: self._key(key(item)), **options)

        return sort

    def _key(self, value: object) -> object:
        if self._is_done:
            return value
        self._count()
        return _Ordered(self, value) if has_digits(value) else value

    def _call(self, function: Any) -> Any:
        """A method is shown with its object first, and `re.findall` as its pattern's method."""
        if _is_among(function, _SEARCHES):
            return partial(self._search, function.__name__)
        if _is_among(function, _REPLACEMENTS):
            return partial(self._replace, function)
        if function is dict:
            return self._dict
        if _is_among(function, _FUNCTIONS):
            return partial(self.do, function)
        if isinstance(function, BuiltinFunctionType) and type(function.__self__) in _OWNERS:
            return partial(self.do, getattr(type(function.__self__), function.__name__), function.__self__)
        self._count()
        return function

    def _search(self, name: str, pattern: Any, string: Any, flags: int = 0) -> Any:
        return self.do(getattr(re.Pattern, name), re.compile(pattern, flags), string)

    def _replace(self, function: Any, /, *operands: Any, **options: Any) -> Any:
        if options or len(operands) != (3 if function is re.sub else 2):
            return function(*operands, **options)
        return self.do(getattr(re.Pattern, function.__name__), re.compile(operands[0]), *operands[1:])

    def _dict(self, /, *operands: Any, **options: Any) -> Any:
        if len(operands) != 1 or options or hasattr(operands[0], "keys"):
            return dict(*operands, **options)
        return self.do(dict, [tuple(pair) for pair in operands[0]])


class _Table:
    """Stands for a dict that is being written to."""

    def __init__(self, site: _Site, table: dict[object, object]) -> None:
        self._site, self._table = site, table

    def __getitem__(self, key: object) -> object:  # for `+=`
        return self._table[key]

    def __setitem__(self, key: object, value: object) -> None:
        self._site.do(operator.setitem, self._table, key, value)


class _Ordered:
    """Stands for a side of a comparison, or for a key of a sort that has digits in it."""

    __array_ufunc__ = None  # an array leaves the comparison to us

    def __init__(self, site: _Site, value: object) -> None:
        self._site, self.value = site, value

    def _compare(self, operation: Callable[[Any, Any], Any], other: object) -> Any:
        return self._site.do(operation, self.value, other.value if isinstance(other, _Ordered) else other)

    def __eq__(self, other: object) -> Any:  # a heap of keys asks this first
        return self.value == (other.value if isinstance(other, _Ordered) else other)

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Any:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Any:
        return self._compare(operator.ge, other)


def _is_among(function: object, functions: tuple[object, ...]) -> bool:
    """Unlike `in`, this runs no `__eq__` of the user's."""
    return any(function is each for each in functions)


def _same(value: Any) -> Any:
    return value


def _second(first: object, second: Any) -> Any:
    return second


def _nothing(*_: object) -> None:
    pass


def _value(read: Callable[[], object]) -> object:
    try:
        return read()
    except Exception:  # it has none yet
        return None


_OPERATIONS: dict[str, Operation] = {
    "[]": operator.getitem,
    "/": operator.truediv,
    "/=": operator.itruediv,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not-in": lambda item, items: item not in items,
    "{:}": dict,
    "for": _same,
    "<statement>": _nothing,
}
