"""What `self.show` records: copies of pictures, a bounded number of them, evenly spread."""

import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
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

    @property
    def centre(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2


class Frame(NamedTuple):
    """A copy of one picture. It is packed, as a hundred copies of a large dict would fill the memory."""

    call: int  # from 1
    label: str
    points: bytes  # empty where the values are rows
    values: bytes
    marked: bytes

    def cells(self) -> dict[Point, Cell]:
        values = marshal.loads(self.values)
        in_rows = (((x, y), value) for y, row in enumerate(values) for x, value in enumerate(row))
        cells = zip(_unpacked(self.points), values, strict=True) if self.points else in_rows
        return {at: ".#"[cell] if type(cell) is bool else cell for at, cell in cells if cell is not None}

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
    """The camera runs in the day's process. It hands each copy on at once, so a killed part has left its frames."""

    def __init__(self, take: Callable[[Shot], object]) -> None:
        self._take = take
        self.rewind()

    def __reduce__(self) -> tuple[object, ...]:
        """A day that hands itself to a Pool hands this over too. Frames cannot come back from there."""
        return Camera, (bool,)

    def __deepcopy__(self, memo: object) -> "Camera":
        return self

    def rewind(self) -> None:
        self._calls, self._every = 0, 1
        self._skipped: tuple[object, object, object] | None = None
        self._keys: tuple[list[object], bytes] = [], _packed([])

    def show(self, picture: object, mark: object = (), label: object = "") -> None:
        call = self._calls + 1
        if self._calls % self._every:
            self._calls, self._skipped = call, (picture, mark, label)
            return
        frame = self._copy(call, picture, mark, label)
        self._calls, self._skipped = call, None  # only now, as a reel begins with call 1
        self._take(Shot(frame, self._every))
        kept, size = (call - 1) // self._every + 1, len(frame.points + frame.values + frame.marked)
        if kept >= MOST_FRAMES or (kept > 4 and kept * size > _MOST_BYTES):
            self._every *= 2

    def finish(self) -> None:
        """Copy the last call's picture, as it is now."""
        if self._skipped:
            with suppress(Exception):  # the part may have been stopped halfway through changing it
                self._take(Shot(self._copy(self._calls, *self._skipped), 0))
        self.rewind()

    def _copy(self, call: int, picture: Any, mark: Any, label: object) -> Frame:
        try:
            points = self._packed_keys(picture) if isinstance(picture, Mapping | Set) else b""
            values = marshal.dumps(_values(picture))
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
    """A reel keeps the frames that a camera sends, and thins them out as the calls go on."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []

    def take(self, shot: Shot) -> None:
        frame = shot.frame
        if shot.every:
            self.frames = [kept for kept in self.frames if (kept.call - 1) % shot.every == 0]
        if self.frames and frame.points == self.frames[-1].points:
            frame = frame._replace(points=self.frames[-1].points)  # one copy for all
        self.frames.append(frame)

    def film(self, title: str) -> Film | None:
        if not self.frames:
            return None
        xs, ys = set[int](), set[int]()
        packed = {points for frame in self.frames for points in (frame.points, frame.marked) if points}
        for axes in map(marshal.loads, packed):
            xs.update(axes[::2])
            ys.update(axes[1::2])
        for rows in (marshal.loads(frame.values) for frame in self.frames if not frame.points):
            xs.update(range(max(map(len, rows), default=0)))
            ys.update(range(len(rows)))
        left, top = min(xs, default=0), min(ys, default=0)
        return Film(title, self.frames, Box(left, top, max(xs, default=0) - left + 1, max(ys, default=0) - top + 1))


def _values(picture: Any) -> str | list[Any]:
    """Return a value for each key, or else the picture's rows."""
    if isinstance(picture, Mapping):
        return _plain(picture.values())
    if isinstance(picture, Set):
        return "#" * len(picture)
    if isinstance(picture, str):
        return picture.splitlines()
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
    """Pack each point's x and then its y."""
    pairs = ((key.real, key.imag) if isinstance(key, complex | int) else key for key in keys)
    axes = [axis for x, y in pairs for axis in (x, y)]
    whole = list(map(int, axes))
    if whole != axes:
        raise ValueError
    return marshal.dumps(whole)


def _unpacked(packed: bytes) -> list[Point]:
    axes = marshal.loads(packed)
    return list(zip(axes[::2], axes[1::2], strict=True))
