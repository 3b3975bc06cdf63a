"""Days that tamper with the interpreter, or are written in ways that we did not expect."""

import shutil
import sys

import pytest

from aoc import Solution, part
from tests.support.user import REPOSITORY, posix

ISOLATION = pytest.mark.parametrize("run", ["run", "run --timeout 60"])


def outcomes(done):
    return [answer or status for answer, status in done.rows("answer", "status", source="input")]


@ISOLATION
def test_exit_in_part_1_spares_part_2(user, run):
    user.day("def part_1(self): exit()\ndef part_2(self): return input()", input="x")
    assert outcomes(user(run, "--json", stdin=b"7\n")) == ["error", "7"]


@posix
def test_after_exit_part_2_can_still_be_confirmed_and_sent(user, site):
    site.add(2021, 1, "x", 50, 70, stars=1)
    user.day("def part_1(self): exit()\ndef part_2(self): return 70")
    with user.terminal("run") as terminal:
        terminal.expect("[y/N]")
        terminal.type("y\n")
        terminal.expect("accepted")


@ISOLATION
@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("", "sys.stdout.close()"),
        ("", "os.close(1)"),
        ("sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')", ""),
        ("sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')", ""),
        pytest.param("sys.stdout = open(1, 'w', encoding='utf-8')", "", marks=pytest.mark.real_processes),  # its exit
    ],
)
def test_closing_or_rewrapping_standard_output(user, run, above, inside):
    body = f"def part_1(self):\n    print('said')\n    {inside}\n    return 5\npart_2 = part_1"
    user.day(body, above=f"import io, os, sys\n{above}", input="x")
    done = user(run, "--no-submit")
    assert (done.code, done.err, done.out.count("said"), done.out.count("unverified")) == (0, "", 2, 2)


@ISOLATION
def test_what_an_import_sets_holds_for_its_part(user, run):
    above = "import sys\nsys.setrecursionlimit(10**6)\ndef depth(n): return n and 1 + depth(n - 1)"
    user.day("def part_1(self): return depth(100_000)\npart_2 = part_1", above=above, input="x")
    assert outcomes(user(run, "--json")) == ["100000", "100000"]


def test_what_an_import_sets_is_undone_after(user):
    above = "import gc, os, sys\nsys.setrecursionlimit(10**6)\ngc.disable()\nos.chdir('days')\nsys.path.append('mine')"
    state = "sys.getrecursionlimit() == 10**6, not gc.isenabled(), not os.path.isdir('days'), 'mine' in sys.path"
    user.day(f"def part_1(self): return sum([{state}])", above=above, input="x")
    user.day(f"def part_1(self): return sum([{state}])", above="import gc, os, sys", input="x", day=2)
    assert outcomes(user("run 2021 --part 1 --json")) == ["4", "0"]


@pytest.mark.parametrize("solve", ["def solve(self, days): return days", "def solve(self, days=1): return days"])
def test_solve_is_a_helper_to_an_inherited_part(user, solve):
    user.write("days/base.py", "import aoc\nclass Base(aoc.Solution):\n  def part_1(self): return self.solve(80)")
    user.write("days/y2021/day01.py", f"from days.base import Base\nclass Day(Base):\n  {solve}")
    assert outcomes(user("run --input - --json", stdin=b"x")) == ["80", "unsolved"]


def test_solve_still_takes_the_place_of_inherited_stubs():
    class Base(Solution):
        def part_1(self):
            raise NotImplementedError

    class Day(Base):
        def solve(self):
            return 1, 2

    assert [Day.parts[number]["default"].method for number in (1, 2)] == ["solve", "solve"]


def test_a_part_under_another_decorator(user):
    body = "@staticmethod\n@part(1, 'a')\ndef a(): return 1\n@classmethod\n@part(1, 'b')\ndef b(cls): return 1"
    user.day(body, input="x")
    assert user("run --part 1 --variant all --json").rows("variant", "answer") == [("a", "1"), ("b", "1")]
    with pytest.raises(TypeError, match="make it a method"):
        type("Day", (Solution,), {"a": property(part(1, "a")(lambda self: 1))})


def test_a_yielding_solve_beside_part_2_says_what_to_write(user):
    user.day("def solve(self): yield 1\ndef part_2(self): return 2", input="x")
    assert "def part_1(self): return next(self.solve())" in user("run").out


HANGS = (
    "while size > 10: time.sleep(0.01)",
    "size > 10 and sum(range(10**13))",
    "while not rng.randrange(9999): time.sleep(99)",
)


@pytest.mark.parametrize("hang", HANGS)
def test_a_generator_that_hangs_is_named(user, hang):
    body = f"""
        @staticmethod
        def generate(rng, size):
            {hang}
            return str(rng.random())
        def part_1(self): return 1
        @part(1, "other")
        def other(self): return 1
    """
    user.day(body, above="import time")
    done = user("stress --timeout 1 --tries 60 --seed 1")
    assert (done.code, "The generator failed" in done.err, hang in done.err) == (1, True, True), done


def test_a_new_parser_is_not_given_an_old_parse(user):
    shutil.copytree(REPOSITORY / "aoc", user.home / "lib/aoc")
    user.env["PYTHONPATH"] = str(user.home / "lib")
    user.day("def part_1(self): return self.text", examples="input: abc")
    assert user("run --part 1 --json").rows("answer") == ["abc"]
    schema = user.home / "lib/aoc/workspace/schema.py"
    schema.write_bytes(schema.read_bytes().replace(b'{"text": text}', b'{"text": text.upper()}'))
    assert user("run --part 1 --json").rows("answer") == ["ABC"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_an_input_too_large_for_memory_is_a_short_message(user):
    user.day("def part_1(self): return 1", input=b"123456789\n" * 10_000_000)
    done = user.execute("sh", "-c", f"ulimit -v 250000; exec {user.python} -m aoc run")
    assert (done.code, "01.txt" in done.err, "not enough memory" in done.err) == (2, True, True)
    assert "Traceback" not in done.err
