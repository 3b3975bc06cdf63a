"""What is known of one puzzle: the site's page, the account's folder and the answers file, reconciled."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING

from aoc.account.folder import Account, Post
from aoc.errors import AocError, UserError
from aoc.rules import Guess, Record
from aoc.site.replies import Reply
from aoc.workspace.day_files import DayFiles

if TYPE_CHECKING:
    from aoc.flow.session import Session
    from aoc.site.page import Page

_CLOCK_SLACK = 5  # seconds


class Ledger:
    """It reaches the disk, the site and the clock only through what it is given."""

    def __init__(self, session: "Session", files: DayFiles, now: Callable[[], float]) -> None:
        self.session = session
        self.files = files
        self.puzzle = files.puzzle
        self.now = now
        self.faults: list[AocError] = []  # the failures that stopped nothing, for the flow to tell
        self._page: Page | None = None
        self._foreign: set[str] = set()

    def record(self, part: int, text: str | None) -> Record:
        """With no request."""
        own = self.session.known_account
        cached = own and own.cached_input(self.puzzle)
        if own and (text is None or cached in (None, text)):
            bearing = [own]
        else:
            bearing = [other for other in self.session.accounts() if other.cached_input(self.puzzle) == text]
        posts = [post for account in bearing for post in account.posts(self.puzzle) if post.part == part]
        return Record(
            logged_out=self.session.logged_out,
            foreign=text in self._foreign,
            # Two accounts can share an input, and one's stars are not the other's.
            accepted=self._accepted(own) if own and text in (None, cached) else {},
            written=self.files.answers(),
            answers_file=self.files.answers_name,
            guesses=[Guess(post.answer, post.reply.kind) for post in posts if post.reply.is_wrong],
            cooldown=self._cooldown(own) if own else 0,
        )

    def lock(self) -> AbstractContextManager[None]:
        return self.session.account.lock(f"{self.puzzle.year}_{self.puzzle.day:02}")

    def own_input(self) -> str:
        self.puzzle.require_unlocked(self.now())
        account = self.session.account
        if (text := account.cached_input(self.puzzle)) is None:
            account.cache_input(self.puzzle, text := self.session.site.input(self.puzzle))
        return text

    def is_own(self, text: str | None) -> bool:
        """Whether the account's answers belong to this text."""
        if text is not None and text != self.own_input():
            self._foreign.add(text)
        return text not in self._foreign

    def fetch_input(self) -> None:
        text, written, own = self.own_input(), self.files.answers().items(), self.session.account
        for other in self.session.accounts() if written else ():
            is_foreign = other.name != own.name and other.cached_input(self.puzzle) != text
            if is_foreign and written <= self._accepted(other).items():
                raise UserError(
                    f"{self.files.answers_name} holds the answers of {other.name}, but you are logged in as "
                    f"{own.name}. Rename it to {self.puzzle.day:02}-old.yaml, and run again."
                )
        self.files.create_input(text)

    def look(self, *, again: bool = False) -> "Page":
        """Get the day's page, once unless asked again. Keep it, and learn the answers that it shows."""
        if self._page and not again:
            return self._page
        self.puzzle.require_unlocked(self.now())
        page = self.session.site.page(self.puzzle)
        if page.logged_in or self.files.page_saved_at() is None:
            self.files.save_page(page)
        if page.answers:
            self.session.account.add_answers(self.puzzle, page.answers)
            with suppress(UserError):  # `run` says what is wrong with the input
                if page.answers.keys() - self.files.answers().keys() and self.is_own(self.files.input_text()):
                    self.write(page.answers)
        self._page = page
        return page

    def hear(self, part: int, answer: str, reply: Reply) -> None:
        """Keep what the site has said of an answer."""
        if reply.is_wrong or reply.kind in ("correct", "too_soon"):
            self.session.account.add_post(self.puzzle, Post(part, answer, reply, self.now()))
        if reply.kind == "correct":
            self.session.account.add_answers(self.puzzle, {part: answer})

    def write(self, accepted: Mapping[int, str]) -> None:
        """Add to the answers file. If that fails, the answers are safe in the account's folder."""
        try:
            for part in sorted(accepted.keys() - self.files.answers().keys()):
                with self.session.account.lock("answers"):
                    self.files.add_answer(part, accepted[part])
        except UserError as error:
            self.faults.append(error)

    def _accepted(self, account: Account) -> dict[int, str]:
        won = {post.part: post.answer for post in account.posts(self.puzzle) if post.reply.kind == "correct"}
        return {
            part: answer for part, answer in (won | account.answers(self.puzzle)).items() if part in self.puzzle.parts
        }

    def _cooldown(self, account: Account) -> float:
        now = self.now()
        # A post from the future means that the clock has been put back, and its wait means nothing.
        past = (post for post in account.posts(self.puzzle) if post.when < now + _CLOCK_SLACK)
        return max((post.when + post.reply.cooldown - now for post in past if post.reply.cooldown), default=0)
