"""`status --sync`: fetching the inputs and accepted answers that the workspace lacks."""

import time
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.events import Events, Noted
from aoc.puzzle import Puzzle
from aoc.site.account import Account
from aoc.submit.ledger import Ledger
from aoc.workspace.day_files import DayFiles

RECHECK_SECONDS = 300  # how soon a page is asked for again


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
    if stars_of(day) == 2:
        return
    answers = _answers_on_page(ledger)
    if not answers.keys() - day.answers().keys():
        return
    if ledger.verify_input(day.input_text()):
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
    files.replace(_sync_note(account, puzzle), str(time.time()).encode())
    return dict(answers)


def is_just_synced(account: Account, puzzle: Puzzle) -> bool:
    with suppress(OSError, ValueError):
        return abs(time.time() - float(_sync_note(account, puzzle).read_bytes())) < RECHECK_SECONDS
    return False


def _sync_note(account: Account, puzzle: Puzzle) -> Path:
    return account.folder / f"{puzzle.year}_{puzzle.day:02}_synced.txt"


def stars_of(day: DayFiles) -> int:
    stars = len(day.answers().keys() & day.puzzle.parts)
    # The final star has no answer, so only the page tells of it.
    return 2 if day.puzzle.is_last and stars and "Both parts of this puzzle are" in day.page_html() else stars
