"""The site, as one command sees it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from aoc.errors import LockedError, SiteError, expired_token
from aoc.puzzle import Puzzle
from aoc.runner.start_up.sitecustomize import our_request
from aoc.site import transport
from aoc.site.page import Page, gist, is_logged_out, read_page, reply_message
from aoc.site.replies import Reply, read_reply
from aoc.site.transport import http
from aoc.text import input_text

_PACE_SECONDS = 1.0


class Site:
    def __init__(self, token: str | None, contact: str | None, *, paced: bool = False) -> None:
        transport.introduce(contact)
        self._token = token
        self._paced = paced
        self._next_request_at = 0.0
        self.failure: SiteError | None = None  # after one, this command makes no more requests

    def owner(self) -> str:
        """The name that aocd gives to the token's account."""
        with self._request():
            return transport.identify(self._token or "")

    def input(self, puzzle: Puzzle) -> str:
        with self._request():
            try:
                return input_text(self._get(puzzle, f"{puzzle.url}/input"))
            except ValueError as error:
                raise SiteError(f"What the site sent for {puzzle} {error}. Nothing is saved: try again.") from None

    def page(self, puzzle: Puzzle) -> Page:
        """With no token it shows part 1 alone."""
        with self._request():
            page = read_page(self._get(puzzle, puzzle.url).decode(errors="replace"), puzzle)
            if page is None:
                raise SiteError(f"{puzzle.url} does not look like the puzzle's page. Try again later.")
            if self._token and not page.logged_in:
                raise expired_token()
            return page

    def post(self, puzzle: Puzzle, part: int, answer: str) -> Reply:
        """Send an answer, with no questions asked: the rules have been asked before."""
        with self._request():
            http.pool_manager.clear()  # a connection may have died unnoticed during a long part or a cooldown
            fields = {"level": str(part), "answer": answer}
            response = http.post(f"{puzzle.url}/answer", token=self._token or "", fields=fields)
            if is_logged_out(html := response.data.decode(errors="replace")) or response.status in (302, 400):
                raise expired_token()
            reply = read_reply(reply_message(html) or "")
            if response.status != 200 or reply.kind == "unknown":
                raise SiteError(
                    f"The site's reply (HTTP {response.status}) is no verdict, so nothing is remembered and "
                    f"the next run will look again. It said: {reply.message or gist(html)}"
                )
            return reply

    def get(self, url: str) -> transport.Response:
        """Return whatever the site replies, for a page that is no puzzle's."""
        with self._request():
            return http.get(url, token=self._token, redirect=False)

    def _get(self, puzzle: Puzzle, url: str) -> bytes:
        response = http.get(url, token=self._token, redirect=False)
        if response.status == 404:
            raise LockedError(f"The site says that {puzzle} is still locked. Is your clock fast? Try again soon.")
        is_turned_away = url != puzzle.url and (response.status == 302 or b"[Log In]" in response.data)
        if is_turned_away or response.status == 400 or b"Please log in to get" in response.data[:200]:
            raise expired_token()
        if response.status != 200:
            raise SiteError(f"The site answered HTTP {response.status} to {url}. Try again later.")
        return response.data

    @contextmanager
    def _request(self) -> Iterator[None]:
        if self.failure:
            raise self.failure
        if self._paced:
            time.sleep(max(0, self._next_request_at - time.monotonic()))
        try:
            with our_request():
                yield
        except SiteError as error:
            self.failure = error
            raise
        finally:
            self._next_request_at = time.monotonic() + _PACE_SECONDS
