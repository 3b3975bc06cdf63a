"""The aids to debugging a day, and the ways into one from an editor or a REPL."""

import pytest

from aoc import Solution
from tests.support.user import posix

EXAMPLES = "- {name: a, input: 1, part_1: 2}\n- {name: b, input: 2, part_1: 4}"
DOUBLE = "size = 2\ndef part_1(self): self.debug('saw', self.text, self.is_example); return int(self.text) * self.size"


@pytest.fixture(autouse=True)
def day(user):
    user.day(DOUBLE, examples=EXAMPLES, input="25")


def test_debug_prints_on_examples_only(user):
    def seen(flags):
        return [line for line in user(f"run {flags}").out.splitlines() if line.startswith("saw")]

    assert seen("") == ["saw 1 True", "saw 2 True"]
    assert seen("--debug --no-examples") == ["saw 25 False"]
    assert seen("--example b") == ["saw 2 True"]
    assert "Choose from: a, b" in user("run --example c").err


@pytest.mark.parametrize(
    "body",
    [
        "debug = 7\nis_example = 0\ndef part_1(self): return self.debug + self.is_example",
        "def debug(self): return 3\ndef is_example(self): return 4\npart_1 = lambda s: s.debug() + s.is_example()",
        "def __init__(s, text): s.debug, s.is_example = 3, 4\ndef part_1(s): return s.debug + s.is_example",
    ],
)
def test_a_day_may_have_its_own_use_for_those_names(user, body):
    user.day(body, examples="input: x\npart_1: 7")
    assert user("run --part 1 --json").rows("answer") == ["7", "7"]


def test_and_so_may_a_mixin():
    assert type("Day", (Solution, type("Mixin", (), {"debug": 7})), {})("x").debug == 7


def test_an_overridden_parameter_is_in_doubt_and_is_not_judged(user, site):
    site.add(2021, 1, "25", 50, 70)
    done = user("run --part 1 --param size=3 --json")
    assert (done.rows("answer"), done.verdicts, site.posts) == (["2", "4", "75"], ["held"], [])
    user("run")
    done = user("run --part 1 --param size=3 --json")
    assert (done.code, done.rows("answer", "expected", "submission")[-1]) == (0, ("75", None, None))
    assert user("run --part 1 --example a --param size=3 --json").rows("answer", "status") == [("3", "unverified")]
    assert "`size`" in user("run --param sise=3").err


def test_bench_takes_another_input(user):
    assert user("bench --part 1 --budget 0.01 --input - --json", stdin=b"4").rows("answer") == ["8"]


@posix
@pytest.mark.parametrize("verb", ["run", "run --timeout 1", "watch"])
def test_pdb_opens_in_the_users_frame_and_q_ends_the_run(user, verb):
    user.day("def part_1(self): secret = 41; return json.loads('{')", above="import json", examples=EXAMPLES)
    with user.terminal(f"{verb} --pdb") as terminal:
        terminal.expect("JSONDecodeError")
        terminal.expect("(Pdb)")
        terminal.type(f"!import time; time.sleep({1.2 * ('timeout' in verb)}); print(secret * 3)\n")
        terminal.expect("123")
        terminal.type("q\n")
        if verb == "watch":
            terminal.expect("q quit")
            terminal.type("q")
        assert (terminal.exit_code(), terminal.text.count("JSONDecodeError")) == (0, 1)


@pytest.mark.parametrize("run", ["run", "run --timeout 60"])
def test_leaving_a_breakpoint_ends_the_run_quietly(user, run):
    user.day("def part_1(self):\n  breakpoint()\n  return 1\npart_2 = part_1", examples=EXAMPLES)
    done = user(run, stdin=b"q\ny\n")
    assert (done.code, done.out.count("(Pdb)"), "BdbQuit" in done.text) == (0, 1, False)


def test_under_check_a_breakpoint_is_an_error(user):
    user.day("def part_1(self):\n  breakpoint()\n  return 1")
    done = user("check")
    assert (done.code, "breakpoint" in done.out) == (1, True)


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("def part_1(self): print(5)", "return the answer"),
        ("def part_1(self): self.seen = 1; return 1\ndef part_2(self): return self.seen", "`solve()`"),
        ("from intcode import run", "from .intcode import"),
    ],
)
def test_hints(user, body, hint):
    user.write("days/y2021/intcode.py", "run = 1")
    user.day(body, examples="")
    assert hint in user("run").out


def test_a_day_by_its_file_and_by_the_run_button(user, site):
    site.add(2021, 5, "25", 50, 70)
    user("new 2021 5")
    user.write("days/util.py", "def twice(text): return 2 * int(text)")
    user.write("days/y2021/near.py", "import os")
    code = user.read("days/y2021/day05.py").replace("raise NotImplementedError", "return twice(self.text)", 1)
    file = user.write(
        "days/y2021/day05.py", code.replace("\n\nclass", "from days.util import twice\nfrom . import near\nclass")
    )
    user.write("days/y2021/day05.yaml", "input: 1\npart_1: 2")
    pressed = user.execute(user.python, file, "--json", cwd=user.home)
    assert (pressed.rows("answer"), site.posts) == (["2", "50", None], [])
    assert (user("run", file, cwd=user.home).code, site.posts) == (0, [(1, "50")])
    assert "not a day's file" in user("run days/util.py").err


def test_load_gives_the_instance_with_the_code_as_last_saved(user, site):
    code = """if True:
        import aoc, pathlib
        print(aoc.load(2021, 1).part_1(), aoc.load(2021, 1, example="b").part_1())
        file = pathlib.Path("days/y2021/day01.py")
        file.write_bytes(file.read_bytes().replace(b"size = 2", b"size = 3"))
        print(aoc.load(2021, 1).part_1())
    """
    assert (user.execute(user.python, "-c", code).out, site.requests) == ("saw 2 True\n50 4\n75\n", [])
