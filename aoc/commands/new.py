import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from aoc import puzzle as calendar
from aoc.commands import options
from aoc.errors import LockedError, SiteError, UserError
from aoc.puzzle import Puzzle
from aoc.report.lines import show_files
from aoc.report.output import Output
from aoc.report.terminal import count_down, say
from aoc.site.client import Site
from aoc.site.learning import cached_page, fetch_input, look
from aoc.site.page import scrape_examples
from aoc.workspace import files, scaffold, selection
from aoc.workspace.documents import load_examples, open_workspace
from aoc.workspace.layout import Workspace

EXAMPLES = """\
examples:
  python -m aoc new 2021 5     again after part 1, it adds part 2's example
  python -m aoc new            today's puzzle, or the first that is not written
  python -m aoc new --wait     count down to the next unlock
"""
_GRACE_SECONDS = 2
_RETRY_PAUSES = (2, 3, 5, 10, 10)  # for a clock that is faster still


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "today's puzzle, else the first unwritten")
    parser.add_argument("--wait", action="store_true", help="scaffold now, and fetch when the puzzle unlocks")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzles = _chosen(workspace, args.days, wait=args.wait)
    if not args.wait:
        puzzles[-1].require_unlocked(time.time())
    site = Site(paced=len(puzzles) > 1)
    for puzzle in puzzles:
        say(str(puzzle), "bold")
        show_files(scaffold.scaffold_day(workspace, puzzle))
        if args.wait and (left := puzzle.unlocks_at + _GRACE_SECONDS - time.time()) > 0:
            count_down(left, "it unlocks in")
        _fill(workspace, site, puzzle, _RETRY_PAUSES if args.wait else ())
    say(f"Next: {puzzles[0].command('read')}, then {puzzles[0].command('watch')}")


def _chosen(workspace: Workspace, words: Sequence[str], *, wait: bool) -> list[Puzzle]:
    if words:
        year, named = selection.parse_words(workspace, words)
    else:
        current = calendar.upcoming(time.time()) if wait else calendar.today(time.time())
        year, named = selection.default_year(workspace), [current] if current else []
    unwritten = [puzzle for puzzle in calendar.event(year) if not workspace.day_file(puzzle).exists()]
    if not named and not unwritten:
        raise UserError(f"Every day of {year} is written. Name another, as in `python -m aoc new 2015 1`.")
    return named or unwritten[:1]


def _fill(workspace: Workspace, site: Site, puzzle: Puzzle, pauses: Sequence[int]) -> None:
    """Fetch what is missing. The scaffold stands whatever the site does, so its failures are only notes."""
    for what, fetch in ("input", _get_input), ("examples", _draft_examples):
        for pause in (*pauses, None):
            try:
                fetch(workspace, site, puzzle)
            except SiteError as error:
                if pause and isinstance(error, LockedError):
                    count_down(pause, "not open yet: trying again in")
                    site.failure = None
                    continue
                say(f"Could not fetch the {what}. {error}", "yellow", indent=2)
            break
        if site.failure:
            pauses = ()


def _get_input(workspace: Workspace, site: Site, puzzle: Puzzle) -> None:
    if not workspace.input_file(puzzle).exists():
        fetch_input(workspace, site, puzzle)
        say(f"wrote {files.shown(workspace.input_file(puzzle))}", indent=2)


def _draft_examples(workspace: Workspace, site: Site, puzzle: Puzzle) -> None:
    present = load_examples(workspace, puzzle, None)
    missing = set(puzzle.parts) - {part for example in present for part in example.expected}
    if not missing:
        return
    page = cached_page(workspace, puzzle)
    if page is None or len(page.articles) < len(puzzle.parts):
        page = look(workspace, site, puzzle)
    added = scaffold.add_examples(workspace, puzzle, scrape_examples(page), present, missing)
    name = files.shown(workspace.examples_file(puzzle))
    for example in added:
        answers = ", ".join(f"part {part}: {answer}" for part, answer in example.expected.items()) or "no answer"
        say(f"added an unchecked example to {name} ({answers})", indent=2)
    if not added and min(missing) <= len(page.articles):
        say(f"Found no example for part {min(missing)} on the page: add one to {name}.", "yellow", indent=2)
