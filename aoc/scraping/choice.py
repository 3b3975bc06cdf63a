"""Which input goes with which answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.scraping.article import NUMBER, Passage, Value, last_sentence, passages
from aoc.scraping.likeness import alike, redrawn, same_sections

_OFFERS = re.compile(r"\b(examples?|consider|suppose|given|your puzzle input|for instance)\b", re.I)
_LOOKS_BACK = re.compile(
    r"\b(above|again|same|before|earlier|previous|after|now|becomes?|(in|for|from) (this|the)( \w+)? example)\b", re.I
)
_NAMES = re.compile(r"\b(first|original|second|third|last|larger|largest|smaller)(?: \w+)? example", re.I)
_PLACES = {"first": 0, "original": 0, "second": 1, "third": 2}


class Candidate(NamedTuple):
    text: str
    answer: str | None
    sure: bool
    inherited: bool  # part 2 has no input of its own, and `text` is that of part 1's first candidate


class _Placed(NamedTuple):
    at: int  # the index of its passage
    text: str
    before: str = ""


def likely_answers(article: str) -> list[str]:
    """Best first."""
    page = passages(article)
    return list(dict.fromkeys(answer.text for answer in [*_answers(page), *_numbers(page)]))


def candidates(articles: Sequence[str], part: int, real_input: str | None) -> list[Candidate]:
    """The examples that a part may have, best first. Those that are `sure` lead, and have an answer."""
    if not 1 <= part <= len(articles):
        return []
    real = real_input if real_input and real_input.strip() else None
    page = passages(articles[part - 1])
    first = candidates(articles, 1, real)[:1] if part > 1 else []
    known = [block.text for block in _inputs(passages(articles[0]), real, [])] if first else []
    inherited = first[0].text if first else None
    inputs = _inputs(page, real or inherited, known)
    answers = _answers(page)
    found: list[tuple[str, str | None, bool]] = []
    if answers and (text := _subject(page, answers, inputs, known, inherited)):
        trusted = text != inherited or first[0].sure or text in known
        found.append((text, answers[0].text, trusted))
    listed = [(text, answer, True) for text, answer in _listed(page, real)]
    if listed and (not found or (found[0][0] not in known and not inputs) or found[0][1] in [row[1] for row in listed]):
        found = listed
    rest = [*(block.text for block in inputs), *([inherited] if inherited else []), *known]
    rest += [passage.text for passage in page if passage.tag == "pre" and passage.text.strip()]
    found += [(text, None, False) for text in dict.fromkeys(rest) if text not in [row[0] for row in found]]
    return [Candidate(text, answer, sure, text == inherited) for text, answer, sure in found]


def _answers(page: list[Passage]) -> list[_Placed]:
    """Emphasised values, last first. What the closing question holds is a parameter."""
    end = max((at for at, passage in enumerate(page) if passage.tag == "p" and "?" in passage.text), default=len(page))
    end = end if end >= len(page) - 3 else len(page)
    found, asked = [], set()
    for at, passage in enumerate(page):
        for value in passage.values:
            if at > end or (at == end and "example" not in value.before):
                asked |= {value.text} if value.emphasised else set()
            elif value.emphasised and " " not in value.text:
                found.append(_Placed(at, value.text, value.before))
    return [answer for answer in reversed(found) if answer.text not in asked]


def _numbers(page: list[Passage]) -> list[_Placed]:
    found = [_Placed(at, v.text, v.before) for at, passage in enumerate(page[:-1]) for v in passage.values]
    return [number for number in reversed(found) if NUMBER.fullmatch(number.text)]


def _inputs(page: list[Passage], model: str | None, known: list[str]) -> list[_Placed]:
    """The blocks that the prose offers as inputs, in page order."""
    shown = [
        _Placed(at, passage.text, page[at - 1].text if at and page[at - 1].tag != "pre" else "")
        for at, passage in enumerate(page)
        if passage.tag == "pre" and passage.text.strip()
    ]
    like = [block for block in shown if model is None or alike(block.text, model)]
    if model and (same := [block for block in like if same_sections(block.text, model)]):
        like = same
    found: list[_Placed] = []
    for block in like:
        earlier = [*known, *(other.text for other in found)]
        lead = last_sentence(block.before)
        fresh = not any(redrawn(block.text, text) for text in earlier)
        offered = _OFFERS.search(lead) and not (earlier and _LOOKS_BACK.search(lead))
        if block.text in earlier or (offered and fresh and (model or not found or alike(found[0].text, block.text))):
            found.append(block)
    if found or known:
        return found
    return like[:1] or [block for block in shown if _OFFERS.search(last_sentence(block.before))][:1]


def _subject(
    page: list[Passage], answers: list[_Placed], inputs: list[_Placed], known: list[str], inherited: str | None
) -> str | None:
    """The input that the prose is about when it gives the last answer."""
    answer = answers[0]
    seen = [block for block in inputs if block.at <= answer.at + page[answer.at].text.endswith(":")]
    subject, since = inherited, -1
    for block in seen:
        unanswered = since >= 0 and not any(since < other.at < block.at for other in answers)
        if not (subject and unanswered and len(block.text) < len(subject)):  # else an aside
            subject, since = block.text, block.at
    prose = [passage.text for passage in page[since + 1 : answer.at] if passage.tag != "pre"]
    names = _NAMES.findall(" ".join([*prose, answer.before])) if since <= answer.at else []
    texts = list(dict.fromkeys([*known, *(block.text for block in seen)]))
    return _named(names[-1].lower(), texts, known) if names and len(texts) > 1 else subject


def _named(name: str, texts: list[str], known: list[str]) -> str:
    if name in _PLACES:
        return texts[min(_PLACES[name], len(texts) - 1)]
    if name == "last":
        return texts[-1]
    return min(texts, key=len) if name == "smaller" else max(texts, key=len)


def _listed(page: list[Passage], real: str | None) -> list[tuple[str, str]]:
    """The pairs of the last list in which every item has an input, then an answer."""
    lists: list[list[Passage]] = [[]]
    for passage in page:
        if passage.tag == "li":
            lists[-1].append(passage)
        else:
            lists.append([])
    for items in reversed(lists):
        pairs = [pair for item in items if (pair := _pair(item.values, real))]
        if len(items) == len(pairs) > 1:
            return pairs
    return []


def _pair(values: list[Value], real: str | None) -> tuple[str, str] | None:
    if not values or not values[0].code or values[0].emphasised or (real and not alike(values[0].text, real)):
        return None
    results = [v for v in values[1:] if v.emphasised] or [v for v in values[1:] if NUMBER.fullmatch(v.text)]
    return (values[0].text, results[-1].text) if results else None
