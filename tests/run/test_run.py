import os
import re

import pytest

from tests.support.user import NAP, posix

BOTH = "def part_1(self): return int(self.text)\ndef part_2(self): return 2 * int(self.text)"
ISOLATION = pytest.mark.parametrize("run", ["run", "run --timeout 60"])


def test_with_no_token_the_examples_are_solved_and_timed(user):
    user.copy_days("y2021/day04.*")
    done = user("run 2021 4")
    assert done.code == 0
    assert re.search(r"part 1 +4512 +[\d.]+ [µm]s +✓", done.out)
    assert "python -m aoc login" in done.out
    assert "\x1b" not in done.text


def test_a_json_row(user):
    user.day("def part_1(self): import os; print('a'); os.write(1, b'b'); return 5", input="x")
    done = user("run --no-submit --json")
    first, second = done.json["results"]
    assert 0 < first.pop("seconds") < 60
    assert first == {
        "year": 2021, "day": 1, "part": 1, "variant": "default", "source": "input", "name": "01.txt",
        "answer": "5", "expected": None, "status": "unverified", "detail": None, "submission": None,
    }  # fmt: skip
    assert (second["status"], done.json["error"], done.code) == ("unsolved", None, 0)
    assert "a\nb" in done.err


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("run 2021 2", 2, "new 2021 2"),
        ("run 2021 26", 2, "1 to 25"),
        ("run 2025 13", 2, "1 to 12"),
        ("run 2014 1", 2, "2015"),
        ("run 2999 1", 3, "opens in"),
        ("run 4-1", 2, "Cannot tell"),
        ("run 2021 1 2", 2, "Cannot tell"),
        ("run --part 3", 2, "--help"),
        ("run --timeout nan", 2, "seconds"),
        ("run --variant defualt", 2, "`default`"),
        ("run --input missing.txt", 2, "missing.txt"),
        ("run --submit --no-submit", 2, "not allowed"),
    ],
)
def test_a_refused_command_still_prints_json_and_makes_no_request(user, site, words, code, message):
    user.day(BOTH)
    done = user(words, "--json")
    assert (done.code, done.json["results"], site.requests) == (code, [], [])
    assert message in done.json["error"]


def test_naming_days(user):
    for year, day in (2020, 3), (2021, 1), (2021, 2), (2021, 4):
        user.day(BOTH, year=year, day=day, input="1")
    os.utime(user.root / "days/y2020/day03.py", (2**31, 2**31))

    def days(words):
        return user(f"run {words} --part 1 --json").rows("year", "day")

    assert days("2021 04") == days("4") == [(2021, 4)]
    assert days("2021 2-9") == [(2021, 2), (2021, 4)]
    assert days("2021") == [(2021, 1), (2021, 2), (2021, 4)]
    assert days("") == [(2020, 3)]
    user.write("config.yaml", "year: 2020")
    assert days("3") == [(2020, 3)]


def test_finding_the_workspace(user):
    user.day(BOTH, input="1")
    outside = user("run", cwd=user.home)
    assert (outside.code, "python -m aoc init" in outside.err) == (2, True)
    assert user("run", cwd=user.home, AOC_WORKSPACE=str(user.root)).code == 0
    assert user("run", AOC_WORKSPACE=str(user.home)).code == 2


def test_help_and_version(user):
    assert re.fullmatch(r"aoc-evening \d+\.\d+\.\d+\n", user("--version").out)
    verbs = re.findall(r"(?m)^  (\w+)  ", user("--help").out)
    assert len(verbs) == 15
    for verb in verbs:
        assert f"examples:\n  python -m aoc {verb}" in user(verb, "--help").out


def test_a_failed_example_blocks_only_its_part(user):
    user.day(BOTH, examples="input: 3\npart_1: 4\npart_2: 6", input="5")
    assert re.search(r"part 1 +3 .*expected 4", user("run").out)
    done = user("run --json")
    assert (done.code, done.rows("part", "answer", source="input")) == (1, [(2, "10")])
    assert user("run --no-examples --json").rows("answer") == ["5", "10"]
    assert user("run --examples --json").rows("source") == ["example", "example"]


def test_drafts_and_unchecked_examples_block_nothing(user):
    user.day(BOTH, examples="- input: 3\n- {input: 3, part_1: 4, unchecked: true}", input="5")
    done = user("run --json")
    assert done.rows("name", "status")[:3] == [("1", "unverified"), ("1", "unverified"), ("2", "wrong")]
    assert done.rows("answer", source="input") == ["5", "10"]


def test_variants(user):
    body = """
        def part_1(self): return 1
        @part(1, "slow", slow=True)
        def a(self): return 1
        @part(1, "off")
        def b(self): return len(self.text)
    """
    user.day(body, examples="input: x\npart_1: 1", input="xx")
    done = user("run --part 1 --variant all --no-submit --json")
    assert done.rows("variant", source="example") == ["default", "slow", "off"]
    assert done.rows("variant", source="input") == ["default", "off"]
    assert (done.code, "disagree" in done.rows("detail")[-1]) == (1, True)
    assert user("run --variant slow --json").rows("part", "variant", source="input") == [(1, "slow")]


@ISOLATION
def test_an_error_shows_the_users_frames_alone(user, run):
    user.write("days/util.py", "import json\ndef parse(text):\n    return json.loads(text)")
    user.day(
        "def part_1(self): return parse('{')\ndef part_2(self): return 2",
        above="from days.util import parse",
        input="1",
    )
    done = user(run, "--json")
    assert (done.code, done.rows("status")) == (1, ["error", "unverified"])
    assert re.findall(r'File ".*?(\w+\.py)"', done.rows("detail")[0]) == ["day01.py", "util.py"]
    assert "JSONDecodeError" in done.rows("detail")[0]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def f(:", "SyntaxError"),
        ("x = 1".encode("utf-16"), "UTF-8"),
        ("x = 1", "no Solution subclass"),
        ("from aoc import Solution\nclass A(Solution): ...\nclass B(Solution): ...", "A and B"),
        ("from aoc import Solution\nclass A(Solution):\n  def part1(self): ...", "part_1 or part_2"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import aoc, dataclasses\n@dataclasses.dataclass\nclass A(aoc.Solution): ...", "remove @dataclass"),
        ("import nowhere", "nowhere"),
    ],
)
def test_a_day_that_fails_to_import(user, code, message):
    user.write("days/y2021/day01.py", code)
    done = user("run --json")
    [(status, detail)] = done.rows("status", "detail")
    assert (done.code, status, done.json["error"]) == (1, "error", None)
    assert message in detail
    assert "day01.py" in detail
    assert "importlib" not in detail


def test_a_shared_base_class_is_not_a_second_day(user):
    user.write("days/base.py", "from aoc import Solution\nclass Base(Solution):\n  def part_1(self): return 1")
    user.write("days/y2021/day01.py", "from ..base import Base\nclass Day(Base):\n  def part_2(self): return 2")
    assert user("run --input - --json", stdin=b"x").rows("answer") == ["1", "2"]


@ISOLATION
def test_every_part_starts_fresh(user, run):
    user.write("days/util.py", "import functools\n@functools.cache\ndef memo(): return []")
    body = """
        seen = []
        items = []
        def part_1(self):
            for kept in self.seen, memo(), self.items:
                kept.append(1)
            return len(self.seen) + len(memo()) + len(self.items)
        part_2 = part_1
    """
    examples = "{input: x, params: {items: []}, part_1: 3, part_2: 3}"
    user.day(body, above="from days.util import memo", examples=examples, input="y")
    assert user(run, "--json").rows("answer") == ["3"] * 4


def test_a_sibling_module_starts_fresh_too_and_hides_no_standard_one(user):
    user.write("days/y2021/helper.py", "seen = []")
    user.write("days/y2021/argparse.py", "")
    user.day("def part_1(self): seen.append(1); return len(seen)\npart_2 = part_1", above="from helper import seen")
    assert user("run --input - --json", stdin=b"x", cwd=user.root / "days/y2021").rows("answer") == ["1", "1"]


def test_an_import_is_not_timed(user):
    above = "import aoc.runner.local as runner\nreal = runner.perf_counter\nrunner.perf_counter = lambda: real() + 1000"
    user.day(BOTH, above=above, input="1")  # the clock jumps during each import
    assert max(user("run --json").rows("seconds")) < 1000


def test_an_edit_of_the_same_length_in_the_same_second_runs(user):
    for answer in "12":
        user.day(f"def part_1(self): return {answer}", input="x")
        os.utime(user.root / "days/y2021/day01.py", (1e9, 1e9))
        user.execute(user.python, "-c", "import days.y2021.day01")  # leaves a .pyc
        assert user("run --part 1 --json").rows("answer") == [answer]


def test_a_save_during_a_run_does_not_change_that_run(user):
    body = "def part_1(self): Path(__file__).write_bytes(b'broken('); return 1\ndef part_2(self): return 2"
    user.day(body, above="from pathlib import Path", input="x")
    assert user("run --json").rows("answer") == ["1", "2"]


def test_five_thousand_digits(user):
    user.day("def part_1(self): return 10**4999", examples=f"input: x\npart_1: 1{'0' * 4999}")
    assert user("run --json").rows("status") == ["correct"]


@ISOLATION
@pytest.mark.parametrize("start", ["", "'spawn'"])
def test_a_day_works_as_a_script_would(user, run, start):
    above = """
        import dataclasses, functools, multiprocessing, sys
        @dataclasses.dataclass
        class Box:
            size: "int"
        def size(box): return box.size
        def depth(n): return n and 1 + depth(n - 1)
        if sys.version_info < (3, 12):  # later ones have a fixed limit on recursion through C
            depth = functools.cache(depth)
    """
    body = f"""
        def part_1(self):
            with multiprocessing.get_context({start}).Pool(2) as pool:
                return sum(pool.map(size, [Box(1), Box(int(input()))]))
        def part_2(self): return depth(10_000)
    """
    user.day(body, above=above, input="x")
    assert user(run, "--json", stdin=b"41\n").rows("answer") == ["42", "10000"]


def test_runaway_recursion_is_a_short_error(user):
    above = "import functools\n@functools.cache\ndef f(n): return sum(g(m) for m in [n])\ndef g(n): return f(n + 1)"
    user.day("def part_1(self): return f(0)", above=above, input="x")
    done = user("run")
    assert (done.code, "RecursionError" in done.out, len(done.out.splitlines()) < 60) == (1, True, True)


@ISOLATION
def test_solve_runs_once_and_no_further_than_needed(user, run):
    body = """
        def solve(self):
            print("<1>"); yield 1
            print("<2>"); yield 2
            print("<3>")
        @part(1, "other")
        def other(self): return 1
    """
    user.day(body, input="x")

    def steps(*flags):
        return re.findall(r"<\d>|part \d", user(run, "--no-submit", *flags).out)

    assert steps() == ["<1>", "part 1", "<2>", "part 2"]
    assert steps("--variant", "all") == ["<1>", "part 1", "part 1", "<2>", "part 2"]
    assert steps("--part", "1") == ["<1>", "part 1"]
    assert steps("--part", "2") == ["<1>", "<2>", "part 2"]


@pytest.mark.parametrize(
    ("body", "outcomes"),
    [
        ("def solve(self): return 1, 2", ["1", "2"]),
        ("def solve(self): yield 1; return 2", ["1", "2"]),
        ("def solve(self): yield 1", ["1", "unsolved"]),
        ("def solve(self): yield 1; 1 / 0", ["1", "error"]),
        ("def solve(self): return 12", ["error", "error"]),
        ("def solve(self, n): return n\ndef part_1(self): return self.solve(5)", ["5", "unsolved"]),
        ("def part_1(self): pass\ndef part_2(self): raise NotImplementedError", ["unsolved", "unsolved"]),
        ("def part_1(self): return True\ndef part_2(self): exit(0)", ["error", "error"]),
        ("parts = 3\ndef part_1(self): return self.parts", ["3", "unsolved"]),
    ],
)
def test_outcomes(user, body, outcomes):
    user.day(body, input="x")
    assert [answer or status for answer, status in user("run --json").rows("answer", "status")] == outcomes


def test_a_last_day_has_one_part(user):
    user.day(BOTH, year=2025, day=12, input="1")
    assert user("run --json").rows("part") == [1]
    assert user("run --part 2").code == 2


ENDLESS = "def part_1(self): return 41\ndef part_2(self):\n    print('going')\n    while True: pass  # here"


def test_a_timeout_shows_the_line(user):
    user.day(ENDLESS.replace("pass", NAP), input="x")
    done = user("run --timeout 1 --json")
    assert (done.code, done.rows("status")) == (1, ["unverified", "timeout"])
    assert "# here" in done.rows("detail")[1]


@posix
@ISOLATION
@pytest.mark.real_processes
def test_ctrl_c_shows_the_line(user, run):
    rest = "print('going'); time.sleep(0.7)"  # to spin for the whole second would take a core from other tests
    user.day(ENDLESS.replace("print('going')", rest), above="import time", input="x")
    with user.terminal(run) as terminal:
        terminal.expect("41")
        terminal.expect("01.txt  part 2  1s")
        terminal.type("\x03")
        terminal.expect("# here")
        assert terminal.exit_code() == 130


@posix
@ISOLATION
def test_the_indicator_keeps_off_a_debugger(user, run):
    user.day("def part_1(self):\n    x = 41\n    breakpoint()\n    return x + 1", input="x")
    with user.terminal(run) as terminal:
        terminal.expect("(Pdb)")
        terminal.type("!import time; time.sleep(1.3); print(x * 3)\n")
        terminal.expect("123")
        terminal.type("c\n")
        terminal.expect("42")
        assert (terminal.exit_code(), "part 1  1s" in terminal.text) == (0, False)


@posix
@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour(user, no_color):
    user.day(BOTH, examples="input: 1\npart_1: 1")
    user.env["NO_COLOR"] = no_color
    with user.terminal("run") as terminal:
        assert terminal.exit_code() == 0
        assert bool(re.search(r"\x1b\[\d+m", terminal.text)) == (not no_color)


def test_the_profile_has_only_the_days_functions(user):
    above = "def busy(): return sum(range(3_000_000))\ndef idle(): return 0"
    user.day("def part_1(self): return idle() + busy() + len(self.blocks)", above=above, input="x")
    table = user("run --part 1 --profile --json").rows("detail")[0].splitlines()
    assert sorted(line.split()[3] for line in table[1:]) == ["Day.part_1", "busy", "idle"]


@pytest.mark.parametrize(("answers", "flag"), [("part_1: 1\npart_2: 2", "--json"), ("", "--no-submit")])
@pytest.mark.real_processes
def test_a_warm_run_imports_nothing_heavy(user, site, answers, flag):
    user.day(BOTH, examples="input: 1\npart_1: 1", input="1")
    user.write("inputs/2021/01.yaml", answers)
    user("run", flag)
    done = user("run", flag, PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", done.err))
    assert (done.code, "argparse" in imported, site.requests) == (0, True, [])
    assert not imported & {"aocd", "rich", "yaml", "bs4", "multiprocessing", "dataclasses", "shutil"}
    if answers:  # a solved day has the shortest way, which the benchmark times
        assert "signal" not in imported
