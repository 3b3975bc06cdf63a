"""A film as a GIF, or its last frame as a PNG."""

from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from aoc.cli.terminal import in_ascii
from aoc.features.show.film import Film, Frame
from aoc.features.show.picture import BACKDROP, COLOURS, EMPTY, Fit, Inks, fit, pixels, plain

_SIDE = 960  # what the longer side is enlarged to, at most
_LARGEST_CELL = 32
_MOST_CELLS = 1200  # to a side; a larger picture is shrunk
_SHRUNK_SIDE = 320  # and then enlarged, so that a lone point is more than a speck
_MARGIN, _CAPTION_HEIGHT, _CAPTION_WIDTH, _FONT_SIZE, _LONGEST_LABEL = 8, 26, 280, 16, 200
_FILM_MILLISECONDS, _FASTEST, _SLOWEST, _HOLD = 8000, 40, 400, 2000
_GREYS = [(level,) * 3 for level in range(BACKDROP[0], 230, 14)]  # for the edges of letters
_PALETTE = bytes(chain.from_iterable([*COLOURS, *_GREYS]))


def encode(film: Film, suffix: str) -> bytes:
    """The file's content, for `.gif` or `.png`."""
    inks = Inks(film)
    room = _MOST_CELLS if max(film.box.width, film.box.height) <= _MOST_CELLS else _SHRUNK_SIDE
    fitted = fit(film.box, room, room)
    is_still = suffix.lower() == ".png"
    frames = film.frames[-1:] if is_still else film.frames
    has_caption = any(frame.label for frame in frames)
    images = (_image(frame, inks, fitted, has_caption) for frame in frames)
    first, file = next(images), BytesIO()
    if is_still:
        first.save(file, "PNG", optimize=True)
    else:
        pace = min(max(_FILM_MILLISECONDS // len(frames) // 10 * 10, _FASTEST), _SLOWEST)  # a GIF counts in 10 ms
        durations = [pace] * (len(frames) - 1) + [_HOLD]
        first.save(file, "GIF", save_all=True, append_images=images, duration=durations, loop=0, optimize=True)
    return file.getvalue()


def _image(frame: Frame, inks: Inks, fitted: Fit, has_caption: bool) -> Image.Image:
    zoom = min(max(_SIDE // max(fitted.width, fitted.height), 1), _LARGEST_CELL)
    drawn = pixels(frame.cells(), frame.marks(), inks, fitted)
    grid = Image.frombytes("P", (fitted.width, fitted.height), bytes(drawn))
    grid = grid.resize((grid.width * zoom, grid.height * zoom), Image.Resampling.NEAREST)
    width = max(grid.width, _CAPTION_WIDTH * has_caption)
    image = Image.new("P", (width + 2 * _MARGIN, grid.height + 2 * _MARGIN + _CAPTION_HEIGHT * has_caption), EMPTY)
    image.paste(grid, ((image.width - grid.width) // 2, _MARGIN))
    if has_caption:
        image.paste(_caption(frame.label, width), (_MARGIN, grid.height + 2 * _MARGIN))
    image.putpalette(_PALETTE)
    return image


def _caption(label: str, width: int) -> Image.Image:
    text = in_ascii(plain(label[:_LONGEST_LABEL])).encode("ascii", "backslashreplace").decode()  # all that the font has
    letters = Image.new("L", (width, _CAPTION_HEIGHT))
    ImageDraw.Draw(letters).text((0, 0), text, 255, ImageFont.load_default(_FONT_SIZE))
    inked = letters.point([len(COLOURS) + level * len(_GREYS) // 256 for level in range(256)])
    return Image.frombytes("P", inked.size, inked.tobytes())
