"""Which private leaderboard a link names. Its key is a secret, so no message repeats a link."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from aoc.errors import UserError
from aoc.puzzle import SITE

_HOST = urlsplit(SITE).netloc
_PATH = re.compile(r"/([0-9]{4})/leaderboard/private/view/([0-9]{1,18})(?:\.json)?/?")
_ADVICE = f"Give the leaderboard's ID, or its link in quotes: {SITE}/YEAR/leaderboard/private/view/ID?view_key=KEY"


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


def without_key(message: str) -> str:
    return re.sub(r"view_key[^\s'\"]*", "view_key=...", message)
