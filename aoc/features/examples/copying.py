"""Telling whether a text is most of a real input, which must not get into a published examples file."""

import re
from collections import Counter

_TELLING_LENGTH = 8  # of a piece that is not found inside an input by chance
_LONG_LIST = 8  # numbers on one line


def is_most_of(text: str, real: str) -> bool:
    """Whether the text holds over half of the real input: as whole lines, as pieces of lines, or as a list's items."""
    lines, real_lines = Counter(text.split("\n")), Counter(real.split("\n"))
    pieces = [line for line in lines if line not in real_lines and len(line) >= _TELLING_LENGTH and line in real]
    if _length(lines & real_lines) + sum(map(len, pieces)) > _length(real_lines) / 2:
        return True
    numbers, real_numbers = (Counter(re.findall(r"\w*\d\w*", each)) for each in (text, real))
    is_list = "\n" not in real and real_numbers.total() >= _LONG_LIST
    return is_list and _length(numbers & real_numbers) > _length(real_numbers) / 2


def _length(pieces: Counter[str]) -> int:
    return sum(map(len, pieces.elements()))
