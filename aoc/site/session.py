"""The session token, kept where advent-of-code-data keeps it."""

import os
import re
from pathlib import Path

from aoc.errors import SiteError
from aoc.text import BOM, decode
from aoc.workspace import files

LOG_IN = "`python -m aoc login`"
_QUOTES = "'\"\u2018\u2019\u201c\u201d"


def data_folder() -> Path:
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def config_folder() -> Path:
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_folder()).expanduser()


def token_file() -> Path:
    return config_folder() / "token"


def find_token() -> str | None:
    if (variable := os.environ.get("AOC_SESSION", "")).strip():
        return clean_token(variable, "AOC_SESSION")
    try:
        text = decode(token_file().read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        cause = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else error
        raise SiteError(f"{token_file()} {cause}. Store the token again with {LOG_IN}.") from None
    return clean_token(text, str(token_file())) if text.strip() else None


def clean_token(text: str, origin: str) -> str:
    """The token out of whatever was pasted: quotes, `session=`, a whole Cookie header, a note after it."""
    cookie = re.search(r"(?i)session['\"]?\s*[=:](.*)", text)
    for candidate in text, cookie[1] if cookie else "":
        if token := re.match(rf"[\s{_QUOTES}{BOM}]*([0-9a-fA-F]+)(?:[\s{_QUOTES};]|$)", candidate):
            return token[1]
    raise SiteError(
        f"{origin} does not hold a session token, which is made of hex digits alone. "
        f"Copy the value of the site's `session` cookie, and store it with {LOG_IN}."
    )


def store_token(token: str) -> None:
    files.replace(token_file(), f"{token}\n".encode("ascii"), private=True)


def no_token() -> str:
    return f"{token_file()} is empty" if token_file().exists() else "you are not logged in"


def expired() -> SiteError:
    unset = " AOC_SESSION is set and takes precedence: renew or unset it." if os.getenv("AOC_SESSION") else ""
    return SiteError(
        "Your token has expired, or is not valid. Log in to the site in a browser, "
        f"then store its `session` cookie with {LOG_IN}.{unset}"
    )
