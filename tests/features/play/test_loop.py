"""`play` and `watch`, on a pseudo-terminal."""

import os
import shutil
import time

import pytest

from tests.submit.test_submit import answering
from tests.support.user import IDLE, PATIENCE, eventually, posix

pytestmark = posix


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "mine", 50, 70)


def test_watch_sends_on_its_key_and_never_by_itself(user, site):
    answering(user, 50, input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        assert site.requests == []
        terminal.type("s")
        terminal.expect("★ accepted")
        terminal.expect(IDLE)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [(1, "50")])


def test_keys_typed_while_a_part_runs_send_nothing(user, site):
    user.day(
        "def part_1(self):\n  print('going')\n  while not os.path.exists('go'): pass\n  return 50", above="import os"
    )
    with user.terminal("play 2021 1") as terminal:
        terminal.expect("going")
        terminal.type("s")
        terminal.expect("Nothing to send")
        user.write("go", "")
        terminal.expect("Press s")
        terminal.expect(IDLE)
        terminal.type("q")
        assert (terminal.exit_code(), site.posts) == (0, [])


def test_after_a_wrong_answer_only_a_key_sends_and_a_save_cancels_the_wait(user, site):
    answering(user, 40)
    with user.terminal("play") as terminal:
        terminal.expect("too low")
        terminal.expect(IDLE)
        site.requests.clear()
        for answer in 45, 50:
            answering(user, answer)
            terminal.expect("judged wrong before")
            terminal.expect(IDLE)
            terminal.type("s")
            terminal.expect("sending in")
        assert ("is not sent" in terminal.text, site.requests) == (True, [])
        user.wait(62)
        terminal.expect("★ accepted")
    assert site.posts == [(1, "50")]


@pytest.mark.parametrize("mode", ["ask", "never"])
def test_play_follows_the_config(user, site, mode):
    answering(user, 50)
    user.write("config.yaml", f"submit: {mode}")
    with user.terminal("play") as terminal:
        terminal.expect(IDLE)
        assert site.posts == []
        terminal.type("s")
        terminal.expect("Second half")


def test_it_takes_up_where_things_stand(user, site, puzzle):
    puzzle.stars = 1
    answering(user, 50, 70)
    with user.terminal("play") as terminal:
        assert (terminal.exit_code(), site.posts) == (0, [(2, "70")])
        assert ["Second half" in terminal.text, "First half" in terminal.text] == [True, False]
    site.requests.clear()
    assert ("play 2021 2" in user("play 2021 1").out, site.requests) == (True, [])


def test_with_no_terminal_there_are_no_keys(user, site):
    answering(user, 50, 70, examples="")
    play = user.start("play")
    try:
        while b"Watching;" not in play.stdout.readline():
            assert play.poll() is None
        answering(user, 50, 70)
        play.communicate(b"q\n", timeout=PATIENCE)
        assert (play.returncode, site.posts) == (0, [(1, "50"), (2, "70")])
    finally:
        play.kill()


def test_a_slow_solved_part_runs_on_the_input_only_when_asked(user):
    body = "def part_1(self): print('on', self.text); time.sleep(0.6 * (self.text == 'mine')); return 50"
    user.day(body, above="import time", examples="input: e\npart_1: 50", input="mine")
    user.write("inputs/2021/01.yaml", "part_1: 50")
    with user.terminal("watch") as terminal:
        for key, runs in ("x", 1), ("x", 1), ("a", 1), ("q", 2):
            terminal.expect("on e")
            terminal.expect(IDLE)
            assert terminal.text.count("on mine") == runs
            terminal.type(key)


def test_the_verdicts_follow_ten_thousand_lines(user):
    answering(user, 50, more="def part_2(self): print('noise\\n' * 10_000); return 1 / 0", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        last = "".join(terminal.text.splitlines()[-4:])
        assert ("01.txt 50" in last, "ZeroDivisionError" in last) == (True, True)


def test_the_day_owns_the_keyboard_and_the_terminal_is_put_back(user):
    import termios

    body = "def part_1(self): word = input('word? '); tty.setraw(0); return word + '!'"
    user.day(body, above="import tty", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect("word? ")
        before = termios.tcgetattr(terminal.descriptor)
        terminal.type("sq\n")
        terminal.expect("sq!")
        terminal.expect(IDLE)
        terminal.process.terminate()
        assert (terminal.exit_code(), termios.tcgetattr(terminal.descriptor)) == (143, before)


def test_no_trouble_with_files_makes_it_deaf(user):
    def save(word):
        user.write("days/y2021/day02.py", f"WORD = {word!r}")

    save("one")
    user.write("days/y2021/day05.py", "from .day02 import WORD")
    user.day("def part_1(self): return WORD + '!'", above="from .day05 import WORD", day=7, input="x")
    with user.terminal("watch 7") as terminal:
        terminal.expect("one!")
        (user.root / "inputs" / os.fsdecode(b"\xff")).touch()
        shutil.copytree(user.root / "days", user.root / "kept")
        shutil.rmtree(user.root / "days")
        terminal.expect("is not there")
        (user.root / "kept").rename(user.root / "days")
        terminal.expect("one!")
        for word in "two", "six":  # the same size and time, as on a file system with a coarse clock
            save(word)
            os.utime(user.root / "days/y2021/day02.py", (int(time.time()) + 1,) * 2)
            terminal.expect(f"{word}!")


def test_the_spare_worker_has_libraries_but_no_state(user):
    above = "import sys\nhad = 'wave' in sys.modules\nimport wave, lib\nwave.runs = getattr(wave, 'runs', 0)"
    body = "def part_1(self): wave.runs += 1; return f'{had}-{wave.runs}-{lib.WORD}'"
    user.write("lib.py", "WORD = 'one'")
    user.day(body, above=above, input="x")
    with user.terminal("watch") as terminal:
        terminal.expect("False-1-one")
        for word in "two", "six":
            terminal.expect(IDLE)
            user.write("lib.py", f"WORD = {word!r}")
            terminal.expect(f"True-1-{word}")


def test_the_spare_worker_caches_the_code_that_a_save_has_compiled(user):
    user.day("def part_1(self): return 'first'", input="x")
    cached = user.root / "inputs/.aoc/cache/y2021-day01.py.bin"
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        user.day("def part_1(self): return 'second'")
        terminal.expect("second")
        eventually(lambda: cached.exists() and b"second" in cached.read_bytes())


def test_watch_takes_another_input_and_never_sends_its_answer(user, site):
    user.day("def part_1(self): return self.text + '!'", input="mine")
    user("run --no-submit")
    user.write("other.txt", "one")
    with user.terminal("watch --input other.txt") as terminal:
        terminal.expect("one!")
        user.write("other.txt", "two")
        terminal.expect("two!")
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect("Nothing to send")


def test_play_waits_for_a_puzzle_that_is_about_to_unlock(user, site):
    user.set_clock("2031-12-05T04:59:00Z")
    site.add(2031, 5, "mine", 1, 2, unlocks_at=user.now() + 60)
    with user.terminal("play") as terminal:
        terminal.expect("it unlocks in")
        eventually((user.root / "days/y2031/day05.py").exists)
        assert site.requests == []
        user.wait(63)
        terminal.expect("First half")


def test_no_hint_leads_to_sending_the_samples_answers(user, site):
    site.add(2021, 4, "1,2\n\n1 2\n3 5", 16, 17)
    assert "aoc run" not in user("init").out + user("status").out
    assert "not sent" in user("run").out
    with user.terminal("play 2021 4") as terminal:
        terminal.expect(IDLE)
    assert site.posts == []
    user("run 2021 4")
    assert site.posts == [(1, "16")]


def test_a_clean_day_makes_at_most_eight_requests(user, site):
    answering(user, 50, 70)
    assert (user("play").code, site.posts) == (0, [(1, "50"), (2, "70")])
    assert len(site.requests) <= 8


def test_the_key_sends_no_answer_but_the_one_on_screen(user, site):
    user.day("size = 1\ndef part_1(self): return 50 * self.size", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        user("run --param size=2")
        terminal.type("s")
        terminal.expect("Not sent")
    assert site.posts == []


def test_being_told_to_stop_while_a_key_sends_ends_the_loop_after_the_verdict(user, site):
    site.faults["answer"].append(lambda respond: terminal.process.terminate() or time.sleep(0.2) or respond())
    answering(user, 50, input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        terminal.type("s")
        assert (terminal.exit_code(), "★ accepted" in terminal.text) == (143, True)


def test_the_recap_has_the_first_line_of_an_error(user):
    user.day(r'def part_1(self): raise ValueError("no start in:\n#.#")', input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
    recap = next(line for line in terminal.text.splitlines() if "part 1:" in line)
    assert ("✗ ValueError: no start in:" in recap, "#.#" in recap) == (True, False)


def test_a_plugin_has_its_key_and_hears_of_each_star(user):
    plugin = (
        "from aoc import plugin\n"
        "@plugin.key('o')\ndef open_page(puzzle):\n  'open the page'\n  print('opening day', puzzle.day)\n"
        "@plugin.key('s')\ndef clash(puzzle): pass\n"
        "@plugin.on_star\ndef cheer(star): print('cheers for', star.answer)\n"
    )
    user.write("days/plugin.py", plugin)
    answering(user, 50)
    with user.terminal("play") as terminal:
        for said in "`s` is taken", "cheers for 50", "Second half", IDLE:
            terminal.expect(said)
        for key, said in ("?", "open the page"), ("o", "opening day 1"):
            terminal.type(key)
            terminal.expect(said)


def test_one_line_tells_of_a_second_variant(user):
    body = "def part_1(self): return 50\n@part(1, 'slow')\ndef other(self): return 50"
    user.day(body, above="from aoc import part", input="mine")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
    [line] = [line for line in terminal.text.splitlines() if "slow" in line]
    assert "run 2021 1 --variant all" in line


@pytest.mark.parametrize("verb", ["play", "run"])
def test_the_next_day_is_an_open_one(user, verb):
    answering(user, 50, 70)
    user.write("inputs/2021/02.yaml", "part_1: 1\npart_2: 2")
    user.write("inputs/2021/03.yaml", "part_1: 1")
    assert "play 2021 3" in user(f"{verb} 2021 1").out
    assert "play 2021 3" in user("play 2021 1").out


def test_nobody_is_told_to_write_a_part_that_is_written(user):
    answering(user, 50)
    with user.terminal("play --no-submit") as terminal:
        terminal.expect(IDLE)
    assert "Write part" not in terminal.text


def test_a_held_answer_names_the_key_s_only_if_the_line_of_keys_does(user):
    answering(user, 50, examples="input: example\npart_1: 7\nunchecked: true")
    with user.terminal("play") as terminal:
        terminal.expect("held:")
        terminal.expect(IDLE)
    assert ("Press s" in terminal.text, "s send" in terminal.text) == (False, False)


def test_a_solved_part_keeps_its_time_though_the_other_is_stopped(user):
    user.day(
        "def part_1(self): return 50\ndef part_2(self): print('going'); time.sleep(99)", above="import time", input="x"
    )
    user.write("inputs/2021/01.yaml", "part_1: 50")
    with user.terminal("watch --offline") as terminal:
        terminal.expect("going")
        terminal.type("\x03")
        terminal.expect(IDLE)
    assert user("status --json").json["days"][0]["seconds"][0] > 0
