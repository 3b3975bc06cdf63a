"""Reading the puzzle's page and choosing examples from it, for the keys r and e."""

from aoc.cli.terminal import say
from aoc.errors import SiteError
from aoc.events import Events, Noted
from aoc.features.examples.changing import part_in_hand
from aoc.features.examples.prepare import current_page
from aoc.features.examples.prose import show_page
from aoc.features.play.menu import run_menu
from aoc.submit.ledger import Ledger


def read(ledger: Ledger, *, offline: bool = False) -> Events:
    """Show the latest part that the page has."""
    page = current_page(ledger, offline=offline)
    yield from (Noted(f"Showing the cached page. {fault}", "warning") for fault in ledger.faults)
    say()
    show_page(page, ledger.puzzle, min(len(page.articles), len(ledger.puzzle.parts)))


def choose_example(ledger: Ledger, *, offline: bool) -> Events:
    part = part_in_hand(ledger)
    if offline and len(current_page(ledger, offline=True).articles) < part:
        raise SiteError("Part 2 is not on the cached page. Run without `--offline` to fetch it.")
    return run_menu(ledger, part)
