"""Puzzle inputs, as cases to run."""

import sys
from collections.abc import Collection
from pathlib import Path

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace import files
from aoc.workspace.documents import load_answers, load_examples
from aoc.workspace.layout import Workspace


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
