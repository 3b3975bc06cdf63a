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


def free_name(present: Sequence[Case]) -> str:
    numbers = [int(example.name) for example in present if re.fullmatch(r"[0-9]{1,6}", example.name)]
    return str(max([len(present), *numbers]) + 1)


def append_example(path: Path, example: Case, remarks: Sequence[str] = ()) -> None:
    """Add an example after the others. Remarks become comments inside it."""
    present = [Case("example", **{"text": "", **fields}) for fields, _ in contents(path, "examples")]
    revise_examples(path, present, [*present, example], remarks=remarks)


def revise_examples(
    path: Path,
    present: Sequence[Case],
    revised: Sequence[Case | None],
    on_page: Collection[str] = (),
    remarks: Sequence[str] = (),
) -> tuple[str, str]:
    """Turn each present example into the one at its position, or remove it for None; any further ones are added.

    What goes stays as a comment, unless it is `on_page` or still in the file. Gives the old and new fingerprints.
    """
    wanted = list(filter(None, revised))
    not_lost = {*on_page, *(text for each in wanted for text in _fields(each).values())}

    def edit(text: str, root: Any) -> str:
        for index, old in reversed(list(enumerate(present))):
            new = revised[index]
            # An example with no name is called by its position, and must keep that name if it moves up.
            if new != old or None in revised[:index]:
                entry = _Entry(text, index, _lost(old, new, not_lost))
                text = entry.revised(old, new) if new else entry.removed()
        for example in filter(None, revised[len(present) :]):
            text = _appended(text, example, remarks)
        return text

    def holds(now: Any) -> bool:
        return len(now) == len(wanted) and all(map(_reads_as, now, wanted))

    return rewrite(
        path, "examples", edit, holds, "".join(_block(each, remarks) for each in wanted if each not in present)
    )


def params_line(params: Mapping[str, object]) -> str:
    text = yaml.dump(dict(params), Dumper=_Dumper, default_flow_style=True, sort_keys=False, width=2**30)
    return f"params: {text.strip()}"


class _Dumper(yaml.SafeDumper):
    """It quotes text that starts as a number does, since we read more forms of numbers than YAML does."""


_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+.]*[0-9]"), list("-+.0123456789"))


class _Entry:
    """One example's place in the file's text. The fields that are `lost` stay as comments if they go."""

    def __init__(self, text: str, index: int, lost: Collection[str]) -> None:
        self._text, self._lost, self._root = text, lost, outline(text)
        node = self._root.value[index] if isinstance(self._root, yaml.SequenceNode) else self._root
        self._is_flow, self._keys = node.flow_style, [key.value for key, _ in node.value]
        self._mark = node.start_mark if node.flow_style else node.value[0][0].start_mark
        source = _trimmed(text[self._mark.index : node.end_mark.index], self._mark.column)
        self._end = self._mark.index + len(source)
        self._source = re.sub(rf"\n {{0,{self._mark.column}}}", "\n", source)

    def revised(self, old: Case, new: Case) -> str:
        if self._is_flow:
            return self._spliced(self._mark.index, self._end, _flow(new), keep=self._has_own(self._source, self._keys))
        # What `part` and `unchecked` mean depends on the answers, so they are always written anew.
        before, after = _lines_by_key(old) | {"part": "", "unchecked": ""}, _lines_by_key(new)
        if "name" not in self._keys:
            del before["name"]
        fields = dict(zip(self._keys, re.split(r"\n(?=[\w'\"])", self._source), strict=False))
        for key in before | after:
            if before.get(key) != after.get(key):
                was = _trimmed(field := fields.get(key, ""), 0)
                kept = f"\n{_commented(was)}" if was and self._has_own(was, [key]) else ""
                fields[key] = (after.get(key, "") + kept + field.removeprefix(was)).removeprefix("\n")
        fields["unchecked"] = fields.pop("unchecked", "")  # it reads best after the answers
        source = re.sub(r"\n(?=.)", "\n" + " " * self._mark.column, "\n".join(filter(None, fields.values())))
        return self._spliced(self._mark.index, self._end, source, keep=False)

    def removed(self) -> str:
        text, start = self._text, self._mark.index
        if self._root.flow_style:
            after = r"(\s*,)?"
        else:  # from its dash, or else from the start of its line
            dashes = [dash.start() for dash in re.finditer(rf"(?m)^ {{{self._root.start_mark.column}}}-", text[:start])]
            start = dashes[-1] if isinstance(self._root, yaml.SequenceNode) else start - self._mark.column
            after = r"\n*"
        rest = re.sub(f"^{after}", "", text[self._end :])
        keep = "#" in text[start : self._mark.index] or self._has_own(self._source, self._keys)
        return self._spliced(start, len(text) - len(rest), "", keep=keep)

    def _has_own(self, source: str, keys: Collection[str]) -> bool:
        """Whether the user wrote something in these fields that would be nowhere else."""
        source = re.sub(f"{_UNCHECKED_REMARK}|#.*{PARAMS_REMARK}", "", source)
        return any(key in self._lost for key in keys) or bool(re.search(r"(?m)^(\S.*[ \t])?#", source))

    def _spliced(self, start: int, end: int, new: str, *, keep: bool) -> str:
        text = self._text
        line = text.rfind("\n", 0, start) + 1
        was = f"# An earlier example:\n{_commented(text[start:end].rstrip())}\n"
        return text[:line] + was * keep + text[line:start] + new + text[end:]


def _lost(old: Case, new: Case | None, not_lost: Collection[str]) -> list[str]:
    """The fields whose values would be neither in the file nor on the page."""
    values = _fields(old._replace(draft_part=None, name="" if old.name.isdecimal() else old.name))
    lost = [key for key, value in values.items() if value and value not in not_lost]
    return lost + ["params" for item in old.params.items() if not new or item not in new.params.items()]


def _trimmed(source: str, column: int) -> str:
    """The source without the comments and blank lines that lead up to what follows."""
    return re.sub(rf"(\n {{0,{column}}}(#.*)?)*\Z", "", source)


def _commented(source: str) -> str:
    return "\n".join(f"# {line}" if line else "#" for line in source.split("\n"))


def _reads_as(entry: Any, example: Case) -> bool:
    return Case("example", **{"text": example.text, **entry[0]}) == example._replace(accepted_parts=())


def _fields(example: Case) -> dict[str, str]:
    fields = {"name": example.name} | ({"file": example.file} if example.file else {"input": example.text})
    if example.draft_part:
        fields["part"] = str(example.draft_part)
    return fields | {f"part_{part}": answer for part, answer in sorted(example.expected.items())}


def _lines_by_key(example: Case, *, in_braces: bool = False) -> dict[str, str]:
    lines = {key: f"{key}: {(quoted if in_braces else scalar)(value)}" for key, value in _fields(example).items()}
    if example.params:
        lines["params"] = params_line(example.params)
    if example.unchecked:
        mark = (
            "true" if set(example.parts_among((1, 2))) <= set(example.unchecked) else f"part_{min(example.unchecked)}"
        )
        lines["unchecked"] = f"unchecked: {mark}{'' if in_braces else _UNCHECKED_REMARK}"
    return lines


def _block(example: Case, remarks: Sequence[str]) -> str:
    name, *rest = _lines_by_key(example).values()
    return as_item("\n".join([name, *map(_commented, remarks), *rest, ""]))


def _flow(example: Case) -> str:
    return f"{{{', '.join(_lines_by_key(example, in_braces=True).values())}}}"


def _appended(text: str, example: Case, remarks: Sequence[str]) -> str:
    if isinstance(root := outline(text), yaml.MappingNode):  # a lone example, which has to become a list's first item
        start, end = root.start_mark.index - root.start_mark.column, root.end_mark.index
        text = text[:start] + as_item(text[start:end]) + text[end:]
    return append(text, outline(text), "\n" * bool(text.strip()) + _block(example, remarks), _flow(example))
