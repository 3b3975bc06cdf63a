"""Which of the things that a script has printed is a part's answer, and whether that is certain.

An answer is certain if it was handed to `submit`, or is the one value after its label, or the output is nothing but
the answers. Any other is a guess: the line where a known answer stood, or else one of the last lines.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aoc.day.answer import is_picture
from aoc.features.scripts.printed import HANDED, PLAIN, Item


class Reading(NamedTuple):
    item: Item
    doubt: str | None = None  # the reason, then on further lines what to do


class Place(NamedTuple):
    """Where a known answer stood."""

    words: str  # those of its line
    nth: int  # among the lines with the same words; from the end, if negative
    spot: int  # among the ways to read its line
    among: int  # how many lines could have been the answer; 0 until one has been found


class Reader:
    """A reader for one script, which learns from the cases with known answers where to look."""

    def __init__(self, parts: Sequence[int]) -> None:
        self._parts = parts
        self._places = dict.fromkeys((1, 2), Place("", 0, 0, 0))

    def answers(self, part: int | None, printed: Sequence[Item], expected: Mapping[int, str]) -> dict[int, Reading]:
        """Read a run for that part or, with None, for both."""
        parts = [part] if part else self._parts
        found = {}
        for each in parts:
            # In a file for one part, `Result:` is a label too, and an answer that it submits is that part's.
            if own := _surest([item for item in printed if (item.part or (item.rank > PLAIN and part)) == each], 1):
                item = self._choose([each], own[-1:] if own[0].rank > PLAIN else own, expected)[each]
                found[each] = _reading(each, item, {other.whole for other in own} == {item.value}, own)
        left = [each for each in parts if each not in found]
        # A file for one part may have kept the other's label, which then counts for nothing.
        loose = [item._replace(rank=PLAIN) if item.part else item for item in printed if part or not item.part]
        loose = _surest(loose, len(left))
        is_handed = all(item.rank == HANDED for item in loose) and len(loose) <= len(left)
        if is_handed and len(loose) == 1 < len(left):
            is_second = "part 1 solved" in loose[0].line and loose[0].value != expected.get(1)
            return {1 + is_second: Reading(loose[0])}
        chosen = self._choose(left, loose, expected)
        is_bare = [item.value for item in chosen.values()] == [item.whole for item in printed]
        is_handed &= not any(doubt for _, doubt in found.values())
        taken = [item.value for item, _ in found.values()]
        for each, item in chosen.items():
            # Only a known answer shows that two values are the two answers, or whose answer a single one is.
            is_shown = len(parts) == 1 or self._places[each].among == len(loose)
            # Beside a labelled answer, a plain line is more likely to be for debugging.
            if not taken or (item.value not in taken and (is_shown or item.rank > PLAIN or is_picture(item.value))):
                found[each] = _reading(each, item, is_handed or (is_bare and is_shown), printed)
        return found

    def _choose(self, parts: list[int], lines: list[Item], expected: Mapping[int, str]) -> dict[int, Item]:
        """Return each part's line: the one where a known answer stands or stood, or else one of the last."""
        last = sorted(lines[-len(parts) :], key=lambda item: is_picture(item.value))  # letter art is part 2's
        chosen = dict(zip(parts, last, strict=False))
        for part in parts:
            if part in expected:
                self._learn(part, lines, expected[part], is_followed=part != parts[-1])
            words, nth, _, among = self._places[part]
            if among and (there := _alike(words, lines)[nth:]):
                chosen = {other: item for other, item in chosen.items() if item is not there[0]}
                chosen[part] = there[0]
        return {
            part: item._replace(value=[*_spots(item)[self._places[part].spot :], item.value][0])
            for part, item in sorted(chosen.items())
        }

    def _learn(self, part: int, lines: list[Item], answer: str, *, is_followed: bool) -> None:
        """Keep the place of a known answer, if it is there. Part 1's may be followed by part 2's."""
        right = [item for item in lines if item.value == answer] or [item for item in lines if answer in _spots(item)]
        if right:
            item = right[0 if is_followed and len(lines) == 2 else -1]  # both parts may have the same answer
            alike = _alike(item.words, lines)
            nth = [*map(id, alike)].index(id(item)) - len(alike)  # two lines may be equal
            is_first = item is alike[0] and nth < -1 - is_followed  # so that the prints after it may vary in number
            place = Place(item.words, 0 if is_first else nth, _spots(item).index(answer), len(lines))
            self._places = self._places | {part: place}  # a new one, so that a copy of the reader learns alone


def _surest(lines: list[Item], wanted: int) -> list[Item]:
    """Return the lines of the highest rank or, if too few have it, the plain ones too. An aside has no rank."""
    top = max([1, *(item.rank for item in lines)])
    best = [item for item in lines if item.rank == top]
    return best if len(best) >= wanted or top == HANDED else [item for item in lines if item.rank >= min(top, PLAIN)]


def _alike(words: str, lines: list[Item]) -> list[Item]:
    return [item for item in lines if item.words == words]


def _spots(item: Item) -> list[str]:
    """Return each way to read a line, the likeliest first."""
    return [item.value, item.whole, *re.findall(r"(?<![\w,.])-?\w+(?!\w|[,.]\w)", item.whole)]


def _reading(part: int, item: Item, is_certain: bool, printed: Sequence[Item]) -> Reading:
    lines = "".join(f"\n    {each.line}" for each in printed[-6:] if not is_picture(each.line))
    doubt = (
        f"it is not certain which value is part {part}'s answer{lines}\n"
        f'To make it certain, print it once and alone after a label, as in print("Part {part}:", answer).'
    )
    return Reading(item, None if is_certain else doubt)
