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


class Member(NamedTuple):
    rank: int
    id: str
    name: str | None
    score: int
    stars: int
    days: list[int]  # the stars for each day, from day 1
    times: list[dict[str, int | None]]  # for each day, the seconds from the unlock to each star, and between them
    finishes: list[list[tuple[float, int]]]  # for each day, what ranks a member: the second star, and then the first


def ranked(data: Any, year: int) -> list[Member]:
    members = []
    for rank, (id, member) in enumerate(sorted(data["members"].items(), key=_standing), start=1):
        days = [member["completion_day_level"].get(str(puzzle.day), {}) for puzzle in event(year)]
        name = member.get("name") and str(member["name"])
        times, finishes = list(map(_times, days, event(year))), list(map(_finish, days))
        score, stars = int(member["local_score"]), int(member["stars"])
        members.append(Member(rank, id, name, score, stars, list(map(len, days)), times, finishes))
    return members


def _times(stars: Any, puzzle: Puzzle) -> dict[str, int | None]:
    first, second = (
        int(stars[part]["get_star_ts"]) - int(puzzle.unlocks_at) if part in stars else None for part in "12"
    )
    return {"part_1": first, "part_2": second, "between": None if first is None or second is None else second - first}


def _finish(stars: Any) -> list[tuple[float, int]]:
    """The site's `star_index` gives the order of the stars within a second."""
    both = (stars.get(part, {}) for part in "21")
    return [(float(star.get("get_star_ts", inf)), int(star.get("star_index") or 0)) for star in both]


def _standing(entry: tuple[str, Any]) -> tuple[int, int, int]:
    _, member = entry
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
