"""The token out of a cookies.txt, and an account's folder on Windows."""

import pytest

from aoc.errors import SiteError
from aoc.site.token import clean, windows_name

HEAD = "# Netscape HTTP Cookie File\n\n"


def cookie(host, name, value):
    return f"{host}\tTRUE\t/\tTRUE\t1900000000\t{name}\t{value}\n"


OTHERS = (
    cookie(".example.com", "session", "bad1")
    + cookie("#HttpOnly_.notadventofcode.com", "session", "bad2")
    + cookie("adventofcode.com.example.com", "session", "bad3")
    + cookie(".adventofcode.com", "old_session", "bad4")
    + cookie(".example.com", "state", "session=bad5")
    + cookie("# .adventofcode.com", "session", "bad6")
)


@pytest.mark.parametrize("host", [".adventofcode.com", "adventofcode.com", "#HttpOnly_.adventofcode.com"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_cookie_file_gives_the_sites_own_session(host, newline):
    ours = cookie(host, "session", "c0ffee")
    for text in ours, HEAD + OTHERS + ours + OTHERS:
        assert clean(text.replace("\n", newline), "It") == "c0ffee"


def test_another_sites_session_is_never_taken():
    with pytest.raises(SiteError, match=r"no `session` cookie of adventofcode\.com"):
        clean(HEAD + OTHERS, "It")


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        ("github.Zoë B.12", "github.Zoë B.12"),
        ('google.Robert "Bob" Z.7', "google.Robert %22Bob%22 Z.7"),
        ("a/b\\c:d*?<>|.", "a%2Fb%5Cc%3Ad%2A%3F%3C%3E%7C%2E"),
    ],
)
def test_an_accounts_folder_has_a_name_that_windows_takes(owner, name):
    assert windows_name(owner) == name
