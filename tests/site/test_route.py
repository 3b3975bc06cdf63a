"""Proxies, certificates and the User-Agent."""

from base64 import b64encode
from email.message import Message

import pytest

from aoc.site import route
from aoc.workspace.schema import parse

FETCH = "run 2021 1 --no-submit --json"


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"HTTPS_PROXY": "http://a:1"}, "http://a:1"),
        ({"https_proxy": "a:1", "http_proxy": "http://b:2"}, "http://a:1"),
        ({"http_proxy": "http://b:2"}, "http://b:2"),
        ({"https_proxy": "http://a:1", "no_proxy": "localhost, .adventofcode.com"}, None),
        ({"https_proxy": "http://a:1", "NO_PROXY": "example.com"}, "http://a:1"),
    ],
)
def test_the_proxy_is_chosen_as_the_standard_library_does(monkeypatch, variables, chosen):
    for name in "http_proxy", "https_proxy":
        monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert route.proxy() == chosen


@pytest.fixture
def day(user, site):
    user.day("def part_1(self): return self.text")
    site.add(2021, 1, "50", 50, 70)


def test_a_proxy_in_upper_case_with_a_password_and_the_users_contact(user, site, day):
    user.write("config.yaml", "contact: me@example.com")
    del user.env["http_proxy"]
    proxy = user.env.pop("https_proxy").replace("//", "//me:p%40ss@")
    assert user(FETCH, HTTPS_PROXY=proxy).rows("answer") == ["50", None]
    assert set(site.proxy_logins) == {f"Basic {b64encode(b'me:p@ss').decode()}"}
    assert all(" (me@example.com) via github.com/wimglenn" in request.agent for request in site.requests)


def test_an_untrusted_certificate_names_the_remedy(user, site, day):
    del user.env["SSL_CERT_FILE"]
    done = user(FETCH)
    assert (done.code, "SSL_CERT_FILE" in done.json["error"], site.requests) == (3, True, [])


def test_the_maintainers_contact_comes_from_the_package(monkeypatch):
    fields = Message()
    monkeypatch.setattr(route, "metadata", lambda _: fields)
    assert route.user_agent(None, "x").endswith("0 via x")
    fields["Project-URL"] = "Homepage, https://example.com/aoc"
    assert route.user_agent("me", "x").endswith(" (https://example.com/aoc; me) via x")


@pytest.mark.parametrize("contact", ['"a\\r\\nHost: b"', "é@example.com", "a (b)"])
def test_a_contact_must_be_fit_for_a_header(contact):
    with pytest.raises(Exception, match="`contact` must"):
        parse(f"contact: {contact}", "config", "config.yaml")
