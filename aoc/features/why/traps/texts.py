"""Traps in taking text apart and putting it together."""

import ast
import re
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, called, code_of, is_constant, names_in

_BY_LETTER = ("Counter", "collections.Counter", "set", "sorted")


def is_read_as_number(node: ast.Subscript, source: Source) -> bool:
    """`int(line[2])`, at a fixed place."""
    return called(source.parents[node]) == "int" and not names_in(node.slice)


def place_cuts_number(get: Operation, text: str, place: int | slice) -> str | None:
    number = _cut_through("[0-9]+", text, place)
    return number and f"Only {text[place]!r} of the number {number} is taken from {brief(text)}."


def is_fixed_field(node: ast.Subscript, source: Source) -> bool:
    """`label = step[:2]`."""
    is_kept = isinstance(source.parents[node], ast.Assign | ast.Tuple)
    return is_kept and isinstance(node.slice, ast.Slice) and is_constant(node.slice.upper) and not names_in(node.slice)


def place_cuts_word(get: Operation, text: str, place: slice) -> str | None:
    word = _cut_through("[a-z]+|[A-Z]+", text, place)
    return word and f"Only {text[place]!r} of the word {word!r} is taken from {brief(text)}."


def _cut_through(pattern: str, text: str, place: int | slice) -> str | None:
    """The match that an edge of the place lies within. A text that is all one match is meant to be cut."""
    if type(text) is not str:
        return None
    taken = range(len(text))[place]
    edges = (taken, taken + 1) if isinstance(taken, int) else (taken.start, taken.stop)
    for match in re.finditer(pattern, text):
        if match[0] != text and any(match.start() < edge < match.end() for edge in edges):
            return match[0]
    return None


def compares_one_place(node: ast.Compare, source: Source) -> bool:
    """`text[i] == word`, where `text` is sliced too."""
    match node:
        case ast.Compare(ast.Subscript(ast.Name(text), ast.Name(place)), _, [ast.Name()]):
            return f"{text}[:{place}]" in source.text
    return False


def letter_is_no_word(compare: Operation, letter: str, word: str) -> str | None:
    if type(letter) is not str or type(word) is not str:
        return None
    if len(letter) != 1 or len(word) < 2 or not word.startswith(letter):
        return None
    return f"The one character {letter!r} is compared with {brief(word)}, which it can never equal."


def seeks_variable(node: ast.Compare, source: Source) -> bool:
    return not is_constant(node.left)


def inside_longer(test: Operation, word: str, text: str) -> str | None:
    if type(text) is not str or not word.isalnum() or word not in text:
        return None
    words = re.findall(r"\w+", text)
    if word in words or len(words) < 2 or (len(word) == 1 and not word.isdigit()):
        return None
    longer = next(each for each in words if word in each)
    return f"{word!r} is found in {brief(text)} only as a piece of {brief(longer)}."


def has_listed_items(node: ast.Compare, source: Source) -> bool:
    """`c in "*#+"`, with the list written there or given a name."""
    values = source.meanings_of(node.comparators[0])
    return any(isinstance(value, ast.Constant | ast.Set | ast.Tuple) for value in values)


def unlisted_symbol(test: Operation, symbol: str, listed: Any) -> str | None:
    if not re.fullmatch(r"[^\w\s.]", symbol) or type(listed) not in (str, set, tuple) or symbol in listed:
        return None
    return f"{symbol!r} is not among {brief(listed)}, and this line meets no such symbol in an example."


def splits_on_one_space(split: Operation, text: str, separator: str) -> str | None:
    if separator != " " or not text or "" not in text.split(" "):
        return None
    return f"Splitting {brief(text)} at each single space gives empty strings, where it is padded."


def split_on_any_space(split: Operation, text: str, separator: str) -> list[str]:
    return text.split()


def may_be_searched(node: ast.Call, source: Source) -> bool:
    """Text that is taken letter by letter, as in `Counter(text)`, has no matches to go wrong."""
    parent = source.parents[node]
    uses = source.uses_of(code_of(parent.targets[0])) if isinstance(parent, ast.Assign) else [node]
    return not any(called(source.parents[use]) in _BY_LETTER for use in uses)


def glues(join: Operation, glue: str, pieces: list[str]) -> str | None:
    if glue or type(pieces) is not list or len(pieces) < 2 or min(map(len, pieces)) < 2:
        return None
    return f"{brief(pieces[0])} and {brief(pieces[1])} are joined with nothing between, so a match can span the two."


def join_with_spaces(join: Operation, glue: str, pieces: list[str]) -> str:
    return " ".join(pieces)


def is_repeated(node: ast.Call, source: Source) -> bool:
    """`str(number) * count`."""
    parent = source.parents[node]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult)


def fills_several_places(write: Operation, number: int) -> str | None:
    if type(number) is not int or number < 10:
        return None
    return f"The number {number} takes {len(str(number))} places in the text, where each of the example's takes one."


def replaces_found_text(node: ast.Call, source: Source) -> bool:
    """What is replaced is neither written in the code nor taken from a table."""
    return len(node.args) == 2 and bool(names_in(node.args[0]) - source.loop_names)


def replaces_all(replace: Operation, text: str, old: str, new: str) -> str | None:
    if not old or text.count(old) < 2:
        return None
    return f"{brief(old)} occurs {text.count(old)} times in {brief(text)}, and replace changes them all."


def replace_first(replace: Operation, text: str, old: str, new: str) -> str:
    return text.replace(old, new, 1)


def strips_more(strip: Operation, text: str, word: str) -> str | None:
    stripped, exact = strip(text, word), strip_once(strip, text, word)
    if sum(map(str.isalpha, word)) < 2 or exact == text or stripped.strip() == exact.strip():
        return None
    return f"{strip.__name__} removes any of the characters in {word!r}, so {brief(text)} becomes {brief(stripped)}."


def strip_once(strip: Operation, text: str, word: str) -> str:
    text = text if strip is str.rstrip else text.removeprefix(word)
    return text if strip is str.lstrip else text.removesuffix(word)
