import json
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from aoc.commands import options
from aoc.flow.session import Session
from aoc.puzzle import clock, event
from aoc.report.output import Output
from aoc.report.tables import show_table
from aoc.report.terminal import say
from aoc.site.leaderboard import MALFORMED, Member, ranked
from aoc.workspace import files
from aoc.workspace.documents import open_workspace
from aoc.workspace.selection import default_year

JSON: dict[str, object] = {"year": None, "id": None, "fetched": None, "members": []}
EXAMPLES = """\
  python -m aoc leaderboard 123456 --year 2021     the ID ends the leaderboard's address
"""
_CACHE_SECONDS = 900  # the site's rule


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=options.count, metavar="ID")
    parser.add_argument("--year", type=int, help="default: the workspace's")


def main(args: Namespace, output: Output) -> None:
    year = default_year(open_workspace()) if args.year is None else args.year
    puzzles = event(year)
    puzzles[0].require_unlocked(time.time())
    members, fetched = _cached_or_fetched(Session(), year, args.id)
    output.fields.update(year=year, id=args.id, fetched=fetched, members=[member._asdict() for member in members])

    say(f"{year} leaderboard {args.id}", "bold")
    header = ["rank", "score", "stars", "".join(str(puzzle.day % 10) for puzzle in puzzles), "name"]
    show_table(header, [_row(member) for member in members], ">>><<")
    fresh_in = clock(fetched + _CACHE_SECONDS - time.time())
    say(f"★ both stars, + one. The site allows the next refresh in {fresh_in}.", "dim")


def _cached_or_fetched(session: Session, year: int, board: int) -> tuple[list[Member], float]:
    cache = session.account.folder / f"leaderboard_{year}_{board}.json"
    with session.account.lock(cache.stem):
        with suppress(OSError, *MALFORMED):
            kept = json.loads(cache.read_bytes())
            if abs(time.time() - kept["fetched"]) < _CACHE_SECONDS:
                return ranked(kept["board"], year), kept["fetched"]
        kept = {"board": session.site.leaderboard(year, board), "fetched": time.time()}
        files.replace(cache, json.dumps(kept).encode("ascii"))
        return ranked(kept["board"], year), kept["fetched"]


def _row(member: Member) -> list[str]:
    name = " ".join((member.name or f"(anonymous user #{member.id})").split())
    days = "".join("·+★"[min(stars, 2)] for stars in member.days)
    return [str(member.rank), str(member.score), str(member.stars), days, name]
