"""The texts that an article offers as inputs, judged by their place in the prose and their likeness to a real one."""

import re
from functools import lru_cache
from itertools import combinations, groupby

from aoc.features.examples.scraping.article import NUMBER, Passage, Placed, Value, last_sentence

SHORTEST = 5  # in prose, a shorter value is more often a parameter than an input
_OFFERS = re.compile(r"\b(examples?|consider|suppose|given|for instance|here('s| is) (an?|another))\b", re.I)
ANOTHER = re.compile(r"\b(another|an? (\w+ )?(larger|longer|second|different|more complex)) example", re.I)
_DECLARES = re.compile(r"puzzle input\W+(\w+ ){0,2}(example|instance):$", re.I)
_WORKING = re.compile(r"\bbecause\b| \((\w[^)]*)?$")
_LOOKS_BACK = re.compile(
    r"\b(above|again|same|before|earlier|previous|after|now|becomes?|(in|for|from) (this|the)( \w+)? example)\b", re.I
)
_BREAK = re.compile(r"[^,]\n")
_FEW_LETTERS = 6


def offered(page: list[Passage], real: str | None, known: list[Placed]) -> list[Placed]:
    """In page order, with any repeats. `known` holds the inputs of the part before."""
    shown = [
        Placed(at, passage.text, page[at - 1].text if at and page[at - 1].tag != "pre" else "")
        for at, passage in enumerate(page)
        if passage.tag != "li"
        and passage.text.strip()
        and (passage.tag == "pre" or any(value.text == passage.text for value in passage.values))
        if not real or "\n" in real or not _BREAK.search(passage.text)  # a one-line input may be wrapped at commas
    ]
    like = [block for block in shown if not real or alike(block.text, real) or _DECLARES.search(block.lead)]
    like = [block for block in like if real and ("\n\n" in block.text) == ("\n\n" in real)] or like
    # A block that the page shows again, to work on it, is an example however it was introduced.
    recalls = [b.text for a, b in combinations(like, 2) if a.text == b.text and re.search("example|again", b.lead)]
    found: list[Placed] = []
    for block in like:
        earlier = [other.text for other in known + found]
        lead = last_sentence(block.lead)
        new = not earlier or not (_LOOKS_BACK.search(lead) or any(redrawn(block.text, text) for text in earlier))
        fits = real or not earlier or alike(block.text, "\n".join(earlier), whole=False)
        announced = _OFFERS.search(lead) or any(
            value.emphasised and value.text in lead for value in page[block.at - 1].values
        )
        if block.text in earlier + recalls or (fits and (ANOTHER.search(block.lead) or (announced and new))):
            found.append(block)
    if found or known:
        return found
    # Examples often simplify, but a block with headings is a walk through one.
    unlike = [block for block in shown if _OFFERS.search(last_sentence(block.lead)) and ":\n" not in block.text]
    return like[:1] or (_inline(page, real) if real and "\n" not in real else []) or unlike[:1]


def listed(page: list[Passage], real: str | None) -> list[tuple[str, str]]:
    """The pairs of the last list in which every item has an input, then one answer."""
    for items in reversed([list(group) for tag, group in groupby(page, lambda each: each.tag) if tag == "li"]):
        pairs = [pair for item in items if (pair := _pair(item.values, real))]
        if len(items) == len(dict(pairs)) > 1:
            return pairs
    return []


def _pair(values: list[Value], real: str | None) -> tuple[str, str] | None:
    if not values or values[0].emphasised or (real and not alike(values[0].text, real)):
        return None
    stated = [v for v in values[1:] if not _WORKING.search(v.before)]
    results = [v for v in stated if v.emphasised][-1:] or [v for v in stated if NUMBER.fullmatch(v.text)]
    return (values[0].text, results[0].text) if len(results) == 1 else None


def _inline(page: list[Passage], real: str) -> list[Placed]:
    """A one-line input may be given in a sentence."""
    return [
        Placed(at, value.text, value.before)
        for at, passage in enumerate(page)
        for value in passage.values
        if not value.emphasised and len(value.text) >= SHORTEST and alike(value.text, real)
        if _OFFERS.search(last_sentence(value.before))
    ][:1]


def alike(text: str, model: str, whole: bool = True) -> bool:
    """True if the text has the model's line shapes, or no kind of character that it lacks and most that are usual.

    A model that is not a `whole` input is too short to show every letter.
    """
    model_shapes, symbols, kinds, usual = _traits(model, whole)
    shapes = _shapes(text)
    if shapes <= model_shapes and any(shape.count("w") > 2 and " " in shape for shape in shapes):
        return True
    return _kinds(text, symbols) - {"-"} <= kinds and len(usual - _kinds(text)) <= len(usual) // 3


def redrawn(text: str, earlier: str) -> bool:
    """True for an excerpt of the earlier text, or the same picture with marks on it."""
    if text in earlier:
        return True
    if " " in text or re.sub(".", ".", text) != re.sub(".", ".", earlier):  # the outlines differ
        return False
    return sum(a == b for a, b in zip(text, earlier, strict=False)) > len(text) / 2


@lru_cache(maxsize=2)  # one long input is compared with every block
def _traits(model: str, whole: bool) -> tuple[set[str], bool, set[str], set[str]]:
    symbols = whole and len(set(re.findall("[A-Za-z]", model))) <= _FEW_LETTERS  # as on a map
    lines = [_kinds(line) for line in model.splitlines() if line]
    usual = {kind for kind in _kinds(model) if sum(kind in line for line in lines) > 0.9 * len(lines)}
    return _shapes(model), symbols, _kinds(model, symbols), usual


def _shapes(text: str) -> set[str]:
    return set(re.sub(r"-?\w+", "w", text).splitlines())


def _kinds(text: str, symbols: bool = False) -> set[str]:
    text = re.sub(r"\d", "0", re.sub(r"(?m)^ +", "\t", text))  # indentation is a kind of its own
    if not symbols:
        text = re.sub("[A-Z]", "A", re.sub("[a-z]", "a", text))
    return set(text) - {"\n"}
