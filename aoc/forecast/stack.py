"""The user's frames in a running stack, and the positions of their loops."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from aoc.forecast.loops import Loop, Nest, Source
from aoc.forecast.positions import Position, position
from aoc.forecast.values import Names, UnknownError, names_of


class Call(NamedTuple):
    frame: FrameType
    callee: FrameType | None


class Level(NamedTuple):
    depth: int  # among the user's calls
    loop: Loop
    position: Position


class Reader:
    def __init__(self, is_own: Callable[[Path], bool]) -> None:
        self._is_own = cache(lambda name: not name.startswith("<") and is_own(Path(name)))
        self._source = cache(lambda name: Source(Path(name)))
        self._nests: dict[tuple[int, int], tuple[CodeType, Nest]] = {}  # by id: hashing code is slow
        self._recursive: set[int] = set()

    def calls(self, innermost: FrameType) -> list[Call]:
        """Outermost first."""
        calls, callee = [], None
        frame: FrameType | None = innermost
        while frame:
            if self._is_own(frame.f_code.co_filename):
                calls.append(Call(frame, callee))
            frame, callee = frame.f_back, frame
        return calls[::-1]

    def levels(self, calls: list[Call]) -> Iterator[Level]:
        """The running loops, outermost first, as far as the first that cannot be known."""
        counts = Counter(id(call.frame.f_code) for call in calls)
        self._recursive |= {code for code, count in counts.items() if count > 1}
        for depth, call in enumerate(calls):
            if id(call.frame.f_code) in self._recursive:
                return
            for loop in self._nest(call.frame):
                try:
                    found = loop and self._position(loop, calls, depth)
                except UnknownError:
                    return
                if not loop or not found:
                    return
                yield Level(depth, loop, found)

    def _nest(self, frame: FrameType) -> Nest:
        code, offset = frame.f_code, frame.f_lasti
        if (key := (id(code), offset)) not in self._nests:
            self._nests[key] = code, self._source(code.co_filename).loops(code, offset)
        return self._nests[key][1]

    def _position(self, loop: Loop, calls: list[Call], depth: int) -> Position | None:
        variables = names_of(*calls[depth])
        return position(loop, variables, _maker(calls, depth) if loop.is_from_caller else variables)


def _maker(calls: list[Call], depth: int) -> Names:
    """The variables of the frame in which a comprehension was written."""
    code = calls[depth].frame.f_code
    for call in reversed(calls[:depth]):
        if any(constant is code for constant in call.frame.f_code.co_consts):
            return names_of(*call)
    raise UnknownError
