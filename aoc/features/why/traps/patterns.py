"""Traps in regular expressions."""

import re
from itertools import pairwise
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation
from aoc.features.why.traps.texts import number_around

Pattern = re.Pattern[str]


def cuts_number(search: Operation, pattern: Pattern, text: str) -> str | None:
    if text.replace("\n", "").isalnum():  # digits with nothing to part them are meant singly
        return None
    matches = pattern.finditer(text) if "find" in search.__name__ else filter(None, [search(pattern, text)])
    for match in matches:
        for start, end in match.regs[1:] or match.regs:
            if not (digits := text[start:end]).isdigit():
                continue
            if number := number_around(text, start, end):
                return f"The pattern takes {digits} out of the number {number}."
            # After a letter or a digit a dash is a separator, and in a picture it is a cell.
            if (
                "..." not in text
                and "-?" not in pattern.pattern
                and re.fullmatch(r"[^\w-]?-", text[max(start - 2, 0) : start])
            ):
                return f"The pattern takes {digits} from -{digits}, and leaves the minus sign."
    return None


def _overlapping(pattern: Pattern, text: str) -> list[re.Match[str]]:
    """Return each match that reaches further than those which start before it."""
    matches, start = list[re.Match[str]](), 0
    while start < len(text) and (match := pattern.search(text, start)):
        if not matches or match.end() > matches[-1].end():
            matches.append(match)
        start = match.start() + 1
    return matches


def misses_overlap(search: Operation, pattern: Pattern, text: str) -> str | None:
    if not all(match[0].isalnum() for match in pattern.finditer(text)):  # punctuation is being parsed, not sought
        return None
    for first, second in pairwise(_overlapping(pattern, text)):
        if second.start() < first.end() and not second[0].isdigit():
            return f"The pattern finds {brief(first[0])}, and misses {brief(second[0])}, which overlaps it."
    return None


def with_overlaps(search: Operation, pattern: Pattern, text: str) -> Any:
    matches = _overlapping(pattern, text)
    if search.__name__ == "finditer":
        return iter(matches)
    return [match.groups("") if pattern.groups > 1 else match[pattern.groups] or "" for match in matches]


def accepts_longer(search: Operation, pattern: Pattern, text: str) -> str | None:
    """Notice a check of a length, such as `[0-9]{9}`, that has no anchor."""
    match = re.search(r"\{[\d,]+\}\)?$", pattern.pattern) and pattern.match(text)
    if not match or not match[0] or not text[match.end() :].strip() or pattern.fullmatch(text):
        return None
    return f"The pattern matches only {brief(match[0])}, and ignores the {brief(text[match.end() :])} after it."
