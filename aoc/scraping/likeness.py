"""Whether a text could be an input, judged by another that is one."""

import re

_FEW_LETTERS = 6


def alike(text: str, model: str) -> bool:
    """True if the text has no kind of character that the model lacks, and has what most of the model's lines have."""
    exact = len(set(re.findall("[A-Za-z]", model))) <= _FEW_LETTERS  # a map's letters are symbols
    ours, theirs = _kinds(text, exact), _kinds(model, exact)
    lines = [_kinds(line, False) for line in model.splitlines() if line]
    usual = {kind for kind in _kinds(model, False) if sum(kind in line for line in lines) > 0.9 * len(lines)}
    return bool(ours) and ours - {"-"} <= theirs and len(usual - _kinds(text, False)) <= len(usual) // 3


def same_sections(text: str, model: str) -> bool:
    """Blank lines divide both, or neither."""
    return ("\n\n" in text) == ("\n\n" in model)


def redrawn(text: str, earlier: str) -> bool:
    """True for an excerpt of the earlier text, or the same picture with marks on it."""
    if text in earlier:
        return True
    if list(map(len, text.splitlines())) != list(map(len, earlier.splitlines())):
        return False
    return " " not in text and sum(a == b for a, b in zip(text, earlier, strict=False)) > len(text) / 2


def _kinds(text: str, exact: bool) -> set[str]:
    text = re.sub(r"\d", "0", text)
    if not exact:
        text = re.sub("[A-Z]", "A", re.sub("[a-z]", "a", text))
    return set(text) - {"\n"}
