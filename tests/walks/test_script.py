"""The `aoc-evening` command. CI runs this again with the wheel's, through WALK_PYTHON."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.user import posix

pytestmark = posix

SCRIPT = "#!{}\nimport sys\nfrom aoc.__main__ import script\nif __name__ == '__main__':\n    sys.exit(script())\n"
POOL = """
def part_1(self):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(double, [21])
"""


@pytest.fixture
def evening(user):
    folder = Path(os.environ["WALK_PYTHON"]).parent if "WALK_PYTHON" in os.environ else user.home
    if folder == user.home:
        (folder / "aoc-evening").write_text(SCRIPT.format(sys.executable), encoding="utf-8")
        (folder / "aoc-evening").chmod(0o755)
    return lambda words: user.execute("aoc-evening", *words.split(), PATH=f"{folder}{os.pathsep}{os.defpath}")


def test_every_message_names_the_script(user, evening):
    (user.root / "config.yaml").unlink()
    for words in "status --json", "init", "run 2021 4 --json", "--help", "run --help", "run --part 3":
        done = evening(words)
        assert ("aoc-evening " in done.text, "-m aoc" in done.text) == (True, False), done
    assert "4512" in evening("run 2021 4").out


def test_workers_and_their_spawned_pools_start(user, evening):
    user.day(POOL, above="import multiprocessing\ndef double(n): return 2 * n", examples="- {input: x, part_1: 42}")
    done = evening("check --json")
    assert (done.code, done.rows("answer")[0]) == (0, "42"), done


def test_a_missing_package_says_how_to_add_it(user, evening):
    user.day("pass", above="import not_installed")
    assert "install `not_installed` into" in evening("check").text
    user.write("days/not_installed.py", "")
    assert "install `" not in evening("check").text


def test_help_starts_with_the_commands_of_every_night(user):
    first = user("--help").out.split("\n\n")[1].splitlines()
    assert [line.split()[0] for line in first] == ["every", "run", "play", "example", "why", "status"]


def test_the_untouched_sample_stays_out_once_there_is_another_day(user):
    def days(words="check"):
        return set(user(f"{words} --json").rows("day"))

    user.copy_days("y2021/day04.*")
    assert days() == {4}
    user.day("def part_1(self): return 1", examples="- {input: x, part_1: 1}")
    assert (days(), days("bench --budget 0.01"), days("check 2021")) == ({1}, {1}, {1, 4})
    for reason in "inputs/2021/04.txt", "aoc/workspace/shipped.py":
        path = user.write(reason, "x")
        assert days() == {1, 4}
        path.unlink()
    user.write("days/y2021/day04.py", user.read("days/y2021/day04.py") + "# mine\n")
    assert days() == {1, 4}
