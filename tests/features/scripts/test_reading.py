"""From what a script prints to its answers."""

import io

import pytest

from aoc.features.scripts.printed import Capture, Line, items
from aoc.features.scripts.reading import Reader

ART = "#..#\n#..#\n####\n#..#\n#..#\n#..#"


def read(text, expected=None, reader=None):
    """Each part's answer, with a ? if it is in doubt."""
    printed = items(Line(line, at) for at, line in enumerate(text.split("\n")))
    found = (reader or Reader((1, 2))).answers(None, printed, expected or {})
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
        "= Solution for 2021 Day 4\n\n== Part 1\n=== 42\n\n== Part 2\n=== -7\n\n== Both parts ran in 0.01s",
        "Part 1: 42.0\nRT 4812 ns\nPart 2: np.int64(-7)\nRT 4812 ns",
        "aocd.submit: 42\nstep 9\naocd.submit: -7",
        "Part 1: 42 or 43\naocd.submit, part 1: 42\n...aocd.submit, with part 1 solved: -7",
        "Part 1: 42\nPart 1: 42\nPart 2: -7\nparticles 3\npi: 3",
        "Part 1: 42 Time: 0.0012\nPart 2: -7.0, took 1.2e-05 seconds",
        "Part 1: 42 - 12ms\nTime for part 1: 0.3\nPart 2: -7 | elapsed 0:00:01.5\nPart 2 solve time: 0.1",
        "⭐ Part 1: 42 ⭐, run time: 3 ms\n** Part 2 **: -7 [0.25]",
        "Answer 1: 42\nAnswer 2: -7\nDone!",
        "First star: 42\nThe answer to the second part is -7",
        "--- Day 5: Sledge Ride ---\n# Part 1\n3\nResult: 42\n# Part 2\nstep 9\nResult => -7\n8",
        "Part 1 (example): 5\nPart 1: 42\nTest part 2: 6\nPart 2: -7",
        "p1=Point(x=1, y=2)\nPart 1: 42\nPart 2: -7",
    ],
)
def test_one_value_after_its_label_is_certain(text):
    assert read(text) == ("42", "-7")


@pytest.mark.parametrize(
    "text",
    [
        "total=42\nbest=-7",
        "42 -7",
        "(42, -7)",
        "42\n-7",
        "42.0\nnp.int64(-7)",
        "42\nRT 4812 ns\n-7\nRT 4812 ns",
        "3\nResult => 42\n4\nResult => -7",
        "\n/tmp/x1/input.txt:\n42\n-7\nMerry Christmas\nFinished in 0.3s",
        "Example: 5\n42\ntest 6\n-7",
        "Total: 42\nBest: -7\nTime: 0.25",
        "--- Part 1 ---\nstep 1000\n42\n--- Part 2 ---\n3\n-7",
        "aocd.submit: 3\naocd.submit: 42\naocd.submit: -7",
    ],
)
def test_other_habits_give_their_answers_in_doubt(text):
    assert read(text) == ("42?", "-7?")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (f"Part 1: 4\nPart 2:\n{ART}", ("4", ART)),
        (f"Part 1: 4\nPart 2: {ART}", ("4", ART)),
        (f"aocd.submit, part 1: 4\naocd.submit, part 2:\n{ART}", ("4", ART)),
        (f"p1 4\n{ART}", ("4", f"{ART}?")),
        (f"4\n{ART}", ("4?", f"{ART}?")),
        (f"{ART}\n4", ("4?", f"{ART}?")),
    ],
)
def test_letter_art(text, answers):
    assert read(text) == answers


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Part 1: 5\nPart 1: 42", ("42?", None)),
        ("Part 1: 42\n17", ("42", None)),
        ("42", ("42?", None)),
        ("1\n2\n42\n7", ("42?", "7?")),
        ("", (None, None)),
        ("Part 1: 50 30", ("30?", None)),
        ("41 43", ("41?", "43?")),
        ("42\nRT 4812 ns", ("42?", None)),
        ("== Part 1\n=== 42\n== Part 2\n=== not implemented", ("42", None)),
        ("Part 1: 42\naocd.submit: 42", ("42", None)),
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
        ("5\n6", {1: "5", 2: "6"}, "42\n7", ("42", "7")),
        ("5 5", {1: "5", 2: "5"}, "42 7", ("42", "7")),
        ("5\n5", {1: "5", 2: "5"}, "42\n7", ("42", "7")),
        ("5\n8", {1: "5"}, "42\n7", ("42", "7?")),
        ("5", {1: "5"}, "42", ("42", None)),
        ("5", {1: "5"}, "41\n43", ("43?", None)),
        ("6", {2: "6"}, "7", (None, "7")),
        ("6", {1: "5", 2: "6"}, "7", (None, "7")),
        ("2=-1", {1: "2=-1"}, "1=0=2", ("1=0=2", None)),
        ("Part 1: 5 5", {1: "5"}, "Part 1: 50 30", ("30?", None)),
        ("Part 1: it has 5 fish", {1: "5"}, "Part 1: it has 42 fish", ("42?", None)),
        ("Part 1: 1, 2", {1: "1, 2"}, "Part 1: 20, 30", ("20, 30", None)),
        ("1\n5", {1: "5"}, "1\n2\n3\n42", ("42?", None)),
        ("1\n5\n6", {1: "5", 2: "6"}, "1\n2\n3\n42\n7", ("42?", "7?")),
        ("5\n1\n6", {1: "5", 2: "6"}, "42\n1\n2\n3\n7", ("42?", "7?")),
        ("sum: 5\n6\nsteps: 9", {1: "5", 2: "6"}, "sum: 42\n7\nsteps: 99", ("42?", "7?")),
        ("5\n6", {1: "5", 2: "6"}, "42\n1000\n7", ("1000?", "7?")),
        ("5\n1\n8", {1: "5"}, "42\n1\n99", ("42?", "99?")),
        ("5\n1\n8", {1: "5"}, "42\n99", ("42?", "99?")),
        ("seen 5\ntotal 8\n6", {1: "5", 2: "6"}, "seen 42\ntotal 99\n7", ("42?", "7?")),
        ("Part 1\n5\nTotal: 8", {1: "5"}, "Part 1\n42\nTotal: 99", ("42?", None)),
        ("Part 1\n5\nResult: 8", {1: "5"}, "Part 1\n42\nResult: 99", ("99", None)),
        ("Part 1\n1\n5", {1: "5"}, "Part 1\n1\n2\n42", ("42?", None)),
        ("p1=(3, 5)\n5\n6", {1: "5"}, "p1=(3, 4)\n42\n7", ("42?", "7?")),
        ("5\n6\n5\n6", {1: "5", 2: "6"}, "5\n6\n42\n7", ("42?", "7?")),
        ("Part 1: 5\nPart 1: 5", {1: "5"}, "Part 1: 5\nPart 1: 42", ("42?", None)),
        ("Result: 5\n1\nResult: 6", {1: "5", 2: "6"}, "Result: 42\n1\n2\nResult: 7", ("42?", "7?")),
    ],
)
def test_the_examples_settle_it_where_they_can(example, expected, real, answers):
    read(example, expected, reader := Reader((1, 2)))
    assert read(real, None, reader) == answers


def read_one(text, expected, reader):
    found = reader.answers(2, items(Line(line, 0) for line in text.split("\n")), {2: expected} if expected else {}).get(
        2
    )
    return found and found.item.value + "?" * bool(found.doubt)


@pytest.mark.parametrize(
    ("example", "expected", "real", "answer"),
    [
        ("", None, "42", "42"),
        ("", None, "41 43", "43?"),
        ("", None, "42\nRT 4812 ns", "42?"),
        ("", None, "3\naocd.submit: 42\n9", "42"),
        ("", None, "1\n2\n42\nThat was fun\nDone\n--- 0.5 seconds ---", "42?"),
        ("", None, "3\nPart 1: 42 ⭐ (1 ms)", "42?"),
        ("", None, "Part 1: 3\n42", "42?"),
        ("", None, "Part 2: 42\nPart 1: 3", "42"),
        ("", None, "3\nCMZ (3 ms)", "CMZ?"),
        ("", None, f"3\n{ART}\nDone", f"{ART}?"),
        ("", None, "Took 0.5s", None),
        ("", None, "There are 42 fish", "42?"),
        ("", None, "42 fish after 80 days", "80?"),
        ("5 fish after 80 days", "5", "42 fish after 80 days", "42?"),
        ("5 rows hold 8 fish", "5", "42 rows hold 99 fish", "42?"),
        ("5 fish after 5 days", "5", "42 fish after 80 days", "80?"),
        ("CMZ is on top", "CMZ", "ABC is on top", "ABC?"),
        ("5\n1\n8", "5", "42\n1\n99", "42?"),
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
    found = Reader((1, 2)).answers(None, items(capture.lines()), {1: "42", 2: "7"})
    assert (found[1].item.value, found[2].item.value) == ("42", "7")


@pytest.mark.parametrize(
    ("code", "example", "shown"),
    [
        ("print('Part 1:', sum(n), max(n))", "part_1: 3", "Part 1: 50 30"),
        (f"print({ART!r}); print(sum(n))", "", "50"),
        ("print(sum(n) - 1, sum(n) + 1)", "", "49 51"),
        ("print(sum(n)); print('RT 4812 ns')", "part_1: 3", "part 1  50"),
    ],
    ids=["two values", "a picture first", "two neighbours", "a run time"],
)
def test_a_guess_is_shown_and_not_sent(user, site, code, example, shown):
    site.add(2021, 1, "20\n30", 50, 30)
    user.write("config.yaml", 'scripts: "{year}/day{day:02}.py"')
    if example:
        user.write("days/y2021/day01.yaml", f"input: '3'\n{example}")
    user.write("2021/day01.py", f"n = list(map(int, open(0)))\n{code}")
    out = user("run 2021 1").out
    assert (shown in out, 'print("Part 1:", answer)' in out, site.posts) == (True, True, [])
