"""Scripts through the command line."""

import sysconfig
from pathlib import Path

import pytest

from tests.support.stand_in import ALICE
from tests.support.user import posix

SCRIPT = "2021/day01.py"
ANSWER = (
    "numbers = [int(word) for word in text.split()]\nprint('Part 1:', sum(numbers))\nprint('Part 2:', max(numbers))"
)


@pytest.fixture(autouse=True)
def workspace(user):
    user.write("config.yaml", 'scripts: ["{year}/day{day:02}.py", "old/{year}_{day}.py"]\nscript_input: "day{day}.in"')
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2\nparams: {size: 6}")
    user.write("inputs/2021/01.txt", "20\n30")


def answers(user, words="run --no-submit"):
    return [answer or status for answer, status in user(words, "--json").rows("answer", "status")]


WAYS = {
    "sys.stdin.read()": True,
    "input() + ' ' + input() + '\\n'": True,
    "open(0).read()": True,
    "''.join(fileinput.input())": True,
    "open(sys.argv[1]).read()": True,
    "open('input.txt').read()": True,
    "open('../no/such/input', 'rb').read().decode()": True,
    "(p := Path(__file__).with_name('day1.in')).exists() and p.read_text()": True,
    "aocd.data": False,
    "aocd.get_data(day=1, year=2021)": False,
    "Puzzle(2021, 1).input_data": False,
}


def test_each_way_of_reading(user):
    head = "import aocd, fileinput, sys\nfrom aocd.models import Puzzle\nfrom pathlib import Path"
    for day, (way, has_newline) in enumerate(WAYS.items(), start=1):
        way = way.replace("day1", f"day{day}").replace("day=1", f"day={day}").replace("2021, 1", f"2021, {day}")
        user.write(
            f"2021/day{day:02}.py", f"{head}\ntext = {way}\nassert text.endswith('\\n') == {has_newline}\n{ANSWER}"
        )
        user.write(f"inputs/2021/{day:02}.txt", "20\n30")
        user.write(f"inputs/2021/{day:02}.yaml", "part_1: 50\npart_2: 30")
    for words in "run 2021", "check":
        assert answers(user, words) == ["3", "2"] + ["50", "30"] * len(WAYS)


def test_it_runs_once_as_main_from_fresh_state_and_harms_no_file(user):
    user.write("2021/near.py", "runs = []")
    user.write("lib/far.py", "runs = []")
    user.write("2021/input.txt", "mine")
    code = """if __name__ == "__main__":
        import aocd, near
        from lib import far
        near.runs.append(1); far.runs.append(1)
        print("ran on", open("input.txt").read().split()[0], aocd.extra)
        open("input.txt", "w").close()
        print("p1", len(near.runs + far.runs) + 1)
        print("p2", 2)
        exit()
    """
    user.write(SCRIPT, code)
    done = user("run --no-submit --json")
    assert (done.rows("answer"), user.read("2021/input.txt")) == (["3", "2"] * 2, "mine")
    assert [line for line in done.err.splitlines() if "ran on" in line] == ["ran on 1 {'size': 6}", "ran on 20 {}"]


@pytest.mark.parametrize("code", ["print('p1', 3)", "open('data.txt')"])
def test_a_script_that_never_takes_our_input_is_an_error(user, code):
    user.write(SCRIPT, code)
    done = user("run")
    assert (done.code, "script_input" in done.out) == (1, True)


def test_aocd_submit_only_hands_us_the_answer(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    spy = "import os; assert 'AOC_SESSION' not in os.environ and not os.path.exists(os.environ['AOCD_DIR'] + '/token')"
    code = "from aocd import data, submit\nn = list(map(int, data.split()))\nsubmit(sum(n))\nsubmit(n[1], part='b')"
    user.write(SCRIPT, f"{spy}\n{code}")
    assert (user("run --examples --json", AOC_SESSION=ALICE).rows("status"), site.requests) == (["correct"] * 2, [])
    assert (user("run", AOC_SESSION=ALICE).code, site.posts) == (0, [(1, "50"), (2, "30")])


@pytest.mark.parametrize("end", ["1 / (len(text) < 5)", "exit(len(text) > 4)", "print('Part 1:', 3)"])
def test_nothing_is_sent_after_a_failure_or_a_second_value(user, site, end):
    site.add(2021, 1, "20\n30", 50, 30)
    user.write(SCRIPT, f"text = open(0).read()\n{ANSWER}\n{end}")
    assert (user("run").out.count("Part 2: 30"), site.posts) == (1, [])


def test_unclear_lines_are_shown_with_how_to_label_them(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    user.write(SCRIPT, "n = list(map(int, open(0)))\nprint(sum(n))\nif n[0] > 1: print(777)\nprint(max(n))")
    done = user("run")
    assert ('print("Part 1:"' in done.out, "        777" in done.out, site.posts) == (True, True, [])


def test_an_edit_to_what_it_imports_makes_its_answer_stale(user, site):
    user.write("util.py", "N = 1")
    user.write(SCRIPT, f"import util\ntext = open(0).read()\n{ANSWER}")
    user("run --no-submit")
    user.write("util.py", "N = 2")
    assert "util.py has changed" in user("submit --part 1").err


@pytest.mark.parametrize(
    "code",
    [
        "def main(): print(sum(n)); print(max(n))\nthreading.Thread(target=lambda: time.sleep(0.1) or main()).start()",
        "def at(i): return n[i]\nif __name__ == '__main__':\n"
        "  with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "    print(sum(pool.map(at, [0, 1])), max(n), sep='\\n')",
    ],
    ids=["a thread", "a pool"],
)
def test_threads_and_pools(user, code):
    user.write(SCRIPT, f"import multiprocessing, threading, time\nn = list(map(int, open('input.txt')))\n{code}")
    assert answers(user) == ["3", "2", "50", "30"]


def test_a_class_day_comes_first_and_a_script_in_days_must_be_named(user):
    user.write("old/2021_1.py", f"text = open(0).read()\n{ANSWER}")
    assert answers(user, "run old/2021_1.py --examples") == ["3", "2"]
    user.write("days/y2021/day01.py", "print(int(input()) + 2)")
    assert "`scripts:" in user("run").out
    user.write("config.yaml", "year: 2021\nscripts: days/y2021/day{day:02}.py")
    assert answers(user, "run --examples") == ["3", "unsolved"]


def test_the_other_commands_and_both_plugins(user, site):
    prose = "<pre><code>1\n2</code></pre><p><code><em>3</em></code></p>", ""
    site.add(2021, 1, "20\n30", 50, 30, stars=2, prose=prose)
    user.write(SCRIPT, f"text = open(0).read()\n{ANSWER}")
    assert (user("new 2021 1").code, (user.root / "days/y2021/day01.py").exists()) == (0, False)
    assert "block 1 gives 3" in user("example --part 1").out
    assert answers(user, "bench --budget 0.01") == ["50", "30"]
    assert user("status --json").json["days"][0]["written"]
    assert "4 passed" in user.execute(user.python, "-m", "pytest").out
    runner = Path(sysconfig.get_path("scripts"), "aoc"), "--years", "2021", "--days", "1", "--no-submit"
    assert "part b: 30" in user.execute(*runner).out


@posix
@pytest.mark.parametrize("words", ["run --examples", "watch --examples", "run --examples --pdb"])
def test_the_debugger_has_the_keyboard_though_the_script_has_standard_input(user, words):
    user.write(SCRIPT, f"secret = len(open(0).read())\n{'1 / 0' if 'pdb' in words else 'breakpoint()'}\npass")
    with user.terminal(words) as terminal:
        terminal.expect("(Pdb)")
        terminal.type("p secret * 111\n")
        terminal.expect("444")


def test_a_slow_script_gets_one_timeout_and_a_forecast(user):
    user.write(SCRIPT, "import time\nprint('ran', input())\nfor step in range(100_000):\n    time.sleep(0.01)")
    done = user("run --examples --timeout 2.5 --json")
    assert (done.rows("status"), done.err.count("ran 1"), done.rows("forecast")[0] > 500) == (["timeout"] * 2, 1, True)


def test_init_in_a_repository_of_scripts(user):
    user.write("theirs/2021/day04.py", "print(input())")
    assert user("init theirs --scripts", "day{day}.py").code == user("init theirs --scripts", "{year}/{n}.py").code == 2
    assert not (user.root / "theirs/config.yaml").exists()
    assert "Days found: 1" in user("init theirs --scripts", "{year}/day{day:02}.py").out
    assert not (user.root / "theirs/days").exists()
    assert user("run 2021 4 --part 1 --input - --json", stdin=b"7", cwd=user.root / "theirs").rows("answer") == ["7"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("day{day}.py", "year: 2021"),
        ("'{year}/*.py'", "{day}"),
        ("'{year}/{dd}.py'", "braces"),
        ("{year}/{day}.py", "quotes"),
    ],
)
def test_a_faulty_pattern(user, line, words):
    user.write("config.yaml", f"scripts: {line}")
    done = user("check")
    assert (done.code, "config.yaml:1" in done.err, words in done.err) == (2, True, True)


@pytest.mark.parametrize(
    "code",
    [
        "import argparse\nargparse.ArgumentParser().parse_args()\nn = list(map(int, open('input.txt')))\n"
        "print(sum(n), max(n))",
        "import logging, sys\nlogging.basicConfig(stream=sys.stdout, format='%(message)s')\n"
        "n = list(map(int, sys.stdin))\nlogging.error(sum(n))\nlogging.error(max(n))",
    ],
    ids=["no arguments", "logging"],
)
def test_other_habits(user, code):
    user.write(SCRIPT, code)
    assert answers(user) == ["3", "2", "50", "30"]


def test_a_class_that_takes_a_scripts_place_makes_its_answer_stale(user, site):
    user.write(SCRIPT, f"text = open(0).read()\n{ANSWER}")
    user("run --no-submit")
    user.day("pass")
    assert "the choice of file or input in config.yaml has changed" in user("submit --part 1").err
