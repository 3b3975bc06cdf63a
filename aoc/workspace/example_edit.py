"""Writing examples into a day's YAML file."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from aoc.results import Case
from aoc.workspace.yaml_edit import append, as_item, contents, rewrite, scalar

_UNCHECKED = "unchecked: true  # scraped from the page: remove this line once you have compared them"


def append_example(path: Path, example: Case, remarks: Sequence[str] = ()) -> None:
    """Add an example after the others. Remarks become comments inside it."""
    before, block = [fields for fields, _ in contents(path, "examples")], _block(example, remarks)

    def holds(now: Any) -> bool:
        return [fields for fields, _ in now[:-1]] == before and _same(now[-1][0], example)

    rewrite(path, "examples", lambda text, root: _appended(text, root, example, block), holds, block)


def is_scraped_for(example: Case, part: int, present: Sequence[Case]) -> bool:
    """An unchecked draft stands for whichever part has no unchecked answer."""
    is_answered = any(other.unchecked and part in other.expected for other in present)
    return example.unchecked and (part in example.expected or not (example.expected or is_answered))


def replace_example(path: Path, present: Sequence[Case], new: Case) -> None:
    """Put an example for one part in the place of those that were scraped for it, which stay as comments."""
    [part] = new.expected
    successors: dict[int, list[Case]] = {}  # by the position of each one that goes
    for index, old in enumerate(present):
        if is_scraped_for(old, part, present):
            rest = {other: answer for other, answer in old.expected.items() if other != part}
            successors[index] = [old._replace(expected=rest)] if rest else []
    is_there = any(_is_covered(new, old) for old in present)
    vacant = next((index for index, rest in successors.items() if not rest), None)
    if vacant is not None and not is_there:
        successors[vacant] = [new._replace(name=present[vacant].name)]
    last = [] if is_there or vacant is not None else [new]
    wanted = [each for index, old in enumerate(present) for each in successors.get(index, [old])] + last

    def edit(text: str, root: Any) -> str:
        lines = text.split("\n")
        for index in sorted(successors, reverse=True):
            span, margin = _lines_of(root, index, lines), " " * root.start_mark.column
            old = [f"{margin}# {line.removeprefix(margin)}".rstrip() for line in lines[span]]
            added = [
                margin + line if line else "" for each in successors[index] for line in _block(each).split("\n")[:-1]
            ]
            lines[span] = [f"{margin}# This was scraped, and has been replaced:", *old, *added]
        text = "\n".join(lines)
        return _appended(text, yaml.compose(text, yaml.SafeLoader), new, _block(new)) if last else text

    def holds(now: Any) -> bool:
        return len(now) == len(wanted) and all(
            _same(fields, each) for (fields, _), each in zip(now, wanted, strict=True)
        )

    rewrite(path, "examples", edit, holds, _block(new))


def params_line(params: Mapping[str, object]) -> str:
    return f"params: {yaml.safe_dump(dict(params), default_flow_style=True, sort_keys=False, width=2**30).strip()}"


def _is_covered(new: Case, old: Case) -> bool:
    return (
        not old.unchecked
        and (old.text, old.params) == (new.text, new.params)
        and new.expected.items() <= old.expected.items()
    )


def _same(fields: Mapping[str, object], example: Case) -> bool:
    given = {"file": example.file} if example.file else {"text": example.text}
    given_too = {"expected": example.expected, "params": example.params, "unchecked": example.unchecked}
    return all(fields.get(key) == value for key, value in (given | given_too).items())


def _lines_of(root: Any, index: int, lines: list[str]) -> slice:
    """One example's lines, without the comments and blank lines that lead up to the next."""
    first, end, column = root.start_mark.line, root.end_mark.line + bool(root.end_mark.column), root.start_mark.column
    if isinstance(root, yaml.SequenceNode) and not root.flow_style:
        dashes = [number for number in range(first, end) if re.match(rf" {{{column}}}-( |$)", lines[number])]
        first, end = [*dashes, end][index : index + 2]
    while re.match(rf" *$| {{0,{column}}}#", lines[end - 1]):
        end -= 1
    return slice(first, end)


def _fields(example: Case) -> dict[str, str]:
    fields = {"name": example.name} | ({"file": example.file} if example.file else {"input": example.text})
    return fields | {f"part_{part}": answer for part, answer in example.expected.items()}


def _block(example: Case, remarks: Sequence[str] = ()) -> str:
    name, *rest = (f"{key}: {scalar(value)}" for key, value in _fields(example).items())
    lines = [name, *(f"# {remark}" for remark in remarks), *rest]
    lines += [params_line(example.params)] * bool(example.params) + [_UNCHECKED] * example.unchecked
    return as_item("\n".join(lines) + "\n")


def _appended(text: str, root: Any, example: Case, block: str) -> str:
    if isinstance(root, yaml.MappingNode):  # a lone example, which has to become a list's first item
        start, end = root.start_mark.index - root.start_mark.column, root.end_mark.index
        text = text[:start] + as_item(text[start:end]) + text[end:]
        root = yaml.compose(text, yaml.SafeLoader)
    flow = json.dumps({**_fields(example), "params": example.params, "unchecked": example.unchecked}, default=str)
    return append(text, root, f"\n{block}" if text.strip() else block, flow)
