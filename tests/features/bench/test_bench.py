"""The days here move the runner's timer rather than take time, so no assertion depends on real speed."""

import pytest

from tests.support.user import posix

CLOCK = """
    import functools, aoc.runner.local as runner
    if not hasattr(runner, "now"):
        runner.now, runner.perf_counter = 0, lambda: runner.now
    def spend(seconds): runner.now += seconds
    @functools.cache
    def cached(seconds): spend(seconds)
"""
GENERATOR = "@staticmethod\ndef generate(rng, size): return 'x' * size\n"
BENCH = "bench --budget 0.05"


def taking(user, seconds, more="", **files):
    user.day(f"def part_1(self): cached({seconds}); return 1\n{more}", above=CLOCK, **files)


def test_every_repeat_is_fresh_and_variants_are_ratios(user):
    taking(user, 2, "@part(1, 'quick')\ndef quick(self): spend(0.5); return 1", input="x")
    done = user(BENCH, "--part", "1", "--json")
    assert done.rows("variant", "min", "median", "seconds") == [
        ("default", 2, 2, 2),
        ("quick", 0.5, 0.5, 0.5),
    ]
    assert min(done.rows("runs")) >= 1
    table = user(BENCH, "--markdown").out.splitlines()
    assert all(line.startswith("| ") and line.endswith(" |") for line in table)
    assert "4.0×" in table[2]


def test_the_parts_of_solve_are_timed_apart(user):
    user.day("def solve(self): spend(1); yield 1; spend(2); yield 2", above=CLOCK, input="x")
    assert user(BENCH, "--json").rows("median") == [1, 2]


def test_what_it_runs_on(user):
    taking(user, 1)
    assert user(BENCH).code == 2
    for source, more, files in (
        ("example", "", {"examples": "input: x\npart_1: 1"}),
        ("generated", GENERATOR, {}),
        ("input", GENERATOR, {"input": "x"}),
    ):
        taking(user, 1, more, **files)
        assert user(BENCH, "--part", "1", "--json").rows("source") == [source]


@pytest.mark.parametrize(
    ("more", "answers"),
    [
        ("", "part_1: 2"),
        ("@part(1, 'b')\ndef b(self): return 2", ""),
        ("def part_2(self): spend(1); return runner.now", ""),
    ],
    ids=["wrong", "disputed", "unsteady"],
)
def test_answers_are_verified(user, more, answers):
    taking(user, 1, more, input="x")
    user.write("inputs/2021/01.yaml", answers)
    assert user("bench --budget 0.3").code == 1


def test_compare(user):
    taking(user, 1, input="x")
    assert user(BENCH, "--compare").code == 2
    assert user(BENCH, "--save").code == 0
    for seconds, code in (1.4, 0), (3, 1), (3, 1):
        taking(user, seconds)
        assert user(BENCH, "--compare", *["--save"] * code).code == code  # a slowdown is never saved over it
    user.write("inputs/2021/01.txt", "another input")
    assert user(BENCH, "--compare").code == 2


@pytest.mark.parametrize("power", [1, 2, 3])
def test_scale(user, power):
    taking(user, f"1e-4 + 1e-6 * len(self.text) ** {power}", GENERATOR)
    [exponent] = user("bench --scale --part 1 --json").rows("exponent")
    assert exponent == pytest.approx(power, abs=0.1)


def test_scale_needs_a_generator(user):
    taking(user, 1, input="x")
    done = user("bench --scale")
    assert (done.code, "def generate(" in done.err) == (2, True)


def test_plots(user):
    taking(user, "len(self.text)", GENERATOR)
    assert user(BENCH, "--plot", "days/y2021/day01.py").code == 2
    assert user(BENCH, "--plot", "times.png").code == user(BENCH, "--scale", "--plot", "growth.svg").code == 0
    assert (user.root / "times.png").read_bytes().startswith(b"\x89PNG")
    assert "default, part 1" in user.read("growth.svg")


@posix
def test_on_a_terminal_a_broken_day_is_told_of_amid_the_progress(user):
    user.day("def broken(")
    with user.terminal(BENCH) as terminal:
        terminal.expect("Timing 2021 day 1")
        terminal.expect("SyntaxError")
        assert (terminal.exit_code(), "Traceback" in terminal.text) == (1, False)


def test_a_baseline_is_not_said_to_be_saved_if_nothing_was_timed(user):
    user.day("def part_1(self): return 1 // 0", input="1")
    done = user("bench --save --budget 0.01")
    assert "left as it was" in done.out and "Saved" not in done.out


def test_the_last_day_has_no_part_2_to_time(user):
    user.day("def part_1(self): return 1", input="x", day=25)
    done = user("bench 2021 25 --part 2")
    assert (done.code, "has one part" in done.err) == (2, True)
