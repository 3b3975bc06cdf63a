"""What the keys `r` and `e` do."""

import re
import sys

from aoc.errors import SiteError, UserError
from aoc.events import Events, Noted
from aoc.files import input_of
from aoc.flow.examples import Choice, Survey, part_in_hand, survey, take
from aoc.flow.ledger import Ledger
from aoc.flow.prepare import current_page
from aoc.report.examples import show_survey
from aoc.report.prose import show_page
from aoc.report.terminal import say
from aoc.workspace.schema import param_value

_HOW = """\
For the input, give a block's number, p to paste, or k to keep it; then any answer and parameters.
Such as `2`, `p 140` or `k 140 size=6`. Enter alone changes nothing."""
_END_OF_FILE = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"


def read(ledger: Ledger, *, offline: bool = False) -> Events:
    """The latest part that the page shows."""
    page = current_page(ledger, offline=offline)
    yield from (Noted(f"Showing the cached page. {fault}", "warning") for fault in ledger.faults)
    say()
    show_page(page, ledger.puzzle, min(len(page.articles), len(ledger.puzzle.parts)))


def choose_example(ledger: Ledger, *, offline: bool) -> Events:
    part = part_in_hand(ledger)
    if offline and len(current_page(ledger, offline=True).articles) < part:
        raise SiteError("Part 2 is not on the cached page. Run without `--offline` to fetch it.")
    show_survey(found := survey(ledger, part))
    say(_HOW, "dim", 2)
    try:
        choice = _understood(input("  Take which? "), found)
    except (EOFError, KeyboardInterrupt):
        say()
        choice = None
    if choice:
        yield from take(ledger, choice)
    else:
        yield Noted("The example stays as it is.", "aside")


def _understood(reply: str, found: Survey) -> Choice | None:
    source, *words = reply.split() or [""]
    settings = [match for word in words if (match := re.fullmatch(r"([A-Za-z_]\w*)=(.+)", word))]
    params = {match[1]: param_value(match[2]) for match in settings}
    answer = " ".join(word for word in words if word not in [match[0] for match in settings]) or None
    if source.isdecimal() and (block := int(source)):
        return Choice(found.part, block, answer=answer or found.gives.get(block), params=params)
    if source == "k":
        return Choice(found.part, answer=answer, params=params)
    if source == "p":
        say(f"Paste the example's input, then press Enter and {_END_OF_FILE}.", indent=2)
        return Choice(
            found.part, text=input_of(sys.stdin.buffer.read(), "What you pasted"), answer=answer, params=params
        )
    if source:
        raise UserError("Start with a block's number, p or k. Press e to try again.")
    return None
