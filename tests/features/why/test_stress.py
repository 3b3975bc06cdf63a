from contextlib import suppress

import pytest

from tests.support.user import NAP

PLANTED = {
    "diagonals count": (
        "for unmarked in map(set, lines(board)):",
        "for unmarked in map(set, [*lines(board), [row[i] for i, row in enumerate(board) if i < len(row)]]):",
    ),
    "columns forgotten": ("map(max, lines(turns))", "map(max, turns)"),
    "wrong tie order": (
        "min(winning_turns(draws, boards))",
        "min(winning_turns(draws, boards)[::-1], key=lambda w: w[0])",
    ),
}
NUMBERS = """
    @staticmethod
    def generate(rng, size): return " ".join(str(rng.randrange(50)) for _ in range(size))
    def part_1(self): return max(map(int, self.text.split()))
    @part(1, "other", slow=True)
    def other(self):
"""


@pytest.fixture(autouse=True)
def one_cache(user, tmp_path_factory):
    """Hypothesis reads all the source that is not installed, which here is ours, unless its cache has that."""
    shared, own = tmp_path_factory.getbasetemp() / "hypothesis", user.root / "inputs/.aoc/cache/hypothesis"
    shared.mkdir(exist_ok=True)
    own.parent.mkdir(parents=True)
    with suppress(OSError):  # Windows may refuse a link
        own.symlink_to(shared)


@pytest.mark.long
@pytest.mark.parametrize(("right", "wrong"), PLANTED.values(), ids=PLANTED)
def test_planted_bugs_are_found_and_shrunk(user, right, wrong):
    user.copy_days("y2021/day04.*")
    code, examples = user.read("days/y2021/day04.py"), user.read("days/y2021/day04.yaml")
    assert right in code
    user.write("days/y2021/day04.py", code.replace(right, wrong))
    done = user("stress --seed 4 --budget 150 --save --json")
    found = done.json["counterexample"]
    assert (done.code, len(found["input"]) <= 200, len(set(found["answers"].values()))) == (1, True, 2)
    assert user.read("days/y2021/day04.yaml").startswith(examples)
    replayed = user("run --examples --variant all --json").rows("name", "part", "detail")
    assert any(row[:2] == ("stress 6", found["part"]) and "disagree" in row[2] for row in replayed)


def test_day_4_agrees_with_itself(user):
    user.copy_days("y2021/day04.*")
    done = user("stress --seed 1 --tries 30 --budget 150 --json")
    assert (done.code, done.json["counterexample"], done.json["tried"] > 20) == (0, None, True)
    assert {path.name for path in user.root.iterdir()} == {"config.yaml", "days", "inputs"}


@pytest.mark.real_processes  # each with its own hash seed
def test_raising_alone_is_a_finding_and_a_seed_repeats_it(user):
    user.day(NUMBERS + "        assert self.part_1() < 40; return self.part_1()")
    first, second = (user("stress --seed 3 --budget 150 --json").json for _ in range(2))
    assert first == second
    assert first["counterexample"] == {
        "part": 1,
        "input": "40",
        "answers": {"default": "40", "other": "error: AssertionError"},
    }


def test_a_bug_that_needs_a_large_input_is_found(user):
    # The generator makes no random choices, as shrinking each of them is slow and is tested above.
    user.day(NUMBERS.replace("rng.randrange(50)", "7") + "        return self.part_1() + (len(self.text.split()) > 30)")
    assert len(user("stress --seed 1 --tries 100 --budget 150 --json").json["counterexample"]["input"].split()) == 31


def test_a_hang_is_a_finding(user):
    user.day(NUMBERS + f"        while self.part_1() > 9: {NAP}\n        return self.part_1()")
    done = user("stress --seed 1 --timeout 1 --json")
    assert (done.code, done.json["counterexample"]["answers"]["other"]) == (1, "timeout")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rng.randrange(50)", "1 // (size < 3)", "ZeroDivisionError"),
        ("rng.randrange(50)", "'x'", "Nothing was compared"),
    ],
)
def test_a_faulty_generator_is_not_agreement(user, old, new, message):
    user.day(NUMBERS.replace(old, new) + "        return self.part_1()")
    done = user("stress --seed 1 --tries 20")
    assert (done.code, message in done.err) == (1, True)


def test_a_day_that_cannot_be_stressed_is_shown_how(user):
    user.day("def part_1(self): return 1")
    done = user("stress --json")
    assert (done.code, "def generate(" in done.json["error"], "@part(" in done.json["error"]) == (
        2,
        True,
        True,
    )
