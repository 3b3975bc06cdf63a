"""Which of the things that a script has printed is a part's answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aoc.answer import is_picture, judge
from aoc.runner.scripts.printed import HANDED, Item

_LINES_SHOWN = 6
_HOW_TO_LABEL = 'Label the answers, as in print("Part 1:", answer).'

# Where an answer stood: on the last line with these words, or else at this index among the bare values.
Place = str | int


class Reading(NamedTuple):
    item: Item
    doubt: str | None = None  # the reason, then on further lines what to do


class Reader:
    """Where the printing leaves it open, the cases with known answers teach it where to look."""

    def __init__(self, parts: Sequence[int]) -> None:
        self._parts = parts
        self._places: dict[int, set[Place]] = {}
        self._is_whole: dict[int, bool] = {}  # whether all that follows a part's label is its answer, or one word of it

    def read(self, printed: Sequence[Item], expected: Mapping[int, str]) -> dict[int, Reading]:
        found: dict[int, Reading] = {}
        for part in self._parts:
            if labelled := [item for item in printed if item.part == part]:
                found[part] = self._labelled(part, labelled, expected.get(part))
        loose = [item for item in printed if item.part is None]
        loose = [item._replace(words="") for item in loose if item.line.startswith(HANDED)] or loose
        is_labelled = bool(found)
        for part in (part for part in self._parts if part not in found):
            if reading := self._learn(part, loose, expected[part]) if part in expected else self._recall(part, loose):
                found[part] = reading
        return self._by_position(found, loose, is_labelled=is_labelled)

    def read_one(self, part: int, printed: Sequence[Item], expected: str | None) -> Reading | None:
        """For a file that answers one part: the last thing that it prints, whichever part its label names."""
        said = [item for item in printed if not item.words or item.part or any(map(str.isdigit, item.whole))]
        said = [item for item in said if item.value.lower().strip(".!") not in ("done", "finished")] or list(printed)
        if labelled := [item for item in said if item.part == part] or [item for item in said if item.part]:
            return self._labelled(part, labelled, expected)
        return self._labelled(part, said[-1:], expected) if said else None

    def _labelled(self, part: int, labelled: list[Item], expected: str | None) -> Reading:
        """A bare value after the label outranks a sentence, which may only tell of progress."""
        values = [item for item in labelled if not item.words] or labelled
        if values[-1].words and expected in (values[-1].whole, values[-1].value):
            self._is_whole[part] = expected == values[-1].whole
        if self._is_whole.get(part):
            values = [item._replace(value=item.whole) for item in values]
        if len(distinct := list(dict.fromkeys(item.value for item in values))) > 1:
            return Reading(values[-1], f"the script printed part {part} as both {distinct[-2]} and {distinct[-1]}")
        if values[-1].words and part not in self._is_whole:
            return Reading(values[-1], f"no example shows which word is the answer in: {values[-1].line}")
        return Reading(values[-1])

    def _learn(self, part: int, loose: list[Item], expected: str) -> Reading | None:
        bare = [item for item in loose if not item.words]
        for item in (item for item in reversed(loose) if judge(item.value, expected)[1] == "correct"):
            if item.words:
                places: set[Place] = {item.words}
            else:
                # Count from the end that has no other prints between it and the answers. If neither, both must agree.
                before = next(index for index, other in enumerate(bare) if other is item)
                after = len(bare) - before - 1
                is_first, is_last = before < part, after <= len(self._parts) - part
                places = {before} if is_first > is_last else {~after} if is_last > is_first else {before, ~after}
            if all(_at(place, loose) is item for place in places):
                self._places[part] = (self._places.get(part, places) & places) or self._places[part] | places
                return Reading(item)
        return None

    def _recall(self, part: int, loose: list[Item]) -> Reading | None:
        there = [_at(place, loose) for place in sorted(self._places.get(part, ()), key=str)]
        if not (item := next(filter(None, there), None)):
            return None
        agree = all(other and other.value == item.value for other in there)
        return Reading(item, None if agree else _unclear(part, loose))

    def _by_position(self, found: dict[int, Reading], loose: list[Item], *, is_labelled: bool) -> dict[int, Reading]:
        """The last lines, for the parts that are left. Beside a labelled answer, only a picture is worth that."""
        left = [part for part in self._parts if part not in found]
        if found and left:  # the parts are printed in order
            [(other, taken)] = found.items()
            loose = [item for item in loose if item.at >= taken.item.at] if other == 1 else loose
            loose = [item for item in loose if item is not taken.item and (other == 1 or item.at <= taken.item.at)]
            loose = [item for item in loose if is_picture(item.value)] if is_labelled else loose
        last = loose[-len(left) :] if left else []
        is_plain = len(loose) == len(left) and (is_labelled or not found)
        return found | {
            part: Reading(item, None if is_plain else _unclear(part, loose))
            for part, item in zip(left, last, strict=False)
        }


def _at(place: Place, loose: list[Item]) -> Item | None:
    if isinstance(place, str):
        return next((item for item in reversed(loose) if item.words == place), None)
    bare = [item for item in loose if not item.words]
    return bare[place] if -len(bare) <= place < len(bare) else None


def _unclear(part: int, loose: list[Item]) -> str:
    lines = "".join(f"\n    {item.line}" for item in loose[-_LINES_SHOWN:] if not is_picture(item.line))
    return f"no example shows which line is part {part}'s answer{lines}\n{_HOW_TO_LABEL}"
