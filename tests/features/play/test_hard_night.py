"""Keys while a part runs, the keyboard's loan to a day, and what stays on screen."""

import re
import time

import pytest

from tests.submit.test_submit import EXAMPLES, answering
from tests.support.user import IDLE, posix

pytestmark = posix
WAITS = "def part_1(self):\n  print('going')\n  while not os.path.exists('go'): pass  # here\n  return 50"
ENDLESS = "def part_2(self):\n  print('going')\n  while True: pass  # here"


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "mine", 50, 70)


def test_keys_that_only_show_leave_the_part_running(user):
    user.day(WAITS, above="import os", input="12 -7\n3 4")
    with user.terminal("watch") as terminal:
        terminal.expect("going")
        for key, words in ("?", "list these keys"), ("i", "-7"), ("r", "First half"), ("s", "Nothing to send"):
            terminal.type(key)
            terminal.expect(words)
        user.write("go", "")
        terminal.expect(IDLE)
        assert (terminal.text.count("going"), "01.txt 50" in terminal.text) == (1, True)


@pytest.mark.parametrize(("key", "words"), [("e", "Pick which?"), ("x", "input too"), ("a", "going"), ("d", "going")])
def test_keys_that_stop_the_part(user, key, words):
    user.day("def part_1(self):\n  print('going')\n  sum(range(10**13))", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("going")
        terminal.type(key)
        terminal.expect(words)


def test_q_quits_while_a_part_runs(user):
    user.day(ENDLESS, input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("going")
        terminal.type("q")
        assert terminal.exit_code() == 0


def test_s_sends_part_1_while_part_2_runs(user, site):
    answering(user, 50, more=ENDLESS, examples="", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("going")
        terminal.type("s")
        terminal.expect("★ accepted")
    assert site.posts == [(1, "50")]


def test_s_that_waits_behind_a_request_does_not_send_what_comes_later(user, site):
    site.faults["input"].append(lambda respond: terminal.type("s") or respond())
    answering(user, 50, examples="")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [])


def test_ctrl_c_stops_the_part_and_then_the_command(user):
    user.day(ENDLESS, input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("going")
        terminal.type("\x03")
        terminal.expect("in part_2")
        terminal.expect("a run all")
        terminal.expect(IDLE)
        terminal.type("\x03")
        assert terminal.exit_code() == 130


def test_d_turns_debug_on_and_off_for_the_input(user):
    user.day("def part_1(self): self.debug('saw', self.text); return 50", input="mine")
    with user.terminal("watch") as terminal:
        for seen in 0, 1, 1:
            terminal.expect(IDLE)
            assert terminal.text.count("saw mine") == seen
            terminal.type("d")


def test_a_part_that_outlasts_the_configs_timeout_finishes(user, site):
    user.day("def part_1(self): time.sleep(0.6); return 50", above="import time", input="mine")
    user.write("config.yaml", "timeout: 0.1")
    with user.terminal("play") as terminal:
        terminal.expect("01.txt 50")


@pytest.mark.parametrize("read", ["input()", "sys.stdin.readline().strip()"])
def test_the_day_borrows_the_keyboard_and_gives_it_back(user, site, read):
    body = f"def part_1(self):\n  print('say')\n  print('got', {read}, {read})\n  while True: pass"
    user.day(body, above="import sys", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("say")
        terminal.await_whole_lines(True)
        terminal.type("s\nq\n")
        terminal.expect("got s q")
        terminal.await_whole_lines(False)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [])


@pytest.mark.parametrize(
    ("stop", "variable"),
    [
        ("breakpoint()", ""),
        ("import pdb; pdb.set_trace()", ""),
        ("import other; other.set_trace()", ""),
        ("breakpoint()", "other.set_trace"),
    ],
)
def test_any_debugger_lifts_the_timeout_and_what_is_typed_for_it_sends_nothing(user, site, stop, variable):
    other = "import pdb, sys\ndef set_trace():\n  print('(own)'); pdb.Pdb().set_trace(sys._getframe(1))"
    user.write("other.py", other)
    user.day(f"def part_1(self):\n  {stop}\n  return 50", input="mine")
    user.env["PYTHONBREAKPOINT"] = variable
    with user.terminal("watch --timeout 0.5") as terminal:
        terminal.expect("(Pdb)")
        assert ("(own)" in terminal.text) == ("other" in stop + variable)
        terminal.type("!import time; time.sleep(0.8); print(6 * 111)\n")
        terminal.expect("666")
        terminal.type("c\ns\n")
        terminal.expect("01.txt 50")
        terminal.expect(IDLE)
        terminal.type("s")  # one step too many
        time.sleep(0.03)
        terminal.type("\n")
        time.sleep(0.4)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [])


def test_a_breakpoint_that_is_switched_off_leaves_the_timeout(user):
    user.day("def part_1(self):\n  breakpoint()\n  while True: pass", input="mine")
    done = user("run --timeout 0.2 --part 1 --json", PYTHONBREAKPOINT="0")
    assert done.rows("status") == ["timeout"]


@pytest.mark.parametrize("verb", ["watch", "run"])
def test_the_terminal_is_put_back_after_curses(user, verb):
    import termios

    user.day("def part_1(self): curses.initscr(); curses.raw(); time.sleep(99)", above="import curses, time", input="x")
    with user.terminal(f"{verb} --timeout 0.5") as terminal:
        terminal.expect("\x1b[?1049l")
        terminal.expect("Stopped at the timeout")
        if verb == "watch":
            terminal.expect(IDLE)
            terminal.type("q")
        terminal.exit_code()
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        assert termios.tcgetattr(terminal.descriptor)[3] & wanted == wanted


@pytest.mark.parametrize("pieces", [["\x1bO", "S"], ["\x1b", "s"], ["\x1b[1;2", "S"]])
def test_a_function_key_that_arrives_in_pieces_is_no_key(user, site, pieces):
    answering(user, 50, input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        for piece in pieces:
            terminal.type(piece)
            time.sleep(0.05)
        time.sleep(0.5)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [])


def test_the_star_and_part_2_stay_in_view(user):
    body = """
    def solve(self):
        print("noise\\n" * 150)
        yield 1001 if self.is_example else 50
    """
    user.day(body, examples=EXAMPLES)
    with user.terminal("play") as terminal:
        terminal.expect("Second half")
        terminal.expect(IDLE)
        assert "noise" not in terminal.text.partition("★ accepted")[2]


def test_an_edit_that_breaks_part_1_is_named_and_play_goes_on(user, site):
    answering(user, 50)
    with user.terminal("play") as terminal:
        terminal.expect("Second half")
        terminal.expect(IDLE)
        answering(user, 51, 70)
        terminal.expect("This edit broke part 1")
        terminal.expect("★ accepted")
        terminal.expect(IDLE)
        assert ["remove the line" in terminal.text, "is solved" in terminal.text] == [False, False]
        answering(user, 50, 70)
        terminal.expect("is solved")
        assert (terminal.exit_code(), site.posts) == (0, [(1, "50"), (2, "70")])


@pytest.mark.parametrize("how", ["key", "save"])
def test_part_2_comes_after_the_site_has_failed(user, site, puzzle, how):
    puzzle.prose = (puzzle.prose[0], "<p>Second half. For example:</p><pre><code>mine too\n</code></pre>")
    site.faults["answer"].append(lambda respond: site.faults["page"].append((502, "")) or respond())
    answering(user, 50, examples="input: example\npart_1: 1001")
    with user.terminal("play") as terminal:
        terminal.expect("HTTP 502")
        terminal.expect(IDLE)
        if how == "key":
            terminal.type("r")
        else:
            user.write("days/y2021/day01.py", user.read("days/y2021/day01.py") + "\n")
        terminal.expect("Second half")
        terminal.expect("Write part 2")


def test_play_shows_the_input_beside_the_example(user, puzzle):
    puzzle.input = "#..#.\n.....\n..#..\n....."
    answering(user, None, more="pass")
    with user.terminal("play") as terminal:
        terminal.expect("First half")
        terminal.expect("#..#.")
        terminal.expect("Write part 1")


def test_the_mark_goes_with_the_star_and_starts_no_run(user, site):
    answering(user, 50, 70, examples=f"{EXAMPLES}\nunchecked: true")
    with user.terminal("play") as terminal:
        assert (terminal.exit_code(), site.posts) == (0, [(1, "50"), (2, "70")])
        assert (terminal.text.count("── 2021"), "unchecked" in user.read("days/y2021/day01.yaml")) == (2, False)


def test_a_mark_that_goes_on_a_solved_day_starts_no_run(user):
    answering(user, 50, examples="input: example\npart_1: 1001\nunchecked: true", input="mine")
    user.write("inputs/2021/01.yaml", "part_1: 50")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        terminal.type("?")
        terminal.expect(IDLE)
        assert (terminal.text.count("── 2021"), "unchecked" in user.read("days/y2021/day01.yaml")) == (1, False)


def test_an_example_that_is_stopped_by_hand_gets_its_hint_and_the_proposal(user, site):
    user.set_clock("2031-12-05T06:00:00Z")
    prose = "<p>For example:</p><pre><code>11\n12\n13\n</code></pre><p>After 6 steps: <code><em>18</em></code>.</p>"
    site.add(2031, 5, "40\n50", 128, 1, prose=(prose, ""))
    body = "steps = 64\ndef part_1(self):\n  print('going')\n  while self.steps == 64: pass\n  return self.steps * 3"
    user.day(body, year=2031, day=5)
    with user.terminal("play") as terminal:
        terminal.expect("going")
        terminal.type("\x03")
        for said in "in part_1", "its own value of `steps`", "steps=6 gives 18", "p take the parameter":
            terminal.expect(said)


@pytest.mark.parametrize("method", ["part_1(self): return", "solve(self): yield"])
def test_one_key_takes_the_parameter_that_is_found(user, site, method):
    user.set_clock("2031-12-05T06:00:00Z")
    prose = (
        "<p>For example:</p><pre><code>11\n12\n13\n</code></pre>"
        "<p>After 6 steps there are <code><em>18</em></code>.</p><p>How many are there after 64?</p>"
    )
    site.add(2031, 5, "40\n50", 128, 1, prose=(prose, ""))
    user.day(f"steps = 64\ndef {method} self.steps * len(self.input)", year=2031, day=5)
    with user.terminal("play") as terminal:
        terminal.expect("steps=6 gives 18, as the page says")
        terminal.expect(IDLE)
        assert site.posts == []
        terminal.type("p")
        terminal.expect("★ accepted")


def test_pythons_own_suggestion_is_shown(user):
    user.day("def part_1(self): return Grid(self.input).neighbors((0, 0))", above="from aoc import Grid", input="x")
    assert re.search(r"Did you mean:? '\.?neighbours'", user("run").out)


def test_the_closing_line_says_that_memory_ran_out(user):
    user.day("def part_1(self):\n  kept = b'x' * 10**8\n  while True: pass", input="mine")
    with user.terminal("watch --memory 0.09") as terminal:
        terminal.expect("part 1:")
        terminal.expect("memory limit")


def test_s_passes_over_a_solved_part_that_is_run_with_a_parameter(user, site):
    user.day("size = 1\ndef part_1(self): return 50\ndef part_2(self): return 35 * self.size", input="mine")
    user("submit 2021 1 --answer 50")
    with user.terminal("watch --param size=2") as terminal:
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect(IDLE)
    assert site.posts == [(1, "50"), (2, "70")]


def test_a_verdict_on_part_2_takes_the_place_of_its_row(user):
    user.day("def part_1(self): return 50\ndef part_2(self): return 71", input="mine")
    user("submit 2021 1 --answer 50")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect("too high")
        terminal.expect(IDLE)
        assert terminal.text.count("s send") == 1
