import sysconfig
from pathlib import Path

import pytest

from tests.support.user import REPOSITORY

BODY = """
    size = 70
    def part_1(self): return int(self.text) + self.size
    @part(1, "off")
    def off(self): return helper(self.text)
"""


@pytest.fixture
def pytest_in(user):
    user.write("days/util.py", "def helper(text):\n    return 1 // int(text)")
    examples = "- {name: a small one, input: 0, params: {size: 6}, part_1: 6, part_2: 1}"
    user.day(BODY, above="from days.util import helper", examples=examples, input="1")
    user.write("inputs/2021/01.yaml", "part_1: 71")
    return lambda *words: user.execute(Path(sysconfig.get_path("scripts"), "pytest"), *words)


def test_pytest_collects_each_case_part_and_variant(pytest_in):
    done = pytest_in("-v")
    for line in (
        "day01.py::example-a-small-one-part_1-default PASSED",
        "day01.py::example-a-small-one-part_1-off FAILED",
        "day01.py::example-a-small-one-part_2-default SKIPPED",
        "day01.py::01.txt-part_1-default PASSED",
        "got 1, expected 71",
        "return 1 // int(text)",
    ):
        assert line in done.out
    assert str(REPOSITORY / "aoc") not in done.out


def test_pytest_with_selection_xdist_and_the_users_own_tests(user, pytest_in):
    assert "2 passed" in pytest_in("-k", "part_1 and default", "-n", "2").out
    assert list(user.home.glob("pytest-of-*/pytest-0"))  # and not beside this suite's own folders
    assert "2 failed, 2 passed" in pytest_in("days/y2021/day01.py").out
    user.write("test_mine.py", "from days.util import helper\ndef test_it(): assert helper('1') == 1")
    user.write("days/y2021/day02.py", "broken(")
    assert "3 failed, 3 passed" in pytest_in().out


def test_pytest_fails_where_check_does(user, pytest_in):
    user.write("days/y2021/day01.yaml", "input: 1")
    user.write("inputs/2021/01-eve.txt", "")
    user.write("inputs/2021/01-eve.yaml", "part_1: 1")
    done = pytest_in()
    assert ("disagree" in done.out, "01-eve.txt is empty" in done.out, "3 failed, 1 passed" in done.out) == (True,) * 3


def test_pytest_does_nothing_outside_a_workspace(user, pytest_in):
    (user.root / "config.yaml").unlink()
    assert pytest_in().code == 5
    assert not (user.root / "inputs/.aoc").exists()


def test_aocds_runner_finds_the_workspace_it_was_started_in(user, site):
    site.add(2021, 1, "1", 71, 2, stars=2)
    user.day("size = 70\ndef solve(self): return int(self.text) + self.size, 2")
    runner = Path(sysconfig.get_path("scripts"), "aoc"), "--years", "2021", "--days", "1", "--no-submit"
    done = user.execute(*runner, cwd=user.root / "days", PWD=str(REPOSITORY))
    assert (done.code, "part a: 71" in done.out, "part b: 2" in done.out) == (0, True, True), done
    assert "part a: 7 " in user.execute(*runner, AOCD_EXTRA='{"size": 6, "unknown": 1}').out
    assert site.posts == []
