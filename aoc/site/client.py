"""The site, as one command sees it: each thing is asked for once, and not at all if it is cached."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from aoc.errors import LockedError, SiteError
from aoc.puzzle import Puzzle
from aoc.site import session
from aoc.site.account import Account, hide_tokens, known_account, remember_account
from aoc.site.replies import Reply, read_reply
from aoc.text import input_text

if TYPE_CHECKING:
    from aoc.site.page import Page
    from aoc.site.transport import Response

_PACE_SECONDS = 1.0


class Site:
    """Modules that bring in aocd and BeautifulSoup are imported by the first request that needs them."""

    def __init__(self, *, paced: bool = False) -> None:
        self._paced = paced
        self._next_request_at = 0.0
        self._pages: dict[Puzzle, Page] = {}
        self.failure: SiteError | None = None  # after one, this command makes no more requests

    @cached_property
    def token(self) -> str | None:
        return session.find_token()

    @cached_property
    def account(self) -> Account:
        token = self.require_token()
        hide_tokens()
        if account := known_account(token):
            return account
        from aoc.site import transport

        with self._request():
            return remember_account(token, transport.identify(token))

    def input(self, puzzle: Puzzle) -> str:
        """The account's own input."""
        puzzle.require_unlocked(time.time())
        if (text := self.account.cached_input(puzzle)) is not None:
            return text
        with self._request():
            response = self._get_unlocked(puzzle, f"{puzzle.url}/input")
            try:
                text = input_text(response.body)
            except ValueError as error:
                raise SiteError(f"What the site sent for {puzzle} {error}. Nothing is saved: try again.") from None
        self.account.cache_input(puzzle, text)
        return text

    def page(self, puzzle: Puzzle, *, again: bool = False) -> "Page":
        """The day's page. With no token it shows part 1 alone."""
        puzzle.require_unlocked(time.time())
        if again or puzzle not in self._pages:
            from aoc.site.page import read_page

            with self._request():
                page = read_page(self._get_unlocked(puzzle, puzzle.url).text, puzzle)
                if page is None:
                    raise SiteError(f"{puzzle.url} does not look like the puzzle's page. Try again later.")
                if self.token and not page.logged_in:
                    raise session.expired()
            self._pages[puzzle] = page
        return self._pages[puzzle]

    def post(self, puzzle: Puzzle, part: int, answer: str) -> Reply:
        """Send an answer, with no questions asked: `Submitter` asks them."""
        from aoc.site import page, transport

        with self._request():
            fields = {"level": str(part), "answer": answer}
            response = transport.post(f"{puzzle.url}/answer", self.require_token(), fields)
            if page.is_logged_out(response.text) or response.status in (302, 400):
                raise session.expired()
            reply = read_reply(page.reply_message(response.text) or "")
            if response.status != 200 or reply.kind == "unknown":
                raise SiteError(
                    f"The site's reply (HTTP {response.status}) is no verdict, so nothing is remembered and "
                    f"the next run will look again. It said: {reply.message or page.gist(response.text)}"
                )
        return reply

    def fetch(self, url: str) -> "Response":
        from aoc.site import transport

        with self._request():
            return transport.get(url, self.require_token())

    def _get_unlocked(self, puzzle: Puzzle, url: str) -> "Response":
        from aoc.site import transport

        response = transport.get(url, self.token)
        if response.status == 404:
            raise LockedError(f"The site says that {puzzle} is still locked. Is your clock fast? Try again soon.")
        if response.status == 400 or b"Please log in to get" in response.body[:200]:
            raise session.expired()
        if response.status != 200:
            raise SiteError(f"The site answered HTTP {response.status} to {url}. Try again later.")
        return response

    def require_token(self) -> str:
        if self.token is None:
            raise SiteError(f"This needs the site, but {session.no_token()}. Run {session.LOG_IN}.")
        return self.token

    @contextmanager
    def _request(self) -> Iterator[None]:
        if self.failure:
            raise self.failure
        if self._paced:
            time.sleep(max(0, self._next_request_at - time.monotonic()))
        try:
            yield
        except SiteError as error:
            self.failure = error
            raise
        finally:
            self._next_request_at = time.monotonic() + _PACE_SECONDS
