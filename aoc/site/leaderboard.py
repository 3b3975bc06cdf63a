"""A private leaderboard's JSON, as ranked members."""

from typing import Any, NamedTuple

from aoc.puzzle import Puzzle, event

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError)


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
        )
        for rank, (id, member) in enumerate(members, start=1)
    ]


def _times(member: Any, puzzle: Puzzle) -> Times:
    stars = member["completion_day_level"].get(str(puzzle.day), {})
    first, second = (
        int(stars[part]["get_star_ts"]) - int(puzzle.unlocks_at) if part in stars else None for part in "12"
    )
    return Times(first, second, None if first is None or second is None else second - first)


def _standing(member: Any) -> tuple[int, int, int]:
    return -int(member["local_score"]), -int(member["stars"]), int(member.get("last_star_ts") or 0)
