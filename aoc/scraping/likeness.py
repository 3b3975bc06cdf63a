"""Whether a text could be an input, judged by another that is one."""

import re
from functools import lru_cache

_FEW_LETTERS = 6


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
    if " " in text or list(map(len, text.splitlines())) != list(map(len, earlier.splitlines())):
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
