"""What `self.show` records: copies of pictures, a bounded number of them, evenly spread."""

import marshal
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from aoc.day.helpers import Point

Cell = str | int | float

MOST_FRAMES = 200
_MOST_BYTES = 120_000_000
_PLAIN = {str, int, float, bool, type(None)}
_WHAT_TO_PASS = (
    "Pass a Grid, a dict or set keyed by (x, y) or complex numbers, rows of text or of values, "
    "a text of several lines, or a 2-D NumPy array."
)


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Frame(NamedTuple):
    """Packed, as a hundred copies of a large dict would fill the memory."""

    call: int  # from 1
    label: str
    points: bytes | None  # None where the values are rows
    values: bytes | None  # None for a set
    marked: bytes

    def cells(self) -> dict[Point, Cell]:
        if self.values is None:
            return dict.fromkeys(_unpacked(self.points or b""), "#")
        values = marshal.loads(self.values)
        if self.points is None:
            cells = {(x, y): value for y, row in enumerate(values) for x, value in enumerate(row)}
        else:
            cells = dict(zip(_unpacked(self.points), values, strict=True))
        if not {bool, type(None)} & set(map(type, cells.values())):
            return cells
        return {at: ".#"[cell] if isinstance(cell, bool) else cell for at, cell in cells.items() if cell is not None}

    def marks(self) -> set[Point]:
        return set(_unpacked(self.marked))


class Shot(NamedTuple):
    """A frame on its way from the day to a reel."""

    frame: Frame
    every: int  # from now on, one call in so many is kept. 0 for the last call, which is kept whatever its number


class Film(NamedTuple):
    title: str
    frames: Sequence[Frame]
    box: Box  # around all of them


class Camera:
    """The day's end. It hands each copy on at once, so that a part which is killed has left its frames."""

    def __init__(self, take: Callable[[Shot], object]) -> None:
        self._take = take
        self.rewind()

    def __reduce__(self) -> tuple[object, ...]:
        """A day that hands itself to a Pool hands this over too. Frames cannot come back from there."""
        return Camera, (bool,)

    def __deepcopy__(self, memo: object) -> "Camera":
        return self

    def rewind(self) -> None:
        self._calls = self._kept = 0
        self._every = self._due = 1
        self._skipped: tuple[object, object, object] | None = None
        self._keys: tuple[list[object], bytes] = [], _packed([])

    def show(self, picture: object, mark: object = (), label: object = "") -> None:
        call = self._calls + 1
        if call < self._due:
            self._calls, self._skipped = call, (picture, mark, label)
            return
        frame = self._copy(call, picture, mark, label)
        self._calls, self._skipped = call, None  # only now, as a reel begins with call 1
        self._take(Shot(frame, self._every))
        self._kept += 1
        self._due += self._every
        size = len(frame.points or b"") + len(frame.values or b"") + len(frame.marked)
        if self._kept >= MOST_FRAMES or (self._kept > 4 and self._kept * size > _MOST_BYTES):
            self._due += self._every * (self._kept % 2)
            self._every *= 2
            self._kept = (self._kept + 1) // 2

    def finish(self) -> None:
        """Copy the last call's picture, as it is now."""
        if self._skipped:
            with suppress(Exception):  # the part may have been stopped halfway through changing it
                self._take(Shot(self._copy(self._calls, *self._skipped), 0))
        self.rewind()

    def _copy(self, call: int, picture: Any, mark: Any, label: object) -> Frame:
        points = values = None
        try:
            if isinstance(picture, Mapping):
                points, values = self._packed_keys(picture), marshal.dumps(_plain(picture.values()))
            elif isinstance(picture, Set):
                points = self._packed_keys(picture)
            else:
                values = marshal.dumps(_rows(picture))
        except (TypeError, ValueError, OverflowError):
            raise TypeError(f"show cannot draw this {type(picture).__name__}. {_WHAT_TO_PASS}") from None
        try:
            marked = _packed(_one_or_many(mark))
        except (TypeError, ValueError, OverflowError):
            raise TypeError("`mark` takes points to highlight: each is (x, y), or a complex number.") from None
        return Frame(call, str(label), points, values, marked)

    def _packed_keys(self, picture: Iterable[object]) -> bytes:
        """A grid's keys seldom change, and comparing them is quicker than packing them."""
        keys = list(picture)
        if keys != self._keys[0]:
            self._keys = keys, _packed(keys)
        return self._keys[1]


class Reel:
    """The far end, which keeps the frames."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._every = 1

    def take(self, shot: Shot) -> None:
        frame = shot.frame
        if shot.every > self._every:
            self._every = shot.every
            self.frames = [kept for kept in self.frames if (kept.call - 1) % shot.every == 0]
        if self.frames and frame.points == self.frames[-1].points:
            frame = frame._replace(points=self.frames[-1].points)  # one copy for all
        self.frames.append(frame)

    def film(self, title: str) -> Film | None:
        if not self.frames:
            return None
        corners = [corner for frame in self.frames if frame.points is None for corner in _corners_of_rows(frame)]
        for packed in {each for frame in self.frames for each in (frame.points, frame.marked) if each}:
            corners += _corners(_unpacked(packed))
        (left, top), (right, bottom) = _corners(corners) or [(0, 0), (0, 0)]
        return Film(title, self.frames, Box(left, top, right - left + 1, bottom - top + 1))


def _rows(picture: Any) -> list[str | list[object]]:
    if isinstance(picture, str):
        return list(picture.splitlines())
    if getattr(picture, "ndim", 2) != 2 or not hasattr(picture, "__len__"):
        raise TypeError
    rows = picture.tolist() if hasattr(picture, "tolist") else picture
    if any(isinstance(row, Mapping | Set) for row in rows):
        raise TypeError
    return [str(row) if isinstance(row, str) else _plain(row) for row in rows]


def _plain(cells: Iterable[Any]) -> list[object]:
    """Text and numbers stay. Anything else is taken as it prints now, since it may change."""
    cells = list(cells)
    if set(map(type, cells)) <= _PLAIN:
        return cells
    unwrapped = (cell.item() if getattr(cell, "ndim", None) == 0 else cell for cell in cells)  # NumPy's scalars
    return [cell if type(cell) in _PLAIN else str(cell) for cell in unwrapped]


def _one_or_many(mark: Any) -> list[object]:
    if mark is None:
        return []
    is_pair = isinstance(mark, tuple) and len(mark) == 2 and all(hasattr(axis, "__index__") for axis in mark)
    return [mark] if is_pair or isinstance(mark, complex) else list(mark)


def _packed(keys: list[Any]) -> bytes:
    """Each point's x, then its y."""
    with suppress(TypeError, OverflowError):
        if set(map(len, keys)) <= {2}:
            return marshal.dumps(array("i", chain.from_iterable(keys)).tobytes())
    pairs = ((key.real, key.imag) if isinstance(key, complex | int) else key for key in keys)
    axes = [axis for x, y in pairs for axis in (x, y)]
    whole = list(map(int, axes))
    if whole != axes:
        raise ValueError
    return marshal.dumps(whole)


def _unpacked(packed: bytes) -> list[Point]:
    axes = marshal.loads(packed)
    axes = array("i", axes) if isinstance(axes, bytes) else axes
    return list(zip(axes[::2], axes[1::2], strict=True))


def _corners(points: Sequence[Point]) -> list[Point]:
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _corners_of_rows(frame: Frame) -> list[Point]:
    rows = marshal.loads(frame.values or b"")
    width = max(map(len, rows), default=0)
    return [(0, 0), (width - 1, len(rows) - 1)] if width else []
