"""`status` and `leaderboard` put a year on one page.

`status` reads only local files, unless `syncing.py` fetches first; `calendar.py` draws them, and `readme.py` keeps the
table in a README. `standings.py` fetches a private leaderboard no more often than the site allows.
"""

from aoc.hooks import AFTERWARDS, EVERY_NIGHT, Command, Hooks


def register(hooks: Hooks) -> None:
    hooks.commands["status"] = Command(EVERY_NIGHT, "show a year's calendar", f"{__name__}.status_command")
    hooks.commands["leaderboard"] = Command(AFTERWARDS, "show a private leaderboard", f"{__name__}.leaderboard_command")
