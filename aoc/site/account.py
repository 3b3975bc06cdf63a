"""One account's folder in advent-of-code-data's cache, used in its formats without importing it."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from aoc.errors import SiteError, UserError
from aoc.puzzle import Puzzle
from aoc.site import session
from aoc.site.replies import Reply, read_reply
from aoc.site.rules import Guess
from aoc.text import input_text
from aoc.workspace import files

_LETTERS = {1: "a", 2: "b"}
_CLOCK_SLACK = 5  # seconds


class Record(NamedTuple):
    """What the site has told one account about one puzzle."""

    accepted: dict[int, str]
    guesses: dict[int, list[Guess]]
    cooldown: float  # seconds left


class Account(NamedTuple):
    folder: Path

    def cached_input(self, puzzle: Puzzle) -> str | None:
        path = self._file(puzzle, "_input.txt")
        try:
            return input_text(path.read_bytes())
        except OSError:
            return None
        except ValueError:  # aocd keeps any reply for good, an error page too
            with suppress(OSError):
                path.unlink()
            return None

    def cache_input(self, puzzle: Puzzle, text: str) -> None:
        files.replace(self._file(puzzle, "_input.txt"), f"{text}\n".encode())

    def record(self, puzzle: Puzzle) -> Record:
        accepted: dict[int, str] = {}
        guesses: dict[int, list[Guess]] = {1: [], 2: []}
        now = free_at = time.time()
        for part, answer, reply, when in self._submissions(puzzle):
            if reply.kind == "correct":
                accepted[part] = answer
            elif reply.is_verdict:
                guesses[part].append(Guess(answer, reply.kind))
            if when < now + _CLOCK_SLACK:  # else the clock has been put back, and the wait means nothing
                free_at = max(free_at, when + reply.cooldown)
        for part in puzzle.parts:
            path = self._answer_file(puzzle, part)
            if path.exists() and (answer := files.read_text(path).strip()):
                accepted[part] = answer
        return Record({part: accepted[part] for part in puzzle.parts if part in accepted}, guesses, free_at - now)

    def add_submission(self, puzzle: Puzzle, part: int, answer: str, reply: Reply) -> None:
        when = datetime.fromtimestamp(time.time(), UTC).isoformat(sep=" ")
        entry = {"part": _LETTERS[part], "value": answer, "when": when, "message": reply.message}
        path = self._file(puzzle, "_post.json")
        files.replace(path, json.dumps([*_entries(path), entry], indent=2).encode("ascii"))

    def add_accepted(self, puzzle: Puzzle, answers: Mapping[int, str]) -> None:
        for part, answer in answers.items():
            files.replace(self._answer_file(puzzle, part), answer.encode("utf-8"))

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Keep other runs out. The system releases it if we are killed."""
        from filelock import FileLock

        lock = FileLock(self.folder / f"{name}.lock")
        try:
            lock.acquire()
        except OSError as error:
            raise UserError(f"Cannot write in {self.folder}: {error.strerror}. Check its rights.") from None
        try:
            yield
        finally:
            lock.release()

    def _submissions(self, puzzle: Puzzle) -> list[tuple[int, str, Reply, float]]:
        path = self._file(puzzle, "_post.json")
        try:
            return [
                (
                    {"a": 1, "b": 2}[entry["part"]],
                    str(entry["value"]).strip(),
                    read_reply(entry["message"]),
                    datetime.fromisoformat(entry["when"]).timestamp(),
                )
                for entry in _entries(path)
            ]
        except (ValueError, KeyError, TypeError, AttributeError):
            raise UserError(
                f"{path} is damaged, so earlier guesses are unknown and nothing is sent. "
                "Mend it, or move it away to forget them."
            ) from None

    def _file(self, puzzle: Puzzle, suffix: str) -> Path:
        return self.folder / f"{puzzle.year}_{puzzle.day:02}{suffix}"

    def _answer_file(self, puzzle: Puzzle, part: int) -> Path:
        return self._file(puzzle, f"{_LETTERS[part]}_answer.txt")


def known_account(token: str) -> Account | None:
    """The token's account, if the site has been asked before."""
    owner = _owners().get(token)
    return Account(session.data_folder() / owner) if isinstance(owner, str) else None


def remember_account(token: str, owner: str) -> Account:
    owners = json.dumps(_owners() | {token: owner}, indent=2, sort_keys=True)
    files.replace(_owners_file(), owners.encode("ascii"), private=True)
    return Account(session.data_folder() / owner)


def hide_tokens() -> None:
    """aocd leaves its list of tokens readable by everyone."""
    with suppress(OSError):
        _owners_file().chmod(0o600)


def accounts() -> list[Account]:
    """Every account that has been used on this machine."""
    return [Account(folder) for folder in sorted(session.data_folder().glob("*.*.*"))]


def current_account() -> Account | None:
    """The account that is logged in, as far as can be told with no request."""
    with suppress(SiteError):  # a bad token is reported when it is needed
        return known_account(token) if (token := session.find_token()) else None
    return None


def owner_of(puzzle: Puzzle, text: str) -> Account | None:
    """The account whose guesses bear on this input."""
    if (current := current_account()) and current.cached_input(puzzle) in (None, text):
        return current
    return next((account for account in accounts() if account.cached_input(puzzle) == text), None)


def _entries(path: Path) -> Any:
    return json.loads(files.read_bytes(path)) if path.exists() else []


def _owners_file() -> Path:
    return session.config_folder() / "token2id.json"


def _owners() -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):  # only a memo: the site can be asked again
        return dict(json.loads(_owners_file().read_bytes()))
    return {}
