import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from aococr.resources import read_resource

from aoc import Grid
from aoc.day import letters
from aoc.day.answer import NotAnAnswer, judge, to_answer


def test_grid():
    grid = Grid(["ab.", "cd#"])
    assert (grid.width, grid.height, grid[1, 0], grid.find("#"), str(grid)) == (3, 2, "b", (2, 1), "ab.\ncd#")
    assert set(grid.neighbours((0, 0))) == {(1, 0), (0, 1)}
    assert set(grid.neighbours((0, 0), diagonal=True)) == {(1, 0), (0, 1), (1, 1)}
    for twin in grid.copy(), copy.deepcopy(grid), pickle.loads(pickle.dumps(grid)):
        twin[0, 0] = "z"
        assert (str(twin), grid[0, 0]) == ("zb.\ncd#", "a")


@pytest.mark.parametrize(
    "value", [42, 42.0, Fraction(84, 2), Decimal("42.0"), numpy.int64(42), numpy.float32(42), " 42\n", "\n42"]
)
def test_answers(value):
    assert to_answer(value) == "42"


@pytest.mark.parametrize(
    "value",
    [True, numpy.True_, 1.5, Fraction(1, 3), 2.0**53 + 2, numpy.float32(2**25), float("nan"), float("inf"), " \n",
     [1], (1, 2), {1}, b"1", numpy.array([1, 2]), object()],
)  # fmt: skip
def test_non_answers_say_what_to_return(value):
    with pytest.raises(NotAnAnswer, match=": return "):
        to_answer(value)


def draw(word, font=(6, 4), pitch=5, on="#", off="."):
    glyphs = dict(read_resource(font)) | {"?": [list("####")] * 6}
    rows = ("".join("".join(glyphs[letter][y]).ljust(pitch, ".") for letter in word) for y in range(font[0]))
    return "\n".join(row.translate(str.maketrans("#.", on + off)).rstrip() for row in rows)


@pytest.mark.parametrize(("on", "off"), ["#.", "█ ", "10", "@ ", "█░"])
@pytest.mark.parametrize(
    ("word", "font", "pitch"), [("JABCEFGHIKLOPRSUYZ", (6, 4), 5), ("JABCEFGHKLNPRXZ", (10, 6), 8)]
)
def test_every_letter_of_both_fonts_is_read(word, font, pitch, on, off):
    assert judge(to_answer(draw(word, font, pitch, on, off)), word) == (word, "correct")


def test_an_unknown_glyph_is_never_dropped():
    picture = draw("AB?C")
    assert judge(picture, None) == (picture, "unverified")
    assert [judge(picture, word)[1] for word in ("ABQC", "ABC", "ZBQC")] == ["unverified", "wrong", "wrong"]


def test_pictures_are_compared_by_their_pixels():
    assert judge("█ █\n █", "#.#.\n.#..")[1] == "correct"
    assert judge("█ █\n █", "#.#.\n..#.")[1] == "wrong"
    assert judge("ab\ncd", "ab\ncx")[1] == "wrong"


FONTS = [("HJABCEFGIKLOPRSUYZ", (6, 4), 5), ("HJABCEFGKLNPRXZ", (10, 6), 8)]


def rows_of(word, font=(6, 4), pitch=5):
    return draw(word, font, pitch).split("\n")


def points(rows):
    return {point for point, cell in Grid(rows).items() if cell == "#"}


def text(rows, on="#", off=".", gap=""):
    return "\n".join(gap.join(on if cell == "#" else off for cell in row) for row in rows)


def framed(rows, margin=1):
    edge = ["." * (len(rows[0]) + 2 * margin)] * margin
    return [*edge, *("." * margin + row + "." * margin for row in rows), *edge]


STYLES = {
    "grid": Grid,
    "grid of bools": lambda rows: Grid([cell == "#" for cell in row] for row in rows),
    "grid of bits": lambda rows: Grid([int(cell == "#") for cell in row] for row in rows),
    "grid from numpy": lambda rows: Grid(numpy.array([list(row) for row in rows]) == "#"),
    "sparse grid": lambda rows: Grid({(x - 9, y - 3): "█" for x, y in points(rows)}),
    "grid with a wide margin": lambda rows: Grid(framed(rows, 30)),
    "dark grid": lambda rows: Grid(text(rows, " ", "#").split("\n")),
    "dark grid with a wide margin": lambda rows: Grid(text(framed(rows, 30), ".", "#").split("\n")),
    "set": points,
    "far frozenset": lambda rows: frozenset((x - 10**30, y + 10**30) for x, y in points(rows)),
    "complex": lambda rows: {complex(x - 7, y - 2) for x, y in points(rows)},
    "dark": lambda rows: text(rows, ".", "#"),
    "dark spaces": lambda rows: text(rows, " ", "█"),
    "dark and framed": lambda rows: text(framed(rows), " ", "█"),
    "doubled": lambda rows: text(rows, "██", "  "),
    "doubled both ways": lambda rows: text([row for row in rows for _ in "12"], "##", ".."),
    "doubled and dark": lambda rows: text(framed(rows), "  ", "██"),
    "spaced": lambda rows: text(rows, gap=" "),
    "spaced on spaces": lambda rows: text(rows, "#", " ", " "),
    "spaced and dark": lambda rows: text(rows, " ", "#", " "),
    "dashes": lambda rows: text(rows, "#", "-"),
    "spaced dashes": lambda rows: text(rows, "#", "-", " "),
    "two other symbols": lambda rows: text(rows, "X", "o"),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("word", "font", "pitch"), FONTS)
def test_letters_are_read_however_they_are_drawn(style, word, font, pitch):
    assert judge(to_answer(STYLES[style](rows_of(word, font, pitch))), None)[0] == word


@pytest.mark.parametrize("style", STYLES)
def test_no_style_reads_past_a_flaw(style):
    rows = rows_of("HELP")
    speck = [row + (".#." if y == 2 else "...") for y, row in enumerate(rows)]
    for flawed in rows_of("HE?P"), rows_of("HEL?"), speck, rows[::-1]:
        picture = to_answer(STYLES[style](flawed))
        assert judge(picture, None) == (picture, "unverified")


def test_widely_spaced_letters_are_read():
    assert judge(to_answer(points(rows_of("HELP", pitch=12))), None)[0] == "HELP"


def test_a_second_ink_is_not_taken_for_ground():
    rows = zip(text(rows_of("HE"), "#", " ").split("\n"), text(rows_of("L?"), "O", " ").split("\n"), strict=True)
    assert letters.read("\n".join(map("".join, rows))) == "?"


def test_a_picture_that_reads_in_two_ways_is_unread(monkeypatch):
    monkeypatch.setattr(letters, "_views", lambda picture: [rows_of("HE"), rows_of("LP")])
    assert letters.read("") == "?"


@pytest.mark.parametrize("style", ["dashes", "doubled", "spaced", "dark", "set"])
def test_an_expected_picture_is_matched_in_any_style(style):
    picture = to_answer(STYLES[style](rows_of("H?L")))
    assert [judge(picture, draw(word))[1] for word in ("H?L", "H?E")] == ["correct", "wrong"]


@pytest.mark.parametrize(
    "value",
    [set(), {(1, 2)}, {(0, 0), (5, 5)}, {"ab", "cd"}, {(1, 2, 3)}, {("a", "b")}, {complex("inf")},
     {(x + 0.5, y) for x, y in points(rows_of("HELP"))}, points(rows_of("HELP")) | {(10**30, 10**30)},
     set(Grid(["#" * 9] * 6)), list(points(rows_of("HELP"))), dict(Grid(rows_of("HELP"))), rows_of("HELP"),
     Grid([]), Grid(["." * 9] * 6), Grid(["S.#.E"] * 6), Grid(["#." * 50] * 100), Grid([[11, 0] * 5] * 6),
     Grid({(0, 0): "#", (10**9, 10**9): "#"}), Grid(Grid(rows_of("HELP")) | {(10**9, 0): "#"})],
)  # fmt: skip
def test_what_is_plainly_no_picture_says_what_to_return(value):
    with pytest.raises(NotAnAnswer, match=": return "):
        to_answer(value)


def test_z3_values():
    z3 = pytest.importorskip("z3")
    for x in z3.Int("x"), z3.Real("x"), z3.BitVec("x", 64):
        solver = z3.Solver()
        solver.add(x + 1 == 43)
        solver.check()
        assert to_answer(solver.model().eval(x)) == "42"
    assert to_answer(z3.RealVal(-(10**30) - 1)) == str(-(10**30) - 1)
    for value in z3.Q(1, 3), z3.BoolVal(True), z3.Int("x"), z3.simplify(z3.Sqrt(2)), solver.model(), z3.sat:
        with pytest.raises(NotAnAnswer, match=": return "):
            to_answer(value)


def test_sympy_values():
    sympy = pytest.importorskip("sympy")
    numbers = sympy.Float(42), sympy.Float(-42), sympy.Float(0), sympy.Integer(10**30)
    assert [to_answer(number) for number in numbers] == ["42", "-42", "0", str(10**30)]
    inexact = sympy.Float(1e20), sympy.Float(123456, 3), sympy.Float("42.00000000000000000000001")
    for value in *inexact, sympy.Rational(1, 3), sympy.true, sympy.oo, sympy.nan, sympy.pi, sympy.Symbol("x"):
        with pytest.raises(NotAnAnswer, match=": return "):
            to_answer(value)


def test_a_grid_from_a_mapping():
    grid = Grid({(0, 0): "#", (2, 1): "#"})
    assert (grid.width, grid.height, str(grid)) == (3, 2, "#  \n  #")
    with pytest.raises(TypeError, match="no pair of integers"):
        Grid({0.5j: "#"})


def test_cells_outside_the_first_bounds_are_drawn():
    grid = Grid(["a"])
    grid[2, 1] = "b"
    assert str(grid) == "a  \n  b"
    grid.update({(-1, -1): "c", "no point": "d"})
    assert (grid.width, grid.height, str(grid)) == (1, 1, "c   \n a  \n   b")


def test_far_apart_cells_are_not_drawn():
    assert "too far apart" in str(Grid({(0, 0): "#", (10**9, 10**9): "#"}))
