import json
import signal
import time

import pytest

from tests.support.stand_in import BOB, DROP, article
from tests.support.user import PATIENCE, eventually, posix

EXAMPLES = "input: example\npart_1: 1001\npart_2: 1002"


def answering(user, first, second=None, *, more="", example="example", **options):
    """A day that passes its example, and gives these on the real input."""
    parts = [
        f"def part_{part}(self): return {1000 + part} if self.text == {example!r} else {answer!r}"
        for part, answer in ((1, first), (2, second))
        if answer is not None
    ]
    user.day("\n".join([*parts, more]), **{"examples": EXAMPLES.replace("example", example)} | options)


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "mine", 50, 70)


def test_both_stars_in_one_run_and_then_no_request(user, site):
    answering(user, 50, 70)
    user.write("inputs/2021/01.yaml", "# my notes\n")
    done = user("run --json")
    assert (done.code, done.verdicts, done.rows("status")) == (0, ["correct"] * 2, ["correct"] * 4)
    assert site.kinds == {"settings": 1, "input": 1, "page": 1, "answer": 2}
    assert user.read("inputs/2021/01.yaml") == "# my notes\npart_1: 50\npart_2: 70\n"
    assert "rate-limited" not in done.text

    site.requests.clear()
    assert user("run --json").verdicts == [None, None]
    answering(user, 50, 71)
    done = user("run --json")
    assert (done.code, done.rows("status", "expected")[-1], site.requests) == (1, ("wrong", "70"), [])


def test_part_1_is_sent_before_part_2_starts(user, site):
    answering(user, 50, more="def part_2(self): import os; os._exit(0)", examples="input: example\npart_1: 1001")
    user("run")
    assert (site.posts, user.read("inputs/2021/01.yaml")) == ([(1, "50")], "part_1: 50\n")


def test_an_unwritten_part_2_points_to_its_text(user):
    answering(user, 50)
    assert "python -m aoc read 2021 1" in user("run").out


def test_bounds_last_across_runs(user, site):
    for answer, verdict in (100, "too_high"), (10, "too_low"):
        answering(user, answer)
        done = user("run --json")
        assert (done.code, done.verdicts[0]) == (1, verdict)
        user.wait(61)
    site.requests.clear()
    for answer, flag in (150, "--submit"), (100, "--submit"), (5, "--offline"), (10, "--no-submit"):
        answering(user, answer)
        done = user("run --json", flag)
        assert (done.code, done.rows("status")[-2]) == (1, "wrong")
        assert done.verdicts[0] == ("held" if flag == "--submit" else None)
        assert "between 10 and 100" in done.rows("detail")[-2]
        assert "between 10 and 100" in done.err
    assert user("submit --part 1 --answer 101").code == 1
    assert site.requests == []
    answering(user, 50)
    assert (user("run").code, site.posts) == (0, [(1, "50")])


def test_guesses_hold_with_no_token(user):
    answering(user, 100)
    user("run")
    (user.aocd / "token").unlink()
    assert user("run --offline").code == 1


def test_guesses_belong_to_one_account_and_one_puzzle(user, site):
    site.add(2021, 2, "next", 100, 1)
    site.add(2021, 1, "bob's", 100, 1, account="bob")
    answering(user, 100)
    answering(user, 100, day=2, example="its own")
    assert (user("run 1").code, user("run 2").code) == (1, 0)
    user.log_in(BOB)
    (user.root / "inputs/2021/01.txt").unlink()
    assert user("run 1 --json").verdicts == ["correct", None]


def test_guesses_are_shared_with_aocd(user, site):
    def aocd_submits(answer):
        user.execute(user.python, "-c", f"import aocd.post as p; p.submit({answer}, 'a', 1, 2021, reopen=False)")
        user.wait(61)

    site.faults["answer"].append(article("Something new."))
    aocd_submits(50)  # aocd keeps this as a guess, though it got no verdict
    aocd_submits(100)
    answering(user, 120)
    assert user("run").code == 1
    answering(user, 10)
    user("run")
    aocd_submits(5)
    answering(user, 50)
    assert user("run").code == 0
    assert site.posts == [(1, "50"), (1, "100"), (1, "10"), (1, "50")]


@pytest.mark.parametrize(("first", "code"), [(50, 0), (49, 1)])
def test_a_star_won_in_the_browser_is_learnt(user, site, puzzle, first, code):
    puzzle.stars = 1
    answering(user, first, 70)
    done = user("run --json")
    assert (done.code, done.verdicts, site.posts, site.kinds["page"]) == (
        code,
        [None, "correct"],
        [(2, "70")],
        1,
    )
    assert user.read("inputs/2021/01.yaml") == "part_1: 50\npart_2: 70\n"


def test_wrong_level_brings_a_second_look(user, site, puzzle):
    def solved_meanwhile(respond):
        puzzle.stars = 1
        return respond()

    site.faults["answer"].append(solved_meanwhile)
    answering(user, 50)
    done = user("run")
    assert (done.code, "right level" in done.out, site.kinds["page"]) == (0, True, 2)
    assert user.read("inputs/2021/01.yaml") == "part_1: 50\n"


@pytest.mark.parametrize(
    "fault", [(500, "x"), DROP, (200, "<p>Closed for lunch</p>"), article("Closed for lunch"), (307, "")]
)
def test_no_verdict_is_no_guess(user, site, fault):
    site.faults["answer"].append(fault)
    answering(user, 50, 70)
    done = user("run --json")
    assert (done.code, done.verdicts, site.posts) == (3, ["held", "held"], [(1, "50")])
    assert ("lunch" in done.json["error"]) == ("lunch" in fault[1])
    site.requests.clear()
    assert user("run").code == 0
    assert [request.method for request in site.requests] == ["GET", "POST", "POST"]


def test_an_accepted_answer_whose_reply_was_lost_is_not_sent_again(user, site):
    site.faults["answer"].append(lambda respond: respond() and DROP)
    answering(user, 50)
    assert (user("run").code, user("run").code, site.posts) == (3, 0, [(1, "50")])


def test_a_logged_out_page_is_not_taken_for_unsolved(user, site):
    answering(user, 50)
    user("run --no-submit")
    site.accounts.clear()
    done = user("run")
    assert (done.code, "expired" in done.err, site.posts) == (3, True, [])


def test_someone_elses_answer_is_quoted(user, site):
    site.faults["answer"].append(article("That's not the right answer. It's the right answer for someone else."))
    answering(user, 49)
    assert "someone else" in user("run").out


def test_a_wrong_answer_starts_a_cooldown(user, site):
    answering(user, 49)
    user("run")
    site.requests.clear()
    answering(user, 50)
    done = user("run --json")
    assert (done.code, done.verdicts[0], site.requests) == (0, "held", [])
    assert "cooldown" in done.rows("submission")[-2]["reason"]
    assert (user("submit --part 1").code, site.requests) == (0, [])
    user.wait(61)
    assert user("submit --json").verdicts == ["correct"]


def test_too_recently_is_a_cooldown_and_no_guess(user, site, puzzle):
    puzzle.free_at = user.now() + 136
    answering(user, 50)
    done = user("run")
    assert (done.code, "too recently" in done.out) == (0, True)
    user.wait(70)
    assert (user("run").code, len(site.posts)) == (0, 1)
    user.wait(70)
    assert user("run --json").verdicts == ["correct", None]


@posix
def test_at_a_terminal_a_cooldown_is_counted_down(user, site, puzzle):
    puzzle.free_at = user.now() + 300
    answering(user, 50)
    with user.terminal("run") as terminal:
        terminal.expect("Ctrl-C leaves")
        terminal.type("\x03")
        assert terminal.exit_code() == 130
    user.env["TEST_CLOCK_SKIPS_SLEEP"] = "1"
    with user.terminal("run") as terminal:
        terminal.expect("sending in")
        terminal.expect("accepted")
    assert site.posts == [(1, "50")] * 2


DOUBTS = {
    "no example": (50, "", ""),
    "a draft": (50, "input: example", ""),
    "an example for part 2": (50, "input: example\npart_2: 1002", ""),
    "a failed unchecked one": (
        50,
        "- {input: example, part_1: 1001}\n- {input: x, part_1: 3, unchecked: true}",
        "",
    ),
    "an example's answer": (1001, EXAMPLES, ""),
    "ask": (50, EXAMPLES, "submit: ask"),
}


@pytest.mark.parametrize(("answer", "examples", "config"), DOUBTS.values(), ids=DOUBTS)
def test_doubt_holds_until_submit_overrules_it(user, site, answer, examples, config):
    answering(user, answer, examples=examples)
    user.write("config.yaml", config)
    done = user("run --json")
    assert (done.verdicts[0], site.posts) == ("held", [])
    assert "aoc submit 2021 1" in done.err
    user("submit")
    assert site.posts == [(1, str(answer))]


def test_part_2_equal_to_part_1_is_in_doubt(user, site):
    answering(user, 50, 50)
    assert user("run --json").verdicts == ["correct", "held"]
    assert (user("submit").code, site.posts) == (1, [(1, "50"), (2, "50")])


@posix
@pytest.mark.parametrize(("keys", "posts"), [("\n", []), ("\x04", []), ("y\n", [(1, "50")])])
def test_at_a_terminal_doubt_is_a_question(user, site, keys, posts):
    answering(user, 50, examples="")
    with user.terminal("run") as terminal:
        terminal.expect("[y/N]")
        terminal.type(keys)
        assert (terminal.exit_code(), site.posts) == (0, posts)


@pytest.mark.parametrize(
    ("words", "config"),
    [
        ("run --no-submit", ""),
        ("run --submit --offline", ""),
        ("run --submit --examples", ""),
        ("run --submit --input inputs/2021/01.txt", ""),
        ("run 1-2", ""),
        ("run 1", "submit: no"),
        ("check", ""),
        ("bench --budget 0.01", ""),
    ],
)
def test_these_never_send(user, site, words, config):
    answering(user, 50, day=2, input="mine")
    answering(user, 50, input="mine")
    user.write("config.yaml", config)
    assert (user(words).code, site.requests) == (0, [])


def test_the_submit_flag_sends_several_days(user, site):
    site.add(2021, 2, "next", 50, 1)
    answering(user, 50)
    answering(user, 50, day=2, example="its own")
    user.write("config.yaml", "submit: never")
    assert user("run 2021 --submit --json", TEST_CLOCK_SKIPS_SLEEP="1").verdicts == ["correct", None] * 2


def test_part_2_waits_for_part_1(user, site):
    answering(user, 50, 70)
    assert user("run --part 2 --json").verdicts == ["held"]
    user.write("inputs/2021/01.yaml", "part_1: 50")  # by hand: the site has not seen it
    assert ("remove `part_1`" in user("submit").out, site.posts) == (True, [])


@pytest.mark.parametrize("other", ["51", "1 / 0"])
def test_disputed_answers_are_never_sent(user, site, other):
    answering(user, 50, more=f"@part(1, 'b')\ndef b(self): return 1001 if self.text == 'example' else {other}")
    assert (user("run --variant all").code, user("submit").code, site.posts) == (1, 1, [])


def test_a_pasted_input_is_compared_with_the_accounts(user, site):
    answering(user, 50, input="min")
    assert (user("run --json").verdicts[0], site.posts) == ("held", [])
    user.write("inputs/2021/01.txt", "mine\r\n")
    assert (user("submit").code, site.posts) == (2, [])  # the held answer came from the other text
    assert user("run --json").verdicts[0] == "correct"


@pytest.mark.parametrize("stars", [0, 2])
def test_another_accounts_token(user, site, stars):
    site.add(2021, 1, "bob's", 8, 9, account="bob", stars=stars)
    answering(user, 50)
    user("run --no-submit")
    user.log_in(BOB)
    assert user("run --json").verdicts[0] == "held"
    for words in "submit", "submit --answer 50", "read", "run":
        assert user(words).code == 0
    assert (site.posts, (user.root / "inputs/2021/01.yaml").exists()) == ([], False)


def test_an_unreadable_picture_is_shown_and_held(user, site):
    answering(user, "#.#\n###")
    assert "#.#\n    ###" in user("run").out
    assert (user("submit --json").verdicts, site.posts) == (["held"], [])
    assert user("submit --answer 50 --json").verdicts == ["correct"]


def test_submit_twice_does_not_send_the_answer_as_part_2(user, site):
    for _ in range(2):
        assert user("submit 2021 1 --answer 50").code == 0
    assert (user("submit 2021 1 --answer", " ").code, user("submit 2021 1").code) == (2, 2)
    assert site.posts == [(1, "50")]


def test_the_final_star_is_left_to_the_user(user, site):
    site.add(2022, 25, "last", 50)
    answering(user, 50, year=2022, day=25)
    assert "https://adventofcode.com/2022/day/25" in user("run").out
    assert site.posts == [(1, "50")]


def test_a_damaged_record_stops_sending(user, site):
    answering(user, 49)
    user("run")
    [record] = user.aocd.rglob("*_post.json")
    record.write_bytes(record.read_bytes()[:30])
    user.wait(61)
    done = user("run --json")
    assert (done.code, record.name in done.json["error"], len(site.posts)) == (2, True, 1)


@pytest.mark.parametrize("answer", [50, 49])
def test_runs_at_once_post_once(user, site, answer):
    site.faults["answer"].append(lambda respond: time.sleep(1) or respond())
    answering(user, answer)
    runs = [user.start("run --json") for _ in range(3)]
    outputs = [json.loads(run.communicate(timeout=PATIENCE)[0]) for run in runs]
    assert site.posts == [(1, str(answer))]
    assert {output["results"][-2]["status"] for output in outputs} == {"correct" if answer == 50 else "wrong"}


def test_a_kill_while_posting_leaves_no_lock(user, site):
    site.faults["answer"].append(lambda respond: respond() and site.closing.wait(PATIENCE) and DROP)
    answering(user, 50)
    with user.start("run") as run:
        eventually(lambda: site.days["alice", 2021, 1].stars)
        run.kill()
    assert (user("run --json").rows("status")[-2], site.posts) == ("correct", [(1, "50")])


KILLED_AT_A_WRITE = """
import os, runpy, sys
left = int(sys.argv.pop())
def die(event, arguments):
    global left
    if event == "os.rename" and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(die)
runpy.run_module("aoc", run_name="__main__")
"""


@pytest.mark.parametrize("write", range(9))
def test_a_kill_in_the_middle_of_any_write(user, site, write):
    answering(user, 10)
    user("run")
    user.wait(61)
    answering(user, 50, 70)
    assert user.execute(user.python, "-c", KILLED_AT_A_WRITE, "run", write).code == 9
    assert user("run").code == 0
    assert site.posts == [(1, "10"), (1, "50"), (2, "70")]
    assert user.read("inputs/2021/01.yaml") == "part_1: 50\npart_2: 70\n"
    assert json.loads(next(user.aocd.rglob("*_post.json")).read_bytes())[0]["value"] == "10"


def test_an_answer_is_dropped_once_its_code_fails_an_example(user, site):
    answering(user, 49, examples="")
    user("run")
    answering(user, 49, examples="input: example\npart_1: 3")
    assert (user("run").code, user("submit").code, site.posts) == (1, 2, [])


@posix
def test_submit_sends_what_watch_last_showed(user, site):
    answering(user, 40, examples="")
    user("run")
    answering(user, 50, examples="")
    with user.terminal("watch") as terminal:
        terminal.expect("Watching")
    assert (user("submit").code, site.posts) == (0, [(1, "50")])


def test_another_accounts_answers_file_is_named(user, site):
    site.add(2021, 1, "bob's", 8, 9, account="bob")
    answering(user, 50)
    user("run")
    user.log_in(BOB)
    (user.root / "inputs/2021/01.txt").unlink()
    answering(user, 8)
    assert "01.yaml holds the answers of github.alice" in user("run").err
    (user.root / "inputs/2021/01.yaml").unlink()
    assert user("run --json").verdicts[0] == "correct"


def test_two_accounts_with_one_input_each_get_their_star(user, site):
    bobs = site.add(2021, 1, "mine", 50, 70, account="bob")
    answering(user, 50)
    user("run")
    user.log_in(BOB)
    (user.root / "inputs/2021/01.yaml").unlink()
    assert (user("run").code, bobs.stars) == (0, 1)


@posix
def test_ctrl_c_while_posting_loses_no_verdict(user, site):
    site.faults["answer"].append(lambda respond: run.send_signal(signal.SIGINT) or time.sleep(0.2) or respond())
    answering(user, 49)
    with user.start("run") as run:
        assert run.wait(PATIENCE) == 130
    assert (user("run --input inputs/2021/01.txt").code, site.posts) == (1, [(1, "49")])
