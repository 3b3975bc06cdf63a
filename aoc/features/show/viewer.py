"""A film in the terminal, on the alternate screen."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby
from operator import itemgetter

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.utils import get_cwidth

from aoc.day.helpers import Point
from aoc.features.show.film import Box, Cell, Film
from aoc.features.show.picture import COLOURS, EMPTY, MARKED, RAMP, SYMBOLS, Inks, fit, pixels, plain, short

Piece = tuple[str, str]  # a style, and text
Line = list[Piece]

_SPEEDS = (1, 2, 5, 10, 20, 50, 100)  # frames a second
_FILM_SECONDS = 10  # a film starts at the slowest speed that gets through it in this time
_TICK_SECONDS = 0.02
_ESCAPE_SECONDS = 0.1  # Esc alone, or the start of an arrow?
_WIDEST_CELL = 12
_LINES_OF_TEXT = 3
_SHADES = "░▒▓█"
_ASCII = str.maketrans("▀▄█▓▒░…", '",#%+:~')
_HEX = ["#{:02x}{:02x}{:02x}".format(*colour) for colour in COLOURS]


def view(film: Film, other: str | None = None, start_paused_at_end: bool = False) -> bool:
    """Show the film until the user leaves. True if they asked for the `other` one."""
    has_blocks = sys.stdout.encoding.lower().startswith("utf")
    viewer = Viewer(film, other, has_colour=not os.environ.get("NO_COLOR"), has_blocks=has_blocks)
    if start_paused_at_end:
        viewer.go_to(len(film.frames) - 1)
    keys = KeyBindings()
    for names, action in viewer.actions().items():
        for name in names.split():
            keys.add(name)(partial(_press, action))
    app: Application[bool] = Application(
        Layout(Window(viewer, always_hide_cursor=True)),
        key_bindings=keys,
        full_screen=True,
        color_depth=_colour_depth(),
    )
    app.ttimeoutlen = _ESCAPE_SECONDS
    for name in "q", "Q", "escape", "c-c", "c-d", "<sigint>":
        keys.add(name, eager=True)(partial(_press, lambda: app.is_done or app.exit(result=False)))
    if other:
        keys.add("i")(partial(_press, lambda: app.is_done or app.exit(result=True)))

    async def play() -> None:
        before = time.monotonic()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            now = time.monotonic()
            if viewer.advance(now - before):
                app.invalidate()
            before = now

    def start() -> None:
        app.create_background_task(play())

    try:
        return app.run(pre_run=start)
    except EOFError:  # the terminal has closed
        return False


def _press(action: Callable[[], object], _event: object) -> None:
    action()


def _colour_depth() -> ColorDepth | None:
    is_true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if is_true_colour else None)


class Viewer(UIControl):
    """Where we are in a film, and the screen that shows it. It does no input or output."""

    def __init__(self, film: Film, other: str | None = None, *, has_colour: bool = True, has_blocks: bool = True):
        self._film, self._other = film, other
        self._has_colour, self._has_blocks = has_colour, has_blocks
        self._inks = Inks(film)
        self._last = len(film.frames) - 1
        self._index = 0
        self._cells, self._marks = film.frames[0].cells(), film.frames[0].marks()
        self._decoded = 0
        self._is_playing = self._last > 0
        self._speed = next((speed for speed in _SPEEDS[1:] if speed * _FILM_SECONDS > self._last), _SPEEDS[-1])
        self._frames_due = 0.0
        self._column = _column_width(self._inks.counts)
        self._centre: Point | None = None  # of the view at full size; None while it is fitted
        self._in_view = film.box

    def actions(self) -> dict[str, Callable[[], None]]:
        return {
            "space": self._play_or_pause,
            ", <": partial(self._step, -1),
            ". >": partial(self._step, 1),
            "home g": partial(self.go_to, 0),
            "end G": partial(self.go_to, self._last),
            "+ =": partial(self._change_speed, 1),
            "- _": partial(self._change_speed, -1),
            "f": self._switch_size,
            "left": partial(self._arrow, -1, 0),
            "right": partial(self._arrow, 1, 0),
            "up": partial(self._arrow, 0, -1),
            "down": partial(self._arrow, 0, 1),
        }

    def advance(self, seconds: float) -> bool:
        """Let time pass, and say whether the frame has changed. A slow terminal skips frames to keep the pace."""
        if not self._is_playing:
            return False
        frames, self._frames_due = divmod(self._frames_due + seconds * self._speed, 1)
        self._index = min(self._index + int(frames), self._last)
        self._is_playing = self._index < self._last
        return frames > 0

    def go_to(self, index: int) -> None:
        self._index = _clamp(index, 0, self._last)
        self._is_playing = False

    def _step(self, frames: int) -> None:
        self.go_to(self._index + frames)

    def _play_or_pause(self) -> None:
        if self._index == self._last:
            self._index = 0
        self._is_playing = not self._is_playing and self._last > 0
        self._frames_due = 0

    def _change_speed(self, by: int) -> None:
        self._speed = _SPEEDS[_clamp(_SPEEDS.index(self._speed) + by, 0, len(_SPEEDS) - 1)]

    def _switch_size(self) -> None:
        """Full size opens on a mark, or else on something, as the middle of a sparse picture may be empty."""
        if self._centre:
            self._centre = None
            return
        self._decode()
        box = self._film.box
        x, y = box.left + box.width // 2, box.top + box.height // 2
        points = self._marks or [at for at, cell in self._cells.items() if self._inks[cell] != EMPTY]
        self._centre = min(points, key=lambda at: abs(at[0] - x) + abs(at[1] - y), default=(x, y))

    def _arrow(self, dx: int, dy: int) -> None:
        if self._centre and self._in_view != self._film.box:
            x, y = self._centre
            self._centre = x + dx * max(1, self._in_view.width // 4), y + dy * max(1, self._in_view.height // 4)
        elif dx:
            self._step(dx)

    def _decode(self) -> None:
        if self._decoded != self._index:
            frame = self._film.frames[self._index]
            self._cells, self._marks, self._decoded = frame.cells(), frame.marks(), self._index

    def create_content(self, width: int, height: int) -> UIContent:
        lines: list[StyleAndTextTuples] = [[*line] for line in self.screen(width, height)]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def screen(self, width: int, height: int) -> list[Line]:
        self._decode()
        rows = max(1, height - _LINES_OF_TEXT)
        picture, size = self._picture(width, rows)
        state = "playing" if self._is_playing else "paused"
        heading = f"  frame {self._index + 1} of {self._last + 1}  {state}  {self._speed}/s  {size}"
        lines = [
            [("bold", _cut(plain(self._film.title), width - len(heading))), ("", heading)],
            *picture,
            *[[] for _ in range(rows - len(picture))],
            [("", self._status(width))],
            [("reverse", self._keys(width))],
        ]
        if not self._has_blocks:
            lines = [[(style, text.translate(_ASCII)) for style, text in line] for line in lines]
        return lines

    def _status(self, width: int) -> str:
        frame, (left, top, across, down) = self._film.frames[self._index], self._in_view
        where = f"x {short(left)}..{short(left + across - 1)}  y {short(top)}..{short(top + down - 1)}"
        facts = f"call {frame.call:,}  {where}"
        label = _cut(plain(frame.label[:width]), width - len(facts) - 2)
        return f"{label}  {facts}" if label else facts

    def _keys(self, width: int) -> str:
        """The most needed come first, as a narrow window loses the rest."""
        other = [f"i {plain(self._other)}"] if self._other else []
        size = "f fit, arrows pan" if self._centre else "f full size"
        keys = ["q quit", *other, "space play", ", . step", size, "g G ends", "+ - speed"]
        while len("  ".join(keys)) > width and len(keys) > 1:
            keys.pop()
        return "  ".join(keys).ljust(width)

    def _picture(self, width: int, rows: int) -> tuple[list[Line], str]:
        """Its lines, and a word on their scale."""
        box = self._in_view = self._film.box
        if self._centre or (box.width * self._column <= width and box.height <= rows):
            self._column = max(self._column, _column_width(set(self._cells.values())))  # the survey may have missed one
        columns = max(1, width // self._column)
        if self._centre:
            self._in_view = _around(self._centre, box, columns, rows)
            left, top, across, down = self._in_view
            self._centre = left + across // 2, top + down // 2
            return self._characters(), "full size"
        if box.width <= columns and box.height <= rows:
            return self._characters(), "full size"
        fitted = fit(box, width, rows * 2)
        drawn = pixels(self._cells, self._marks, self._inks, fitted) + bytes(fitted.width * (fitted.height % 2))
        halves = [drawn[start : start + fitted.width] for start in range(0, len(drawn), fitted.width)]
        block = _coloured_block if self._has_colour and self._has_blocks else cache(self._plain_block)
        lines = [_joined(map(block, upper, lower)) for upper, lower in zip(halves[::2], halves[1::2], strict=True)]
        scale = " by ".join(dict.fromkeys(f"1:{short(cells)}" for cells in (fitted.across, fitted.down)))
        return lines, f"fitted {scale}"

    def _characters(self) -> list[Line]:
        left, top, across, down = self._in_view
        piece = cache(self._character)
        rows = ([(x, y) for x in range(left, left + across)] for y in range(top, top + down))
        return [_joined(piece(self._cells.get(at, ""), at in self._marks) for at in row) for row in rows]

    def _character(self, cell: Cell, is_marked: bool) -> Piece:
        text = _cell_text(cell)
        text = " " * (self._column - _width(text)) + text
        if not self._has_colour:
            return "reverse" if is_marked else "", text
        if is_marked:
            return f"bold #ffffff bg:{_HEX[MARKED]}", text
        ink = self._inks[cell]
        if ink in RAMP:  # the ramp's low end is too dark for thin letters
            return f"{'#ffffff' if ink < RAMP[len(RAMP) // 2] else '#000000'} bg:{_HEX[ink]}", text
        return f"{'#6c6c6c' if ink == EMPTY else _HEX[ink]} bg:{_HEX[EMPTY]}", text

    def _plain_block(self, upper: int, lower: int) -> Piece:
        """With no colour, numbers are shades, the commonest symbol is blocks, and any other is itself."""
        if MARKED in (upper, lower):
            return "reverse bold", "*"
        ink = max(upper, lower)
        if ink == EMPTY:
            return "", " "
        if ink in RAMP:
            return "", _SHADES[RAMP.index(ink) * len(_SHADES) // len(RAMP)]
        dimness = (ink - SYMBOLS.start) % SYMBOLS.step
        if ink - dimness != SYMBOLS.start:
            initial = _cell_text(self._inks.symbols[ink - dimness])[0]
            return "", initial if get_cwidth(initial) == 1 else "?"
        if upper and lower:
            return "", _SHADES[-1 - dimness]
        return "", "▀" if upper else "▄"


@cache
def _coloured_block(upper: int, lower: int) -> Piece:
    # A space leaves no seam. Otherwise the backdrop is behind, or a font with gaps would leak colour into it.
    if upper == lower:
        return f"bg:{_HEX[upper]}", " "
    if upper == EMPTY:
        return f"{_HEX[lower]} bg:{_HEX[upper]}", "▄"
    return f"{_HEX[upper]} bg:{_HEX[lower]}", "▀"


def _joined(pieces: Iterable[Piece]) -> Line:
    return [(style, "".join(text for _, text in run)) for style, run in groupby(pieces, itemgetter(0))]


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, int):
        return short(cell)
    if isinstance(cell, float):
        return f"{cell:.5g}"
    text = plain(cell[: 4 * _WIDEST_CELL])
    if text and get_cwidth(text[0]) == 0:  # an accent would join the cell before
        text = ascii(text)[1:-1]
    return _cut(text, _WIDEST_CELL)


def _column_width(cells: Iterable[Cell]) -> int:
    """With a space between cells, if any has several characters."""
    texts = set(map(_cell_text, cells))
    return max([1, *(_width(text) + (len(text) > 1) for text in texts)])


def _width(text: str) -> int:
    return len(text) if text.isascii() else get_cwidth(text)


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    while text and _width(text) >= width:
        text = text[:-1]
    return text + "…" * (width > 0)


def _around(centre: Point, box: Box, width: int, height: int) -> Box:
    """As much of the box as there is room for."""
    width, height = min(width, box.width), min(height, box.height)
    left = _clamp(centre[0] - width // 2, box.left, box.left + box.width - width)
    top = _clamp(centre[1] - height // 2, box.top, box.top + box.height - height)
    return Box(left, top, width, height)


def _clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
