"""What pytest collects in a workspace: our cases for each day, beside whatever it finds by itself."""

import ast
import warnings
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from pathlib import Path

import pytest

from aoc.cli.pytest_items import DayFile
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.runner.start_up.sitecustomize import site_closed
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Config, Workspace


class _OtherPart(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class _Days:
    """This plugin knows the days that were met, and closes the site while pytest imports or tests their files."""

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self.homes: dict[tuple[Path, Puzzle], Path] = {}  # the file under which each day's cases are listed

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, object, object]:
        with self._guard(collector.path):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        with self._guard(item.path):
            return (yield)

    def _guard(self, path: Path) -> AbstractContextManager[None]:
        # Leaving it also opens the site after our runner, which would keep it closed for the user's other tests.
        return site_closed() if path in self.files else nullcontext()


_DAYS = pytest.StashKey[_Days]()


def collectors(
    root: Path, path: Path, parent: pytest.Collector, others: list[pytest.Collector]
) -> list[pytest.Collector]:
    """Return the collectors for a file of this workspace, given those of pytest and its other plugins."""
    workspace, puzzles = _open(root)
    if not (puzzle := puzzles.get(path)):
        return others
    if not (days := parent.config.stash.get(_DAYS, None)):
        days = parent.config.stash[_DAYS] = _Days()
        parent.config.pluginmanager.register(days)
    days.files.add(path)
    kept = [other for other in others if _may_find_tests(other)]

    # A day with a file for each part is collected once: at one that the command line names, or the first that is met.
    named = next(filter(parent.session.isinitpath, workspace.day_files(puzzle)), path)
    if days.homes.setdefault((root, puzzle), named) != path:
        return [_OtherPart.from_parent(parent, path=path), *kept]
    return [DayFile.from_parent(parent, path=path, workspace=workspace, puzzle=puzzle), *kept]


@cache
def _open(root: Path) -> tuple[Workspace, dict[Path, Puzzle]]:
    """Return the workspace and the puzzle of each day's file. A faulty config leaves only the classes."""
    workspace = Workspace(root, Config())
    with suppress(OSError, UserError):
        workspace = open_workspace(root)
    return workspace, {path: puzzle for puzzle in workspace.written() for path in workspace.day_files(puzzle)}


def _may_find_tests(collector: pytest.Collector) -> bool:
    """Tell from the source, since pytest's own collectors import the file, and to import a script is to run it."""
    if not isinstance(collector, pytest.Module) or not type(collector).__module__.startswith("_pytest."):
        return True
    try:
        source = collector.path.read_bytes()
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (OSError, SyntaxError, ValueError):  # our own `load` test fails, and says why
        return False
    if type(collector) is not pytest.Module:  # it looks for doctests
        return b">>>" in source
    return b"TestCase" in source or any(_names_a_test(node, collector) for node in ast.walk(tree))


def _names_a_test(node: ast.AST, module: pytest.Module) -> bool:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return module.funcnamefilter(name)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
            return module.funcnamefilter(name)
        case ast.ClassDef(name=name):
            return module.classnamefilter(name)
        case ast.ImportFrom(names=aliases):
            names = (alias.asname or alias.name for alias in aliases)
            return any(module.funcnamefilter(name) or module.classnamefilter(name) for name in names)
    return False
