import time
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.puzzle import clock, event
from aoc.report.output import Output
from aoc.report.tables import show_table
from aoc.report.terminal import say
from aoc.site.client import Site
from aoc.site.leaderboard import CACHE_SECONDS, Member, leaderboard
from aoc.workspace.documents import open_workspace
from aoc.workspace.selection import default_year

JSON: dict[str, object] = {"year": None, "id": None, "fetched": None, "members": []}
EXAMPLES = """\
examples:
  python -m aoc leaderboard 123456 --year 2021     the ID ends the leaderboard's address
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=options.count, metavar="ID")
    parser.add_argument("--year", type=int, help="default: the workspace's")


def main(args: Namespace, output: Output) -> None:
    year = default_year(open_workspace()) if args.year is None else args.year
    puzzles = event(year)
    puzzles[0].require_unlocked(time.time())
    members, fetched = leaderboard(Site(), year, args.id)
    output.fields.update(year=year, id=args.id, fetched=fetched, members=[member._asdict() for member in members])

    say(f"{year} leaderboard {args.id}", "bold")
    header = ["rank", "score", "stars", "".join(str(puzzle.day % 10) for puzzle in puzzles), "name"]
    show_table(header, [_row(member) for member in members], ">>><<")
    fresh_in = clock(fetched + CACHE_SECONDS - time.time())
    say(f"★ both stars, + one. The site allows the next refresh in {fresh_in}.", "dim")


def _row(member: Member) -> list[str]:
    name = " ".join((member.name or f"(anonymous user #{member.id})").split())
    days = "".join("·+★"[min(stars, 2)] for stars in member.days)
    return [str(member.rank), str(member.score), str(member.stars), days, name]
