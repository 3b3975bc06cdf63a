"""What config.yaml may hold: text in, checked settings out."""

import re
import shlex
from collections.abc import Callable
from string import Formatter
from typing import Any

from yaml import Node, SequenceNode

from aoc.errors import suggest
from aoc.puzzle import FIRST_YEAR, Puzzle
from aoc.workspace.layout import filled, names_year
from aoc.workspace.yaml_nodes import Problem, compose, entries, is_null, scalar

_SUBMIT_MODES = ("auto", "ask", "never")
_PATTERN = 'Write it as "{year}/day{day:02}.py" is.'
_COMMAND = 'Write it as `command: "node {file}"` is.'
_PLACEHOLDERS = ("file", "input", "year", "day", "part")
_SHELL_WORDS = ("|", "||", "&&", "<", ">", ">>", "2>", "2>&1")
_TOKEN = r"(?im)^[^#\n]*(token|session|cookie)\w*['\"]?\s*[:=]|[0-9a-f]{64}"


def settings(text: str) -> dict[str, object]:
    if token := re.search(_TOKEN, text):
        raise Problem(
            text.count("\n", 0, token.start()) + 1,
            "a session token does not belong in the workspace, where git can publish it. "
            "Remove the line, then run `python -m aoc login` or set AOC_SESSION.",
        )
    readers: dict[str, Callable[[Node], object]] = {
        "year": _year,
        "submit": _submit,
        "timeout": _timeout,
        "memory": _memory,
        "scripts": _scripts,
        "script_input": _input_names,
        "command": _command,
        "contact": _contact,
    }
    found = entries(root, readers) if (root := compose(text)) else {}
    config: dict[str, Any] = {name: readers[name](value) for name, (_, value) in found.items() if _is_set(name, value)}
    if "year" not in config and not all(map(names_year, config.get("scripts", ()))):
        raise Problem(
            found["scripts"][0], "a pattern with no {year} needs one in this file: add a line as `year: 2021`."
        )
    if "command" in config and not config.get("scripts"):
        raise Problem(
            found["command"][0],
            '`command` runs the files that `scripts` names: add a line as `scripts: "{year}/day{day:02}.js"`.',
        )
    return config


def _is_set(name: str, value: Node) -> bool:
    # An empty `submit:` must not fall back on sending.
    return name == "submit" or not is_null(value)


def _year(node: Node) -> int:
    text = scalar(node, "`year`").strip()
    if not re.fullmatch(r"[0-9]{4}", text) or int(text) < FIRST_YEAR:
        raise Problem(node, f"`year` must be {FIRST_YEAR} or later, as in `year: 2021`.")
    return int(text)


def _submit(node: Node) -> str:
    word = scalar(node, "`submit`").strip().lower()
    word = "never" if word in ("no", "off", "false") else word
    if word not in _SUBMIT_MODES:
        raise Problem(node, f"`submit` cannot be {word[:24]!r}. {suggest(word, _SUBMIT_MODES)}")
    return word


def _timeout(node: Node) -> float:
    text = scalar(node, "`timeout`").strip()
    if not re.fullmatch(r"[0-9]{0,6}(\.[0-9]+)?", text) or not float(text or 0):
        raise Problem(node, "`timeout` must be seconds, above 0 and below a million, as in `timeout: 60`.")
    return float(text)


def _memory(node: Node) -> float:
    if not (size := re.fullmatch(r"(?i)([0-9]{1,6}(\.[0-9]*)?|\.[0-9]+) *(GB?)?", scalar(node, "`memory`").strip())):
        raise Problem(node, "`memory` must be gigabytes, as in `memory: 4`, or 0 for no limit.")
    return float(size[1])


def _contact(node: Node) -> str:
    if not re.fullmatch(r"[ -'*-\[\]-~]{1,200}", text := scalar(node, "`contact`").strip()):
        raise Problem(node, "`contact` must be an email or web address: one line of ASCII, with no parentheses.")
    return text


def _command(node: Node) -> tuple[str, ...]:
    splitter = shlex.shlex(scalar(node, "`command`"), posix=True)
    splitter.whitespace_split = True
    splitter.commenters = splitter.escape = ""  # a backslash is part of a Windows path
    try:
        words = tuple(splitter)
    except ValueError:
        raise Problem(node, f"`command` has a quote that is not closed. {_COMMAND}") from None
    if not words or not words[0] or "\0" in "".join(words):
        raise Problem(node, f"`command` must name a program. {_COMMAND}")
    for word in words:
        if word in _SHELL_WORDS:
            raise Problem(node, f"`command` runs with no shell, so `{word}` does nothing. Put such steps in a script.")
        if not _has_only_placeholders(word):
            raise Problem(
                node,
                "`command` can hold {file}, {input}, {year}, {day} and {part}, and nothing else in braces, "
                f"but has {word[:40]!r}. Write a brace itself twice.",
            )
    return words


def _has_only_placeholders(word: str) -> bool:
    try:
        names = {name for _, name, _, _ in Formatter().parse(word) if name is not None}
        word.format(file="file", input="input", year=2021, day=1, part=1)
    except (LookupError, ValueError, AttributeError, TypeError):
        return False
    return names.issubset(_PLACEHOLDERS)


def _scripts(node: Node) -> tuple[str, ...]:
    for pattern in (patterns := _patterns(node)):
        if re.search(r"\{part[^}]", pattern) or not _can_fill(lambda text: filled(text, Puzzle(2021, 1)), pattern):
            raise Problem(
                node,
                f"a pattern can hold {{year}}, {{yy}}, {{day}} and {{part}}, and nothing else in braces. {_PATTERN}",
            )
        if "{day" not in pattern or pattern.startswith(("/", "../")) or re.match(r"\w:", pattern):
            raise Problem(node, f"a script's pattern is a path from the workspace's root, with {{day}}. {_PATTERN}")
        if "**" in pattern:
            raise Problem(node, "a pattern cannot hold **. Write one * for each folder, as in `*/*/day{day}.py`.")
    return patterns


def _input_names(node: Node) -> tuple[str, ...]:
    patterns = _patterns(node)
    if not all(_can_fill(lambda text: text.format(year=2021, day=1), pattern) for pattern in patterns):
        raise Problem(node, f"a pattern can hold {{year}} and {{day}}, and nothing else in braces. {_PATTERN}")
    return patterns


def _patterns(node: Node) -> tuple[str, ...]:
    nodes = node.value if isinstance(node, SequenceNode) else [node]
    return tuple(scalar(each, "a pattern").strip().replace("\\", "/") for each in nodes)


def _can_fill(fill: Callable[[str], str], pattern: str) -> bool:
    try:
        fill(pattern)
    except (LookupError, ValueError, AttributeError, TypeError):
        return False
    return "\0" not in pattern
