import pytest

from aoc import rules
from aoc.flow.ledger import Ledger
from aoc.workspace.held import HeldAnswers
from tests.simulation.history import play, simulate

OUTCOMES = "correct wrong too_high too_low foreign misrecorded solved ruled_out stale logged_out out_of_order"
SITUATIONS = [
    *(f"outcome {kind}" for kind in [*OUTCOMES.split(), "in_doubt", "too_soon", "failed"]),
    "site says too_soon",
    "site says wrong_level",
    "site fault before judging",
    "site fault after judging",
    "killed at a port",
    "killed with a verdict on its way",
    "failed write",
    "held answer refused",
    "browser correct",
    "browser too_high",
    "switch account",
    "clock back",
    "clock forward",
    "poison cache",
    "asked",
    "waited",
]


def test_no_avoidable_answer_is_posted_and_the_right_ones_get_through():
    met, violations = simulate(range(3000))
    assert violations == {}, "see a history with `python -m tests.simulation 1 --first-seed SEED`"
    assert [situation for situation in SITUATIONS if not met[situation]] == []
    assert met["posts"] > 6000


def _forgetting(**fields):
    record = Ledger.record
    return lambda *args: record(*args)._replace(**fields)


@pytest.mark.parametrize(
    ("violation", "owner", "name", "broken"),
    [
        ("ruled out", rules, "_bounds", lambda _: (None, None)),
        ("repeat", Ledger, "record", _forgetting(unanswered=[])),
        ("stale", HeldAnswers, "changed", lambda *_: None),
        ("foreign", Ledger, "record", _forgetting(foreign=False)),
        ("cooldown", Ledger, "record", _forgetting(cooldown=0)),
        ("wrong level", Ledger, "look", lambda *_, **__: None),
        ("stuck", Ledger, "record", _forgetting(cooldown=0, elsewhere="1")),
    ],
)
def test_a_broken_rule_is_found(monkeypatch, violation, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    found = (line for seed in range(3000) for lines in simulate([seed])[1].values() for line in lines)
    assert any(line.startswith(violation) for line in found)


@pytest.mark.parametrize("seed", [25657, 115034, 181996, 244398])
def test_rare_histories(seed):
    """An edit during part 1's cooldown; a failed write of a right answer, and then another account."""
    assert play(seed).oracle.violations == []
