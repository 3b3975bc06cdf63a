"""The Ideal Stocking Stuffer: find the first number whose MD5 starts with five zeros, then six.

There is no short cut, so this day takes seconds. Six zeros are also five, so `solve` lets part 2
go on from where part 1 stopped. To copy a hash is quicker than to start a new one, so a thousand
numbers share the hash of the key and their first digits.
"""

from collections.abc import Iterator
from hashlib import md5

from aoc import Solution

# A digest starts with five zeros if it sorts below the first of these, and with six if below the second.
LIMITS = bytes.fromhex("000010"), bytes.fromhex("000001")
SMALL_NUMBERS = [b"%d" % number for number in range(1, 1000)]
ENDINGS = [b"%03d" % number for number in range(1000)]


class StockingStuffer(Solution):
    def solve(self) -> Iterator[int]:
        number = 1
        for limit in LIMITS:
            number = first_below(limit, self.text.strip(), number)
            yield number


def first_below(limit: bytes, key: str, start: int) -> int:
    thousands = start // 1000
    while True:
        begun = md5(f"{key}{thousands or ''}".encode(), usedforsecurity=False)
        for ending in ENDINGS if thousands else SMALL_NUMBERS:
            hashed = begun.copy()
            hashed.update(ending)
            if hashed.digest() < limit:
                return thousands * 1000 + int(ending)
        thousands += 1
