import copy
import pickle
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from aococr.resources import read_resource

from aoc import Grid, Solution, ints, part
from aoc.answer import NotAnAnswer, judge, to_answer
from aoc.puzzle import Puzzle, clock


class Example(Solution):
    size = 70

    def part_1(self):
        return self.size

    @part(2, "brute", slow=True)
    def try_everything(self):
        return 2


def test_text_lines_and_blocks():
    day = Example("\ufeff  a \r\nb\x0cc\r \r\n\n\td\n\n\n")
    assert day.text == "  a \nb\x0cc\n \n\n\td"
    assert day.input == ["  a ", "b\x0cc", " ", "", "\td"]
    assert day.blocks == [["  a ", "b\x0cc"], ["\td"]]


def test_parameters():
    assert (Example("x", size=6).part_1(), Example("x").part_1()) == (6, 70)
    with pytest.raises(TypeError, match="Did you mean `size`"):
        Example("x", sise=6)
    with pytest.raises(TypeError, match="no parameter"):
        Example("x", part_1=6)


def test_the_registry_is_inherited_and_not_shared():
    class Child(Example):
        @part(1, "quick")
        @part(2, "quick")
        def quick(self): ...

    assert {n: list(names) for n, names in Child.parts.items()} == {
        1: ["default", "quick"],
        2: ["brute", "quick"],
    }
    assert {n: list(names) for n, names in Example.parts.items()} == {1: ["default"], 2: ["brute"]}
    assert Child.parts[2]["brute"].slow


@pytest.mark.parametrize("name", ["part1", "partOne", "part_3", "Part_1", "part_two", "part_b", "part_01"])
def test_a_near_miss_is_an_error(name):
    with pytest.raises(TypeError, match="part_1 or part_2"):
        type("Day", (Solution,), {name: lambda self: 1})


@pytest.mark.parametrize("name", ["part_numbers", "partition", "parts", "part_1_helper"])
def test_other_names_are_the_days_own(name):
    day = type("Day", (Solution,), {name: lambda self: 7})
    assert getattr(type("Child", (day,), {})("x"), name)() == 7


def test_a_repeated_variant_is_an_error():
    with pytest.raises(TypeError, match="repeats the variant 'default'"):

        class Day(Solution):
            def part_1(self): ...

            @part(1, "default")
            def again(self): ...


@pytest.mark.parametrize("arguments", [(3, "x"), (1, ""), (1, "all"), (print,)])
def test_a_misused_decorator_says_so(arguments):
    with pytest.raises(TypeError, match=r"name"):
        part(*arguments)


def test_a_day_may_reuse_our_words():
    day = Example("a\n\nb")
    day.parts, day.input, day.text = 1, 2, 3
    assert (day.parts, day.input, day.text, day.blocks) == (1, 2, 3, [["a"], ["b"]])


def test_solve_gives_the_parts_in_a_repl():
    class Day(Solution):
        def solve(self):
            yield from self.input

    assert (Day("a\nb").part_1(), Day("a\nb").part_2()) == ("a", "b")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("2-4,6-8", [2, 4, 6, 8]), ("x=-4, y=+3", [-4, 3]), ("-3--1", [-3, -1]), ("1..-2", [1, -2]), ("a", [])],
)
def test_ints(text, numbers):
    assert ints(text) == numbers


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


def test_unlock_times():
    for year in range(2015, 2500):
        assert Puzzle(year, 7).unlocks_at == datetime(year, 12, 7, 5, tzinfo=UTC).timestamp()


def test_clock():
    assert [clock(s) for s in (0.2, 44, 136, 86405)] == ["1s", "44s", "2m 16s", "1d 0h 0m 5s"]
