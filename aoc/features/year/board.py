"""A private leaderboard: which one a link names, and its JSON as ranked members. No message repeats a link's key."""

import re
from math import inf
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from aoc.errors import UserError
from aoc.puzzle import SITE, Puzzle, event

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError)
_HOST = urlsplit(SITE).netloc
_PATH = re.compile(r"/([0-9]{4})/leaderboard/private/view/([0-9]{1,18})(?:\.json)?/?")
_ADVICE = f"Give the leaderboard's ID, or its link in quotes: {SITE}/YEAR/leaderboard/private/view/ID?view_key=KEY"


Finish = list[tuple[float, int]]  # it sorts a day's members: by the second star, then by the first


class Times(NamedTuple):
    """Seconds from a day's unlock to each star, and from the first star to the second."""

    part_1: int | None
    part_2: int | None
    between: int | None


class Member(NamedTuple):
    rank: int
    id: str
    name: str | None
    score: int
    stars: int
    days: list[int]  # the stars for each day, from day 1
    times: list[Times]  # likewise
    finishes: list[Finish]  # likewise


def ranked(data: Any, year: int) -> list[Member]:
    members = sorted(data["members"].items(), key=lambda item: _standing(item[1]))
    return [
        Member(
            rank,
            id,
            None if member.get("name") is None else str(member["name"]),
            int(member["local_score"]),
            int(member["stars"]),
            [len(member["completion_day_level"].get(str(puzzle.day), ())) for puzzle in event(year)],
            [_times(member, puzzle) for puzzle in event(year)],
            [_finish(member, puzzle) for puzzle in event(year)],
        )
        for rank, (id, member) in enumerate(members, start=1)
    ]


def _times(member: Any, puzzle: Puzzle) -> Times:
    stars = member["completion_day_level"].get(str(puzzle.day), {})
    first, second = (
        int(stars[part]["get_star_ts"]) - int(puzzle.unlocks_at) if part in stars else None for part in "12"
    )
    return Times(first, second, None if first is None or second is None else second - first)


def _finish(member: Any, puzzle: Puzzle) -> Finish:
    """`star_index` gives the order of the stars within a second."""
    stars = member["completion_day_level"].get(str(puzzle.day), {})
    both = (stars.get(part, {}) for part in "21")
    return [(float(star.get("get_star_ts", inf)), int(star.get("star_index") or 0)) for star in both]


def _standing(member: Any) -> tuple[int, int, int]:
    return -int(member["local_score"]), -int(member["stars"]), int(member.get("last_star_ts") or 0)


class Board(NamedTuple):
    year: int
    id: int
    key: str | None = None  # of a read-only link

    @property
    def url(self) -> str:
        query = f"?{urlencode({'view_key': self.key})}" if self.key else ""
        return f"{SITE}/{self.year}/leaderboard/private/view/{self.id}.json{query}"


def read_link(text: str) -> Board:
    text = text.strip()
    try:
        link = urlsplit(text if "://" in text else f"https://{text}")
        query = parse_qs(link.query, errors="strict")
        link.query.encode("ascii")
    except ValueError:
        raise UserError(f"That link cannot be read. {_ADVICE}") from None
    if link.scheme not in ("http", "https") or link.netloc.lower().removeprefix("www.") != _HOST:
        raise UserError(f"That is neither an ID nor a link to {_HOST}, so nothing is requested. {_ADVICE}")
    if not (path := _PATH.fullmatch(link.path)):
        raise UserError(f"That link is not to a private leaderboard. {_ADVICE}")
    return Board(int(path[1]), int(path[2]), query.get("view_key", [None])[0])
