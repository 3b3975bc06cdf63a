"""The texts that an article offers as inputs."""

import re

from aoc.scraping.article import NUMBER, Passage, Placed, Value, last_sentence
from aoc.scraping.likeness import alike, redrawn

SHORTEST = 5  # in prose, a shorter value is more often a parameter than an input
_OFFERS = re.compile(r"\b(examples?|consider|suppose|given|for instance|here('s| is) (an?|another))\b", re.I)
_DECLARES = re.compile(r"puzzle input\W+(\w+ ){0,2}(example|instance):$", re.I)
_WORKING = re.compile(r"\bbecause\b| \((\w[^)]*)?$")
_LOOKS_BACK = re.compile(
    r"\b(above|again|same|before|earlier|previous|after|now|becomes?|(in|for|from) (this|the)( \w+)? example)\b", re.I
)


def offered(page: list[Passage], real: str | None, known: list[str]) -> list[Placed]:
    """In page order, with any repeats. `known` holds the inputs of the part before."""
    shown = [
        Placed(at, passage.text, page[at - 1].text if at and page[at - 1].tag != "pre" else "")
        for at, passage in enumerate(page)
        if passage.text.strip() and (passage.tag == "pre" or _all_code(passage))
    ]
    like = [block for block in shown if not real or alike(block.text, real) or _DECLARES.search(block.before)]
    if real:
        like = [block for block in like if ("\n\n" in block.text) == ("\n\n" in real)] or like
    found: list[Placed] = []
    for block in like:
        earlier = [*known, *(other.text for other in found)]
        lead = last_sentence(block.before)
        new = not earlier or not (_LOOKS_BACK.search(lead) or any(redrawn(block.text, text) for text in earlier))
        fits = real or not earlier or alike(block.text, "\n".join(earlier), whole=False)
        recalled = real and not known and any(_recalls(other, block) for other in like)
        if block.text in earlier or recalled or (_OFFERS.search(lead) and new and fits):
            found.append(block)
    if found or known:
        return found
    unlike = [block for block in shown if _OFFERS.search(last_sentence(block.before))]  # examples often simplify
    return like[:1] or _inline(page, real) or unlike[:1]


def listed(page: list[Passage], real: str | None) -> list[tuple[str, str]]:
    """The pairs of the last list in which every item has an input, then one answer."""
    lists: list[list[Passage]] = [[]]
    for passage in page:
        if passage.tag == "li":
            lists[-1].append(passage)
        else:
            lists.append([])
    for items in reversed(lists):
        pairs = [pair for item in items if (pair := _pair(item.values, real))]
        if len(items) == len(dict(pairs)) > 1:
            return pairs
    return []


def _pair(values: list[Value], real: str | None) -> tuple[str, str] | None:
    if not values or not values[0].code or values[0].emphasised or (real and not alike(values[0].text, real)):
        return None
    stated = [v for v in values[1:] if not _WORKING.search(v.before)]
    results = [v for v in stated if v.emphasised][-1:] or [v for v in stated if NUMBER.fullmatch(v.text)]
    return (values[0].text, results[0].text) if len(results) == 1 else None


def _inline(page: list[Passage], real: str | None) -> list[Placed]:
    """A one-line input may be given in a sentence."""
    if not real or "\n" in real:
        return []
    return [
        Placed(at, value.text, value.before)
        for at, passage in enumerate(page)
        for value in passage.values
        if value.code and not value.emphasised and len(value.text) >= SHORTEST and alike(value.text, real)
        if _OFFERS.search(last_sentence(value.before))
    ][:1]


def _recalls(later: Placed, block: Placed) -> bool:
    return later.at > block.at and later.text == block.text and bool(re.search(r"\b(example|again)\b", later.before))


def _all_code(passage: Passage) -> bool:
    return passage.tag == "p" and any(value.code and value.text == passage.text for value in passage.values)
