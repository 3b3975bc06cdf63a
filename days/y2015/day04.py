"""The Ideal Stocking Stuffer: find the first number whose MD5 starts with five zeros, then six.

There is no short cut, so this day takes seconds. Six zeros are also five, so `solve` lets part 2
go on from where part 1 stopped. To copy a hash of the key takes half as long as to start a new one.
"""

from collections.abc import Iterator
from hashlib import md5
from itertools import count

from aoc import Solution

# A digest starts with five zeros if it sorts below the first of these, and with six if below the second.
LIMITS = bytes.fromhex("000010"), bytes.fromhex("000001")


class StockingStuffer(Solution):
    def solve(self) -> Iterator[int]:
        number = 1
        for limit in LIMITS:
            number = first_below(limit, self.text.strip(), number)
            yield number


def first_below(limit: bytes, key: str, start: int) -> int:
    keyed = md5(key.encode(), usedforsecurity=False)
    for number in count(start):
        hashed = keyed.copy()
        hashed.update(b"%d" % number)
        if hashed.digest() < limit:
            break
    return number
