"""Editing a user's YAML file while keeping its comments, layout, line ends and encoding."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from aoc import files
from aoc.errors import UserError
from aoc.text import BOM
from aoc.workspace.schema import Format, parse
from aoc.workspace.yaml_nodes import is_null

Edit = Callable[[str, Any], str]  # the file's text and its root node, to the new text


def record_answer(path: Path, part: int, answer: str) -> None:
    """Fill in a part's answer. One that is there already stays."""
    key, value = f"part_{part}", one_line(answer)

    def edit(text: str, root: Any) -> str:
        for name, blank in root.value if root else ():
            if name.value == key:
                return f"{text[: blank.start_mark.index].rstrip(' ')} {value}{text[blank.end_mark.index :]}"
        return append(text, root, f"{key}: {value}\n", f"{key}: {json.dumps(answer)}")

    known = contents(path, "answers")
    if part not in known:
        rewrite(path, "answers", edit, lambda now: now == known | {part: answer}, f"{key}: {value}")


def set_scripts(path: Path, pattern: str) -> bool:
    """Add the setting to a config that has none, and say whether it was added."""
    line, known = f"scripts: {json.dumps(pattern, ensure_ascii=False)}", contents(path, "config")
    if "scripts" not in known:
        rewrite(
            path, "config", lambda text, root: append(text, root, f"{line}\n", line), lambda now: "scripts" in now, line
        )
    return "scripts" not in known


def contents(path: Path, format: Format) -> Any:
    return parse(files.read_text(path) if path.exists() else "", format, files.shown(path))


def rewrite(path: Path, format: Format, edit: Edit, holds: Callable[[Any], bool], addition: str) -> None:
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
        raise UserError(f"{files.shown(path)} has a layout that cannot be added to. Add this yourself:\n{addition}")
    files.replace(path, _saved_like(data, edited))


def _saved_like(original: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(original)
    if line_end := re.search(r"\r\n?|\n", original.decode(encoding)):
        text = text.replace("\n", line_end[0])
    is_big_endian = original.lstrip(b"\0").startswith(b"\xfe\xff")
    return (BOM + text).encode(f"{encoding}-be") if is_big_endian else text.encode(encoding)


def append(text: str, root: Any, block: str, flow: str) -> str:
    """Add a last entry to the root, in the root's own style."""
    if root is not None and root.flow_style:
        at = root.end_mark.index - 1
        comma = ", " if root.value and not text[:at].rstrip().endswith(",") else ""
        return text[:at] + comma + flow + text[at:]
    at, margin = (len(text), 0) if root is None else (root.end_mark.index, root.start_mark.column)
    line_end = "\n" if text[:at] and not text[:at].endswith("\n") else ""
    return text[:at] + line_end + indent(block, " " * margin) + text[at:]


def as_item(mapping: str) -> str:
    return "- " + _shifted(mapping)[2:]


def _shifted(text: str) -> str:
    return indent(text, "  ", lambda line: line != "\n")


def scalar(text: str) -> str:
    if "\n" not in text or not text.replace("\n", "").isprintable():
        return one_line(text)
    return f"|{'2' if text[0].isspace() else ''}\n{_shifted(text)}"


def one_line(text: str) -> str:
    if re.fullmatch(r"-?\w([\w,= -]*\w)?", text) and text.lower() != "null":
        return text
    return str(yaml.safe_dump(text, default_style='"', width=2**30, allow_unicode=True)).strip()
