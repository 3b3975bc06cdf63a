"""The key w, and the search for traps that follows a wrong verdict."""

import pytest

from tests.support.user import IDLE, posix

pytestmark = posix
EXAMPLE = "input: |\n  1\n  3\n  2\npart_1: 3"
AS_TEXT = "def part_1(self): return int(max(self.input))"
SECOND = "from aoc import Solution\nclass Other(Solution):\n  def part_1(self): return max(map(int, self.input))"


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "4\n9\n12\n7\n4321\n5", 4321, 70)


def test_a_wrong_verdict_starts_the_search_for_traps(user, site):
    user.day(AS_TEXT, examples=EXAMPLE)
    with user.terminal("play") as terminal:
        terminal.expect("too low")
        terminal.expect("max(self.input)")
        terminal.expect(IDLE)
    assert site.posts == [(1, "9")]


def test_with_no_trap_one_line_names_the_key(user):
    user.day("def part_1(self): return len(self.input)", examples=EXAMPLE)
    with user.terminal("play") as terminal:
        terminal.expect("too low")
        terminal.expect("Press w")
        terminal.expect("w why")
        assert "day01.py:" not in terminal.text


@pytest.mark.parametrize("how", ["key", "save"])
def test_a_save_or_a_key_cancels_it(user, site, how):
    body = "def part_1(self):\n  if os.path.exists('slow'): time.sleep(99)\n  return len(self.input)"
    user.day(body, above="import os, time", examples=EXAMPLE)
    site.faults["answer"].append(lambda respond: user.write("slow", "") and respond())
    with user.terminal("play") as terminal:
        terminal.expect("looking for known traps")
        if how == "key":
            terminal.type("?")
            terminal.expect("list these keys")
        else:
            user.day(AS_TEXT)
            terminal.expect("01.txt 9")
        assert "Press w" not in terminal.text


def test_w_cuts_the_input_against_a_second_solution_and_k_keeps_it(user, site):
    user.day(AS_TEXT, examples=EXAMPLE)
    user.write("other.py", SECOND)
    with user.terminal("watch --against other.py") as terminal:
        terminal.expect(IDLE)
        terminal.type("w")
        terminal.expect("Press k")
        terminal.expect(IDLE)
        terminal.type("k")
        terminal.expect("example 1")
        terminal.expect(IDLE)
    assert ("4321" in terminal.text.partition(IDLE)[2], site.posts) == (False, [])
    assert user("run --examples --part 1 --json").rows("expected") == ["3", None]
