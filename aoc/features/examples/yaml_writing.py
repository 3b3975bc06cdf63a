"""Writing examples into a day's YAML file. Only the fields that change are touched."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from aoc.results import Case
from aoc.workspace.yaml_edit import append, as_item, contents, outline, quoted, rewrite, scalar

_UNCHECKED_REMARK = "  # scraped from the page: remove this line once you have compared them"
PARAMS_REMARK = "  # uncomment once the class has these attributes"
_ORDER = ["name", "input", "file", "part", "part_1", "part_2", "params", "unchecked"]


def free_name(present: Sequence[Case]) -> str:
    numbers = [int(example.name) for example in present if re.fullmatch(r"[0-9]{1,6}", example.name)]
    return str(max([len(present), *numbers]) + 1)


def append_example(path: Path, example: Case, remarks: Sequence[str] = ()) -> None:
    """Add an example after the others. Remarks become comments inside it."""
    before, block = [fields for fields, _ in contents(path, "examples")], _block(example, remarks)

    def holds(now: Any) -> bool:
        return [fields for fields, _ in now[:-1]] == before and _same(now[-1][0], example)

    rewrite(path, "examples", lambda text, root: _appended(text, root, example, block), holds, block)


def revise_examples(
    path: Path, present: Sequence[Case], revised: Sequence[Case | None], on_page: Collection[str] = ()
) -> tuple[str, str]:
    """Turn each present example into the one at its position, or remove it for None; any further ones are added.

    What goes stays as a comment, unless it is `on_page` or still in the file. Gives the old and new fingerprints.
    """
    wanted = [example for example in revised if example]
    answers = [answer for example in wanted for answer in example.expected.values()]
    not_lost = {*on_page, *answers, *(example.text for example in wanted)}

    def edit(text: str, root: Any) -> str:
        for index, old in reversed(list(enumerate(present))):
            new = revised[index]
            # An example with no name is called by its position, and must keep that name if it moves up.
            moves_up = None in revised[:index]
            if new != old or moves_up:
                text = _Entry(text, index, old, not_lost).replaced_by(new, needs_name=moves_up)
        for example in filter(None, revised[len(present) :]):
            text = _appended(text, outline(text), example, _block(example))
        return text

    def holds(now: Any) -> bool:
        return len(now) == len(wanted) and all(map(_same, (fields for fields, _ in now), wanted))

    changed = [_block(example) for example in wanted if example not in present]
    return rewrite(path, "examples", edit, holds, "".join(changed))


def params_line(params: Mapping[str, object]) -> str:
    text = yaml.dump(dict(params), Dumper=_Dumper, default_flow_style=True, sort_keys=False, width=2**30)
    return f"params: {text.strip()}"


class _Dumper(yaml.SafeDumper):
    """It quotes text that starts as a number does, since we read more forms of numbers than YAML does."""


_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+.]*[0-9]"), list("-+.0123456789"))


class _Entry:
    """One example's place in the file's text."""

    def __init__(self, text: str, index: int, old: Case, not_lost: Collection[str]) -> None:
        self._text, self._lines, self._index, self._old, self._not_lost = text, text.split("\n"), index, old, not_lost
        self._root = outline(text)
        self._node = self._root.value[index] if isinstance(self._root, yaml.SequenceNode) else self._root
        self._keys = {key.value: key for key, _ in self._node.value}

    def replaced_by(self, new: Case | None, *, needs_name: bool) -> str:
        if new is None:
            return self._removed()
        before, after = _lines_by_key(self._old), _lines_by_key(new)
        changed = [key for key in _ORDER if before.get(key) != after.get(key)]
        changed += ["name"] * (needs_name and "name" not in self._keys)
        if new.expected.keys() != self._old.expected.keys():  # which changes what these two mean
            changed += [key for key in ("part", "unchecked") if key in self._keys]
        if not changed:
            return self._text
        lost = [key for key in changed if self._is_lost(key, new)]
        if self._node.flow_style:
            return self._spliced(_flow(new), self._node.end_mark.index, keep=bool(lost))
        return self._with_fields({key: after.get(key, "") for key in _ORDER if key in changed}, lost)

    def _is_lost(self, key: str, new: Case | None) -> bool:
        """Whether the user wrote something in this field that would be nowhere else."""
        old = self._old
        if key not in self._keys:
            return False
        if re.search(r"\s#", self._lines[self._keys[key].start_mark.line].removesuffix(_UNCHECKED_REMARK)):
            return True
        if key == "params":
            kept = new.params if new else {}
            return any(name not in kept or kept[name] != value for name, value in old.params.items())
        if key == "name":
            return not old.name.isdecimal()
        value = {"input": old.text, "file": old.file, "part_1": old.expected.get(1), "part_2": old.expected.get(2)}
        return value.get(key) is not None and value[key] not in self._not_lost

    def _with_fields(self, fields: Mapping[str, str], lost: Collection[str]) -> str:
        spans, first = self._spans(), next(iter(self._keys.values())).start_mark
        margin, lines = " " * first.column, self._lines.copy()
        dash = lines[first.line][: first.column]
        lines[first.line] = margin + lines[first.line][first.column :]
        pieces = {key: lines[span] for key, span in spans.items()}
        for key, field in fields.items():
            written = [margin + line if line else "" for line in field.splitlines()]
            earlier = [other for other in _ORDER[: _ORDER.index(key)] if other in spans]
            if key in spans:
                pieces[key] = written + (_commented(pieces[key], margin) if key in lost else [])
            elif earlier:
                pieces[earlier[-1]] += written
            else:
                pieces[list(spans)[-1]] += written
        for key, span in reversed(spans.items()):
            lines[span] = pieces[key]
        top = next(number for number in range(first.line, len(lines)) if re.match(r" *[^ #]", lines[number]))
        lines[top] = dash + lines[top][first.column :]
        return "\n".join(lines)

    def _removed(self) -> str:
        keep = any(self._is_lost(key, None) for key in self._keys)
        if self._root.flow_style:
            end = self._node.end_mark.index
            comma = re.match(r"\s*,", self._text[end:])
            return self._spliced("", end + (comma.end() if comma else 0), keep=keep)
        span, lines, margin = self._span(), self._lines.copy(), " " * self._root.start_mark.column
        comment = rf" {{0,{self._node.start_mark.column}}}#"
        keep |= any(re.match(comment, line) and not line.endswith(PARAMS_REMARK) for line in lines[span])
        if keep:
            lines[span] = [f"{margin}# This example was removed:", *_commented(lines[span], margin)]
        else:
            has_gap = span.start > 0 and not lines[span.start - 1]
            del lines[span.start - has_gap : span.stop]
        return "\n".join(lines)

    def _spliced(self, new: str, end: int, *, keep: bool) -> str:
        """For an example in braces, which has no lines of its own."""
        text, start = self._text, self._node.start_mark.index
        line_start = start - self._node.start_mark.column
        was = _commented(f"This was replaced: {text[start:end]}".split("\n"), "") if keep else []
        return "\n".join([*text[:line_start].split("\n")[:-1], *was, text[line_start:start] + new + text[end:]])

    def _span(self) -> slice:
        root = self._root
        first, column = root.start_mark.line, root.start_mark.column
        end = root.end_mark.line + bool(root.end_mark.column)
        if isinstance(root, yaml.SequenceNode):
            dashes = [at for at in range(first, end) if re.match(rf" {{{column}}}-(\s|$)", self._lines[at])]
            first, end = [*dashes, end][self._index : self._index + 2]
        return self._trimmed(first, end, column)

    def _spans(self) -> dict[str, slice]:
        marks = [key.start_mark for key in self._keys.values()]
        ends = [*(mark.line for mark in marks[1:]), self._span().stop]
        places = zip(self._keys, marks, ends, strict=True)
        return {key: self._trimmed(mark.line, end, mark.column) for key, mark, end in places}

    def _trimmed(self, first: int, end: int, column: int) -> slice:
        """These lines, without the comments and blank lines that lead up to what follows."""
        while re.match(rf" {{0,{column}}}(#|$)", self._lines[end - 1]):
            end -= 1
        return slice(first, end)


def _commented(lines: Sequence[str], margin: str) -> list[str]:
    return [f"{margin}# {line.removeprefix(margin)}" if line else f"{margin}#" for line in lines]


def _same(fields: Mapping[str, Any], example: Case) -> bool:
    read = Case("example", **{"text": example.text, **fields})
    return read == example._replace(accepted_parts=())


def _fields(example: Case) -> dict[str, str]:
    fields = {"name": example.name} | ({"file": example.file} if example.file else {"input": example.text})
    if example.draft_part:
        fields["part"] = str(example.draft_part)
    return fields | {f"part_{part}": answer for part, answer in sorted(example.expected.items())}


def _mark(example: Case) -> str:
    """The value of `unchecked`."""
    return "true" if set(example.parts_among((1, 2))) <= set(example.unchecked) else f"part_{min(example.unchecked)}"


def _lines_by_key(example: Case) -> dict[str, str]:
    lines = {key: f"{key}: {scalar(value)}" for key, value in _fields(example).items()}
    if example.params:
        lines["params"] = params_line(example.params)
    if example.unchecked:
        lines["unchecked"] = f"unchecked: {_mark(example)}{_UNCHECKED_REMARK}"
    return lines


def _block(example: Case, remarks: Sequence[str] = ()) -> str:
    name, *rest = _lines_by_key(example).values()
    return as_item("\n".join([name, *(f"# {remark}" for remark in remarks), *rest]) + "\n")


def _flow(example: Case) -> str:
    fields = [f"{key}: {quoted(value)}" for key, value in _fields(example).items()]
    if example.params:
        fields.append(params_line(example.params))
    if example.unchecked:
        fields.append(f"unchecked: {_mark(example)}")
    return "{" + ", ".join(fields) + "}"


def _appended(text: str, root: Any, example: Case, block: str) -> str:
    if isinstance(root, yaml.MappingNode):  # a lone example, which has to become a list's first item
        start, end = root.start_mark.index - root.start_mark.column, root.end_mark.index
        text = text[:start] + as_item(text[start:end]) + text[end:]
        root = outline(text)
    return append(text, root, f"\n{block}" if text.strip() else block, _flow(example))
