"""Being installed changes nothing for other projects, and takes no test away from a workspace."""

import os
import sysconfig
import tomllib
from pathlib import Path

import pytest

from tests.support.user import REPOSITORY

BIN = Path(sysconfig.get_path("scripts"))
OWN = pytest.mark.parametrize("own", ["aoc.py", "aoc/__init__.py"])
THEIR_TEST = "import aoc\ndef test_it():\n    import aoc as again\n    assert (again, aoc.WHOSE) == (aoc, 'theirs')"
REQUEST = "urllib.request.urlopen('https://adventofcode.com/2021/day/1')"  # the stand-in is the proxy


@pytest.fixture(params=["pytest", "python -m pytest"])
def either_pytest(user, request):
    command = [BIN / "pytest"] if request.param == "pytest" else [user.python, "-m", "pytest"]
    return lambda *words: user.execute(*command, *words)


def run_pytest(user, *words):
    return user.execute(BIN / "pytest", *words)


def script_day(user, code):
    user.write("config.yaml", "scripts:\n# by year\n- '{year}/day{day:02}.py'\n")
    user.write("2021/day01.py", code)
    user.write("days/y2021/day01.yaml", "input: abc\npart_1: 3")


@OWN
def test_an_unrelated_project_keeps_its_own_aoc(user, either_pytest, own):
    user.write(own, "WHOSE = 'theirs'")
    user.write("test_it.py", THEIR_TEST)
    assert "1 passed" in either_pytest().out


@pytest.mark.parametrize(
    "config",
    ["# scripts are in bin/", "# scripts: '{day}.py'", "jobs:\n  scripts: '{day}'", "scripts: a\nlog: '{day}'"],
)
def test_nothing_is_imported_or_written_for_an_unrelated_config(user, config):
    user.write("config.yaml", config)
    user.write("test_it.py", "import sys\ndef test_it(): assert not any('aoc.' in name for name in sys.modules)")
    assert ("1 passed" in run_pytest(user).out, (user.root / "inputs").exists()) == (True, False)


@OWN
def test_in_a_workspace_each_side_gets_its_own_aoc(user, either_pytest, own):
    user.write(own, "WHOSE = 'theirs'\ndef read(): return open('input.txt').read().strip()")
    script_day(user, "import aoc\nprint('Part 1:', len(aoc.read()))")
    user.day("def part_1(self): return 1", examples="input: x\npart_1: 1", day=2)
    user.write("test_it.py", THEIR_TEST)
    assert "3 passed in" in either_pytest().out
    assert "3 passed in" in either_pytest("test_it.py", "2021", "days").out


def test_a_test_that_imports_us_gets_the_copy_that_runs_the_days(user):
    user.day("def part_1(self): return 1", examples="input: x\npart_1: 1")
    check = "def test_it(request): assert isinstance(request.session.items[0], DayItem)"
    user.write("test_it.py", f"from aoc.cli.pytest_items import DayItem\n{check}")
    assert "2 passed" in run_pytest(user).out


@pytest.mark.parametrize(
    ("tests", "options"),
    [
        ("def test_mine(): assert False", "days/y2021/day01.py"),
        ("def check_mine(): assert False", "-o python_files=day*.py -o python_functions=check"),
        ("import unittest\nclass Mine(unittest.TestCase):\n    def runTest(self): assert False", "days/y2021/day01.py"),
        ("def double(x):\n    '''\n    >>> double(2)\n    5\n    '''", "--doctest-modules"),
    ],
)
def test_the_tests_in_a_days_file_are_collected_beside_our_cases(user, tests, options):
    user.day("def part_1(self): return 1", above=tests, examples="input: x\npart_1: 1")
    assert "1 failed, 1 passed" in run_pytest(user, *options.split()).out
    assert "1 passed in" in run_pytest(user).out  # by itself, pytest does not look in a file of that name


def test_a_script_with_no_tests_is_not_imported_and_other_plugins_still_see_it(user):
    script_day(user, "test_input = open('input.txt').read().strip()\nprint('Part 1:', len(test_input))")
    plugin = """import pytest
class Lint(pytest.Item):
    def runtest(self): pass
class Linted(pytest.File):
    def collect(self): yield Lint.from_parent(self, name="lint")
def pytest_collect_file(file_path, parent): return Linted.from_parent(parent, path=file_path)
"""
    user.write("conftest.py", plugin)
    assert "2 passed in" in run_pytest(user, "2021/day01.py", "--doctest-modules").out


def test_the_site_is_closed_to_a_days_file_and_open_to_other_tests(user, site):
    site.add(2021, 1, "x", 1, 2)
    test = f"import urllib.request\ndef test_it(): {REQUEST}"
    user.day("def part_1(self): return 1", above=test, examples="input: x\npart_1: 1")
    user.write("test_other.py", test)
    done = run_pytest(user, "days/y2021/day01.py", "test_other.py")
    assert ("1 failed, 2 passed" in done.out, "may not reach" in done.out, len(site.requests)) == (True, True, 1)
    user.day("def part_1(self): return 1", above=f"{test}\ntest_it()")
    assert ("may not reach" in run_pytest(user, "days/y2021/day01.py").out, len(site.requests)) == (True, 1)


@OWN
@pytest.mark.parametrize("is_on_path", [False, True])
def test_the_script_works_beside_a_helper_called_aoc(user, own, is_on_path):
    user.write(own, "def read(): return open('input.txt').read().strip()")
    script_day(user, "import aoc\nprint('Part 1:', len(aoc.read()))")
    if is_on_path:
        user.env["PYTHONPATH"] += f"{os.pathsep}{user.root}"
    for words in "check", "run 2021 1 --examples":
        done = user.execute(BIN / "aoc-evening", *words.split(), "--json")
        assert done.rows("status", source="example") == ["correct"], done


def test_a_program_called_aoc_still_starts(user):
    user.write("aoc.py", "print('mine')")
    assert user("check").out == "mine\n"


@OWN
def test_init_names_the_script_beside_another_aoc(user, own):
    user.write(f"old/{own}", "")
    done = user("init old")
    assert ("always use `aoc-evening`" in done.out, "`aoc-evening login`" in done.out) == (True, True), done
    assert "aoc-evening" not in user("init new").out


def test_login_works_with_no_time_zones_on_the_system(user, site):
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    assert "tzdata" in project["dependencies"]  # another package may have brought it into this environment
    assert user("login", stdin=(user.aocd / "token").read_bytes(), PYTHONTZPATH="").code == 0


def test_a_day_runs_under_pdb(user):
    user.write("days/util.py", "ANSWER = 42")
    user.day("def part_1(self): return ANSWER", above="from ..util import ANSWER", input="x")
    ending = "if __name__ == '__main__':\n    import aoc\n    aoc.main(__file__)"
    user.write("days/y2021/day01.py", user.read("days/y2021/day01.py") + ending)
    done = user.execute(user.python, "-m", "pdb", "days/y2021/day01.py", stdin=b"continue\nquit\n")
    assert (" 42 " in done.out, "Traceback" in done.text) == (True, False), done
