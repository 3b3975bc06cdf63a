"""A private leaderboard's JSON, as ranked members."""

from typing import Any, NamedTuple

from aoc.puzzle import event

MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


class Member(NamedTuple):
    rank: int
    id: str
    name: str | None
    score: int
    stars: int
    days: list[int]  # the stars for each day, from day 1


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
        )
        for rank, (id, member) in enumerate(members, start=1)
    ]


def _standing(member: Any) -> tuple[int, int, int]:
    return -int(member["local_score"]), -int(member["stars"]), int(member.get("last_star_ts") or 0)
