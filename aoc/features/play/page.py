"""Showing the puzzle's page, as a part opens and on the key r."""

from aoc.cli.terminal import say
from aoc.events import Events, Noted
from aoc.features.examples.prepare import current_page
from aoc.features.examples.prose import show_page
from aoc.submit.ledger import Ledger


def read(ledger: Ledger, *, offline: bool = False) -> Events:
    """Show the latest part that the page has."""
    page = current_page(ledger, offline=offline)
    yield from (Noted(f"Showing the cached page. {fault}", "warning") for fault in ledger.faults)
    say()
    show_page(page, ledger.puzzle, min(len(page.articles), len(ledger.puzzle.parts)))
