import pytest

from aoc.puzzle import Puzzle
from aoc.results import Case, Evidence, Observation, Result
from aoc.submit.rules import Claim, Guess, Record, decide

PUZZLE = Puzzle(2021, 1)
PICTURE = "#.#\n###"
INPUT, EXAMPLE = Case("input", "01.txt", "mine"), Case("example", "1", "text", {1: "1", 2: "2"})
GIVEN = [Result(PUZZLE, "unverified", part, "plain", INPUT, "50") for part in (1, 2)]
PASSES = [Result(PUZZLE, "correct", part, "plain", EXAMPLE, "1", "1") for part in (1, 2)]
CLAIM = Claim(PUZZLE, 1, "50", INPUT, "plain", this_run=GIVEN + PASSES)
RECORD = Record(
    logged_out=None,
    foreign=False,
    accepted={},
    page_seen=True,
    other_account_answer=None,
    in_answers_file={},
    answers_file="01.yaml",
    guesses=(),
    unanswered=(),
    failed=(),
    cooldown=0,
)


def outcome(**facts):
    """What becomes of an answer that has nothing against it but these."""
    claim = {name: facts.pop(name) for name in Claim._fields if name in facts}
    evidence = {name: facts.pop(name) for name in Evidence._fields if name in facts}
    return decide(CLAIM._replace(**claim), Evidence(**evidence), RECORD._replace(**facts))


# In their order: the rule, facts that bring it on, and words of its next step.
RULES = [
    ("foreign", {"foreign": True}, "Rename 01.txt"),
    ("misrecorded", {"in_answers_file": {2: "1"}}, "`part_2: 1` from 01.yaml"),
    ("solved", {"accepted": {2: "71"}}, ""),
    ("ruled_out", {"guesses": [Guess("70", "wrong"), Guess(PICTURE, "wrong")]}, "judged wrong before"),
    ("stale", {"changed": "util.py"}, "aoc run 2021 1"),
    ("disputed", {"dispute": "they differ"}, "aoc stress 2021 1"),
    ("logged_out", {"logged_out": "no token"}, "aoc login"),
    ("unreadable", {"answer": PICTURE}, "--part 2 --answer TEXT"),
    ("out_of_order", {"accepted": {}}, "Solve it first"),
    ("in_doubt", {"this_run": GIVEN}, "aoc submit 2021 1 --part 2"),
    ("too_soon", {"cooldown": 30}, "aoc submit 2021 1 --part 2"),
    ("send", {}, ""),
]
PART_2 = {"part": 2, "answer": "70", "accepted": {1: "50"}}


@pytest.mark.parametrize(("kind", "facts", "step"), RULES, ids=[rule[0] for rule in RULES])
def test_each_rule_gives_its_next_step_and_only_doubt_is_overruled(kind, facts, step):
    found = outcome(**PART_2 | facts)
    assert (found.kind, step in (found.told() or "")) == (kind, True)
    assert outcome(**PART_2 | facts, confirmed=True).kind == ("send" if kind == "in_doubt" else kind)


def test_each_rule_comes_before_all_that_follow_it():
    facts = PART_2
    for kind, more, _ in reversed(RULES):
        facts = facts | more
        assert outcome(**facts).kind == kind


def test_the_answers_file_is_believed_until_the_page_speaks_against_it():
    assert outcome(in_answers_file={1: "1"}, page_seen=False).accepted == "1"
    assert outcome(in_answers_file={1: "1"}, accepted={1: "1"}).accepted == "1"
    assert outcome(in_answers_file={1: "1"}, accepted={1: "50"}).kind == "misrecorded"


def test_a_written_part_1_does_not_open_part_2():
    found = outcome(part=2, in_answers_file={1: "49"})
    assert (found.kind, "remove `part_1` from 01.yaml" in found.told()) == ("out_of_order", True)


@pytest.mark.parametrize(("answer", "kind"), [("50", "send"), ("49", "ruled_out"), (PICTURE, "unreadable")])
def test_another_accounts_answer_to_the_same_input(answer, kind):
    assert outcome(answer=answer, other_account_answer="50").kind == kind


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
        ({"this_run": GIVEN}, "no example"),
        ({"guesses": [Guess("60", "too_high")]}, "not an integer"),
        ({"accepted": {1: "x"}}, "part 1's answer"),
        ({"cases": [EXAMPLE._replace(expected={1: "x"})]}, "an example's answer"),
        ({"unanswered": ["x"]}, "verdict was lost"),
    ]:
        facts |= more
        assert words in outcome(**facts).reason


def test_doubt_about_other_answers_holds_nothing():
    assert outcome(unanswered=["49"], cases=[EXAMPLE]).kind == "send"


def test_a_cooldown_says_how_long():
    assert (outcome(cooldown=30).wait, outcome(cooldown=-1).kind) == (30, "send")


def ran(status, *, part=1, variant="plain", expected="1"):
    return Result(PUZZLE, status, part, variant, EXAMPLE, "1", expected)


@pytest.mark.parametrize(
    ("results", "reason"),
    [
        ([], "no example with an answer ran for part 1"),
        ([ran("correct")], None),
        ([ran("correct", variant="fast")], "no example with an answer ran for part 1"),
        ([ran("correct", part=2)], "no example with an answer ran for part 1"),
        ([ran("unverified", expected=None)], "no example with an answer ran for part 1"),
        ([ran("correct"), ran("error", expected=None), ran("wrong", part=2)], None),
    ],
)
def test_an_example_vouches_only_for_the_part_and_variant_that_passed_it(results, reason):
    assert outcome(this_run=GIVEN + results).reason == reason


def seen(case, answer, *, variant="plain", status="wrong", **more):
    return Observation(1, variant, case.fingerprint, status, answer, case.expected.get(1), {}, **more)


FURTHER = Case("input", "01-bob.txt", "his", {1: "9"})


@pytest.mark.parametrize(
    ("observation", "cases", "kind", "words"),
    [
        (seen(EXAMPLE, "3"), [EXAMPLE], "stale", "has failed example 1"),
        (seen(EXAMPLE, None, status="unsolved"), [EXAMPLE], "stale", "has failed example 1"),
        (seen(EXAMPLE, "3"), [EXAMPLE._replace(unchecked=(1,))], "in_doubt", "an unchecked example failed for part 1"),
        (seen(EXAMPLE, "3", passed_since=True), [EXAMPLE], "in_doubt", "both 3 and 1"),
        (seen(EXAMPLE, "3"), [EXAMPLE._replace(expected={1: "3"})], "send", ""),
        (seen(EXAMPLE, "3"), [EXAMPLE._replace(params={"size": 6})], "send", ""),
        (seen(EXAMPLE, "3"), [], "send", ""),
        (seen(EXAMPLE, "3", variant="fast"), [EXAMPLE], "send", ""),
        (seen(FURTHER, "3"), [FURTHER], "in_doubt", "01-bob.txt"),
        (seen(INPUT, "40"), [], "in_doubt", "gave 40 on this input before, and now 50"),
        (seen(INPUT, "40", variant="fast"), [], "disputed", "fast gives 40"),
        (seen(INPUT, None, variant="fast", status="error"), [], "disputed", "fast gives an error"),
        (seen(INPUT, "50", variant="fast"), [], "send", ""),
        (seen(INPUT._replace(text="other"), "40"), [], "send", ""),
    ],
)
def test_what_an_observation_has_against_an_answer(observation, cases, kind, words):
    found = outcome(observations=[seen(INPUT, "50"), observation], cases=cases)
    assert (found.kind, words in (found.reason or "")) == (kind, True)
