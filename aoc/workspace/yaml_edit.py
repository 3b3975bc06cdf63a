"""Adding to a user's YAML file while keeping its comments, layout, line ends and encoding."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from aoc.errors import UserError
from aoc.results import Case
from aoc.text import BOM
from aoc.workspace import files
from aoc.workspace.schema import Format, parse
from aoc.workspace.yaml_nodes import is_null

Edit = Callable[[str, Any], str]  # the file's text and its root node, to the new text


def record_answer(path: Path, part: int, answer: str) -> None:
    """Fill in a part's answer. One that is there already stays."""
    key, value = f"part_{part}", _one_line(answer)

    def edit(text: str, root: Any) -> str:
        for name, blank in root.value if root else ():
            if name.value == key:
                return f"{text[: blank.start_mark.index].rstrip(' ')} {value}{text[blank.end_mark.index :]}"
        return _append(text, root, f"{key}: {value}\n", f"{key}: {json.dumps(answer)}")

    known = _contents(path, "answers")
    if part not in known:
        _rewrite(path, "answers", edit, lambda now: now == known | {part: answer}, f"{key}: {value}")


def append_example(path: Path, example: Case, remarks: Sequence[str] = ()) -> None:
    """Add an example after the others. Remarks become comments inside it."""
    fields = {"name": example.name, "input": example.text}
    fields |= {f"part_{part}": answer for part, answer in example.expected.items()}
    lines = [f"{key}: {_scalar(value)}" for key, value in fields.items()]
    lines[1:1] = [f"# {remark}" for remark in remarks]
    if example.unchecked:
        lines.append("unchecked: true  # scraped from the page: remove this line once you have compared them")
    block = _as_item("\n".join(lines) + "\n")
    flow = json.dumps({**fields, "unchecked": example.unchecked})

    def edit(text: str, root: Any) -> str:
        if isinstance(root, yaml.MappingNode):  # a lone example, which has to become a list's first item
            start, end = root.start_mark.index - root.start_mark.column, root.end_mark.index
            text = text[:start] + _as_item(text[start:end]) + text[end:]
            root = yaml.compose(text, yaml.SafeLoader)
        return _append(text, root, block if not text.strip() else f"\n{block}", flow)

    before = [fields for fields, _ in _contents(path, "examples")]

    def holds(now: Any) -> bool:
        return [fields for fields, _ in now[:-1]] == before and now[-1][0]["text"] == example.text

    _rewrite(path, "examples", edit, holds, block)


def _contents(path: Path, format: Format) -> Any:
    return parse(files.read_text(path) if path.exists() else "", format, files.shown(path))


def _rewrite(path: Path, format: Format, edit: Edit, holds: Callable[[Any], bool], addition: str) -> None:
    """Apply the edit only if the result reads as it should."""
    data = files.read_bytes(path) if path.exists() else b""
    text = files.text_of(data, files.shown(path))
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        edited = edit(text, None if root is None or is_null(root) else root)
        safe = holds(parse(edited, format, files.shown(path)))
    except (UserError, yaml.YAMLError):
        safe = False
    if not safe:
        raise UserError(f"{files.shown(path)} has a layout that cannot be added to. Add this:\n{addition}")
    files.replace(path, _saved_like(data, edited))


def _saved_like(original: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(original)
    if line_end := re.search(r"\r\n?|\n", original.decode(encoding)):
        text = text.replace("\n", line_end[0])
    is_big_endian = original.lstrip(b"\0").startswith(b"\xfe\xff")
    return (BOM + text).encode(f"{encoding}-be") if is_big_endian else text.encode(encoding)


def _append(text: str, root: Any, block: str, flow: str) -> str:
    """Add a last entry to the root, in the root's own style."""
    if root is not None and root.flow_style:
        at = root.end_mark.index - 1
        comma = ", " if root.value and not text[:at].rstrip().endswith(",") else ""
        return text[:at] + comma + flow + text[at:]
    at, margin = (len(text), 0) if root is None else (root.end_mark.index, root.start_mark.column)
    line_end = "\n" if text[:at] and not text[:at].endswith("\n") else ""
    return text[:at] + line_end + indent(block, " " * margin) + text[at:]


def _as_item(mapping: str) -> str:
    return "- " + _shifted(mapping)[2:]


def _shifted(text: str) -> str:
    return indent(text, "  ", lambda line: line != "\n")


def _scalar(text: str) -> str:
    if "\n" not in text or not text.replace("\n", "").isprintable():
        return _one_line(text)
    return f"|{'2' if text[0].isspace() else ''}\n{_shifted(text)}"


def _one_line(text: str) -> str:
    if re.fullmatch(r"-?\w([\w,= -]*\w)?", text) and text.lower() != "null":
        return text
    return str(yaml.safe_dump(text, default_style='"', width=2**30, allow_unicode=True)).strip()
