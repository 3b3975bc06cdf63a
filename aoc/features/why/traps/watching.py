"""The hooks that a rewritten day calls. Each does what the code said, and shows the operands to its traps."""

import ast
import builtins
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial, partialmethod
from importlib.util import decode_source
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import Any, NamedTuple

from aoc.features.why.traps.rewriting import HOOKS, Rewriter
from aoc.features.why.traps.sizes import Size
from aoc.features.why.traps.syntax import Operation, Source
from aoc.features.why.traps.table import TRAPS
from aoc.features.why.traps.texts import has_digits
from aoc.runner.messages import Host, Job, Probe

LOOKS = 50_000  # after so many operations in one run, a place is left to run at full speed

_SEARCHES = (re.findall, re.finditer, re.search, re.match, re.fullmatch)
_OWNERS = (str, list, tuple, re.Pattern)  # whose methods are watched


class Suspect(NamedTuple):
    trap: int  # its place in the table
    file: str
    line: int


class Watch(NamedTuple):
    """A watch says what a job is to look for."""

    sizes: Mapping[int, Size] = {}  # what each size of the examples is in this case
    only: Suspect | None = None
    otherwise: bool = False  # read that line the other way


class Noticed(NamedTuple):
    suspect: Suspect
    what: str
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

        def add_site(form: str, line: int, traps: list[int]) -> int:
            site = _Site(self, form, [Suspect(trap, file, line) for trap in traps], lines[line - 1].strip())
            self._sites.append(site)
            self.hooks.append(_same)
            site.begin()
            return site.number

        tree = Rewriter(source, add_site).visit(source.tree)
        return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)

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
    """A site is one watched expression in the user's code."""

    def __init__(self, watcher: Watcher, form: str, suspects: list[Suspect], code: str) -> None:
        self._watcher, self.number, self._suspects, self._code = watcher, len(watcher.hooks), suspects, code
        hooks: dict[str, tuple[Operation, Operation]] = {
            "[]": (operator.getitem, partial(self.do, operator.getitem)),
            "{:}": (dict, partial(self.do, dict)),
            "<number>": (_same, self._number),
            "[]=": (_same, self._table),
            "<": (_same, self._ordered),
        }
        self._plain, self._watched = hooks.get(form, (_same, self._call))

    def begin(self) -> None:
        watch = self._watcher.watch
        self._open = [suspect for suspect in self._suspects if watch.only in (None, suspect)]
        self._looks, self._is_otherwise = 0, watch.otherwise
        self._watcher.hooks[self.number] = self._watched if self._open else self._plain

    def do(self, operation: Operation, /, *operands: Any, **options: Any) -> Any:
        self._count()
        for suspect in self._open:
            trap = TRAPS[suspect.trap]
            try:
                what = trap.notice(operation, *operands, **options)
            except Exception:  # these are not the operands that the trap is about
                continue
            if what and self._is_otherwise and trap.otherwise:
                return trap.otherwise(operation, *operands, **options)
            if what:
                self._open = [other for other in self._open if other != suspect]
                self._watcher.tell(Noticed(suspect, what, self._code))
        return operation(*operands, **options)

    def _count(self) -> None:
        self._looks += 1
        if not self._open or (self._looks > LOOKS and not self._is_otherwise):
            self._open, self._watcher.hooks[self.number] = [], self._plain

    def _number(self, value: int) -> Any:
        return self.do(lambda value, size: value, value, self._watcher.watch.sizes.get(value))

    def _table(self, container: object) -> object:
        self._count()
        return _Table(self, container) if isinstance(container, dict) else container

    def _ordered(self, value: object) -> object:
        """Every side is wrapped, or the `__lt__` of one that is not would be given a wrapper."""
        self._count()
        return _Ordered(self, value)

    def _sort(self, function: Operation, /, *operands: Any, key: Any = None, **options: Any) -> Any:
        return function(*operands, key=lambda item: self._key(key(item) if key else item), **options)

    def _key(self, value: object) -> object:
        self._count()
        return _Ordered(self, value) if self._open and has_digits(value) else value

    def _call(self, function: Any) -> Any:
        """A method is shown with its object first, and `re.findall` as its pattern's method."""
        self._count()
        if not isinstance(
            function, FunctionType | BuiltinFunctionType | type
        ):  # the user's own `__eq__` must not be run
            return function
        owner = getattr(function, "__self__", None)
        if function in (sorted, min, max) or function.__qualname__ == "list.sort":
            return partial(self._sort, function)
        if function in _SEARCHES:
            return partial(self._search, function.__name__)
        if type(owner) in _OWNERS:
            return partial(self.do, getattr(type(owner), function.__name__), owner)
        return {dict: self._dict, round: partial(self.do, round)}.get(function, function)

    def _search(self, name: str, pattern: Any, string: Any, flags: int = 0) -> Any:
        return self.do(getattr(re.Pattern, name), re.compile(pattern, flags), string)

    def _dict(self, /, *operands: Any, **options: Any) -> Any:
        if len(operands) != 1 or options or hasattr(operands[0], "keys"):
            return dict(*operands, **options)
        return self.do(dict, [tuple(pair) for pair in operands[0]])


class _Table:
    """It stands for a dict that is being written to."""

    def __init__(self, site: _Site, table: dict[object, object]) -> None:
        self._site, self._table = site, table

    def __setitem__(self, key: object, value: object) -> None:
        self._site.do(operator.setitem, self._table, key, value)


class _Ordered:
    """It stands for a side of a comparison, or for a key of a sort that has digits in it."""

    __array_ufunc__ = None  # an array leaves the comparison to us

    def __init__(self, site: _Site, value: object) -> None:
        self._site, self.value = site, value

    def _compare(self, operation: Operation, other: object) -> Any:
        return self._site.do(operation, self.value, other.value if isinstance(other, _Ordered) else other)

    def __eq__(self, other: object) -> Any:  # a heap of keys asks this first
        return self.value == (other.value if isinstance(other, _Ordered) else other)

    __lt__ = partialmethod(_compare, operator.lt)
    __le__ = partialmethod(_compare, operator.le)
    __gt__ = partialmethod(_compare, operator.gt)
    __ge__ = partialmethod(_compare, operator.ge)


def _same(value: Any) -> Any:
    return value
