"""Which of the things that a script has printed is a part's answer."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aoc.day.answer import is_picture, judge
from aoc.features.scripts.printed import Item

_LINES_SHOWN = 6
_HOW_TO_LABEL = 'Label the answers, as in print("Part 1:", answer).'
_BEYOND_CHANCE = 3  # digits; a shorter answer may well equal some other number
_THOUSANDS = re.compile(r"-?\d{1,3}([,_]\d{3})+")


class Reading(NamedTuple):
    item: Item
    doubt: str | None = None  # the reason, then on further lines what to do


class Place(NamedTuple):
    """Where an answer stood, among the lines with the same words."""

    words: str
    nth: int  # from the end, if negative


class Lesson(NamedTuple):
    """Where in its line an answer stood."""

    spots: set[str]
    item: Item


class Reader:
    """Where the printing leaves it open, the cases with known answers teach it where to look.

    A line may equal a known answer by chance, so what they teach is in doubt while a later line could be the answer.
    """

    def __init__(self, parts: Sequence[int]) -> None:
        self._parts = parts
        self._places: dict[int, set[Place]] = {}
        self._lessons: dict[int, Lesson] = {}
        self._echoes: dict[int, str] = {}  # an example's answer, which the script works out besides the one asked for
        self._has_false_labels = False  # its `p1=` is a variable like any other
        self._has_spare_lines = False

    def answers(self, part: int | None, printed: Sequence[Item], expected: Mapping[int, str]) -> dict[int, Reading]:
        """Of a run for that part or, with None, for both."""
        if part is None:
            return self.read(printed, expected)
        reading = self.read_one(part, printed, expected.get(part))
        return {part: reading} if reading else {}

    def read(self, printed: Sequence[Item], expected: Mapping[int, str]) -> dict[int, Reading]:
        said = self._candidates(printed, expected)
        found: dict[int, Reading] = {}
        for part in self._parts:
            if labelled := [item for item in said if item.part == part]:
                found[part] = self._labelled(part, labelled, expected.get(part))
        loose = [item for item in said if item.part is None]
        loose = [item for item in loose if item.kind.startswith("handed")] or loose
        if len(loose) == 1 and loose[0].kind == "handed later":
            is_first = 2 not in self._parts or (1 not in found and _is(loose[0].value, expected.get(1)))
            return {1 if is_first else 2: Reading(loose[0])} | found
        if not expected and any(item.kind == "point" for item in printed) and not self._places and not found:
            return {part: _in_doubt(part, each.item, printed) for part, each in self._unlabelled({}, loose, {}).items()}
        found = self._unlabelled(found, loose, expected)
        for part, (item, doubt) in found.items():
            if item.kind == "variable" and not doubt and _after(item, _news(loose)):
                found[part] = _in_doubt(part, item, said)
        return found

    def read_one(self, part: int, printed: Sequence[Item], expected: str | None) -> Reading | None:
        """For a file that answers one part: the last thing that it prints, whichever part its label names."""
        said = self._candidates(printed, {} if expected is None else {part: expected})
        if handed := [item for item in said if item.kind.startswith("handed")]:
            return Reading(handed[-1])
        if own := [item for item in said if item.part == part]:
            reading = self._labelled(part, own, expected)
            is_unsure = reading.item.kind == "variable" and _after(reading.item, _news(said))
            return _in_doubt(part, reading.item, said) if is_unsure else reading
        return self._last(part, said, expected) if said else None

    def _candidates(self, printed: Sequence[Item], expected: Mapping[int, str]) -> list[Item]:
        said = [item for item in printed if item.kind not in ("point", "example")] or list(printed)
        for part, answer in expected.items():
            variables = [item for item in said if item.kind == "variable" and item.part == part]
            if variables and not any(_holds(item, answer) for item in variables):
                self._has_false_labels |= any(_holds(item, answer) for item in _after(variables[-1], said))
        return [item for item in said if not (self._has_false_labels and item.kind == "variable")]

    def _labelled(self, part: int, labelled: list[Item], expected: str | None) -> Reading:
        """A bare value after the label outranks a sentence, which may only tell of progress."""
        beside = [item for item in labelled if item.kind in ("labelled", "variable")]
        values = [item for item in beside if not item.words] or beside
        values = values or [item for item in labelled if item.kind == "named"]
        if not values:
            return self._under_heading(part, labelled, expected)
        if len(values) == 2 and values[0].value == values[1].value == expected:
            self._echoes[part] = values[0].value
        if len(values) == 2 and values[0].value == self._echoes.get(part):
            values = values[1:]
        reading = self._within(part, values[-1], expected)
        others = [self._within(part, item, None).item.value for item in values[:-1]]
        if other := next((value for value in reversed(others) if value != reading.item.value), None):
            return Reading(reading.item, f"the script printed part {part} as both {other} and {reading.item.value}")
        return reading

    def _under_heading(self, part: int, below: list[Item], expected: str | None) -> Reading:
        reading = self._last(part, below, expected)
        rivals = [item for item in _news(below) if not item.words or reading.item.words]
        return reading if part in self._places or len(rivals) <= 1 else _in_doubt(part, reading.item, below)

    def _last(self, part: int, said: list[Item], expected: str | None) -> Reading:
        """The last line. Failing that, the last with other words, if a known answer has stood there."""
        news = _news(said) or said
        lasts = {item.words: item for item in said}
        named = [item for item in news if item.kind in ("named", "labelled")]
        taught = [lasts[place.words] for place in self._places.get(part, ()) if place.words in lasts]
        item = (taught or news)[-1]
        if named and not taught and all(later.words for later in _after(named[-1], news)):
            item = named[-1]
        if expected is not None:
            rivals = [item, news[-1], *named[-1:], *([] if named else reversed(lasts.values()))]
            if right := next((each for each in rivals if _holds(each, expected)), None):
                item, self._places[part] = right, {Place(right.words, -1)}
        later = _after(item, news)
        reading = self._within(part, item, expected)
        is_clear = not later or (item in named and all(each.words for each in later))
        return reading if is_clear else _in_doubt(part, reading.item, said)

    def _within(self, part: int, item: Item, expected: str | None) -> Reading:
        """Which word of this line is the answer."""
        spots, lesson = _spots(item), self._lessons.get(part)
        if len(set(spots.values())) == 1:
            return Reading(item)
        if right := {spot for spot, value in spots.items() if value == expected}:
            lesson = self._lessons[part] = Lesson((lesson and lesson.spots & right) or right, item)
            return Reading(_as(item, spots[min(right)]))
        values = [value for spot, value in spots.items() if lesson and spot in lesson.spots]
        doubt = f"no example shows which word is the answer in: {item.line}"
        if not (lesson and values):
            is_clear = item.numbers == [item.value] or (item.kind == "named" and len(item.numbers) < 2)
            return Reading(item, None if is_clear else doubt)
        is_clear = len(set(values)) == 1 and not _may_be_chance(lesson, item)
        return Reading(_as(item, values[0]), None if is_clear else doubt)

    def _unlabelled(
        self, labelled: dict[int, Reading], loose: list[Item], expected: Mapping[int, str]
    ) -> dict[int, Reading]:
        news = _news(loose)
        left = [part for part in self._parts if part not in labelled]
        self._has_spare_lines |= len(news) > len(left)
        placed: dict[int, Reading] = {}
        for part in left:
            if reading := self._learn(part, loose, expected[part]) if part in expected else self._recall(part, loose):
                placed[part] = reading
        results = [item for item in news if item.kind == "named"]
        has_results = bool(results) and len(results) == len(left) and results[-1] is news[-1]
        for part, (item, doubt) in placed.items():
            later = [each for each in _after(item, news) if part == 2 or 2 not in placed or each is not placed[2].item]
            is_explained = (part == 1 and not self._has_spare_lines) or (has_results and item is results[0])
            placed[part] = Reading(item, doubt) if not later or is_explained else _in_doubt(part, item, loose)
        found = _by_position(labelled | placed, left, results if has_results else news, is_labelled=bool(labelled))
        for part in found.keys() - labelled.keys():
            within = self._within(part, found[part].item, expected.get(part))
            found[part] = Reading(within.item, found[part].doubt or within.doubt)
        return found

    def _learn(self, part: int, loose: list[Item], expected: str) -> Reading | None:
        right = [item for item in loose if _is(item.value, expected)]
        right = right or [item for item in loose if _holds(item, expected)]
        if not right:
            return None
        # Where both parts have the same answer, the last line is part 2's.
        is_shared = part < len(self._parts) and len(right) > 1 and len(loose) == len(self._parts)
        item = right[0] if is_shared else right[-1]
        alike = [other for other in loose if other.words == item.words]
        after = len(_after(item, alike))
        before = len(alike) - after - 1
        # Count from the end that has no other prints between it and the answers. If neither, both must agree.
        is_first, is_last = before < part, after <= len(self._parts) - part
        indexes = {before} if is_first > is_last else {~after} if is_last > is_first else {before, ~after}
        places = {Place(item.words, index) for index in indexes}
        self._places[part] = (self._places.get(part, places) & places) or self._places[part] | places
        return Reading(item)

    def _recall(self, part: int, loose: list[Item]) -> Reading | None:
        there = [_at(place, loose) for place in sorted(self._places.get(part, ()))]
        if not (item := next(filter(None, there), None)):
            return None
        agree = all(other and other.value == item.value for other in there)
        return Reading(item) if agree else _in_doubt(part, item, loose)


def _by_position(
    found: dict[int, Reading], parts: list[int], loose: list[Item], *, is_labelled: bool
) -> dict[int, Reading]:
    """The last lines, for the parts that are left. Beside a labelled answer, only a picture or a result is worth it."""
    left = [part for part in parts if part not in found]
    if found and left:  # the parts are printed in order
        [(other, taken)] = found.items()
        loose = [item for item in loose if (item.at >= taken.item.at if other == 1 else item.at <= taken.item.at)]
        loose = [item for item in loose if item is not taken.item]
        loose = [item for item in loose if is_picture(item.value) or item.kind != "plain"] if is_labelled else loose
    last = loose[-len(left) :] if left else []
    is_handed = len(loose) == 1 and loose[0].kind == "handed"
    is_plain = is_handed or (len(loose) == len(left) and (is_labelled or not found))
    return found | {
        part: Reading(item) if is_plain else _in_doubt(part, item, loose)
        for part, item in zip(left, last, strict=False)
    }


def _spots(item: Item) -> dict[str, str]:
    """Each way to read a line, the likeliest first."""
    spots = {"usual": item.value}
    if _THOUSANDS.fullmatch(item.value):
        spots["ungrouped"] = re.sub("[,_]", "", item.value)
    if item.words:
        spots |= {f"number {nth}": number for nth, number in enumerate(item.numbers)}
        words = [word.strip(".,:;!'\"()[]") for word in item.whole.split()]
        spots |= {f"word {nth}": word for nth, word in enumerate(words) if word.isalpha()}
        spots["whole"] = item.whole
    elif re.fullmatch(r"\[-?\d+\]|\{-?\d+\}|'\w+'", item.value):
        spots["unwrapped"] = item.value[1:-1]
    return spots


def _may_be_chance(lesson: Lesson, item: Item) -> bool:
    """A short number in mid-sentence proves little, unless the numbers after it are the same for every input."""
    taught = lesson.item.numbers
    nth = next((nth for nth in range(len(taught)) if f"number {nth}" in lesson.spots), None)
    if nth is None or "usual" in lesson.spots:
        return False
    return len(taught[nth]) < _BEYOND_CHANCE and taught[nth + 1 :] != item.numbers[nth + 1 :]


def _holds(item: Item, expected: str) -> bool:
    if is_picture(item.value):
        return _is(item.value, expected)
    return (expected in item.whole or not item.words) and expected in _spots(item).values()


def _is(value: str, expected: str | None) -> bool:
    if expected is None or (is_picture(value) and expected.isdigit()):  # which spares reading every grid as letters
        return False
    return judge(value, expected)[1] == "correct"


def _as(item: Item, value: str) -> Item:
    return item if value == item.value else item._replace(value=value)


def _news(said: list[Item]) -> list[Item]:
    return [item for item in said if item.kind != "remark"]


def _after(item: Item, said: list[Item]) -> list[Item]:
    index = next((index for index, other in enumerate(said) if other is item), None)
    return [other for other in said if other.at > item.at] if index is None else said[index + 1 :]


def _at(place: Place, loose: list[Item]) -> Item | None:
    alike = [item for item in loose if item.words == place.words]
    return alike[place.nth] if -len(alike) <= place.nth < len(alike) else None


def _in_doubt(part: int, item: Item, said: Sequence[Item]) -> Reading:
    lines = "".join(f"\n    {each.line}" for each in said[-_LINES_SHOWN:] if not is_picture(each.line))
    return Reading(item, f"no example shows which line is part {part}'s answer{lines}\n{_HOW_TO_LABEL}")
