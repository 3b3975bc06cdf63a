from hashlib import md5
from itertools import count

import pytest

from days.y2015.day04 import first_below


@pytest.mark.parametrize("limit", [b"\x10", b"\x00\x20"], ids=["under 1000", "mostly over"])
def test_sharing_the_first_digits_skips_no_number(limit):
    for key in "abcdefgh":
        plain = next(number for number in count(1) if md5(f"{key}{number}".encode()).digest() < limit)
        assert first_below(limit, key, 1) == first_below(limit, key, plain) == plain
