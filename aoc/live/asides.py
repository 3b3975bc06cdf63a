"""What the keys `r` and `e` do."""

from contextlib import suppress

from aoc.errors import SiteError
from aoc.events import Events, Noted
from aoc.flow.choosing import Choice, part_in_hand, survey, take
from aoc.flow.ledger import Ledger
from aoc.flow.prepare import current_page
from aoc.report.blocks import show_survey
from aoc.report.prose import show_page


def read(ledger: Ledger, *, offline: bool = False) -> Events:
    """The latest part that the page shows."""
    page = current_page(ledger, offline=offline)
    yield from (Noted(f"Showing the cached page. {fault}", "warning") for fault in ledger.faults)
    show_page(page, ledger.puzzle, min(len(page.articles), len(ledger.puzzle.parts)))


def choose_example(ledger: Ledger, *, offline: bool) -> Events:
    part = part_in_hand(ledger)
    if offline and len(current_page(ledger, offline=True).articles) < part:
        raise SiteError("Part 2 is not on the cached page. Run without `--offline` to fetch it.")
    show_survey(found := survey(ledger, part))
    reply = ""
    with suppress(EOFError):
        reply = input("  Take which block? Its number, then the answer if that is wrong too; or Enter for none: ")
    block, _, answer = reply.strip().partition(" ")
    if block.isdecimal() and int(block):
        yield from take(ledger, Choice(part, int(block), answer=answer.strip() or found.gives.get(int(block))))
    else:
        by_hand = ledger.puzzle.command("example", "--input FILE")
        yield Noted(f"The example stays as it is. For text that is in no block, there is {by_hand}.", "aside")
