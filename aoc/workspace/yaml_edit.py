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
from aoc.text import BOM, fingerprint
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


def add_settings(path: Path, lines: str) -> None:
    """Add settings to a config that lacks them."""
    keys = contents(path, "config").keys() | yaml.safe_load(lines).keys()
    rewrite(
        path,
        "config",
        lambda text, root: append(text, root, lines, lines.strip()),
        lambda now: now.keys() == keys,
        lines,
    )


def contents(path: Path, format: Format) -> Any:
    return parse(files.read_text(path) if path.exists() else "", format, files.shown(path))


def rewrite(path: Path, format: Format, edit: Edit, holds: Callable[[Any], bool], addition: str) -> tuple[str, str]:
    """Apply the edit only if the result reads as it should. Gives the file's old and new fingerprints."""
    data = files.read_bytes(path) if path.exists() else b""
    text, where = files.text_of(data, files.shown(path)), files.shown(path)
    try:
        if outline(text) is None:  # nothing can follow `~`, or the mark that ends a document
            text = re.sub(r"(?m)^(---)?[ \t]*(~|null|Null|NULL|\.\.\.)(?=\s|$)", r"\1", text)
        edited = edit(text, outline(text))
        safe = holds(parse(edited, format, where))
    except yaml.MarkedYAMLError as error:
        safe, where = False, f"{where}:{error.problem_mark.line + 1}" if error.problem_mark else where
    except (UserError, yaml.YAMLError):
        safe = False
    if not safe:
        remedy = f"Add this yourself:\n{addition}" if addition else "Make the change in your editor."
        raise UserError(f"{where} has a layout that cannot be added to. {remedy}")
    files.replace(path, saved := _saved_like(data, edited))
    return fingerprint(data), fingerprint(saved)


def outline(text: str) -> Any:
    """The root node, for the places of things; None if the document is empty."""
    # This parser, unlike the one that reads the file, refuses a tab after a key or a value.
    spaced = re.sub(r"(?<=\S)[ \t]+", lambda gap: " " * len(gap[0]), text)
    root = yaml.compose(spaced, yaml.SafeLoader)
    return None if root is None or is_null(root) else root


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
    return quoted(text)


def quoted(text: str) -> str:
    return str(yaml.safe_dump(text, default_style='"', width=2**30, allow_unicode=True)).strip()
