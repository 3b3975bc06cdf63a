"""`command`: a day that is a program of any kind. These are Python, started as any other would be."""

import json
import sys

import pytest

from tests.support.user import NAP, eventually, is_gone, posix

FILE = "my days/2021-1.prog"
SUMS = "import sys\nnumbers = list(map(int, sys.stdin))\nprint(sum(numbers))\nprint(max(numbers))"


def configure(user, arguments="", program=sys.executable, pattern="my days/{year}-{day}.prog"):
    command = json.dumps(f'"{program}" {{file}} {arguments}')
    user.write("config.yaml", f'scripts: "{pattern}"\ncommand: {command}')


@pytest.fixture(autouse=True)
def day(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    configure(user)
    user.write(FILE, SUMS)
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2")


def test_a_program_gets_the_examples_and_the_guarded_submit(user, site):
    assert (user("run").code, site.posts) == (0, [(1, "50"), (2, "30")])
    assert user("check --json").rows("status") == ["correct"] * 4


def test_with_part_it_runs_once_for_each_from_the_root_on_a_scratch_copy(user):
    configure(user, "{year} {day:02} {part} {input}")
    code = """if True:
        import os, sys
        assert sys.argv[1:3] == ["2021", "01"] and os.path.exists("config.yaml") and "inputs" not in sys.argv[4]
        numbers = list(map(int, open(sys.argv[4])))
        print("thinking", 7)
        print(sum(numbers) if sys.argv[3] == "1" else max(numbers))
    """
    user.write(FILE, code)
    assert user("run --no-submit --json").rows("answer") == ["3", "2", "50", "30"]


def test_no_shell_and_no_token(user):
    configure(user, "$HOME *")
    code = """if True:
        import os, sys
        sys.stdin.read()
        folders = [os.listdir(os.environ[name]) for name in ("AOCD_DIR", "AOCD_CONFIG_DIR")]
        assert (sys.argv[1:], folders, os.environ.get("AOC_SESSION")) == (["$HOME", "*"], [[], []], None)
        print(3, 2)
    """
    user.write(FILE, code)
    assert user("run --examples --json", AOC_SESSION="abc123").rows("status") == ["correct"] * 2


@pytest.mark.parametrize(
    ("program", "code", "words"),
    [
        ("no-such-program", SUMS, "no program here"),
        (sys.executable, "print(3, 2)", "never took our input"),
        (sys.executable, f"{SUMS}\nsys.exit('it broke')", "it broke"),
    ],
)
def test_what_goes_wrong_is_said_and_nothing_counts(user, site, program, code, words):
    configure(user, program=program)
    user.write(FILE, code)
    done = user("run")
    assert (done.code, words in done.out, site.posts) == (1, True, [])


def test_submit_sends_only_what_a_run_of_the_present_code_has_shown(user, site):
    user.write(FILE, "import sys, lib\nn = list(map(int, sys.stdin))\nprint(lib.total(n), max(n))")
    user.write("my days/lib.py", "def total(n): return 1")
    assert user("run --no-submit").code == 1
    user.write("my days/lib.py", "def total(n): return min(sum(n), 40)")
    user("run --no-submit")
    user.write("my days/lib.py", "total = sum")
    assert (user("submit").code, site.posts) == (2, [])
    user("run --no-submit")
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


def test_submit_overrules_doubt_but_not_a_failed_example(user, site):
    user.write(FILE, SUMS.replace("sum(numbers)", "1 + sum(numbers)"))
    user("run --no-examples")
    user("check")
    assert (user("submit").code, site.posts) == (2, [])
    user.write(FILE, SUMS)
    user.write("days/y2021/day01.yaml", "")
    assert (user("run").code, site.posts) == (0, [])
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


def test_the_timeout_stops_it(user):
    user.write(FILE, f"import os\nopen('pid', 'w').write(str(os.getpid()))\nwhile True: {NAP}")
    assert user("run --examples --timeout 1 --json").rows("status") == ["timeout"] * 2
    eventually(lambda: is_gone(user.read("pid")))


@posix
def test_the_matched_file_is_watched(user):
    with user.terminal("watch --examples") as terminal:
        terminal.expect("q quit")
        user.write(FILE, SUMS.replace("max", "1000 + max"))
        terminal.expect("1002")


def test_why_runs_their_program(user):
    user.write("inputs/2021/01.txt", "20\n-5\n30\n7")
    user.write("theirs.prog", SUMS.replace("sum(numbers)", "sum(map(abs, numbers))"))
    assert user("why --against theirs.prog --json").json["counterexample"]["input"] == "-5"


@pytest.mark.parametrize("verb", ["run", "check"])
def test_a_part_with_a_recorded_answer_and_no_file_is_missing(user, verb):
    configure(user, pattern="{year}-{day}-{part}.prog")
    user.write("2021-1-1.prog", "import sys\nprint(sum(map(int, sys.stdin)))")
    user.write("inputs/2021/01.txt", "20\n30")
    user.write("inputs/2021/01.yaml", "part_1: 50\npart_2: 30")
    user.write("inputs/2021/07.yaml", "part_1: 1")
    done = user(verb)
    assert ("Part 2 is missing" in done.out, "2021 day 7" in done.out) == (True, verb == "check")


def test_one_parts_error_is_not_the_others(user):
    configure(user, pattern="{year}-{day}-{part}.prog")
    user.write("2021-1-1.prog", "1 / 0")
    user.write("2021-1-2.prog", "import sys\nprint(max(map(int, sys.stdin)))")
    assert user("run --examples --json").rows("status") == ["error", "correct"]
