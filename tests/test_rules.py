import pytest

from aoc.puzzle import Puzzle
from aoc.results import Case, Evidence, Result
from aoc.rules import Claim, Guess, Record, decide

PUZZLE = Puzzle(2021, 1)
PICTURE = "#.#\n###"
CLAIM = Claim(PUZZLE, 1, "50", "mine", dispute=None, doubt=None, example_answers=(), changed=None, confirmed=False)
RECORD = Record(
    logged_out=None,
    foreign=False,
    accepted={},
    page_seen=True,
    elsewhere=None,
    written={},
    answers_file="01.yaml",
    guesses=(),
    unanswered=(),
    cooldown=0,
)


def outcome(**facts):
    """What becomes of an answer that has nothing against it but these."""
    claim = {name: facts.pop(name) for name in Claim._fields if name in facts}
    return decide(CLAIM._replace(**claim), RECORD._replace(**facts))


# In their order: the rule, facts that bring it on, and words of its next step.
RULES = [
    ("foreign", {"foreign": True}, "Rename 01.txt"),
    ("misrecorded", {"written": {2: "1"}}, "`part_2: 1` from 01.yaml"),
    ("solved", {"accepted": {2: "71"}}, ""),
    ("ruled_out", {"guesses": [Guess("70", "wrong"), Guess(PICTURE, "wrong")]}, "judged wrong before"),
    ("stale", {"changed": "util.py"}, "aoc run 2021 1"),
    ("disputed", {"dispute": "they differ"}, "aoc stress 2021 1"),
    ("logged_out", {"logged_out": "no token"}, "aoc login"),
    ("unreadable", {"answer": PICTURE}, "--part 2 --answer TEXT"),
    ("out_of_order", {"accepted": {}}, "Solve it first"),
    ("in_doubt", {"doubt": "untested"}, "aoc submit 2021 1 --part 2"),
    ("too_soon", {"cooldown": 30}, "aoc submit 2021 1 --part 2"),
    ("send", {}, ""),
]
PART_2 = {"part": 2, "answer": "70", "accepted": {1: "50"}}


@pytest.mark.parametrize(("kind", "facts", "step"), RULES, ids=[rule[0] for rule in RULES])
def test_each_rule_gives_its_next_step_and_only_doubt_is_overruled(kind, facts, step):
    found = outcome(**PART_2 | facts)
    assert (found.kind, step in (found.reason or "")) == (kind, True)
    assert outcome(**PART_2 | facts, confirmed=True).kind == ("send" if kind == "in_doubt" else kind)


def test_each_rule_comes_before_all_that_follow_it():
    facts = PART_2
    for kind, more, _ in reversed(RULES):
        facts = facts | more
        assert outcome(**facts).kind == kind


def test_the_answers_file_is_believed_until_the_page_speaks_against_it():
    assert outcome(written={1: "1"}, page_seen=False).accepted == "1"
    assert outcome(written={1: "1"}, accepted={1: "1"}).accepted == "1"
    assert outcome(written={1: "1"}, accepted={1: "50"}).kind == "misrecorded"


def test_a_written_part_1_does_not_open_part_2():
    found = outcome(part=2, written={1: "49"})
    assert (found.kind, "remove `part_1` from 01.yaml" in found.reason) == ("out_of_order", True)


@pytest.mark.parametrize(("answer", "kind"), [("50", "send"), ("49", "ruled_out"), (PICTURE, "unreadable")])
def test_another_accounts_answer_to_the_same_input(answer, kind):
    assert outcome(answer=answer, elsewhere="50").kind == kind


@pytest.mark.parametrize("order", [1, -1])
def test_the_tightest_bounds_hold(order):
    guesses = [Guess("9", "too_low"), Guess("40", "too_low"), Guess("60", "too_high"), Guess("100", "too_high")]
    found = {number: outcome(answer=str(number), guesses=guesses[::order]) for number in range(-5, 110)}
    assert [number for number in found if found[number].kind != "ruled_out"] == list(range(41, 60))
    assert found[20].reason == "ruled out: 40 was too low; the answer is between 40 and 60"
    assert found[80].reason == "ruled out: 60 was too high; the answer is between 40 and 60"


@pytest.mark.parametrize(
    ("guess", "answer", "kind"),
    [
        (Guess("0", "too_high"), "1", "ruled_out"),
        (Guess("0", "too_low"), "-1", "ruled_out"),
        (Guess("-5", "too_low"), "-4", "send"),
        (Guess("60", "too_high"), "+060", "ruled_out"),
        (Guess("60", "wrong"), "61", "send"),
        (Guess("abc", "too_high"), "61", "send"),
        pytest.param(Guess("9" * 5000, "too_high"), "9" * 5001, "ruled_out", id="huge"),
        pytest.param(Guess("9" * 5000, "too_high"), "9" * 4999 + "8", "send", id="huge, just under"),
    ],
)
def test_bounds_are_compared_as_integers(guess, answer, kind):
    assert outcome(answer=answer, guesses=[guess]).kind == kind


@pytest.mark.parametrize("answer", ["abc", "50.0", "5,0"])
@pytest.mark.parametrize(("verdict", "kind"), [("too_high", "in_doubt"), ("too_low", "in_doubt"), ("wrong", "send")])
def test_a_non_integer_is_in_doubt_after_a_bound(answer, verdict, kind):
    assert outcome(answer=answer, guesses=[Guess("60", verdict)]).kind == kind


def test_the_gravest_doubt_is_the_one_given():
    facts = {"part": 2, "answer": "x", "accepted": {1: "50"}}
    for more, words in [
        ({"doubt": "untested"}, "untested"),
        ({"guesses": [Guess("60", "too_high")]}, "not an integer"),
        ({"accepted": {1: "x"}}, "part 1's answer"),
        ({"example_answers": ["x"]}, "an example's answer"),
        ({"unanswered": ["x"]}, "verdict was lost"),
    ]:
        facts |= more
        assert words in outcome(**facts).doubt


def test_doubt_about_other_answers_holds_nothing():
    assert outcome(unanswered=["49"], example_answers=["5"]).kind == "send"


def test_a_cooldown_says_how_long():
    assert (outcome(cooldown=30).wait, outcome(cooldown=-1).kind) == (30, "send")


def ran(status, *, part=1, variant="plain", expected="1", unchecked=False):
    return Result(PUZZLE, status, part, variant, Case("example", "1", "text", unchecked=unchecked), "1", expected)


@pytest.mark.parametrize(
    ("results", "reason"),
    [
        ([], "no example with an answer ran for part 1"),
        ([ran("correct")], None),
        ([ran("correct", variant="fast")], "no example with an answer ran for part 1"),
        ([ran("correct", part=2)], "no example with an answer ran for part 1"),
        ([ran("unverified", expected=None)], "no example with an answer ran for part 1"),
        ([ran("correct"), ran("wrong", unchecked=True)], "an unchecked example failed for part 1"),
        ([ran("correct"), ran("error", expected=None), ran("wrong", part=2)], None),
    ],
)
def test_an_example_vouches_only_for_the_part_and_variant_that_passed_it(results, reason):
    assert Evidence([], results).untested(1, ["plain"]) == reason
