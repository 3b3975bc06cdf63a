"""What an examples or answers file may hold, and the way in for every YAML file: text in, checked plain data out."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import Any, Literal

from yaml import Node, ScalarNode, SequenceNode

from aoc.day.answer import to_answer
from aoc.errors import UserError
from aoc.text import normalise
from aoc.workspace.config_schema import settings
from aoc.workspace.yaml_nodes import INDENT_ADVICE, Problem, compose, entries, is_null, line_of, scalar, typed

Format = Literal["config", "examples", "answers"]
Entries = dict[str, tuple[Node, Node]]

_PARTS = {"part_1": 1, "part_2": 2}
_NOT_INDENTED = (
    "the text under `input: |` must be indented further than that key. Indent it; "
    "or remove the example, and paste its text into `python -m aoc example --input -`."
)


def parse(text: str, format: Format, name: str) -> Any:
    try:
        return {"config": settings, "examples": _examples, "answers": _answers_file}[format](text)
    except Problem as problem:
        raise UserError(f"{name}:{problem.line}: {problem}") from None


def _answers_file(text: str) -> dict[int, str]:
    root = compose(text)
    return _answers(entries(root, _PARTS), text.split("\n")) if root else {}


def _answers(found: Entries, lines: list[str]) -> dict[int, str]:
    given = {name: found[name] for name in _PARTS if name in found and not is_null(found[name][1])}
    texts = {_PARTS[name]: _verbatim(key, value, lines) for name, (key, value) in given.items()}
    return {part: to_answer(text) for part, text in texts.items() if text.strip()}


def param_value(text: str) -> object:
    """A parameter's value as typed on the command line: what it would be in `params`, or else text."""
    with suppress(Problem):
        return typed(root) if (root := compose(text)) else text
    return text


def _examples(text: str) -> list[tuple[dict[str, object], dict[str, int]]]:
    try:
        root = compose(text)
        nodes = root.value if isinstance(root, SequenceNode) else [root] if root else []
        return [_example(node, position, text.split("\n")) for position, node in enumerate(nodes, start=1)]
    except Problem as problem:
        for block in re.finditer(r"(?m)^([ -]*)input: *\|.*\n\s*?^( *)\S", text):
            if len(block[2]) <= len(block[1]):
                raise Problem(text.count("\n", 0, block.end()) + 1, _NOT_INDENTED) from problem
        raise


def _example(node: Node, position: int, lines: list[str]) -> tuple[dict[str, object], dict[str, int]]:
    """The fields of a `Case`, and the line of each parameter."""
    found = entries(node, ("name", "input", "file", *_PARTS, "part", "params", "unchecked"))
    if "input" in found and "file" in found:
        raise Problem(found["file"][0], "this example has both `input` and `file`. Keep one.")
    if "file" in found:
        if is_null(found["file"][1]):
            raise Problem(found["file"][0], "`file` is empty. Name a text file beside this one.")
        source = {"file": scalar(found["file"][1], "`file`").strip()}
    elif "input" not in found:
        raise Problem(node, "this example has no `input`. Add one, or a `file`, or remove the example.")
    elif (text := normalise(_verbatim(*found["input"], lines))).strip():
        source = {"text": text}
    else:
        raise Problem(found["input"][0], "`input` is empty. Write `input: |`, then the text, indented, below.")
    values = {name: value for name, (_, value) in found.items() if not is_null(value)}
    params = entries(values["params"], None) if "params" in values else {}
    expected = _answers(found, lines)
    draft_part = _part(values["part"], "`part` must be 1 or 2.") if "part" in values else None
    runs = sorted(expected) or ([draft_part] if draft_part else [1, 2])
    marked = _unchecked(values["unchecked"]) if "unchecked" in values else ()
    fields: dict[str, object] = {
        "name": scalar(values["name"], "`name`").strip() if "name" in values else str(position),
        **source,
        "expected": expected,
        "params": {name: typed(value) for name, (_, value) in params.items()},
        "unchecked": tuple(part for part in runs if part in marked),
        "draft_part": None if expected else draft_part,
    }
    return fields, {name: line_of(key) for name, (key, _) in params.items()}


def _unchecked(node: Node) -> tuple[int, ...]:
    if isinstance(value := typed(node), bool):
        return (1, 2) if value else ()
    return (_part(node, "`unchecked` must be true or false, or name a part: part_1 or part_2."),)


def _part(node: Node, complaint: str) -> int:
    if match := re.fullmatch(r"(?:part[_ ])?([12])", str(node.value)):
        return int(match[1])
    raise Problem(node, complaint)


def _verbatim(key: Node, value: Node, lines: list[str]) -> str:
    """A value's text, refusing each way of writing it in which YAML would silently change it."""
    text = scalar(value, f"`{key.value}`")
    assert isinstance(value, ScalarNode)
    end = value.end_mark
    if value.style == "|":
        _refuse_lost_rows(key, text, lines, end.line)
    elif _is_folded(value, lines):
        raise Problem(key, f"YAML would join these lines into one. Write `{key.value}: |` above them.")
    elif not value.style and key.value == "input" and re.match(r" +#\S", lines[end.line][end.column :]):
        raise Problem(key, "YAML takes the rest of this line, from `#`, for a comment. Put it in quotes.")
    return text


def _is_folded(value: ScalarNode, lines: list[str]) -> bool:
    first, last = value.start_mark.line, value.end_mark.line
    if value.style == ">":
        return bool(re.search(r"\s", value.value.strip())) and last - first > 2
    # Tools wrap quoted text, and they mark its line ends so that none is lost.
    marked = value.style and ("\n" in value.value or lines[first].endswith("\\"))
    return last > first and not marked


def _refuse_lost_rows(key: Node, text: str, lines: list[str], after: int) -> None:
    """A row that starts with `#` and is indented less than the first ends the block, as a comment."""
    comments = takewhile(lambda line: line.lstrip().startswith("#") or not line.strip(), lines[after:])
    for number, line in enumerate(comments, start=after + 1):
        row = line.strip()
        if row and (line.index("#") > key.start_mark.column or _could_be_a_row(row, text)):
            raise Problem(number, f"YAML would drop this row as a comment. Indent it like the others. {INDENT_ADVICE}")
        if row:
            return  # a real comment: the text ended above it


def _could_be_a_row(comment: str, text: str) -> bool:
    """For a line at the margin, where comments belong: it has no words, and it looks like the text."""
    if comment == "#" or re.search(r"[A-Za-z]{2}", comment):
        return False
    is_a_rule = not comment.strip("#-= ")
    return len(comment) in {len(row.strip()) for row in text.split("\n")} or ("#" in text and not is_a_rule)
