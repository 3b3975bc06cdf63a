"""Getting a day ready: its files, and what the site has for it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import LockedError, SiteError, UserError
from aoc.events import Events, Noted, Opened
from aoc.flow.drafting import draft_examples
from aoc.flow.ledger import Ledger
from aoc.puzzle import Puzzle
from aoc.site.account import Account
from aoc.site.page import Page
from aoc.workspace import scaffold

_GRACE_SECONDS = 2
_RETRY_PAUSES = (2, 3, 5, 10, 10)  # for a clock that is faster still
RECHECK_SECONDS = 300  # how soon a star won in the browser is noticed

Wait = Callable[[float, str], None]


def prepare(ledger: Ledger, wait: Wait | None) -> Events:
    """With `wait`, the puzzle may still be locked. The scaffold stands whatever the site does."""
    puzzle = ledger.puzzle
    yield Opened(puzzle)
    yield from scaffold.scaffold_day(ledger.files.workspace, puzzle)
    if wait and (left := puzzle.unlocks_at + _GRACE_SECONDS - time.time()) > 0:
        wait(left, "it unlocks in")
    pauses: Sequence[int] = _RETRY_PAUSES if wait else ()
    for what, fetch in ("input", _get_input), ("examples", draft_examples):
        while True:
            try:
                yield from fetch(ledger)
            except SiteError as error:
                if wait and pauses and isinstance(error, LockedError):
                    wait(pauses[0], "not open yet: trying again in")
                    pauses, ledger.session.site.failure = pauses[1:], None
                    continue
                yield Noted(f"Could not fetch the {what}. {error}", "warning")
            break
    yield from ledger.take_faults()


def current_page(ledger: Ledger, *, offline: bool) -> Page:
    """The cached page, unless the site has more. If that cannot be had, the reason is left in the ledger's faults."""
    if (kept := ledger.cached_page()) is None:
        if offline:
            raise SiteError(f"The page of {ledger.puzzle} is not cached. Run without `--offline` to fetch it.")
        return ledger.fetch_page()
    try:
        return kept if offline or _is_current(ledger, kept) else ledger.fetch_page()
    except SiteError as error:
        ledger.faults.append(error)
        return kept


def _is_current(ledger: Ledger, page: Page) -> bool:
    """Whether the site can be expected to show no more than this cached page does."""
    if len(page.articles) > 1 or ledger.session.token is None:
        return True
    is_recent = time.time() - (ledger.files.page_saved_at() or 0) < RECHECK_SECONDS
    return is_recent and page.logged_in and 1 not in ledger.files.answers()


def _get_input(ledger: Ledger) -> Events:
    if not (path := ledger.files.workspace.input_file(ledger.puzzle)).exists():
        ledger.fetch_input()
        yield Noted(f"wrote {files.shown(path)}")


def sync_day(ledger: Ledger) -> Events:
    """A fault in this day's files is yielded, so that the other days go on. The site's is raised."""
    try:
        yield from _fetch(ledger)
    except UserError as error:
        yield error
    except OSError as error:
        yield UserError(f"{error}. Check the path and its rights.")
    yield from ledger.faults


def _fetch(ledger: Ledger) -> Events:
    day, workspace = ledger.files, ledger.files.workspace
    path = workspace.input_file(day.puzzle)
    if workspace.day_file(day.puzzle).is_file() and not path.exists():
        ledger.fetch_input()
        yield Noted(f"wrote {files.shown(path)}")
    if day.stars() == 2:
        return
    answers = _answers_on_page(ledger)
    if not answers.keys() - day.answers().keys():
        return
    if ledger.is_own(day.input_text()):
        ledger.write(answers)
    else:
        yield Noted(
            f"{files.shown(path)} is not this account's input, so its answers are not recorded. "
            "Move it away, and sync again.",
            "warning",
        )


def _answers_on_page(ledger: Ledger) -> dict[int, str]:
    """Ask the site, unless a sync has just done so, in any workspace: the account's folder has what it learnt."""
    account, puzzle = ledger.session.account, ledger.puzzle
    if is_just_synced(account, puzzle):
        return account.answers(puzzle)
    answers = ledger.fetch_page().answers
    files.replace(_sync_note(account, puzzle), str(time.time()).encode("ascii"))
    return dict(answers)


def is_just_synced(account: Account, puzzle: Puzzle) -> bool:
    with suppress(OSError, ValueError):
        return abs(time.time() - float(_sync_note(account, puzzle).read_bytes())) < RECHECK_SECONDS
    return False


def _sync_note(account: Account, puzzle: Puzzle) -> Path:
    return account.folder / f"{puzzle.year}_{puzzle.day:02}_synced.txt"
