from datetime import UTC, datetime

import pytest

from aoc import Solution, ints, part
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


def test_unlock_times():
    for year in range(2015, 2500):
        assert Puzzle(year, 7).unlocks_at == datetime(year, 12, 7, 5, tzinfo=UTC).timestamp()


def test_clock():
    assert [clock(s) for s in (0.2, 44, 136, 86405)] == ["1s", "44s", "2m 16s", "1d 0h 0m 5s"]
