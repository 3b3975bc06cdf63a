from collections import Counter

import pytest

from aoc.features.examples.scraping import Candidate
from benchmarks.examples import judge, verdicts
from tests.support.user import REAL, real_data


@real_data
@pytest.mark.parametrize("with_input", [True, False])
def test_recent_parts_are_mostly_right_and_seldom_wrong(with_input):
    counts = sum((counts for _, counts in verdicts(REAL / "corpus", with_input, since=2020)), Counter())
    assert counts["parts right"] >= 0.9 * counts["parts"]
    assert counts["only wrong"] + counts["wrong extras"] <= 0.05 * counts["parts"]


def test_a_wrong_example_counts_beside_a_right_one():
    pairs, right, wrong = [{"input": "a", "answer": "1"}], Candidate("a ", "1"), Candidate("b", "1")
    assert +judge([right, wrong], pairs) == {
        "pairs": 1,
        "pairs taken": 1,
        "parts": 1,
        "parts right": 1,
        "wrong extras": 1,
    }
    assert +judge([wrong], []) == {"parts": 1, "only wrong": 1}
    assert +judge([], pairs) == {"pairs": 1, "parts": 1}
