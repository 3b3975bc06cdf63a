"""From what a script prints to its answers."""

import pytest

from aoc.runner.scripts.printed import Line, items
from aoc.runner.scripts.reading import Reader

ART = "#..#\n#..#\n####\n#..#\n#..#\n#..#"


def read(text, expected=None, reader=None):
    """Each part's answer, with a ? if it is in doubt."""
    printed = items(Line(line, at) for at, line in enumerate(text.split("\n")))
    found = (reader or Reader((1, 2))).read(printed, expected or {})
    return tuple(found[part].item.value + "?" * bool(found[part].doubt) if part in found else None for part in (1, 2))


@pytest.mark.parametrize(
    "text",
    [
        "Part 1: 42\nPart 2: -7",
        "part two = -7\npart one = 42",
        "answer_a: 42\n9\nanswer_b -7\n9",
        "p1 42\np2=-7",
        "[Part 1] 42 (0.02s)\n[Part 2] -7 (took 3 ms)",
        "Day 5, part 1 -> 42\nDay 5, part 2 - -7",
        "--- Part 1 ---\n42\n\n--- Part 2 ---\n-7",
        "\x1b[32mPart A:\x1b[0m 42\nPart 1 took 0.5s\nAnswer to part B is -7",
        "Part 1: 42. Part 2: -7",
        "--- Part 1 ---\nstep 1000\n42\n--- Part 2 ---\n-7",
        "total=42\nbest=-7",
        "42 -7",
        "(42, -7)",
        "Part 1: 42\nPart 1: 42\nPart 2: -7\nparticles 3\npi: 3",
        "42\n-7",
        "Total: 42\nBest: -7\nTime: 0.25",
    ],
)
def test_answers_as_people_print_them(text):
    assert read(text) == ("42", "-7")


@pytest.mark.parametrize(
    "text", [f"Part 1: 4\nPart 2:\n{ART}", f"Part 1: 4\nPart 2: {ART}", f"4\n{ART}", f"p1 4\n{ART}"]
)
def test_letter_art(text):
    assert read(text) == ("4", ART)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Part 1: 5\nPart 1: 42", ("42?", None)),
        ("Part 1: 42\n17", ("42", None)),
        ("42", ("42?", None)),
        ("1\n2\n42\n7", ("42?", "7?")),
        ("", (None, None)),
        ("Part 1:\n1000\n42", ("42?", None)),
        ("Part 1: after 80 days there are 42 fish.", ("42?", None)),
    ],
)
def test_what_is_unclear_is_in_doubt(text, answers):
    assert read(text) == answers


@pytest.mark.parametrize(
    ("example", "expected", "real", "answers"),
    [
        ("Part 1: it has 5 fish", {1: "5"}, "Part 1: it has 42 fish", ("42", None)),
        ("Part 1: 1, 2", {1: "1, 2"}, "Part 1: 20, 30", ("20, 30", None)),
        ("2=-1", {1: "2=-1"}, "1=0=2", ("1=0=2", None)),
        ("5", {1: "5"}, "42", ("42", None)),
        ("6", {2: "6"}, "7", (None, "7")),
        ("6", {1: "5", 2: "6"}, "7", (None, "7")),
        ("1\n5", {1: "5"}, "1\n2\n3\n42", ("42", None)),
        ("1\n5\n6", {1: "5", 2: "6"}, "1\n2\n3\n42\n7", ("42", "7")),
        ("5\n1\n6", {1: "5", 2: "6"}, "42\n1\n2\n3\n7", ("42", "7")),
        ("sum: 5\n6\nsteps: 9", {1: "5", 2: "6"}, "sum: 42\n7\nsteps: 99", ("42", "7")),
        ("5\n6", {1: "5", 2: "6"}, "42\n1000\n7", ("1000?", "7?")),
        ("1\n5\n2\n6", {1: "5", 2: "6"}, "1\n1\n42\n2\n2\n7", ("2?", "7")),
    ],
)
def test_the_examples_settle_it_where_they_can(example, expected, real, answers):
    read(example, expected, reader := Reader((1, 2)))
    assert read(real, None, reader) == answers
