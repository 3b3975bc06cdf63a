"""The Ideal Stocking Stuffer: find the first number whose MD5 starts with five zeros, then six.

There is no short cut, so this day takes seconds. Six zeros are also five, so `solve` lets part 2
go on from where part 1 stopped.
"""

from collections.abc import Iterator
from hashlib import md5

from aoc import Solution


class StockingStuffer(Solution):
    def solve(self) -> Iterator[int]:
        key = self.text.strip().encode()
        number = 1
        for zeros in "00000", "000000":
            while not md5(b"%b%d" % (key, number), usedforsecurity=False).hexdigest().startswith(zeros):
                number += 1
            yield number
