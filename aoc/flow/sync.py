"""Bringing in what the site has for a day: its input, its stars and its accepted answers."""

from aoc.errors import UserError
from aoc.events import Events, Noted
from aoc.flow.ledger import Ledger
from aoc.workspace import files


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
    unrecorded = ledger.look().answers.keys() - day.answers().keys()
    if unrecorded and not ledger.is_own(day.input_text()):
        yield Noted(
            f"{files.shown(path)} is not this account's input, so its answers are not recorded. "
            "Move it away, and sync again.",
            "warning",
        )
