"""The three YAML files, as values: the config, a day's examples, an input's answers."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc.errors import UserError, suggest
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace import files
from aoc.workspace.cache import cached
from aoc.workspace.layout import CONFIG, Config, Workspace, find_root

if TYPE_CHECKING:
    from aoc.workspace.schema import Format


def open_workspace(root: Path | None = None) -> Workspace:
    """The workspace at this root, or around the current folder, with its config."""
    root = root or find_root(Path.cwd())
    return Workspace(root, Config(**_load(Workspace(root, Config()), root / CONFIG, "config")))


def load_answers(workspace: Workspace, input_file: Path) -> dict[int, str]:
    """The answers recorded beside an input."""
    path = input_file.with_suffix(".yaml")
    return _load(workspace, path, "answers") if path.exists() else {}


def load_examples(workspace: Workspace, puzzle: Puzzle, parameters: Collection[str] | None) -> list[Case]:
    """A day's examples. Where the class's parameters are given, `params` must be among them."""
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
        examples.append(Case("example", **fields))
    return examples


def _load(workspace: Workspace, path: Path, format: "Format") -> Any:
    def parsed(source: bytes) -> Any:
        from aoc.workspace.schema import parse

        return parse(files.text_of(source, files.shown(path)), format, files.shown(path))

    return cached(workspace, path, files.read_bytes(path), parsed)
