"""Tokens and inputs."""

import pytest

from aoc.site import token
from tests.support.stand_in import ALICE, DROP, LOG_IN, SILENCE
from tests.support.user import posix

FETCH = "run 2021 1 --no-submit --json"


@pytest.fixture(autouse=True)
def puzzle(user, site):
    user.day("def part_1(self): return self.text", examples="input: 1\npart_1: 1")
    return site.add(2021, 1, "50", 50, 100)


def test_an_input_is_fetched_once_and_shared_with_aocd(user, site):
    assert user(FETCH).rows("answer", source="input") == ["50", None]
    assert user.read("inputs/2021/01.txt") == "50\n"
    code = "import aocd; print(aocd.get_data(year=2021, day=1))"
    assert user.execute(user.python, "-c", code).out == "50\n"
    (user.aocd / "token").unlink()
    assert user("run").code == 0
    assert site.kinds == {"settings": 1, "input": 1}
    assert all("aoc-evening" in request.agent and "@" in request.agent for request in site.requests)


def test_offline_makes_no_request(user, site):
    done = user("run --offline")
    assert (done.code, "01.txt" in done.out, site.requests) == (0, True, [])


@pytest.mark.parametrize(
    "saved",
    [f"session={ALICE}\n".encode(), f'"{ALICE}"'.encode(), f"{ALICE}\r\n".encode("utf-16"), ALICE.encode("utf-8-sig"),
     f"Cookie: _ga=1; session={ALICE}; a=b".encode(), f"{ALICE} my session: github".encode()],
    ids=["prefix", "quotes", "utf-16", "bom", "header", "note"],
)  # fmt: skip
def test_tokens_load_however_they_are_saved(user, saved, monkeypatch):
    monkeypatch.setenv("AOCD_DIR", str(user.aocd))
    (user.aocd / "token").write_bytes(saved)
    assert token.find() == ALICE


@pytest.mark.parametrize(
    ("saved", "code", "cause"), [("", 0, "is empty"), ("not-hex", 3, "hex"), ("dead" * 24, 3, "expired")]
)
def test_a_bad_token_is_explained_and_not_shown(user, saved, code, cause):
    user.log_in(saved)
    done = user(FETCH)
    assert (done.code, cause in done.text, "aoc login" in done.text) == (code, True, True)
    assert not saved or saved[:8] not in done.text


def test_the_environment_comes_first(user):
    user.log_in("dead")
    assert user(FETCH, AOC_SESSION=f"session={ALICE}").code == 0


def test_a_token_that_expires_later(user, site):
    assert user("login", stdin=ALICE.encode()).code == 0
    site.accounts.clear()
    assert "expired" in user(FETCH).json["error"]


@pytest.mark.parametrize(
    "fault",
    [
        (200, "<!DOCTYPE html><html>Wi-Fi</html>"),
        (200, ""),
        (200, LOG_IN),
        (404, "x"),
        (500, "x"),
        (302, ""),
        DROP,
    ],
)
def test_a_bad_reply_is_kept_nowhere(user, site, fault):
    site.faults["input"].append(fault)
    done = user(FETCH)
    assert (done.code, done.rows("status"), site.kinds["input"]) == (3, ["correct"], 1)
    assert not [*user.root.rglob("01.txt"), *user.aocd.rglob("*_input.txt")]
    assert user(FETCH).rows("answer", source="input") == ["50", None]


def test_a_page_that_aocd_cached_as_the_input_is_replaced(user, site):
    site.faults["input"].append((200, "<html>Wi-Fi</html>"))
    user.execute(user.python, "-c", "import aocd; aocd.get_data(year=2021, day=1)")
    assert user(FETCH).rows("answer", source="input") == ["50", None]


@pytest.mark.long
def test_a_silent_server_ends_in_an_error(user, site):
    site.faults["input"].append(SILENCE)
    done = user(FETCH)
    assert (done.code, "No reply in time" in done.json["error"]) == (3, True)


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [("http://127.0.0.1:9", "Cannot reach"), ("127.0.0.1:9", "Cannot reach"), ("a://b", "HTTPS_PROXY")],
)
def test_no_network(user, proxy, cause):
    done = user(FETCH, https_proxy=proxy)
    assert (done.code, cause in done.json["error"]) == (3, True)


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_site_is_not_an_expired_token(user, site, status):
    site.faults["settings"].append((status, ""))
    assert f"HTTP {status}" in user(FETCH).json["error"]


@posix
def test_login_stores_a_verified_token_privately(user):
    user.log_in("dead")
    assert user("login", stdin=b"beef").code == 3
    assert (user.aocd / "token").read_bytes() == b"dead"
    with user.terminal("login") as terminal:
        terminal.expect("Token")
        terminal.type(f"{ALICE}\n")
        assert (terminal.exit_code(), "alice" in terminal.text, ALICE in terminal.text) == (0, True, False)
    (user.aocd / "token2id.json").chmod(0o644)  # as aocd leaves it
    user("run")
    holders = [path for path in user.root.parent.rglob("*") if path.is_file() and ALICE.encode() in path.read_bytes()]
    assert {path.name: path.stat().st_mode & 0o777 for path in holders} == {
        "token": 0o600,
        "token2id.json": 0o600,
    }


@pytest.mark.parametrize("prefix", ["", "--token="])
def test_a_token_given_as_an_argument_is_not_echoed(user, prefix):
    done = user("login", prefix + ALICE)
    assert (done.code, ALICE in done.text) == (2, False)


@pytest.mark.parametrize("own_gitignore", [False, True])
def test_git_stages_nothing_from_the_site(user, site, own_gitignore):
    if own_gitignore:
        user.write("inputs/.gitignore", "*.txt")
        user.write("inputs/README.md", "Mine.")
    user.execute("git", "init")
    assert (user("run").code, user("read").code, site.posts) == (0, 0, [(1, "50")])
    user.execute("git", "add", "-A")
    assert user.execute("git", "ls-files").out.split() == [
        "config.yaml", "days/y2021/day01.py", "days/y2021/day01.yaml", "inputs/.gitignore", "inputs/README.md",
    ]  # fmt: skip
