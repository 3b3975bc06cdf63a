"""A private leaderboard, fetched no more often than the site allows."""

import json
import time
from contextlib import suppress
from typing import Any, NamedTuple

from aoc.errors import SiteError
from aoc.puzzle import SITE, event
from aoc.site import session
from aoc.site.client import Site
from aoc.workspace import files

CACHE_SECONDS = 900
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


class Member(NamedTuple):
    rank: int
    id: str
    name: str | None
    score: int
    stars: int
    days: list[int]  # the stars for each day, from day 1


def leaderboard(site: Site, year: int, board: int) -> tuple[list[Member], float]:
    """The members by rank, and when they were fetched."""
    name = f"leaderboard_{year}_{board}"
    cache = site.account.folder / f"{name}.json"
    with site.account.lock(name):
        with suppress(OSError, *_MALFORMED):
            kept = json.loads(cache.read_bytes())
            if abs(time.time() - kept["fetched"]) < CACHE_SECONDS:
                return _ranked(kept["board"], year), kept["fetched"]
        response = site.fetch(f"{SITE}/{year}/leaderboard/private/view/{board}.json")
        if response.status != 200:
            raise SiteError(
                f"The site refused leaderboard {board} (HTTP {response.status}). Check the ID, and that you "
                f"are a member. If you are, your token has expired: renew it with {session.LOG_IN}."
            )
        try:
            data = json.loads(response.body)
            members = _ranked(data, year)
        except _MALFORMED:
            raise SiteError(f"What the site sent for {board} is not a leaderboard. Try again later.") from None
        fetched = time.time()
        files.replace(cache, json.dumps({"fetched": fetched, "board": data}).encode("ascii"))
        return members, fetched


def _ranked(data: Any, year: int) -> list[Member]:
    members = sorted(data["members"].items(), key=lambda item: _standing(item[1]))
    return [
        Member(
            rank,
            id,
            None if member.get("name") is None else str(member["name"]),
            int(member["local_score"]),
            int(member["stars"]),
            [len(member["completion_day_level"].get(str(puzzle.day), ())) for puzzle in event(year)],
        )
        for rank, (id, member) in enumerate(members, start=1)
    ]


def _standing(member: Any) -> tuple[int, int, int]:
    return -int(member["local_score"]), -int(member["stars"]), int(member.get("last_star_ts") or 0)
