"""Bringing what the site knows into the workspace: its pages, and the answers that it has accepted."""

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.site.account import Account, accounts
from aoc.site.client import Site
from aoc.workspace import files
from aoc.workspace.documents import own_answers
from aoc.workspace.inputs import load_input
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.site.page import Page

_RECHECK_SECONDS = 300  # how soon a star won in the browser is noticed


def fetch_input(workspace: Workspace, site: Site, puzzle: Puzzle) -> None:
    text, path = site.input(puzzle), workspace.input_file(puzzle)
    recorded = own_answers(workspace, puzzle).items()
    for other in accounts() if recorded else ():
        is_foreign = other != site.account and other.cached_input(puzzle) != text
        if is_foreign and recorded <= other.record(puzzle).accepted.items():
            raise UserError(
                f"{files.shown(workspace.answers_file(puzzle))} holds the answers of {other.folder.name}, but you "
                f"are logged in as {site.account.folder.name}. Rename it to {path.stem}-old.yaml, and run again."
            )
    workspace.guard(path)
    files.create(path, f"{text}\n".encode())


def look(workspace: Workspace, site: Site, puzzle: Puzzle, *, again: bool = False) -> "Page":
    """Get the day's page, keep it, and learn the answers that it shows."""
    page = site.page(puzzle, again=again)
    if site.token or not workspace.page_file(puzzle).exists():
        workspace.save_note(workspace.page_file(puzzle), page.html.encode("utf-8"))
    if page.answers:
        site.account.add_accepted(puzzle, page.answers)
        is_news = page.answers.keys() - own_answers(workspace, puzzle).keys()
        if is_news and not _has_other_input(workspace, site, puzzle):
            record_answers(workspace, site.account, puzzle, page.answers)
    return page


def record_answers(workspace: Workspace, account: Account, puzzle: Puzzle, answers: Mapping[int, str]) -> None:
    """Add accepted answers to the answers file of the account's input."""
    for part in sorted(answers.keys() - own_answers(workspace, puzzle).keys()):
        from aoc.workspace.yaml_edit import record_answer

        workspace.guard(workspace.answers_file(puzzle))
        with account.lock("answers"):
            record_answer(workspace.answers_file(puzzle), part, answers[part])


def cached_page(workspace: Workspace, puzzle: Puzzle) -> "Page | None":
    from aoc.site.page import read_page

    path = workspace.page_file(puzzle)
    return read_page(path.read_text(encoding="utf-8", errors="replace"), puzzle) if path.exists() else None


def is_current(workspace: Workspace, site: Site, puzzle: Puzzle, page: "Page") -> bool:
    """Whether the site can be expected to show no more than this cached page does."""
    if len(page.articles) > 1 or site.token is None:
        return True
    is_recent = time.time() - workspace.page_file(puzzle).stat().st_mtime < _RECHECK_SECONDS
    return is_recent and page.logged_in and 1 not in own_answers(workspace, puzzle)


def _has_other_input(workspace: Workspace, site: Site, puzzle: Puzzle) -> bool:
    """Whether the day's input file holds something that the account's answers do not belong to."""
    path = workspace.input_file(puzzle)
    try:
        return path.exists() and load_input(workspace, path).text != site.input(puzzle)
    except UserError:  # `run` says what is wrong with it
        return True
