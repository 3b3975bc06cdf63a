"""A private leaderboard, fetched no more often than the site allows."""

import json
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from aoc import files
from aoc.errors import LOG_IN, NoReplyError, SiteError
from aoc.features.year.board import MALFORMED, Board, Member, ranked
from aoc.puzzle import clock
from aoc.site import token
from aoc.site.account import Account
from aoc.submit.session import Session

CACHE_SECONDS = 900  # the site's rule


def standings(session: Session, board: Board) -> tuple[list[Member], float]:
    """Return the members, and when the site gave them."""
    # A read-only link belongs to no account, so all of them share a folder.
    reader = Account(token.data_folder() / "leaderboards") if board.key else session.account
    cache = reader.folder / f"leaderboard_{board.year}_{board.id}.json"
    with reader.lock(cache.stem):
        with suppress(OSError, *MALFORMED):
            kept = json.loads(cache.read_bytes())
            if abs(time.time() - kept["fetched"]) < CACHE_SECONDS:
                return ranked(kept["board"], board.year), kept["fetched"]
        data, fetched = _fetch(session, board, cache.with_suffix(".refused")), time.time()
        files.replace(cache, json.dumps({"board": data, "fetched": fetched}).encode())
        return ranked(data, board.year), fetched


def _fetch(session: Session, board: Board, refusal: Path) -> object:
    """Ask the site, unless it has refused this token or key in the last `CACHE_SECONDS`."""
    asker = sha256((board.key or session.require_token()).encode()).hexdigest()
    with suppress(OSError, *MALFORMED):
        kept = json.loads(refusal.read_bytes())
        age = time.time() - kept["refused"]
        if kept["asker"] == asker and abs(age) < CACHE_SECONDS:
            wait, means = clock(CACHE_SECONDS - age), "link" if board.key else "token"
            raise SiteError(f"{kept['message']} With this {means}, the site is not asked again for {wait}.")
    try:
        return _ask(session, board)
    except NoReplyError:
        raise
    except SiteError as error:
        kept = {"refused": time.time(), "asker": asker, "message": str(error)}
        files.replace(refusal, json.dumps(kept).encode())
        raise


def _ask(session: Session, board: Board) -> object:
    """Return the site's JSON, which `ranked` is known to read."""
    response = (session.site_for(None) if board.key else session.site).get(board.url)
    if response.status != 200:
        advice = (
            "Check that the link is whole, or ask the leaderboard's owner for the current one."
            if board.key
            else f"Check the ID, and that you are a member. If you are, your token has expired: renew it with {LOG_IN}."
        )
        raise SiteError(f"The site refused leaderboard {board.id} (HTTP {response.status}). {advice}")
    try:
        ranked(data := json.loads(response.data), board.year)
    except MALFORMED:
        raise SiteError(f"What the site sent for {board.id} is not a leaderboard. Try again later.") from None
    return data
