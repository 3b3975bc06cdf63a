"""The numbers of the prose, any of which may be a parameter of the example."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.features.examples.scraping.article import passages

_WORDS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_NUMBER = re.compile(rf"\d{{1,3}}(?:,\d{{3}}){{1,5}}\b|(?:(?<!\w)-)?\d{{1,18}}|\b(?:{'|'.join(_WORDS)})\b", re.I | re.A)
_SENTENCE = re.compile(r"\S.*?(?:[.!?]\)?(?= )|$)", re.M)


class Mention(NamedTuple):
    offset: int  # from the place where the answer is stated
    number: int
    sentence: str


def numbers_near(articles: Sequence[str], answer: str) -> list[Mention]:
    """Nearest first to the place where the last article states this answer."""
    prose, place, emphasised_place = "", None, None
    for article in articles:
        place = emphasised_place = None
        for passage in (passage for passage in passages(article) if passage.tag != "pre"):
            for value in (value for value in passage.values if value.text == answer):
                place = len(prose) + len(value.before)
                emphasised_place = place if value.emphasised else emphasised_place
            prose += f"{passage.text}\n"
    anchor = emphasised_place or place or len(prose)
    found = [
        Mention(match.start() - anchor, _value(match[0].lower()), sentence[0])
        for sentence in _SENTENCE.finditer(prose)
        for match in _NUMBER.finditer(prose, *sentence.span())
    ]
    # The answer's own digits are no parameter, though the same number may be one elsewhere.
    return sorted((each for each in found if not 0 <= each.offset < len(answer)), key=lambda each: abs(each.offset))


def _value(text: str) -> int:
    return _WORDS.index(text) if text in _WORDS else int(text.replace(",", ""))
