"""The user's files as values: the config, a day's examples, and its inputs with their answers."""

import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc import files
from aoc.errors import UserError, suggest
from aoc.hooks import hooks
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace.cache import cached
from aoc.workspace.layout import CONFIG, Config, Workspace, find_root

if TYPE_CHECKING:
    from aoc.workspace.schema import Format


def open_workspace(root: Path | None = None) -> Workspace:
    """The workspace at this root, or around the current folder, with its config."""
    root = root or find_root(Path.cwd())
    workspace = Workspace(root, Config(**_load(Workspace(root, Config()), root / CONFIG, "config")))
    for finder in hooks().finders:
        workspace = finder(workspace)
    return workspace


def load_answers(workspace: Workspace, input_file: Path) -> dict[int, str]:
    """The answers recorded beside an input."""
    path = input_file.with_suffix(".yaml")
    return _load(workspace, path, "answers") if path.exists() else {}


def load_examples(
    workspace: Workspace, puzzle: Puzzle, parameters: Collection[str] | None, sources: dict[Path, str] | None = None
) -> list[Case]:
    """A day's examples. `params` must be among the `parameters`, if given. Each `file` is noted in `sources`."""
    path = workspace.examples_file(puzzle)
    if not path.exists():
        if path.with_suffix(".yml").exists():
            raise UserError(f"{files.shown(path.with_suffix('.yml'))} is not read: rename it to {path.name}.")
        return []
    examples = []
    for fields, param_lines in _load(workspace, path, "examples"):
        for name, line in param_lines.items():
            if parameters is not None and name not in parameters:
                advice = suggest(name, parameters) if parameters else f"Give the class a line `{name} = ...`."
                raise UserError(f"{files.shown(path)}:{line}: the day has no parameter `{name}`. {advice}")
        if name := fields.get("file"):
            if sources is not None:
                sources[path.parent / name] = files.fingerprint_of(path.parent / name)
            if not (path.parent / name).is_file():
                raise UserError(f"{files.shown(path)}: there is no `{name}` beside it. Create it, or mend `file`.")
            fields = fields | {"text": files.read_input(path.parent / name)}
        examples.append(Case("example", **fields))
    with suppress(UserError):  # whatever needs the answers says what is wrong with them
        solved = tuple(load_answers(workspace, workspace.input_file(puzzle)))
        return [example._replace(accepted_parts=solved) for example in examples]
    return examples


def example_named(name: str, examples: list[Case]) -> list[Case]:
    if named := [example for example in examples if example.name == name]:
        return named
    raise UserError(f"There is no example `{name}`. {suggest(name, (example.name for example in examples))}")


def _load(workspace: Workspace, path: Path, format: "Format") -> Any:
    def parsed(source: bytes) -> Any:
        from aoc.workspace.schema import parse

        return parse(files.text_of(source, files.shown(path)), format, files.shown(path))

    return cached(workspace, path, files.read_bytes(path), parsed)


def load_input(workspace: Workspace, path: Path) -> Case:
    """A file, with its recorded answers if it lies under `inputs/`."""
    is_ours = path.is_relative_to(workspace.inputs) or path.resolve().is_relative_to(workspace.inputs.resolve())
    return Case("input", path.name, files.read_input(path), load_answers(workspace, path) if is_ours else {})


def load_given(workspace: Workspace, puzzle: Puzzle, name: str | None) -> Case | None:
    """What `--input` names, or None if that is the account's own input."""
    if name is None:
        return None
    if name == "-":
        return Case("input", "stdin", read_text(name))
    own = workspace.input_file(puzzle)
    is_own = own.exists() and Path(name).resolve() == own.resolve()
    return None if is_own else load_input(workspace, Path(name).absolute())


def read_text(name: str) -> str:
    """The input in a file or, for `-`, on standard input."""
    if name != "-":
        return files.read_input(Path(name))
    return files.input_of(files.read_stream(sys.stdin.buffer, "standard input") if sys.stdin else b"", "standard input")


def cases_to_check(
    workspace: Workspace, puzzle: Puzzle, parameters: Collection[str] | None
) -> tuple[list[Case], list[UserError]]:
    """The examples and each input that has answers. A faulty file is set aside, and does not hide the others."""
    cases, faults = [], []
    try:
        cases += load_examples(workspace, puzzle, parameters)
    except UserError as error:
        faults.append(error)
    for path in workspace.input_files(puzzle):
        try:
            if load_answers(workspace, path):
                cases.append(load_input(workspace, path))
        except UserError as error:
            faults.append(error)
    return cases, faults
