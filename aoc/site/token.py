"""The session token and whose it is, kept where advent-of-code-data keeps it."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import LOG_IN, SiteError
from aoc.text import BOM, decode

_OWNERS = "token2id.json"
_QUOTES = "'\"\u2018\u2019\u201c\u201d"
_HOST = "adventofcode.com"
# The host; whether subdomains count, the path, whether it is secure, the expiry; the name and the value.
_COOKIE_LINE = re.compile(r"(?mi)^(?:#HttpOnly_)?([^#\s]+)\t(?:TRUE|FALSE)\t(?:[^\t\n]*\t){3}([^\t\n]*)\t?(.*)")


def data_folder() -> Path:
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def _config_folder() -> Path:
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_folder()).expanduser()


def file() -> Path:
    return _config_folder() / "token"


def find() -> str | None:
    if (variable := os.environ.get("AOC_SESSION", "")).strip():
        return clean(variable, "AOC_SESSION")
    try:
        text = decode(file().read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        cause = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else error
        raise SiteError(f"{file()} {cause}. Store the token again with {LOG_IN}.") from None
    return clean(text, str(file())) if text.strip() else None


def clean(text: str, origin: str) -> str:
    """The token out of whatever was pasted: quotes, `session=`, a whole Cookie header, a note after it."""
    if cookies := _COOKIE_LINE.findall(text):  # a cookies.txt, where other sites have a `session` too
        ours = (value for host, name, value in cookies if (host.lstrip(".").lower(), name) == (_HOST, "session"))
        if not (text := next(ours, "")):
            raise SiteError(f"{origin} has no `session` cookie of {_HOST}. Log in there, and export the cookies again.")
    cookie = re.search(r"(?i)session['\"]?\s*[=:](.*)", text)
    for candidate in text, cookie[1] if cookie else "":
        if token := re.match(rf"[\s{_QUOTES}{BOM}]*([0-9a-fA-F]+)(?:[\s{_QUOTES};]|$)", candidate):
            return token[1]
    raise SiteError(
        f"{origin} does not hold a session token, which is made of hex digits alone. "
        f"Copy the value of the site's `session` cookie, and store it with {LOG_IN}."
    )


def store(token: str) -> None:
    files.replace(file(), f"{token}\n".encode("ascii"), private=True)


def folder_of(token: str) -> Path | None:
    """The folder of the token's account, if the site has been asked before."""
    owner = _owners().get(token)
    return _folder(owner) if isinstance(owner, str) else None


def remember_owner(token: str, owner: str) -> Path:
    owners = json.dumps(_owners() | {token: owner}, indent=2, sort_keys=True)
    files.replace(_config_folder() / _OWNERS, owners.encode("ascii"), private=True)
    return _folder(owner)


def windows_name(owner: str) -> str:
    """With what Windows refuses in a folder's name written as in a URL. Any other name stays as aocd has it."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]|[. ]$', lambda found: f"%{ord(found[0]):02X}", owner)


def _folder(owner: str) -> Path:
    return data_folder() / (windows_name(owner) if sys.platform == "win32" else owner)


def hide_owners() -> None:
    """aocd leaves its list of tokens readable by everyone."""
    with suppress(OSError):
        (_config_folder() / _OWNERS).chmod(0o600)


def _owners() -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):  # only a memo: the site can be asked again
        return dict(json.loads((_config_folder() / _OWNERS).read_bytes()))
    return {}
