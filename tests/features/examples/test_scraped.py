"""What `new` and `play` write from a page, and what they leave out."""

import pytest
import yaml

from tests.features.examples.test_pages import em, pre, scores
from tests.support.user import IDLE, posix

FILE = "days/y2031/day05.yaml"
FIRST, SECOND, THIRD = "1\n2", "4\n4\n5", "6\n7\n8\n9"
THREE = (
    f"<p>For example:</p>{pre(FIRST)}<p>{scores(3)}</p>"
    f"<p>Here is another example:</p>{pre(SECOND)}<p>{scores(13)}</p>"
    f"<p>Here is a larger example:</p>{pre(THIRD)}<p>{scores(30)}</p><p>What is your total score?</p>",
    f"<p>The first example's best score is {em(2)}. The larger example's best score is {em(9)}.</p>"
    "<p>What is your best score?</p>",
)
FRAGMENT = (
    "<p>For example, the step <code>109,19</code> moves the base.</p><p>What does your program print?</p>",
    "<p>Run it again. What does it print?</p>",
)


@pytest.fixture(autouse=True)
def _new_puzzle(user):
    user.set_clock("2031-12-05T06:00:00Z")


def written(user):
    entries = yaml.safe_load(user.read(FILE)) if (user.root / FILE).exists() else []
    return [(entry.get("part_1"), entry.get("part_2")) for entry in entries or []]


def test_the_second_of_three_examples_stops_a_wrong_answer(user, site):
    site.add(2031, 5, "10\n10\n20", 40, 20, prose=THREE)
    assert "added 3 unchecked examples" in user("new 2031 5").out
    user.day("def part_1(self): return sum(set(map(int, self.input)))", year=2031, day=5)
    assert (user("submit 2031 5").code != 0, site.posts) == (True, [])


def test_part_2_answers_for_several_inputs(user, site):
    site.add(2031, 5, "10\n10\n20", 40, 20, prose=THREE).stars = 1
    user("new 2031 5")
    assert written(user) == [(3, 2), (13, None), (30, 9)]


@pytest.mark.parametrize(
    ("kept", "after"),
    [
        ("", []),
        ('- input: "1\\n2"\n  part_1: 3\n', [(3, 2)]),
        ('- input: "50"\n  part_1: 50\n', [(50, None)]),
    ],
)
def test_what_was_removed_in_an_editor_stays_away(user, site, kept, after):
    puzzle = site.add(2031, 5, "10\n10\n20", 40, 20, prose=THREE)
    user("new 2031 5")
    user.write(FILE, kept)
    puzzle.stars = 1
    assert "Found no example" not in user("new 2031 5").out
    assert written(user) == after


def test_a_fragment_is_no_draft(user, site):
    site.add(2031, 5, "109,1,204,7,99", 1, 2, prose=FRAGMENT)
    assert (user("new 2031 5").out.count("Found no example"), written(user)) == (1, [])


@posix
def test_after_the_star_one_sentence_says_that_there_is_no_example(user, site):
    site.add(2031, 5, "109,1,204,7,99", 1, 2, prose=FRAGMENT).stars = 1
    with user.terminal("play") as terminal:
        terminal.expect("Found no example for part 2")
        terminal.expect("with the key e")
        terminal.expect(IDLE)
        assert (terminal.text.count("Found no example"), "draft" in terminal.text) == (1, False)
    assert written(user) == []
