"""Every request to the site. They go through advent-of-code-data's client, with the guards that it lacks."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import urllib3

from aoc.errors import LOG_IN, LockedError, NoReplyError, SiteError, expired_token
from aoc.puzzle import Puzzle
from aoc.runner.start_up.sitecustomize import our_request
from aoc.site import route
from aoc.site.page import Page, gist, is_logged_out, read_page, reply_message
from aoc.site.replies import Reply, read_reply
from aoc.text import input_text

# aocd sets up a proxy of its own as it is imported, and fails on forms that are valid.
_hidden = {name: os.environ.pop(name) for name in ("http_proxy", "https_proxy") if name in os.environ}
try:
    from aocd.exceptions import DeadTokenError
    from aocd.utils import USER_AGENT, get_owner, http
finally:
    os.environ.update(_hidden)

_PACE_SECONDS = 1.0
_TIMEOUT = urllib3.Timeout(connect=10, read=15)
_UNTRUSTED = (
    "Behind a company's proxy, add its certificate to the system's store, or name it in SSL_CERT_FILE. "
    "With python.org's macOS build, run `Install Certificates.command`."
)


class Site:
    """The site, as one command sees it."""

    def __init__(self, token: str | None, contact: str | None, *, paced: bool = False) -> None:
        http.pool_manager.headers = {"User-Agent": route.user_agent(contact, USER_AGENT)}
        self._token = token
        self._paced = paced
        self._next_request_at = 0.0
        self.failure: SiteError | None = None  # after one, this command makes no more requests

    def owner(self) -> str:
        """The name that aocd gives to the token's account."""
        with self._request():
            try:
                return get_owner(self._token or "")
            except DeadTokenError:
                raise expired_token() from None
            except (AttributeError, IndexError):
                raise SiteError("The site's settings page could not be understood. Try again later.") from None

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

    def get(self, url: str) -> urllib3.BaseHTTPResponse:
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


def _guarded_urlopen(method: str, url: str, **options: Any) -> urllib3.BaseHTTPResponse:
    """One attempt, with a timeout: a retry or a redirect could post an answer twice."""
    options |= {"timeout": _TIMEOUT, "retries": False, "redirect": False}
    shown = url.partition("?")[0]  # a query may hold a secret
    try:
        response = _urlopen(method, url, **options)
    except urllib3.exceptions.ReadTimeoutError:
        raise NoReplyError(f"No reply in time from {shown}. Check your connection, and try again.") from None
    except (urllib3.exceptions.HTTPError, OSError) as error:
        cause = re.sub(r"\?[^\s'\"]*", "", _cause(error))
        step = _UNTRUSTED if "certificate" in str(error).lower() else "Check your connection, and try again."
        raise NoReplyError(f"Cannot reach {shown} ({cause}). {step}") from None
    if response.status >= 500 or response.status in (403, 429):
        token_suspect = (method, response.status) == ("GET", 500) and "Cookie" in (options.get("headers") or {})
        hint = f" A malformed token has that effect too: see {LOG_IN}." if token_suspect else ""
        raise SiteError(f"The site answered HTTP {response.status} to {shown}. Try again later.{hint}")
    return response


def _cause(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


# aocd's `http.get` and `http.post` end in this method, so from here on they are guarded.
http.pool_manager = route.pool_manager()
_urlopen, http.pool_manager.urlopen = http.pool_manager.urlopen, _guarded_urlopen  # type: ignore[method-assign,assignment]
logging.getLogger("aocd").setLevel(logging.CRITICAL)  # it logs a dead token whole
