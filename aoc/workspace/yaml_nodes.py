"""YAML as nodes, which keep line numbers and leave text as it was typed."""

import re
from collections.abc import Collection

import yaml
from yaml import MappingNode, Node, ScalarNode

from aoc.errors import suggest

_NUMBER_TAG = "!number"
_DIGITS = "[0-9]+(_[0-9]+)*"
_NUMBER = re.compile(
    rf"(?i)[-+]?(0x(_?[0-9a-f])+|0o(_?[0-7])+|0b(_?[01])+"
    rf"|({_DIGITS}(\.({_DIGITS})?)?|\.{_DIGITS})(e[-+]?[0-9]{{1,3}})?)$"
)
_MOST_NODES = 100_000
_MOST_DEPTH = 50
_SAFE_TAGS = {None, "!", *yaml.SafeLoader.yaml_constructors}
INDENT_ADVICE = "If the text's first line is indented more than a later one, open it with `|2`, not `|`."


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """This finds numbers as Python writes them. YAML's own rules take 1e6 for text, 010 for 8 and 1:30 for 90."""

    def resolve(self, kind: type[Node], value: str, implicit: tuple[bool, bool]) -> str:
        if kind is ScalarNode and implicit[0]:  # it has no quotes and no tag
            if _NUMBER.match(value):
                return _NUMBER_TAG
            if re.fullmatch(r"[-+]?[0-9][0-9_:.]*", value):
                return str(self.DEFAULT_SCALAR_TAG)
        return str(super().resolve(kind, value, implicit))


class _Constructor(yaml.SafeLoader):
    def number(self, node: Node) -> int | float:
        text = str(node.value).lower()
        if re.match(r"[-+]?0[box]", text):
            return int(text, 0)
        if "e" in text:
            from fractions import Fraction  # a float would spoil the last digits of 1e23

            exact = Fraction(text)
            return int(exact) if exact.denominator == 1 else float(text)
        return float(text) if "." in text else int(text)


_Constructor.add_constructor(_NUMBER_TAG, _Constructor.number)


class Problem(Exception):
    """What is wrong, and on which line."""

    def __init__(self, where: Node | int, message: str) -> None:
        super().__init__(message)
        self.line = where if isinstance(where, int) else line_of(where)


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def compose(text: str) -> Node | None:
    """The document's root, or None if it is empty."""
    try:
        _refuse_hazards(text)
        root: Node | None = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text.split("\n")) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise Problem(line, f"YAML forbids the character U+{error.character:04X}. Remove it.") from None
    return None if root is None or is_null(root) else root


def is_null(node: Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def entries(node: Node, allowed: Collection[str] | None) -> dict[str, tuple[Node, Node]]:
    """A mapping's key and value nodes, by name. No key may be repeated, or other than `allowed`."""
    if not isinstance(node, MappingNode):
        keys = f" The keys are {', '.join(allowed)}." if allowed else ""
        raise Problem(node, f"expected `key: value` lines, with a space after each colon.{keys}")
    found: dict[str, tuple[Node, Node]] = {}
    for key, value in node.value:
        name = scalar(key, "a key")
        if allowed is not None and name not in allowed:
            raise Problem(key, f"unknown key {name[:24]!r}. {suggest(name, allowed)}")
        if name in found:
            raise Problem(key, f"`{name}` is repeated from line {line_of(found[name][0])}. Keep one.")
        found[name] = key, value
    return found


def scalar(node: Node, what: str) -> str:
    """The text as typed."""
    if not isinstance(node, ScalarNode):
        raise Problem(node, f"{what} must be text, but YAML reads a list or mapping. Put it in quotes.")
    return str(node.value)


def typed(node: Node) -> object:
    """Return the value with its YAML type, and each number as a Python programmer means it: 1e6 is an int."""
    try:
        return _Constructor("").construct_document(node)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError):
        raise Problem(node, "YAML cannot read this value. If it is text, put it in quotes.") from None


def _refuse_hazards(text: str) -> None:
    """Measure the document from its events, before anything is built or an alias is expanded."""
    total = 0
    size_of: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if getattr(event, "tag", None) not in _SAFE_TAGS:
            raise Problem(line, "tags are not allowed. If this is text that starts with `!`, quote it.")
        if isinstance(event, yaml.AliasEvent):
            total += size_of.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            size_of[event.anchor] = _MOST_NODES  # until it closes: an alias inside it would never end
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            size_of[anchor] = total - start
        else:
            total += 1
        if total > _MOST_NODES or len(opened) > _MOST_DEPTH:
            raise Problem(line, "too large or too deep, once aliases are expanded. Write the values out.")


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> Problem:
    # PyYAML's own message quotes the line, which might hold a token.
    mark = error.problem_mark or error.context_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    if re.match(r"[ -]*\t", lines[index]):
        return Problem(index + 1, "a tab in the indentation. YAML takes only spaces there.")
    if lines[index].lstrip().startswith("```"):
        return Problem(index + 1, "a Markdown fence is not YAML. Remove the lines of backticks.")
    for number, line in enumerate(lines[: index + 1], start=1):
        if re.match(r"[ -]*(\w+:)?\xa0", line):
            return Problem(number, "a no-break space, as web pages leave. Type an ordinary space in its place.")
    keys_above = [line for line in lines[:index] if re.match(r"[ -]*(input|part_\d|name|params):", line)]
    if keys_above and re.search(r":\s+(&\S+\s+)?\|", keys_above[-1]):
        advice = f"Indent every line of the text further than its key. {INDENT_ADVICE}"
    else:
        advice = "Check the indentation, and put text with punctuation in quotes."
    return Problem(index + 1, f"not valid YAML ({error.problem}). {advice}")
