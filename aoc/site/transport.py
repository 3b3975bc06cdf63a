"""Every request, through advent-of-code-data's client, with the guards that it lacks."""

import logging
import os
import re
from typing import Any

import urllib3

from aoc.errors import LOG_IN, NoReplyError, SiteError, expired_token
from aoc.site import route

# aocd sets up a proxy of its own as it is imported, and fails on forms that are valid.
_hidden = {name: os.environ.pop(name) for name in ("http_proxy", "https_proxy") if name in os.environ}
try:
    from aocd.exceptions import DeadTokenError
    from aocd.utils import USER_AGENT, get_owner, http
finally:
    os.environ.update(_hidden)

__all__ = ["Response", "http", "identify", "introduce"]

Response = urllib3.BaseHTTPResponse
_TIMEOUT = urllib3.Timeout(connect=10, read=15)
_UNTRUSTED = (
    "Behind a company's proxy, add its certificate to the system's store, or name it in SSL_CERT_FILE. "
    "With python.org's macOS build, run `Install Certificates.command`."
)
http.pool_manager = route.pool_manager()
_urlopen = http.pool_manager.urlopen


def introduce(contact: str | None) -> None:
    http.pool_manager.headers = {"User-Agent": route.user_agent(contact, USER_AGENT)}


def identify(token: str) -> str:
    """The name that aocd gives to this token's account."""
    try:
        return get_owner(token)
    except DeadTokenError:
        raise expired_token() from None
    except (AttributeError, IndexError):
        raise SiteError("The site's settings page could not be understood. Try again later.") from None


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


http.pool_manager.urlopen = _guarded_urlopen  # type: ignore[method-assign,assignment]
logging.getLogger("aocd").setLevel(logging.CRITICAL)  # it logs a dead token whole
