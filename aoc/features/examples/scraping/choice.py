"""Which input goes with which answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.features.examples.scraping.answers import emphasised
from aoc.features.examples.scraping.article import Passage, Placed, passages
from aoc.features.examples.scraping.inputs import SHORTEST, listed, offered

_NAMES = re.compile(r"\b(first|original|second|third|last|larger|largest|smaller)(?: \w+)? example", re.I)
_WORKED = re.compile(r"\b(examples?|above|same|again|before|earlier)\b", re.I)
_PLACES = {"first": 0, "original": 0, "second": 1, "third": 2, "last": -1}


class Candidate(NamedTuple):
    text: str
    answer: str | None
    sure: bool
    inherited: bool  # part 2 has no input of its own, and `text` is that of part 1's first candidate


def candidates(articles: Sequence[str], part: int, real_input: str | None) -> list[Candidate]:
    """The examples that a part may have, best first. Those that are `sure` lead, and have an answer."""
    if not 1 <= part <= len(articles):
        return []
    real = real_input if real_input and real_input.strip() else None
    page = passages(articles[part - 1])
    first = candidates(articles, 1, real)[:1] if part > 1 else []
    inherited = first[0].text if first else None
    known = [block.text for block in offered(passages(articles[0]), real, [])] if first else []
    inputs, answers = offered(page, real, known), emphasised(page)

    found: list[tuple[str, str | None, bool]] = []
    if answers and (text := _subject(page, answers, inputs, known, inherited)):
        worked = any(passage.tag == "pre" or _WORKED.search(passage.text) for passage in page[: answers[0].at + 1])
        found = [(text, answers[0].text, bool(inputs) or (worked and text in known))]
    pairs = listed(page, real)
    concluded = found and found[0][2] and page[answers[0].at].tag == "p"
    in_blocks = any("\n" in text for text in [*known, *(block.text for block in inputs)])
    has_answer = answers and any(answer == answers[0].text and len(text) >= SHORTEST for text, answer in pairs)
    if pairs and not concluded and (has_answer or not in_blocks):
        found = [(text, answer, True) for text, answer in pairs]

    rest = [*(block.text for block in inputs), *(candidate.text for candidate in first), *known]
    rest += [passage.text for passage in page if passage.tag == "pre" and passage.text.strip()]
    found += [(text, None, False) for text in dict.fromkeys(rest) if text not in [row[0] for row in found]]
    return [Candidate(text, answer, sure, text == inherited) for text, answer, sure in found]


def _subject(
    page: list[Passage], answers: list[Placed], inputs: list[Placed], known: list[str], inherited: str | None
) -> str | None:
    """The input that the prose is about when it gives the best answer."""
    answer = answers[0]
    seen = [block for block in inputs if block.at <= answer.at + page[answer.at].text.endswith(":")]
    subject = Placed(-1, inherited or "", "")
    for block in seen:
        unanswered = subject.at >= 0 and not any(subject.at < other.at < block.at for other in answers)
        if not (unanswered and len(block.text) < len(subject.text)):  # else it is an aside
            subject = block
    prose = [passage.text for passage in page[subject.at + 1 : answer.at] if passage.tag != "pre"]
    names = _NAMES.findall(" ".join([*prose, answer.before])) if subject.at <= answer.at else []
    texts = list(dict.fromkeys([*known, *(block.text for block in seen)]))
    if not names or not texts or (name := names[-1].lower()) in _NAMES.findall(subject.before.lower()):
        return subject.text
    if name not in _PLACES:
        return min(texts, key=len) if name == "smaller" else max(texts, key=len)
    own = [text for text in texts if text not in known]
    texts = own if len(own) > 1 and name != "original" else texts
    return texts[min(_PLACES[name], len(texts) - 1)]
