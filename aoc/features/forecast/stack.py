"""The user's calls in a running stack, and the positions of their loops.

A frame that is held keeps its variables alive after it returns, so nothing slow is done while one is in hand.
"""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from aoc.features.forecast.loops import Loop, LoopFinder, Nest
from aoc.features.forecast.positions import Position, position
from aoc.features.forecast.slots import Slots, UnknownError, loop_slots

FindFrame = Callable[[], FrameType | None]  # gives the part's innermost frame at this moment


class Call(NamedTuple):
    code: CodeType
    line: int
    loops: list[tuple[Loop, Position]]  # as far as the first, in any call, that cannot be known


class Level(NamedTuple):
    depth: int  # among the user's calls
    loop: Loop
    position: Position


class StackReader:
    def __init__(self, is_own: Callable[[Path], bool]) -> None:
        self._is_own = cache(lambda name: not name.startswith("<") and is_own(Path(name)))
        self._source = cache(lambda name: LoopFinder(Path(name)))
        self._codes: dict[int, CodeType] = {}  # the user's, by id: hashing code is slow
        self._nests: dict[tuple[int, int], tuple[Nest, tuple[int, ...]]] = {}  # by the code's id and an offset
        self._recursive: set[int] = set()

    def calls(self, find_frame: FindFrame) -> list[Call]:
        """Return the user's calls, outermost first."""
        self._study([(frame.f_code, frame.f_lasti) for frame in _stack(find_frame)])
        frames = [frame for frame in _stack(find_frame) if id(frame.f_code) in self._codes]
        calls = [Call(frame.f_code, _line(frame), []) for frame in frames]
        with suppress(UnknownError, LookupError, OverflowError, ValueError):
            for frame, call in zip(frames, calls, strict=True):
                call.loops.extend(self._running(frame))
        return calls

    def _study(self, places: list[tuple[CodeType, int]]) -> None:
        """Read the source around these instructions, once for each."""
        own = [(code, offset) for code, offset in places if self._is_own(code.co_filename)]
        counts = Counter(id(code) for code, _ in own)
        self._recursive |= {code for code, count in counts.items() if count > 1}
        for code, offset in own:
            self._codes[id(code)] = code
            if id(code) not in self._recursive and (id(code), offset) not in self._nests:
                nest = self._source(code.co_filename).loops(code, offset)
                self._nests[id(code), offset] = nest, loop_slots(code, offset)

    def _running(self, frame: FrameType) -> Iterator[tuple[Loop, Position]]:
        """Raise at a recursion, a loop of unknown length, or an instruction that has not been studied."""
        offset = frame.f_lasti
        nest, slots = self._nests[id(frame.f_code), offset]
        if id(frame.f_code) in self._recursive:
            raise UnknownError
        for level, loop in enumerate(nest):
            if not loop:
                raise UnknownError
            yield loop, position(loop, Slots(frame, offset), slots[level])


def levels(calls: list[Call]) -> Iterator[Level]:
    """Give the running loops, outermost first."""
    return (Level(depth, *found) for depth, call in enumerate(calls) for found in call.loops)


def _stack(find_frame: FindFrame) -> list[FrameType]:
    frames = []
    with ExitStack() as undo:
        # Python 3.11 may collect garbage while it makes a frame's object. A finalizer would then give the part a turn,
        # in which that call could end, and we would crash.
        if hasattr(gc, "set_threshold"):  # PyPy has none
            undo.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(0)
        frame = find_frame()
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
