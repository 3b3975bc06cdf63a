import time
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.tables import show_table
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.features.year.board import Board, Member, read_link
from aoc.features.year.standings import CACHE_SECONDS, standings
from aoc.puzzle import clock, event, existing
from aoc.submit.session import Session
from aoc.workspace.documents import open_workspace
from aoc.workspace.selection import default_year

JSON: dict[str, object] = {"year": None, "id": None, "day": None, "fetched": None, "members": []}
EXAMPLES = """\
  python -m aoc leaderboard 123456 --year 2021     the ID ends the leaderboard's address
  python -m aoc leaderboard 123456 --day 4         each member's time to each star
  python -m aoc leaderboard "LINK"                 a read-only link, which needs no login
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("board", type=_id_or_link, metavar="ID", help="the leaderboard's ID, or its read-only link")
    parser.add_argument("--year", type=int, help="default: the link's, or else the workspace's")
    parser.add_argument("--day", type=options.count, metavar="N", help="show the times to this day's stars")
    parser.add_argument("--all", action="store_true", help="list the members who have no star, too")


def main(args: Namespace, output: Output) -> None:
    board = _board(args.board, args.year)
    existing(board.year, args.day or 1).require_unlocked(time.time())
    members, fetched = standings(Session(), board)
    output.fields.update(year=board.year, id=board.id, day=args.day, fetched=fetched, members=list(map(_row, members)))

    listed = [member for member in members if args.all or (member.days[args.day - 1] if args.day else member.stars)]
    if args.day:
        say(f"{board.year} day {args.day}, leaderboard {board.id}", "bold")
        _show_day(listed, args.day)
    else:
        say(f"{board.year} leaderboard {board.id}", "bold")
        _show_year(listed, board.year)
    if idle := len(members) - len(listed):
        who = "1 member has" if idle == 1 else f"{idle} members have"
        say(f"{who} no star{' on this day' if args.day else ''}. `--all` lists them.")
    legend = "Times count from the unlock" if args.day else "★ both stars, + one"
    say(f"{legend}. The site allows the next refresh in {clock(fetched + CACHE_SECONDS - time.time())}.", "dim")


def _row(member: Member) -> dict[str, object]:
    row = member._asdict()
    del row["finishes"]
    return row


def _id_or_link(text: str) -> int | Board:
    return options.count(text) if text.isdecimal() else read_link(text)


def _board(named: int | Board, year: int | None) -> Board:
    if isinstance(named, int):
        return Board(default_year(open_workspace()) if year is None else year, named)
    if year not in (None, named.year):
        raise UserError(f"The link is for {named.year}, not {year}. Leave out `--year`, or change the link's year.")
    return named


def _show_year(members: list[Member], year: int) -> None:
    header = ["rank", "score", "stars", "".join(str(puzzle.day % 10) for puzzle in event(year)), "name"]
    rows = []
    for member in members:
        days = "".join("·+★"[min(stars, 2)] for stars in member.days)
        rows.append([str(member.rank), str(member.score), str(member.stars), days, _name(member)])
    show_table(header, rows, ">>><<")


def _show_day(members: list[Member], day: int) -> None:
    rows = []
    for rank, member in enumerate(sorted(members, key=lambda member: member.finishes[day - 1]), start=1):
        times = ["-" if seconds is None else clock(seconds) for seconds in member.times[day - 1].values()]
        rows.append([str(rank) if member.days[day - 1] else "-", *times, _name(member)])
    show_table(["rank", "part 1", "part 2", "between", "name"], rows, ">>>><")


def _name(member: Member) -> str:
    return " ".join((member.name or f"(anonymous user #{member.id})").split())
