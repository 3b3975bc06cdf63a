"""The menu that the key e opens."""

import time

import pytest

from tests.support.user import IDLE, posix

pytestmark = posix

SUM = "times = 1\ndef part_1(self): return sum(map(int, self.input)) * self.times\n"
FIRST = "<p>For example:</p><pre><code>13\n18\n15\n</code></pre><p>These weigh <code><em>46</em></code>.</p>"


@pytest.fixture
def night(user, site):
    def start(blocks, examples="- {input: 1, part_1: 2}\n", body=SUM, answer=70):
        user.set_clock("2031-12-05T06:00Z")
        prose = FIRST + "".join(f"<pre><code>{block}</code></pre>" for block in blocks)
        site.add(2031, 5, "10\n40\n20", answer, 40, prose=(prose, "<p>Second half</p>"))
        user("new 2031 5")
        user.day(body, year=2031, day=5, examples=examples)

    return start


def open_menu(terminal):
    terminal.expect(IDLE)
    terminal.type("e")


def answer(terminal, *steps):
    for question, reply in steps:
        terminal.expect(question)
        terminal.type(f"{reply}\n")


def add(terminal, pick, gives="", params=""):
    answer(terminal, ("Pick which?", pick), ("Its answer", gives), ("Its parameters?", params))


def examples(user):
    return user("run --examples --part 1 --json").rows("name", "expected", "status")


def test_nothing_runs_until_all_four_examples_are_in(user, site, night):
    """As on 2023/10, where the first example would let a wrong answer go, and the last one stops it."""
    night(["1\n3", "2\n6", "4\n5", "7\n7"])
    with user.terminal("play") as terminal:
        open_menu(terminal)
        answer(terminal, ("Pick which?", "e1"), ("Remove example 1", "y"))
        for block, gives in (2, 4), (3, 8), (4, 9), (5, 10):
            add(terminal, block, gives)
            terminal.expect("added example")
        answer(terminal, ("Pick which?", ""))
        terminal.expect("expected 10")
        terminal.expect(IDLE)
        assert terminal.text.count("── 2031") == 2
    assert (site.posts, [row[1] for row in examples(user)]) == ([], ["4", "8", "9", "10"])


def test_an_answer_that_waits_out_a_cooldown_waits_for_the_menu_too(user, site, night):
    night([], examples="- {input: 1, part_1: 1}\n", answer=71)
    with user.terminal("play") as terminal:
        terminal.expect("too low")
        terminal.expect(IDLE)
        user.day("def part_1(self): return 1 if self.text == '1' else 71", year=2031, day=5)
        terminal.expect("Press s")
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect("sending in")
        terminal.type("e")
        terminal.expect("Pick which?")
        user.wait(62)
        time.sleep(0.3)
        assert (1, "71") not in site.posts
        terminal.type("\n")
        terminal.expect("★ accepted")


def test_a_text_is_pasted_and_corrected_and_mistakes_leave_the_menu_open(user, night):
    night([])
    with user.terminal("play --no-submit") as terminal:
        open_menu(terminal)
        answer(terminal, ("Pick which?", "what\n"))  # the second line must not close the menu
        terminal.expect("`what` is not in the list")
        add(terminal, 1, "block 9")
        terminal.expect("no block 9")
        answer(terminal, ("Pick which?", "p"))
        terminal.expect("Paste")
        terminal.type("9\n9\n\x04")
        answer(terminal, ("Its answer", 30), ("[none]", "times 2"), ("[none]", "times=2"))
        answer(terminal, ("Pick which?", "e2"), ("Remove", ""), ("[30]", 36), ("[times=2]", ""))
        answer(terminal, ("Pick which?", "e1"))
        terminal.expect("Remove")
        terminal.type("\x03")
        answer(terminal, ("Pick which?", ""))
        terminal.expect(IDLE)
    assert examples(user) == [("1", "2", "wrong"), ("2", "36", "correct")]


@pytest.mark.parametrize(("reply", "count"), [("", 1), ("no", 2)])
def test_a_block_with_an_unchecked_answer_replaces_only_if_the_user_agrees(user, night, reply, count):
    night([], examples="- {input: 1, part_1: 46, unchecked: true}\n")
    with user.terminal("play --no-submit") as terminal:
        open_menu(terminal)
        add(terminal, 1)
        answer(terminal, ("Replace it?", reply), ("Pick which?", ""))
        terminal.expect(IDLE)
    assert (len(examples(user)), examples(user)[-1][1:]) == (count, ("46", "correct"))


def test_a_picture_is_the_default_where_the_code_draws_it_and_a_correction_keeps_it(user, night):
    night(["#..\n.#.\n###"], body="def part_1(self): return '#..\\n.#.\\n###'")
    with user.terminal("play --no-submit") as terminal:
        open_menu(terminal)
        answer(terminal, ("Pick which?", 1), ("[block 2]", ""), ("parameters?", ""))
        answer(terminal, ("Pick which?", "e2"), ("Remove", "n"), ("[a picture", ""), ("parameters?", ""))
        terminal.expect("nothing has changed")
    assert examples(user)[1] == ("2", "#..\n.#.\n###", "correct")


def test_thirty_blocks_come_a_screenful_at_a_time(user, night):
    night([str(number) for number in range(100, 129)])
    with user.terminal("play --no-submit") as terminal:
        open_menu(terminal)
        answer(terminal, ("Pick which?", "m"))
        terminal.expect("block 30")
        assert terminal.text.rpartition("Watching")[2].partition("Pick which?")[0].count("\n") < 40  # its rows
