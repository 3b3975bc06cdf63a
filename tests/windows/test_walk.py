"""A new user's way, on a Windows console."""

from tests.support.stand_in import ALICE
from tests.walks.test_walk import MINE, PROSE, VENTS

IDLE = "q quit"
BOTH = VENTS + "    def part_2(self): return self.overlaps(True)"


def save(user, body):
    user.day(body, above="from collections import Counter\nfrom aoc import ints", day=5)


def test_from_init_to_two_stars(user, site, console):
    site.add(2021, 5, MINE, 11, 13, prose=PROSE)
    (user.root / "config.yaml").unlink()
    (user.aocd / "token").unlink()
    assert console("init").code == 0
    assert "4512" in console("run 2021 4").out
    with user.terminal("login") as terminal:
        terminal.expect("`session`.")
        terminal.expect(":")  # the prompt comes a letter at a time
        terminal.type(f"{ALICE}\r")
        terminal.expect("Logged in")
        assert terminal.exit_code() == 0
    assert console("new 2021 5").code == 0
    save(user, VENTS)
    assert "★ accepted" in console("run").out
    assert "With diagonals" in console("read").out
    console("new 2021 5")
    save(user, BOTH)
    assert "★ accepted" in console("run").out
    assert site.posts == [(1, "11"), (2, "13")]
    assert "★★" in console("status").out
    assert console("check").code == 0
    tests = user.execute(user.python, "-m", "pytest")
    assert (tests.code, "passed" in tests.out) == (0, True), tests


def test_play_and_its_keys(user, site):
    site.add(2021, 5, MINE, 11, 13, prose=PROSE)
    user.write("config.yaml", "submit: never")
    with user.terminal("play 2021 5") as terminal:

        def press(key, words):
            terminal.expect(IDLE)
            terminal.type(key)
            terminal.expect(words)

        press("r", "Straight lines")
        terminal.expect(IDLE)
        save(user, BOTH)
        terminal.expect("✓")
        press("x", "input too")
        press("x", "examples only")
        press("a", "── 2021")
        assert site.posts == []
        press("s", "With diagonals")
        press("s", "is solved")
        assert (terminal.exit_code(), site.posts) == (0, [(1, "11"), (2, "13")])


def test_play_chooses_an_example_and_quits(user, site):
    site.add(2021, 5, MINE, 11, 13, prose=PROSE)
    with user.terminal("play 2021 5") as terminal:
        terminal.expect(IDLE)
        terminal.type("e")
        terminal.expect("which?")
        terminal.type("\r")
        terminal.expect(IDLE)
        terminal.type("q")
        assert terminal.exit_code() == 0


def test_check_stops_a_part_at_the_timeout(user, console):
    user.day("def part_1(self):\n    while True: pass", examples="- {input: a, part_1: 1}")
    done = console("check --timeout 1")
    assert (done.code, "timeout of 1 s" in done.out, "while True" in done.out) == (1, True, True), done
