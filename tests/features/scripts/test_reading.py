"""From what a script prints to its answers."""

import io

import pytest

from aoc.features.scripts.printed import Capture, Line, items
from aoc.features.scripts.reading import Reader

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
        "42.0\nnp.int64(-7)",
        "Part 1: 42 Time: 0.0012\nPart 2: -7.0, took 1.2e-05 seconds",
        "Part 1: 42 - 12ms\nTime for part 1: 0.3\nPart 2: -7 | elapsed 0:00:01.5\nPart 2 solve time: 0.1",
        "⭐ Part 1: 42 ⭐, run time: 3 ms\n** Part 2 **: -7 [0.25]",
        "Answer 1: 42\nAnswer 2: -7\nDone!",
        "First star: 42\nThe answer to the second part is -7",
        "--- Day 5: Sledge Ride ---\n# Part 1\n3\nResult: 42\n# Part 2\nstep 9\nResult => -7\n8",
        "3\nResult => 42\n4\nResult => -7",
        "\n/tmp/x1/input.txt:\n42\n-7\nMerry Christmas\nFinished in 0.3s",
        "Example: 5\n42\ntest 6\n-7",
        "Part 1 (example): 5\nPart 1: 42\nTest part 2: 6\nPart 2: -7",
        "p1=Point(x=1, y=2)\nPart 1: 42\nPart 2: -7",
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
        ("p1=(3+4j)\n42\n7", ("42?", "7?")),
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
        ("5\n1\n6", {1: "5", 2: "6"}, "42\n1\n2\n3\n7", ("42?", "7")),
        ("sum: 5\n6\nsteps: 9", {1: "5", 2: "6"}, "sum: 42\n7\nsteps: 99", ("42?", "7?")),
        ("5\n6", {1: "5", 2: "6"}, "42\n1000\n7", ("1000?", "7?")),
        ("1\n5\n2\n6", {1: "5", 2: "6"}, "1\n1\n42\n2\n2\n7", ("2?", "7")),
        ("5\n1\n8", {1: "5"}, "42\n1\n99", ("42?", "99?")),
        ("5\n1\n8", {1: "5"}, "42\n99", ("42?", "99?")),
        ("seen 5\ntotal 8\n6", {1: "5", 2: "6"}, "seen 42\ntotal 99\n7", ("42?", "7")),
        ("Part 1\n5\nTotal: 8", {1: "5"}, "Part 1\n42\nTotal: 99", ("42?", None)),
        ("Part 1\n5\nResult: 8", {1: "5"}, "Part 1\n42\nResult: 99", ("99", None)),
        ("Part 1\n1\n5", {1: "5"}, "Part 1\n1\n2\n42", ("42", None)),
        ("5\n5", {1: "5", 2: "5"}, "42\n7", ("42", "7")),
        ("p1=(3, 5)\n5\n6", {1: "5"}, "p1=(3, 4)\n42\n7", ("42", "7?")),
        ("p1=4 p2=8\n5\n6", {1: "5", 2: "6"}, "p1=1 p2=2\n42\n7", ("42", "7")),
        ("p1=5\n8\n9", {1: "5"}, "p1=42\n98\n99", ("42?", None)),
        ("5\n5\n6\n6", {1: "5", 2: "6"}, "5\n42\n6\n7", ("42?", "7")),
        ("5\n6\n5\n6", {1: "5", 2: "6"}, "5\n6\n42\n7", ("42", "7")),
        ("Part 1: 5\nPart 1: 5", {1: "5"}, "Part 1: 5\nPart 1: 42", ("42", None)),
        ("Part 1: 5\nPart 1: 8", {1: "5"}, "Part 1: 5\nPart 1: 42", ("42?", None)),
        ("Result: 5\n1\nResult: 6", {1: "5", 2: "6"}, "Result: 42\n1\n2\nResult: 7", ("42", "7")),
        ("Part 1: 1,234", {1: "1234"}, "Part 1: 42,000", ("42000", None)),
    ],
)
def test_the_examples_settle_it_where_they_can(example, expected, real, answers):
    read(example, expected, reader := Reader((1, 2)))
    assert read(real, None, reader) == answers


def read_one(text, expected, reader):
    found = reader.read_one(2, items(Line(line, 0) for line in text.split("\n")), expected)
    return found and found.item.value + "?" * bool(found.doubt)


@pytest.mark.parametrize(
    ("example", "expected", "real", "answer"),
    [
        ("", None, "1\n2\n42\nThat was fun\nDone\n--- 0.5 seconds ---", "42"),
        ("", None, "3\nPart 1: 42 ⭐ (1 ms)", "42"),
        ("", None, "Part 1: 3\n42", "42"),
        ("", None, "Part 2: 42\nPart 1: 3", "42"),
        ("", None, "3\nCMZ", "CMZ"),
        ("", None, f"3\n{ART}\nDone", ART),
        ("", None, "Took 0.5s", None),
        ("", None, "There are 42 fish", "42"),
        ("", None, "42 fish after 80 days", "80?"),
        ("5 fish after 80 days", "5", "42 fish after 80 days", "42"),
        ("5 rows hold 8 fish", "5", "42 rows hold 99 fish", "42?"),
        ("5 fish after 5 days", "5", "42 fish after 80 days", "80?"),
        ("CMZ is on top", "CMZ", "ABC is on top", "ABC"),
        ("5\n1\n8", "5", "42\n1\n99", "99"),
        ("5\ntotal 8", "5", "42\ntotal 99", "42?"),
        ("Answer: 5\nsaw 8 states", "5", "Answer: 42\nsaw 99 states", "42"),
    ],
)
def test_a_file_for_one_part(example, expected, real, answer):
    read_one(example, expected, reader := Reader((1, 2)))
    assert read_one(real, None, reader) == answer


def test_huge_output():
    """Too large to finish, if the time grew with its square."""
    stream = (capture := Capture(io.StringIO(), lambda: 0)).stream()
    for step in range(100_000):
        stream.write(f"\rstep {step}")
    stream.write("\n" + ("1234567" * 20 + "\n") * 140 + "9" * 300_000 + "\n" + " " * 300_000 + "x\n42\n7")
    found = Reader((1, 2)).read(items(capture.lines()), {1: "42", 2: "7"})
    assert (found[1].item.value, found[2].item.value) == ("42", "7")
