"""The pytest plugin. Every pytest run loads it, so it does little until it meets a day."""

import sys
from collections.abc import Generator
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Config, Workspace, nearest_root, puzzle_at

_HOMES = pytest.StashKey[dict[tuple[Path, Puzzle], Path]]()


class _OtherPart(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


def pytest_configure(config: pytest.Config) -> None:
    """Let the user's own tests import from `days`."""
    root = nearest_root(config.invocation_params.dir)
    if root and Workspace(root, Config()).written() and str(root) not in sys.path:
        sys.path.append(str(root))


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    others = yield
    if not (day := _class_day(file_path) or _script_day(file_path)):
        return others
    from aoc.plugins.pytest_items import DayFile

    # A day with a file for each part is collected once: at one that the command line names, or the first that is met.
    named = next(filter(parent.session.isinitpath, day[0].day_files(day[1])), file_path)
    if parent.config.stash.setdefault(_HOMES, {}).setdefault((day[0].root, day[1]), named) != file_path:
        return [_OtherPart.from_parent(parent, path=file_path)]

    # Ours alone: pytest would import a day that is named on its command line as a test module.
    return [DayFile.from_parent(parent, path=file_path, workspace=day[0], puzzle=day[1])]


def _class_day(path: Path) -> tuple[Workspace, Puzzle] | None:
    if (puzzle := puzzle_at(path)) and (path.parents[2] / CONFIG).is_file():
        return _with_scripts(path.parents[2])[0], puzzle
    return None


def _script_day(path: Path) -> tuple[Workspace, Puzzle] | None:
    if root := _root_of(path.parent):
        workspace, days = _with_scripts(root)
        return (workspace, days[path]) if path in days else None
    return None


@cache
def _root_of(folder: Path) -> Path | None:
    return nearest_root(folder)


@cache
def _with_scripts(root: Path) -> tuple[Workspace, dict[Path, Puzzle]]:
    """Many projects have a config.yaml, so one is opened only if it speaks of scripts."""
    with suppress(OSError, UserError):
        if b"scripts" in (root / CONFIG).read_bytes().replace(b"\0", b""):
            workspace = open_workspace(root)
            return workspace, {path: day for day in workspace.written() for path in workspace.day_files(day)}
    return Workspace(root, Config()), {}
