"""The stand-in for aocd, through the command line."""

import pytest

SCRIPT = "2021/day01.py"
HEAD = "from aocd import *\nn = list(map(int, data.split()))\n"


@pytest.fixture(autouse=True)
def workspace(user):
    user.write("config.yaml", 'scripts: "{year}/day{day:02}.py"')
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2")
    user.write("inputs/2021/01.txt", "20\n30")


def answers(user, code):
    user.write(SCRIPT, HEAD + code)
    return user("run --no-submit --json").rows("answer")


def test_it_converts_as_aocd_does(user):
    code = """import decimal, fractions, numpy as np
for kind in np.float32, np.int64, np.complex128, decimal.Decimal, fractions.Fraction, complex, float:
    submit(kind(sum(n)), part="a")
submit(str(sum(n)).encode(), part=1)
submit(np.array([[max(n)]]), part="b")
assert puzzle.answers == (str(sum(n)), str(max(n)))
for bad in 1.5, 1j, [1], np.array([1, 2]), 2.0**60, float("nan"):
    try: submit(bad)
    except exceptions.CoercionError: continue
    raise SystemExit(repr(bad))
"""
    user.write(SCRIPT, HEAD + code)
    assert user("run --no-submit --json").rows("answer", "detail") == [(each, None) for each in ("3", "2", "50", "30")]


def test_one_submit_is_for_the_part_that_is_open(user):
    assert answers(user, "submit(sum(n))") == ["3", None, "50", None]
    user.write("inputs/2021/01.yaml", "part_1: 50")
    assert answers(user, "submit(sum(n))") == ["3", None, "50", None]
    assert answers(user, "submit(max(n))") == [None, "2", None, "30"]
    assert answers(user, "submit(sum(n)); submit(max(n))") == ["3", "2", "50", "30"]


def test_it_tells_what_we_have(user):
    user.write("inputs/2021/01.yaml", "part_1: 50")
    user.write("inputs/.aoc/pages/2021-01.html", "<h2>--- Day 1: Up &amp; Down ---</h2>")
    code = """from aocd import numbers
from aocd.models import default_user
from aocd.exceptions import PuzzleLockedError
p = models.Puzzle(2021, 1, default_user())
assert (numbers, p.title, p.url[-11:], p.examples[0].answers) == (n, "Up & Down", "/2021/day/1", ("3", "2"))
assert (p.answer_a, p.answered_b, hasattr(p, "answer_b")) == ("50", False, False)
if not p.answered_a:
    p.answers = sum(n), max(n)
"""
    assert answers(user, code) == ["3", "2", "50", "30"]


def test_recording_an_answer_does_not_hold_back_the_next(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    user.write(SCRIPT, HEAD + "submit(sum(n))")
    user("run")
    user.write(SCRIPT, HEAD + "submit(max(n))")
    user("run")
    assert site.posts == [(1, "50"), (2, "30")]


@pytest.mark.parametrize(
    ("code", "words"),
    [("puzzle.easter_eggs", "easter_eggs is not in the stand-in for aocd"), ("from aocd import nothing", "'nothing'")],
)
def test_the_error_says_what_is_lacking(user, code, words):
    user.write(SCRIPT, HEAD + code)
    assert words in user("run --examples").out


def test_a_script_that_would_echo_a_recorded_answer_has_its_code_run(user):
    user.write("inputs/2021/01.yaml", "part_1: 50")
    assert answers(user, "if puzzle.answered_a: print(puzzle.answer_a)\nelse: print('p1', len(n) + 1)")[2] == "3"


def test_any_other_script_is_told_what_is_recorded(user):
    user.write("inputs/2021/01.yaml", "part_1: 50")
    assert answers(user, "if puzzle.answered('a') and puzzle.answered_a: puzzle.answer_b = max(n)")[3] == "30"


def test_the_real_packages_names_and_our_facts_may_come_before_the_input(user):
    code = """import aocd.utils
from aocd.models import Puzzle, User
from aocd.get import get_day_and_year
from aocd.transforms import numbers
p = Puzzle(2021, 1, User.from_id("github.alice.1"))
assert (p.title, len(p.examples), p.answered_a, get_day_and_year()) == ("Day 1", 1, False, (1, 2021))
assert p.unlock_time().astimezone(aocd.utils.AOC_TZ).hour == 0
p.answers = sum(numbers(p.input_data)), max(numbers(p.input_data))
"""
    user.write(SCRIPT, code)
    assert user("run --no-submit --json").rows("answer") == ["3", "2", "50", "30"]


def test_examples_come_from_the_page_that_was_synced(user, site):
    site.add(2021, 1, "20\n30", 50, 30, stars=2, prose=("<pre><code>1\n2</code></pre><code><em>3</em></code>", ""))
    (user.root / "days/y2021/day01.yaml").unlink()
    user.write(SCRIPT, HEAD + "assert puzzle.examples[0].input_data == '1\\n2'\npuzzle.answers = sum(n), max(n)")
    user("status 2021 --sync")
    assert user("check --json").rows("status", "detail") == [("correct", None)] * 2


def test_a_python_that_the_script_starts_has_the_stand_in(user):
    child = "import aocd; print(sum(aocd.numbers))"
    code = f"import subprocess, sys\nsubmit(subprocess.check_output([sys.executable, '-c', {child!r}]).strip(), 1)"
    assert answers(user, code) == ["3", None, "50", None]


def test_the_facts_are_not_among_the_scripts_sources(user):
    user.write("inputs/2021/01.yaml", "part_1: 50")
    answers(user, "submit(sum(n)); submit(max(n))")
    assert "inputs/2021/01.yaml" not in user.read("inputs/.aoc/runs/2021-01-2.json")
