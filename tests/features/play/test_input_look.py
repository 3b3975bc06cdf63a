"""What is said about an input."""

import pytest

from aoc.features.play.input_look import figures, show_look


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("#..#\n.S..\n#..E", "4 wide, 3 high"),
        ("<>^v\n\n#..#\n.@..\n#..#", "4 wide, 3 high, in block 2"),
        ("Tile 7:\n#..\n...\n..#\n\nTile 9:\n#..\n.#.\n..#", "2 of 3 wide, 3 high"),
        ("  ..#\n#....\n  .", "5 wide, 3 high"),
        ("123\n456\n789", "3 wide, 3 high"),
        ("0110\n1011\n1110", "4 wide, 3 high"),
        ("1234567891\n" * 3, "10 wide, 3 high"),
        ("199\n200\n208\n210", None),
        ("12,34\n56,78\n90,12", None),
        ("A Y\nB X\nC Z", None),
        ("../.. => ###/#.#/###\n" * 3, None),
        ("abc\nabcd\nabc", None),
    ],
)
def test_grids(text, grid):
    assert (figures(text)["grid"] or None) == grid


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("x=-5..12", "-5 to 12, some negative"),
        ("2-4,6-8", "2 to 8, none negative"),
        ("-3\n-9", "-9 to -3, all negative"),
        ("199\n200\n208\n210", "199 to 210, none negative"),
        ("7 123456789012345", "7 to 1.2e14, none negative"),
        ("123\n456\n789\n\nmove 5", "5, none negative"),
        ("123\n456\n789", None),
        pytest.param("12" * 10_000, None, id="a huge string of digits"),
        ("D2FE28" * 9, None),
        ("² ٣", None),
    ],
)
def test_numbers(text, numbers):
    assert (figures(text)["numbers"] or None) == numbers


def test_the_screen(capsys):
    show_look("#..#\n.@..\n#..#\n\n3,-4\n10,2", "1,2")
    assert capsys.readouterr().out.splitlines() == [
        "  input    6 lines, 4 wide               example: 1 line, 3 wide",
        "  blocks   2, of 3 and 2 lines           none",
        "  grid     4 wide, 3 high, in block 1    none",
        "  numbers  -4 to 10, some negative       1 to 2, none negative",
        "           #..#",
        "           .@..",
    ]


@pytest.mark.parametrize("line", ["", " ", "x" * 500, "a\t" * 60, "\x1b[2J\x9b\u202e" * 40, f"-{10**19} {10**19}"])
def test_it_fits_and_stays_text(line, capsys):
    text = f"{line}\n\n" * 20
    show_look(text, text)
    shown = capsys.readouterr().out.splitlines()
    assert 1 <= len(shown) <= 6
    assert all(len(row) < 80 and row.isprintable() for row in shown)


def test_wide_characters_take_two_columns(capsys):
    show_look("雪" * 50, None)
    assert capsys.readouterr().out.count("雪") == 32
