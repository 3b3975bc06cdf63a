"""Nothing is sent on the word of old code or of a local file, and no verdict is lost."""

import os
import signal
import time
from pathlib import Path

import pytest

from tests.submit.test_submit import answering
from tests.support.stand_in import LOG_IN
from tests.support.user import PATIENCE, eventually, posix

DAY = "days/y2021/day01.py"


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "mine", 50, 70)


def assert_40_is_withheld(user, site):
    done = user("submit")
    assert (done.code, site.posts) == (2, [])
    assert all(words in done.err for words in ("gave 40", "aoc run 2021 1", "--answer")), done


@pytest.mark.parametrize("edited", [DAY, "days/y2021/day01.yaml", "days/util.py", "days/y2021/day02.py"])
def test_an_edit_withholds_the_held_answer(user, site, edited):
    user.write("days/util.py", "from days.y2021 import day02")
    answering(user, 1, day=2)
    answering(user, 40, above="import days.util")
    user("run 1 --no-submit")
    before = user.read(edited)
    user.write(edited, before.replace("40", "50") if edited == DAY else before + "\n# edited\n")
    done = user("submit 1")
    assert (done.code, site.posts) == (2, [])
    assert all(words in done.err for words in ("gave 40", edited, "aoc run 2021 1", "--answer")), done


def test_a_first_example_withholds_the_held_answer(user, site):
    answering(user, 40, examples=None)
    user("run")
    user.write("days/y2021/day01.yaml", "input: example\npart_1: 3")
    assert_40_is_withheld(user, site)


def test_an_idle_save_or_an_unrelated_edit_withholds_nothing(user, site):
    answering(user, 50)
    user("run --no-submit")
    answering(user, 50)
    user.write("days/util.py", "UNUSED = 1")
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


FICKLE = "def part_1(self): return int(os.environ.get('GIVES', 1001)) if self.text == 'example' else 40"


@pytest.mark.parametrize("command", ["aoc run", "aoc run --examples", "aoc check", "pytest"])
def test_a_failed_example_withholds_the_held_answer_though_no_file_has_changed(user, site, command):
    user.day(FICKLE, above="import os", examples="input: example\npart_1: 1001")
    user("run --no-submit")
    assert user.execute(user.python, "-m", *command.split(), GIVES="3").code == 1
    assert_40_is_withheld(user, site)


def test_a_failed_unchecked_example_withholds_nothing(user, site):
    answering(user, 50, examples="input: example\npart_1: 3\nunchecked: true")
    user("run")
    user("check")
    assert site.posts == []
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


def stop_while_posting(user, site, number):
    """Signal a run that has sent 40, before the site replies. Gives its exit code and output."""
    site.faults["answer"].append(lambda respond: run.send_signal(number) or time.sleep(0.2) or respond())
    answering(user, 40)
    with user.start("run") as run:
        out, _ = run.communicate(timeout=PATIENCE)
    eventually(lambda: site.days["alice", 2021, 1].misses)
    user.wait(61)
    return run.returncode, out.decode()


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_verdict_on_its_way_is_awaited_shown_and_recorded(user, site, name):
    code, out = stop_while_posting(user, site, number := getattr(signal, name))
    assert (code in (-number, 128 + number), "too low" in out) == (True, True)
    assert ("40 was too low" in user("run").text, site.posts) == (True, [(1, "40")])


@posix
def test_a_verdict_is_recorded_though_the_terminal_has_closed(user, site):
    def close_the_terminal(respond):
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), terminal.descriptor)  # hangs up, and leaves something to close
        time.sleep(0.2)
        return respond()

    site.faults["answer"].append(close_the_terminal)
    answering(user, 40)
    with user.terminal("run") as terminal:
        assert terminal.process.wait(PATIENCE) != 0
    user.wait(61)
    assert ("40 was too low" in user("run").text, site.posts) == (True, [(1, "40")])


@posix
def test_an_answer_whose_verdict_was_lost_to_a_kill_is_in_doubt(user, site):
    stop_while_posting(user, site, signal.SIGKILL)
    assert ("verdict was lost" in user("run").out, site.posts) == (True, [(1, "40")])
    assert (user("submit --json").verdicts, site.posts) == (["too_low"], [(1, "40")] * 2)


ON_A_DISK_THAT_FILLS = """
import errno, os, runpy, sys
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith(os.environ["AOCD_DIR"]) and os.path.exists("full"):
        if arguments[2] & (os.O_WRONLY | os.O_RDWR) and not str(arguments[0]).endswith(".lock"):
            raise OSError(errno.ENOSPC, "No space left on device")
sys.addaudithook(refuse)
runpy.run_module("aoc", run_name="__main__")
"""


def test_nothing_is_sent_unless_it_can_be_recorded(user, site):
    answering(user, 40)
    user("run --no-submit")
    user.write("full", "")
    for verb in "run", "run", "submit":
        done = user.execute(user.python, "-c", ON_A_DISK_THAT_FILLS, verb)
        assert (done.code, "No space left" in done.err, site.posts) == (2, True, [])


@pytest.mark.parametrize(("answer", "verdict"), [(40, "too_low"), (50, "correct")])
def test_a_verdict_that_cannot_be_recorded_is_shown_and_not_asked_for_again(user, site, answer, verdict):
    site.faults["answer"].append(lambda respond: user.write("full", "") and respond())
    answering(user, answer)
    done = user.execute(user.python, "-c", ON_A_DISK_THAT_FILLS, "run", "--json")
    assert (done.verdicts[0], "No space left" in done.err) == (verdict, True)
    user.wait(61)
    user("run")
    assert site.posts == [(1, str(answer))]


def test_an_answer_that_the_site_never_accepted_is_traced_to_its_line(user, site):
    answering(user, 50, input="mine")
    answers = user.write("inputs/2021/01.yaml", "part_1: 1\n")
    done = user("run")
    assert (done.code, "01.yaml" in done.out, site.requests) == (1, True, [])
    done = user("submit --part 1 --answer 50")
    assert ("Remove the line `part_1: 1`" in done.text, site.kinds["page"], site.posts) == (True, 1, [])
    answers.unlink()
    assert user("submit --part 1 --answer 50 --json").verdicts == ["correct"]


def spoil_the_cache(user, text):
    answering(user, 50)
    user("run --no-submit")
    [cached] = user.aocd.rglob("*_input.txt")
    cached.write_bytes(text)
    return cached


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize("bad", [b"mi", b"Service temporarily unavailable"])
def test_a_cut_off_input_in_the_cache_is_fetched_again(user, site, bad, pasted):
    cached = spoil_the_cache(user, bad)
    if not pasted:
        (user.root / "inputs/2021/01.txt").unlink()
    assert user("run --json").verdicts[0] == "correct"
    assert (user.read("inputs/2021/01.txt"), cached.read_bytes()) == ("mine\n", b"mine\n")


def test_the_site_is_asked_before_an_input_is_called_foreign(user, site):
    cached = spoil_the_cache(user, b"Service temporarily unavailable\n")
    assert (user("run --json").verdicts[0], cached.read_bytes()) == ("correct", b"mine\n")


def test_the_site_is_asked_once_for_each_foreign_input(user, site):
    answering(user, 50)
    user("run --no-submit")
    for text, requests in ("one", 2), ("one", 2), ("two", 3):
        user.write("inputs/2021/01.txt", text)
        assert (user("run --json").verdicts[0], site.kinds["input"], site.posts) == ("held", requests, [])


def test_an_answer_meant_for_part_1_is_not_sent_as_part_2(user, site, puzzle):
    puzzle.stars = 1
    done = user("submit 2021 1 --answer 49")
    assert ("solved" in done.out, "`--part 2`" in done.out, site.posts) == (True, True, [])


def test_an_answer_that_opens_with_a_dash(user, site):
    done = user("submit 2021 1 --answer -3,4")
    if not site.posts:
        assert "--answer=-3,4" in done.err
        user("submit 2021 1 --answer=-3,4")
    assert site.posts == [(1, "-3,4")]


@pytest.mark.parametrize("words", ["submit", "submit --answer 30", "submit --part 1"])
def test_a_ruled_out_answer_needs_no_network(user, words):
    answering(user, 40)
    user("run")
    user.wait(61)
    done = user(words, https_proxy=os.environ["https_proxy"])  # the suite's dead end
    assert (done.code, "ruled out" in done.out) == (1, True)


@pytest.mark.parametrize("reply", [(302, ""), (200, "<html><a>[Log In]</a></html>"), (200, LOG_IN)])
def test_an_input_that_is_turned_away_blames_the_token(user, site, reply):
    site.faults["input"].append(reply)
    answering(user, 50)
    done = user("run")
    assert (done.code, "token" in done.err, "aoc login" in done.err) == (3, True, True)
    assert not [*user.root.rglob("01.txt"), *user.aocd.rglob("*_input.txt")]


HELP = """\
#..#.####.#....###.
#..#.#....#....#..#
####.###..#....#..#
#..#.#....#....###.
#..#.#....#....#...
#..#.####.####.#..."""


def test_a_picture_that_cannot_be_read_is_not_called_wrong(user, site):
    site.add(2021, 1, "mine", "HELP", 70)
    answering(user, "\n".join(reversed(HELP.splitlines())))
    user("run")
    assert (user("submit --answer HELP").code, site.posts) == (0, [(1, "HELP")])
    for verb in "run", "check":
        done = user(verb, "--json")
        assert (done.code, done.rows("status", source="input")[0]) == (0, "unverified")


@posix
def test_keys_pressed_while_a_part_runs_are_no_consent(user, site):
    body = """
    def part_1(self):
        print("thinking", flush=True)
        while not os.path.exists("typed"):
            time.sleep(0.01)
        return 50
    """
    user.day(body, above="import os, time")
    with user.terminal("run") as terminal:
        terminal.expect("thinking")
        terminal.type("y\n")
        terminal.expect("y\r\n")  # its echo
        user.write("typed", "")
        terminal.expect("[y/N]")
        terminal.type("n\n")
        assert (terminal.exit_code(), site.posts) == (0, [])


def test_a_clock_put_back_starts_no_long_cooldown(user, site, puzzle):
    answering(user, 40)
    user("run")
    user.wait(-86400)
    puzzle.free_at = 0  # the site's own clock has gone on
    answering(user, 50)
    assert user("run --json").verdicts[0] == "correct"


@posix
def test_watch_reruns_when_an_imported_day_is_saved(user):
    answering(user, 1, day=2, above="WORD = 'first'")
    answering(user, 1, day=5, above="from days.y2021.day02 import WORD")
    user.day("def part_1(self): return WORD", day=7, above="from days.y2021.day05 import WORD", input="mine")
    with user.terminal("watch 7") as terminal:
        terminal.expect("first")
        terminal.expect("Watching")
        answering(user, 1, day=2, above="WORD = 'second'")
        terminal.expect("second")


def test_an_experiment_with_a_parameter_leaves_the_held_answer(user, site):
    user.day("size = 1\ndef part_1(self): return 50 * self.size")
    user("run --no-submit")
    user("run --no-submit --param size=2")
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


def test_text_where_the_examples_have_integers_is_in_doubt(user, site):
    answering(user, "5,000")
    assert ("not an integer" in user("run").out, site.posts) == (True, [])
