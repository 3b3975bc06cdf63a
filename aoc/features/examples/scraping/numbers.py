"""The numbers of the prose, any of which may be a parameter of the example."""

import re
from collections.abc import Sequence

from aoc.features.examples.scraping.article import passages

_WORDS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_NUMBER = re.compile(rf"\d{{1,3}}(?:,\d{{3}}){{1,5}}\b|(?:(?<!\w)-)?\d{{1,18}}|\b(?:{'|'.join(_WORDS)})\b", re.I | re.A)


def numbers_near(articles: Sequence[str], answer: str) -> list[int]:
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
    # The answer's own digits are no parameter, though the same number may be one elsewhere.
    found = [match for match in _NUMBER.finditer(prose) if not anchor <= match.start() < anchor + len(answer)]
    found.sort(key=lambda match: abs(match.start() - anchor))
    return list(dict.fromkeys(_value(match[0].lower()) for match in found))


def _value(text: str) -> int:
    return _WORDS.index(text) if text in _WORDS else int(text.replace(",", ""))
