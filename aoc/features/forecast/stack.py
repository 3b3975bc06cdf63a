"""The user's calls in a running stack, and the positions of their loops.

A frame that is held keeps its variables alive after it returns, so nothing slow is done while one is in hand.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from aoc.features.forecast.loops import Loop, LoopFinder, Nest
from aoc.features.forecast.positions import Position, position
from aoc.features.forecast.variables import Names, names_of

FindFrame = Callable[[], FrameType | None]  # gives the part's innermost frame at this moment


class Call(NamedTuple):
    code: CodeType
    line: int
    nest: Nest
    variables: Names | None  # only those that the loops name


class Level(NamedTuple):
    depth: int  # among the user's calls
    loop: Loop
    position: Position


class StackReader:
    def __init__(self, is_own: Callable[[Path], bool]) -> None:
        self._is_own = cache(lambda name: not name.startswith("<") and is_own(Path(name)))
        self._source = cache(lambda name: LoopFinder(Path(name)))
        self._codes: dict[int, CodeType] = {}  # the user's, by id: hashing code is slow
        self._nests: dict[tuple[int, int], Nest] = {}  # by the code's id and an offset
        self._recursive: set[int] = set()

    def calls(self, find_frame: FindFrame) -> list[Call]:
        """Outermost first."""
        self._study([(frame.f_code, frame.f_lasti) for frame in _stack(find_frame())])
        frames = [frame for frame in _stack(find_frame()) if id(frame.f_code) in self._codes]
        nests = self._known_nests(frames)
        wanted = {name for nest in nests for loop in nest if loop for name in loop.names}
        calls = [Call(frame.f_code, _line(frame), [None], None) for frame in frames]
        for depth, nest in enumerate(nests):
            calls[depth] = calls[depth]._replace(nest=nest, variables=names_of(frames[depth], wanted))
        return calls

    def _study(self, places: list[tuple[CodeType, int]]) -> None:
        """Reads the source around these instructions, once for each."""
        own = [(code, offset) for code, offset in places if self._is_own(code.co_filename)]
        counts = Counter(id(code) for code, _ in own)
        self._recursive |= {code for code, count in counts.items() if count > 1}
        for code, offset in own:
            self._codes[id(code)] = code
            if id(code) not in self._recursive and (id(code), offset) not in self._nests:
                self._nests[id(code), offset] = self._source(code.co_filename).loops(code, offset)

    def _known_nests(self, frames: list[FrameType]) -> list[Nest]:
        """As far as a recursion, a loop of unknown length, or an instruction that has not been studied."""
        nests = []
        for frame in frames:
            nest = self._nests.get((id(frame.f_code), frame.f_lasti))
            if nest is None or id(frame.f_code) in self._recursive:
                break
            nests.append(nest)
            if None in nest:
                break
        return nests


def levels(calls: list[Call]) -> Iterator[Level]:
    """The running loops, outermost first, as far as the first that cannot be known."""
    for depth, call in enumerate(calls):
        for loop in call.nest:
            if not loop or not call.variables:
                return
            around = _maker(calls, depth) if loop.is_from_caller else call.variables
            found = around and position(loop, call.variables, around)
            if not found:
                return
            yield Level(depth, loop, found)


def _maker(calls: list[Call], depth: int) -> Names | None:
    """The variables of the call in which a comprehension was written."""
    for call in reversed(calls[:depth]):
        if any(constant is calls[depth].code for constant in call.code.co_consts):
            return call.variables
    return None


def _stack(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def _line(frame: FrameType) -> int:
    """A loop's back edge may have no line: then that of the code before it."""
    if frame.f_lineno:
        return frame.f_lineno
    offset = frame.f_lasti
    earlier = [line for start, _, line in frame.f_code.co_lines() if line and start <= offset]
    return earlier[-1] if earlier else frame.f_code.co_firstlineno
