"""The pytest plugin. Every pytest run loads it, so it does little until it meets a day."""

import sys
from collections.abc import Generator
from pathlib import Path

import pytest

from aoc.workspace.layout import CONFIG, Config, Workspace, nearest_root, puzzle_at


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
    puzzle = puzzle_at(file_path)
    if puzzle is None or not (file_path.parents[2] / CONFIG).is_file():
        return others
    from aoc.plugins.pytest_items import DayFile

    workspace = Workspace(file_path.parents[2], Config())
    # Ours alone: pytest would import a day that is named on its command line as a test module.
    return [DayFile.from_parent(parent, path=file_path, workspace=workspace, puzzle=puzzle)]
