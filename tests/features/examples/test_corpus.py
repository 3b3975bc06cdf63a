from collections import Counter

import pytest

from aoc.features.examples.scraping import Candidate
from benchmarks.examples import RECENT, judge, verdicts
from tests.support.user import REAL, real_data


@real_data
@pytest.mark.parametrize("with_input", [True, False])
def test_nine_recent_parts_in_ten_are_right(with_input):
    counts = Counter(verdict for _, verdict, _ in verdicts(REAL / "corpus", with_input, RECENT))
    assert counts["right"] / counts.total() >= 0.9


def test_a_draft_is_never_right_and_a_guess_with_no_example_is_wrong():
    pairs = [{"input": "a", "answer": "1"}]
    assert judge([Candidate("a ", "1", True, False)], pairs) == "right"
    assert judge([Candidate("a", "1", False, False)], pairs) == "abstained"
    assert judge([Candidate("a", "1", True, False)], []) == "wrong"
