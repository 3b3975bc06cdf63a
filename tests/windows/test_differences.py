"""Where Windows differs: its console, its stack, its encodings, its file names and its lack of signals."""

import json
import time

import pytest

from tests.support.stand_in import ALICE

EXAMPLE = "- {input: a, part_1: 1}"
NOISY = """
def part_1(self):
    print("out →")
    print("err →", file=sys.stderr)
    print("raw →", file=sys.__stdout__)
    return 1
"""
DEEP = """
from functools import cache
@cache
def depth(n): return n and 1 + sum(depth(m) for m in [n - 1])
"""


@pytest.mark.parametrize("command", ["check", "bench 2021 1"])
def test_a_day_that_prints_is_silenced(user, console, command):
    user.day(NOISY, above="import sys", examples=EXAMPLE, input="a")
    done = console(command)
    assert (done.code, "→" in done.out, "WinError" in done.out) == (0, False, False), done


@pytest.mark.parametrize("command", ["run 2021 1 --no-submit", "check"])
def test_json_on_the_console_with_the_rest_in_a_file(user, command):
    user.day(NOISY, above="import sys", examples=EXAMPLE, input="a")
    with user.terminal(f"{command} --json 2>err.txt") as terminal:
        terminal.expect('"correct"')
        assert terminal.exit_code() == 0
    assert ["out →" in user.read("err.txt"), "raw →" in user.read("err.txt")] == [True, True]


@pytest.mark.parametrize(
    ("command", "ahead", "prompt", "refusal", "consent"),
    [("run 2021 1", "y\r", "[y/N]", "n\r", "y\r"), ("watch 2021 1", "s", "q quit", "q", "s")],
)
def test_keys_typed_while_a_part_runs_are_no_consent(user, site, command, ahead, prompt, refusal, consent):
    site.add(2021, 1, "mine", 50, 70)
    user.day(
        "def part_1(self):\n  print('going')\n  while not os.path.exists('go'): pass\n  return 50", above="import os"
    )
    with user.terminal(command) as terminal:
        terminal.expect("going")
        terminal.type(ahead)
        user.write("go", "")
        terminal.expect(prompt)
        terminal.type(refusal)
        terminal.exit_code()
    assert site.posts == []
    with user.terminal(command) as terminal:
        terminal.expect(prompt)
        terminal.type(consent)
        terminal.expect("★ accepted")


@pytest.mark.parametrize("command", ["run 2021 1 --no-submit", "check"])
def test_deep_recursion_through_a_cache_works_or_says_why_not(user, command):
    user.day("def part_1(self): return depth(2500) // 2500", above=DEEP, examples=EXAMPLE, input="a")
    done = user(command)
    is_limited = user.execute(user.python, "-V").out.startswith(("Python 3.12", "Python 3.13"))  # by Python itself
    assert done.code == 0 or (is_limited and "RecursionError" in done.text), done
    user.day("def part_1(self): return depth(-1)", above=DEEP)
    assert "RecursionError" in user(command).text


def test_a_part_has_what_was_set_before_it_and_waits_for_its_threads(user):
    user.day(
        """
        def solve(self):
            yield f"{getcontext().prec}-{Thread().daemon}"
            yield getcontext().prec
        """,
        above="from decimal import getcontext\nfrom threading import Thread\ngetcontext().prec = 50",
        input="a",
    )
    assert user("run 2021 1 --no-submit --json").rows("answer") == ["50-False", "50"]


def test_a_pipe_gets_utf_8(user, site):
    site.add(2021, 1, "mine", 50, 70, prose=("<p>left → right</p>", ""))
    assert "left → right" in user("read 2021 1").out


def test_an_account_whose_name_is_no_file_name(user, site):
    site.accounts[ALICE] = name = 'Robert "Bob" Z'
    site.add(2021, 1, "mine", 50, 70, account=name)
    user.day("def part_1(self): return 1 if self.is_example else 50", examples=EXAMPLE)
    assert user("login", stdin=ALICE.encode()).code == 0
    done = user("run 2021 1")
    assert (done.code, site.posts) == (0, [(1, "50")]), done
    assert name in json.loads((user.aocd / "token2id.json").read_bytes())[ALICE]


@pytest.mark.parametrize("command", ["run 2021 1 --no-submit", "check"])
def test_the_memory_limit(user, console, command):
    body = "def part_1(self):\n  held = b'x' * 400_000_000\n  while held: pass"
    user.day(body, examples=EXAMPLE, input="a")
    done = console(f"{command} --memory 0.2")
    assert (done.code, "memory limit of 200 MB" in done.out) == (1, True), done


@pytest.mark.parametrize("command", ["run 2021 1 --no-submit", "watch 2021 1"])
def test_a_slow_part_is_forecast_and_ctrl_c_says_where_it_was(user, command):
    user.day("def part_1(self):\n  for step in range(10**11):\n    step * step", input="a")
    with user.terminal(command) as terminal:
        terminal.expect("of 100,000,000,000")
        terminal.type("\x03")
        terminal.expect("Interrupted at")
        terminal.expect("in part_1")
        if "watch" in command:  # the first stops only the part
            terminal.expect("q quit")
            terminal.type("\x03")
        assert (terminal.exit_code(), "Traceback" in terminal.text) == (130, False), terminal.text


@pytest.mark.parametrize("wait", ["time.sleep(1000)", "input()"])
def test_ctrl_c_ends_a_part_that_waits(user, wait):
    user.day(f"def part_1(self):\n  print('going')\n  {wait}", above="import time", input="a")
    with user.terminal("run 2021 1 --no-submit") as terminal:
        terminal.expect("going")
        terminal.expect("2s" if "sleep" in wait else "")
        terminal.type("\x03")
        terminal.expect("in part_1")
        assert terminal.exit_code() == 130, terminal.text


@pytest.mark.parametrize("command", ["run 2021 1 --no-submit", "watch 2021 1"])
def test_the_debugger(user, command):
    user.day("def part_1(self):\n  secret = 6 * 7\n  breakpoint()\n  return 1", input="a")
    with user.terminal(command) as terminal:
        terminal.expect("(Pdb)")
        terminal.type("secret * 1001\r")
        terminal.expect("42042")
        terminal.type("c\r")
        terminal.expect("part 1")


def test_keys_work_while_a_part_runs_and_the_day_can_borrow_them(user):
    user.day("def part_1(self):\n  print('got', input('word?') * 2)\n  while True: pass", input="a")
    with user.terminal("watch 2021 1") as terminal:
        terminal.expect("word?")
        terminal.type("sq\r")
        terminal.expect("sqsq")
        time.sleep(2)  # the keyboard comes back, and what is typed until then is discarded
        terminal.type("?")
        terminal.expect("Ctrl-C  ")
        terminal.type("q")
        assert terminal.exit_code() == 0
