import os
import subprocess
import sys

import pytest
from prompt_toolkit.utils import get_cwidth

from aoc.features.show.viewer import Viewer
from tests.support.films import film_of
from tests.support.user import Terminal

LARGE = ["#." * 150] * 160


def viewer_of(*pictures, mark=(), label="", **options):
    return Viewer(film_of("example 1", [(picture, mark, label) for picture in pictures]), **options)


def screen(viewer, keys="", size=(80, 24)):
    actions = {name: action for names, action in viewer.actions().items() for name in names.split()}
    for key in keys.split():
        viewer.screen(*size)
        actions[key]()
    return ["".join(text for _, text in line) for line in viewer.screen(*size)]


def test_a_small_grid_is_its_own_characters():
    lines = screen(viewer_of(["#.", "o#"], label="start"))
    assert (len(lines), lines[1:3], lines[-2]) == (24, ["#.", "o#"], "start  call 1  x 0..1  y 0..1")


@pytest.mark.parametrize(
    ("keys", "shown"), [(".", "b"), (". . ,", "b"), (",", "a"), ("G .", "c"), ("end home", "a"), ("right", "b")]
)
def test_stepping_pauses_and_stops_at_the_ends(keys, shown):
    lines = screen(viewer_of(*"abc"), keys)
    assert lines[1] == shown and "paused" in lines[0]


def test_it_plays_at_its_speed_to_the_end_and_then_from_the_start():
    viewer = viewer_of(*"abcdefgh")
    assert not viewer.advance(0.3) and viewer.advance(0.3)
    assert screen(viewer, "+")[1] == "b"
    viewer.advance(1)
    assert screen(viewer, "space")[1] == "g"
    assert not viewer.advance(9)
    screen(viewer, "space")
    viewer.advance(9)
    assert "8 of 8  paused" in screen(viewer)[0]
    assert "1 of 8  playing  2/s" in screen(viewer, "space -")[0]


def test_the_view_stays_put_as_a_sparse_grid_grows():
    viewer = viewer_of({(0, 0)}, {(0, 0), (-2, -1)})
    assert screen(viewer)[1:3] == ["   ", "  #"]
    assert screen(viewer, ".")[1:3] == ["#  ", "  #"]


def test_full_size_opens_on_the_mark_and_pans_within_the_picture():
    viewer = viewer_of(LARGE, mark=(299, 0))
    assert "fitted 1:4" in screen(viewer)[0]
    assert screen(viewer, "f right up")[-2].endswith("x 220..299  y 0..20")
    assert screen(viewer, "left down")[-2].endswith("x 200..279  y 5..25")
    assert screen(viewer, "f")[-2].endswith("x 0..299  y 0..159")


def test_odd_cells_and_labels_stay_text_and_keep_the_columns():
    lines = screen(viewer_of([[123, "漢", "\x1b"], ["\n", 1.5, "#"]], label="\x1b[2J" + "漢" * 99))
    assert lines[1:3] == ["  123   漢 \\x1b", "   \\n  1.5    #"]
    assert lines[-2].startswith("\\x1b[2J漢") and lines[-2].endswith("…  call 1  x 0..2  y 0..1")
    assert max(map(get_cwidth, lines)) <= 80


def test_without_colour_symbols_and_marks_are_told_apart():
    viewer = viewer_of(["@" + "#" * 299, *LARGE[1:]], mark=(4, 0), has_colour=False)
    assert screen(viewer)[1].startswith("@*#")
    assert not any("#" in style for line in viewer.screen(80, 24) for style, _ in line)


@pytest.mark.parametrize("size", [(1, 1), (5, 4), (200, 60)])
@pytest.mark.parametrize("picture", [LARGE, set(), {(0, 0), (10**5000, -5)}], ids=["large", "empty", "far"])
def test_any_picture_fits_any_window(picture, size):
    viewer = viewer_of(picture)
    for keys in "", "f right down":
        lines = screen(viewer, keys, size)
        assert len(lines) == max(size[1], 4)
        assert max(map(len, lines[1:-2])) <= size[0]


PROGRAM = """
from tests.support.films import film_of
from aoc.features.show.viewer import view
film = film_of("example 1", [("a", (), "AAAAA"), ("b", (), "ZZZZZ")])
print("returned", view(film, {other!r}))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("other", "keys", "result"),
    [("input", "i", True), (None, "iqq", False), (None, "\x1b", False), (None, "\x03", False)],
)
def test_on_a_terminal_it_plays_and_leaves_all_as_it_was(other, keys, result):
    import pty
    import termios

    near, far = pty.openpty()
    termios.tcsetwinsize(far, (24, 80))
    modes = termios.tcgetattr(far)
    command = [sys.executable, "-c", PROGRAM.format(other=other)]
    process = subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=os.environ | {"TERM": "xterm"})
    try:
        terminal = Terminal(process, near)
        terminal.expect("\x1b[?1049h")
        terminal.expect("ZZZZZ")
        terminal.type(" ")
        terminal.expect("AAAAA")
        terminal.expect("ZZZZZ")
        terminal.type(keys)
        terminal.expect("\x1b[?1049l")
        terminal.expect(f"returned {result}")
        assert termios.tcgetattr(far) == modes
    finally:
        process.kill()
        process.wait()
        os.close(near)
        os.close(far)
