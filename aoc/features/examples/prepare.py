"""Getting a day ready: its files, and what the site has for it."""

import time
from collections.abc import Callable, Sequence

from aoc import files
from aoc.errors import LockedError, SiteError
from aoc.events import Events, Noted, Opened
from aoc.features.examples.drafting import add_examples
from aoc.features.examples.new_day import needs_title, scaffold_day
from aoc.features.examples.notes import ExampleNotes
from aoc.results import Step
from aoc.site.page import Page
from aoc.submit.ledger import Ledger

_GRACE_SECONDS = 2
_RETRY_PAUSES = (2, 3, 5, 10, 10)  # for a clock that is faster still
_RECHECK_SECONDS = 300  # how soon a star won in the browser is noticed

Wait = Callable[[float, str], None]


def prepare(ledger: Ledger, wait: Wait | None) -> Events:
    """Get the day ready, and say if its newest part has no example."""
    yield from fetch_day(ledger, wait)
    if page := ledger.cached_page():
        yield from ask_for_example(ledger, min(len(page.articles), len(ledger.puzzle.parts)))


def fetch_day(ledger: Ledger, wait: Wait | None) -> Events:
    """With `wait`, the puzzle may still be locked. The scaffold stands whatever the site does."""
    workspace, puzzle = ledger.files.workspace, ledger.puzzle
    yield Opened(puzzle)
    if not (awaits_title := needs_title(workspace, puzzle)):
        yield from scaffold_day(workspace, puzzle)
    if wait and (left := puzzle.unlocks_at + _GRACE_SECONDS - time.time()) > 0:
        if awaits_title:
            yield Noted("The day's file needs the puzzle's title, so it is written when the puzzle unlocks.")
        wait(left, "it unlocks in")
    pauses: Sequence[int] = _RETRY_PAUSES if wait else ()
    steps = {"input": _get_input, "title": _scaffold_with_title, "examples": add_examples}
    for what, fetch in steps.items():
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
        if what == "title" and needs_title(workspace, puzzle):  # the site has failed
            yield from scaffold_day(workspace, puzzle)
    yield from ledger.take_faults()


def ask_for_example(ledger: Ledger, part: int) -> Events:
    """Say how to give the part an example, unless it has one or the user has removed ours."""
    if not (any(part in each.expected for each in ledger.files.examples()) or ExampleNotes(ledger.files).offered(part)):
        command = ledger.puzzle.command("example", f"--part {part}")
        step = Step(f"Choose an example with {command}.", "Choose an example with the key e.")
        yield Noted(f"Found no example for part {part}.", "warning", step)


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
    is_recent = time.time() - (ledger.files.page_saved_at() or 0) < _RECHECK_SECONDS
    return is_recent and page.logged_in and 1 not in ledger.files.answers()


def _scaffold_with_title(ledger: Ledger) -> Events:
    if needs_title(workspace := ledger.files.workspace, ledger.puzzle):
        yield from scaffold_day(workspace, ledger.puzzle, ledger.cached_page() or ledger.fetch_page())


def _get_input(ledger: Ledger) -> Events:
    if not (path := ledger.files.workspace.input_file(ledger.puzzle)).exists():
        ledger.fetch_input()
        yield Noted(f"wrote {files.shown(path)}")
