"""Which input goes with which answer.

Each answer belongs to the input that the prose is then about, and each input takes its last answer. An example before
the page's last may only explain a step, so it counts only if its answer is worded like the last one or the question.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.features.examples.scraping.answers import emphasised, question
from aoc.features.examples.scraping.article import Passage, Placed, last_sentence, passages
from aoc.features.examples.scraping.inputs import ANOTHER, SHORTEST, listed, offered

_NAMES = re.compile(r"\b((?:slightly |even )?(first|original|second|third|last|large|small)\w*(?: \w+)? example)")
_RECALLS = re.compile(r"\b(above|same|again|before|earlier|previous|examples?)\b|\n", re.I)  # or a block
_SHOWS = re.compile(r"(This( \w+){1,2} (has|contains)|Here is) .*:")
_STEMS = re.compile(r"\b(?!exam|abov|th[aei]|wh|would|with|have|your|from|only|here|after)([a-z]{4})")
_PLACES = {"first": 1, "original": 1, "second": 2, "third": 3, "last": None}


class Candidate(NamedTuple):
    text: str
    answer: str


def candidates(articles: Sequence[str], part: int, real: str | None) -> list[Candidate]:
    """Return the part's examples that we are sure of, in the order of their answers."""
    if part > len(articles):
        return []
    page = passages(articles[part - 1])
    known = offered(passages(articles[0]), real, []) if part > 1 else []
    inherited = (candidates(articles, 1, real) or known)[-1].text if known else ""
    inputs, answers, pairs = offered(page, real, known), emphasised(page), listed(page, real)

    # A value in a list is a step of the working, such as a turn of a game, unless its item has an input too.
    subjects = {
        _subject(page, answer, answers, inputs, known, inherited): answer
        for answer in reversed(answers)
        if page[answer.at].tag == "p"
    }
    in_order = sorted(subjects.items(), key=lambda row: row[1].at)
    found = {text: each.text for text, each in in_order if text and _is_final(page, each, answers)}
    if (last := answers and answers[0].text) not in found.values():
        is_asked = any(answer == last and len(text) >= SHORTEST for text, answer in pairs)
        in_blocks = any("\n" in block.text for block in known + inputs)
        found = found | dict(pairs) if is_asked else dict(pairs * (not in_blocks))
    return [Candidate(*pair) for pair in found.items()]


def _is_final(page: list[Passage], answer: Placed, answers: list[Placed]) -> bool:
    """Whether the value answers the question, and is no step on the way to that."""
    end, asked = question(page)
    if "multipl" in asked and not re.search(r"ultipl|product|\*", page[answer.at].text):
        return False
    if answer is not answers[0]:
        return len({*_STEMS.findall(answer.lead)} & {*_STEMS.findall(asked + answers[0].lead)}) > 1
    # The example may go on to a number that has no emphasis.
    return not any(
        value.text.isdigit() and value.text not in asked + answer.text and "example" in last_sentence(value.before)
        for passage in page[max(answers).at + 1 : end]
        for value in passage.values
    )


def _subject(
    page: list[Passage],
    answer: Placed,
    answers: list[Placed],
    inputs: list[Placed],
    known: list[Placed],
    inherited: str,
) -> str:
    """Return the input that the prose is about when it gives this answer, or "" if that is unclear."""
    seen = [block for block in inputs if block.at <= answer.at + answer.lead.endswith(":")]
    subject = Placed(-1, inherited, "")
    for block in seen:
        unanswered = subject.at >= 0 and not any(subject.at < other.at < block.at for other in answers)
        if not (unanswered and len(block.text) < len(subject.text)) or ANOTHER.search(block.lead):  # no aside
            subject = block
    if subject.at > answer.at:
        return subject.text
    between = " ".join(each.text for each in page[subject.at + 1 : answer.at + 1])
    prose = between.rpartition(answer.lead)[0] + answer.lead
    if ANOTHER.search(prose) or _SHOWS.fullmatch(answer.lead):  # it is about an example that we could not read
        return ""
    # One sentence may name two examples, each before its answer.
    names = _NAMES.findall(prose.rpartition(answer.text)[0]) or _NAMES.findall(prose)
    if not (names and known + seen):
        return subject.text if seen or _RECALLS.search(between) else ""
    phrase, name = names[-1]
    if called := [block.text for block in known + seen if phrase in block.lead]:
        return called[-1]
    texts = list(
        dict.fromkeys(block.text for block in (seen if seen[1:] and name in ("first", "second") else known + seen))
    )
    if name in _PLACES:
        return texts[: _PLACES[name]][-1]
    return (min if name == "small" else max)(texts, key=len)
