"""Traps in regular expressions."""

import re
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation

Pattern = re.Pattern[str]
Match = re.Match[str]

_DIGITS = r"(?:\\d|\[0-9\])"
_LAST_SPACE = r" (?![ *+?{])"  # of a run, as ` + +` would backtrack for ever
_OUTSIDE_A_CLASS = r"(?![^\[]*\])"


def _matches(search: Operation, pattern: Pattern, text: str) -> list[Match]:
    if search.__name__ in ("match", "search", "fullmatch"):
        return list(filter(None, [search(pattern, text)]))
    return list(pattern.finditer(text))


def _captured(search: Operation, pattern: Pattern, text: str) -> list[tuple[int, int]]:
    groups = range(1, pattern.groups + 1) or [0]
    return [match.span(group) for match in _matches(search, pattern, text) for group in groups if match[group]]


def skips_minus(search: Operation, pattern: Pattern, text: str) -> str | None:
    if "-" not in text or "-" in pattern.pattern.replace("0-9", "").replace("a-z", "").replace("->", ""):
        return None
    if "..." in text:  # in a picture, a dash is a cell
        return None
    for start, end in _captured(search, pattern, text):
        # After a letter or a digit, a dash is a separator.
        if text[start:end].isdigit() and re.fullmatch(r"[^\w-]?-", text[max(start - 2, 0) : start]):
            return f"The pattern takes {text[start:end]} from -{text[start:end]}, and leaves the minus sign."
    return None


def with_minus(search: Operation, pattern: Pattern, text: str) -> Any:
    return search(re.compile(_signed(pattern.pattern), pattern.flags), text)


def _signed(pattern: str) -> str:
    return re.sub(rf"{_DIGITS}{_OUTSIDE_A_CLASS}", lambda digits: rf"(?:(?<!\w)-)?{digits[0]}", pattern)


def _loosened(pattern: Pattern) -> Pattern:
    """It allows for padding, and for a minus sign."""
    padded = pattern.pattern
    if not pattern.flags & re.VERBOSE:  # whose spaces match nothing
        padded = re.sub(_LAST_SPACE + _OUTSIDE_A_CLASS, " +", padded)
    return re.compile(_signed(padded), pattern.flags)


def too_strict(search: Operation, pattern: Pattern, *operands: Any) -> str | None:
    text = operands[-1]
    found, more = _matches(search, pattern, text), _matches(search, _loosened(pattern), text)
    if len(more) <= len(found):
        return None
    ends = {match.end() for match in found}
    missed = next(match[0] for match in more if match.end() not in ends)
    return f"The pattern misses {brief(missed)}, because of its {'padding' if '  ' in missed else 'minus sign'}."


def loosely(search: Operation, pattern: Pattern, *operands: Any) -> Any:
    return search(_loosened(pattern), *operands)


def cuts_number(search: Operation, pattern: Pattern, text: str) -> str | None:
    if text.replace("\n", "").isalnum():  # digits with nothing to part them are meant singly
        return None
    for start, end in _captured(search, pattern, text):
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        if text[start:end].isdigit() and (before.isdigit() or after.isdigit()):
            number = next(found[0] for found in re.finditer(r"\d+", text) if found.end() >= end)
            return f"The pattern takes {text[start:end]} out of the number {number}."
    return None


def _overlapping(pattern: Pattern, text: str) -> list[Match]:
    """Each match that reaches further than those which start before it."""
    matches, start = list[Match](), 0
    while start < len(text) and (match := pattern.search(text, start)):
        if not matches or match.end() > matches[-1].end():
            matches.append(match)
        start = match.start() + 1
    return matches


def misses_overlap(search: Operation, pattern: Pattern, text: str) -> str | None:
    found = list(pattern.finditer(text))
    if not all(match[0].isalnum() for match in found):  # punctuation is being parsed, not sought
        return None
    for match in found:
        for start in range(match.start() + 1, match.end()):
            missed = pattern.match(text, start)
            if missed and missed.end() > match.end() and not missed[0].isdigit():
                both, first, second = map(brief, (text[match.start() : missed.end()], match[0], missed[0]))
                return f"In {both} the pattern finds {first}, and misses {second}, which overlaps it."
    return None


def with_overlaps(search: Operation, pattern: Pattern, text: str) -> Any:
    matches = _overlapping(pattern, text)
    if search.__name__ == "finditer":
        return iter(matches)
    return [match.groups("") if pattern.groups > 1 else match[pattern.groups] or "" for match in matches]


def leaves_rest(search: Operation, pattern: Pattern, text: str) -> str | None:
    match = search(pattern, text)
    if not match or match.start() or not match[0] or not text[match.end() :].strip() or pattern.fullmatch(text):
        return None
    return f"The pattern matches only {brief(match[0])}, and ignores the {brief(text[match.end() :])} after it."


def accepts_longer(search: Operation, pattern: Pattern, text: str) -> str | None:
    """A check of a length, such as `\\d{9}`, with no anchor."""
    return leaves_rest(search, pattern, text) if re.search(r"\{[\d,]+\}\)?$", pattern.pattern) else None


def to_the_end(search: Operation, pattern: Pattern, text: str) -> Match | None:
    return pattern.fullmatch(text)


def dot_stops(search: Operation, pattern: Pattern, *operands: Any) -> str | None:
    text = operands[-1]
    if ".*?" not in pattern.pattern or "\n" not in text:
        return None
    spans = {match.span() for match in _matches(search, pattern, text)}
    for match in _matches(search, re.compile(pattern.pattern, pattern.flags | re.DOTALL), text):
        if match.span() not in spans and "\n" in match[0].strip():
            return f"A dot matches no line break, so the pattern misses {brief(match[0])}."
    return None


def across_lines(search: Operation, pattern: Pattern, *operands: Any) -> Any:
    return search(re.compile(pattern.pattern, pattern.flags | re.DOTALL), *operands)
