"""What is known of one puzzle: the site's page, the account's folder and the answers file, reconciled."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING

from aoc.errors import AocError, SiteError, UserError
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.site.account import Account, Post, Unanswered
from aoc.site.replies import Reply
from aoc.submit.rules import Guess, Record
from aoc.submit.session import Session
from aoc.text import fingerprint
from aoc.workspace import guesses
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.site.page import Page

_CLOCK_SLACK = 5  # seconds


class Ledger:
    """It reaches the disk, the site and the clock only through what it is given."""

    def __init__(self, session: Session, files: DayFiles) -> None:
        self.session = session
        self.files = files
        self.puzzle = files.puzzle
        self.now = session.now
        self.faults: list[AocError] = []  # the failures that stopped nothing, for the flow to tell
        self._page: Page | None = None
        self._foreign: set[str] = set()
        self._has_fetched = False
        self._won: dict[int, str] = {}  # by this command, whether or not the disk took them

    def record(self, part: int, text: str | None) -> Record:
        """With no request."""
        own = self.session.known_account
        cached = own.cached_input(self.puzzle) if own else None
        others = [
            other
            for other in self.session.accounts()
            if text is not None and not (own and other.name == own.name) and other.cached_input(self.puzzle) == text
        ]
        # Two accounts can share an input: then one's guesses hold for the other, but not its stars.
        bearing = [own, *others] if own and (text is None or cached in (None, text)) else others
        posts = [post for account in bearing for post in account.posts(self.puzzle) if post.part == part]
        wrong = [Guess(post.answer, post.reply.kind) for post in posts if post.reply.is_wrong]
        wrong += self._guesses_in_workspace(part, text or cached, own if own in bearing else None)
        unanswered = [sent for account in bearing for sent in account.unanswered(self.puzzle) if sent.part == part]
        theirs = (self._accepted(other).get(part) for other in others)
        return Record(
            logged_out=self.session.logged_out,
            foreign=text in self._foreign,
            accepted=self._accepted(own) | self._won if own and text in (None, cached) else {},
            page_seen=self._page is not None,
            other_account_answer=next(filter(None, theirs), None),
            in_answers_file=self.files.answers(),
            answers_file=self.files.answers_name,
            guesses=list(dict.fromkeys(wrong)),
            unanswered=[sent.answer for sent in unanswered if not sent.is_told],
            failed=[sent.answer for sent in unanswered if sent.is_told],
            cooldown=self._cooldown(own) if own else 0,
        )

    def take_faults(self) -> list[AocError]:
        faults, self.faults = self.faults, []
        return faults

    def lock(self) -> AbstractContextManager[None]:
        return self.session.account.lock(f"{self.puzzle.year}_{self.puzzle.day:02}")

    def own_input(self, *, again: bool = False) -> str:
        self.puzzle.require_unlocked(self.now())
        account = self.session.account
        text = account.cached_input(self.puzzle)
        if text is None or (again and not self._has_fetched):
            account.cache_input(self.puzzle, text := self.session.site.input(self.puzzle))
            self._has_fetched = True
        return text

    def verify_input(self, text: str | None) -> bool:
        """Find out whether the account's answers belong to this text, asking the site before saying no."""
        if text is None or text == self.own_input():
            return True
        # A text that the site has denied once is remembered, so that a loop does not ask at every save.
        if fingerprint(text) not in (known := self.session.account.foreign_inputs(self.puzzle)):
            if text == self.own_input(again=True):
                return True
            self.session.account.set_foreign_inputs(self.puzzle, [*known, fingerprint(text)])
        self._foreign.add(text)
        return False

    def fetch_input(self) -> None:
        text, written, own = self.own_input(), self.files.answers().items(), self.session.account
        # Another account's answers beside our input would make a wrong answer look solved.
        for other in self.session.accounts() if written else ():
            is_foreign = other.name != own.name and other.cached_input(self.puzzle) != text
            if is_foreign and written <= self._accepted(other).items():
                raise UserError(
                    f"{self.files.answers_name} holds the answers of {other.name}, but you are logged in as "
                    f"{own.name}. Rename it to {self.puzzle.day:02}-old.yaml, and run again."
                )
        self.files.create_input(text)

    def with_accepted(self, case: Case, part: int) -> Case:
        """The account's input with the stars that were won in another workspace, or with aocd."""
        try:
            accepted = self.record(part, case.text).accepted
            self._copy_guesses()
        except UserError as error:
            self.faults.append(error)
            return case
        self.write(accepted)
        return case._replace(expected={**accepted, **case.expected})

    def cached_page(self) -> "Page | None":
        from aoc.site.page import read_page

        return read_page(self.files.page_html(), self.puzzle)

    def fetch_page(self, *, again: bool = False) -> "Page":
        """Get the day's page, once unless asked again. Keep it, and learn the answers that it shows."""
        if self._page and not again:
            return self._page
        self.puzzle.require_unlocked(self.now())
        page = self.session.site.page(self.puzzle)
        if page.logged_in or self.files.page_saved_at() is None:
            self.files.save_page(page.html)
        account = self.session.account if page.answers else self.session.known_account
        if account:
            account.set_answers(self.puzzle, page.answers)  # the page has the last word
            with suppress(UserError):  # `run` says what is wrong with the input
                if page.answers.keys() - self.files.answers().keys() and self.verify_input(self.files.input_text()):
                    self.write(page.answers)
        self._page = page
        return page

    def post(self, part: int, answer: str) -> Reply:
        """Send an answer. It is noted before it leaves, and the note stays until the reply has been kept."""
        account = self.session.account
        unanswered = account.unanswered(self.puzzle)
        account.set_unanswered(self.puzzle, [*unanswered, Unanswered(part, answer)])
        try:
            reply = self.session.site.post(self.puzzle, part, answer)
        except SiteError:
            with suppress(UserError):
                account.set_unanswered(self.puzzle, sorted({*unanswered, Unanswered(part, answer, is_told=True)}))
            raise
        post = Post(part, answer, reply, self.now())
        if reply.kind == "correct":
            self._won[part] = answer
        if reply.is_wrong or reply.kind == "correct":
            unanswered = [sent for sent in unanswered if (sent.part, sent.answer) != (part, answer)]
        try:
            if self._won:  # part 1's too, which the disk may have refused before
                account.set_answers(self.puzzle, account.answers(self.puzzle) | self._won)
            if reply.is_wrong or reply.kind in ("correct", "too_soon"):
                account.add_post(self.puzzle, post)
            account.set_unanswered(self.puzzle, unanswered)
        except UserError as error:  # the verdict is shown all the same
            self.faults.append(error)
        if reply.is_wrong:
            self._copy_guesses(post)
        return reply

    def write(self, accepted: Mapping[int, str]) -> None:
        """Add to the answers file. If that fails, the answers are safe in the account's folder."""
        try:
            for part in sorted(accepted.keys() - self.files.answers().keys()):
                with self.session.account.lock("answers"):
                    self.files.add_answer(part, accepted[part])
        except UserError as error:
            self.faults.append(error)

    def _guesses_in_workspace(self, part: int, text: str | None, own: Account | None) -> list[Guess]:
        """Those that were made for this text, or by this account."""

        def bears(guess: guesses.WrongGuess) -> bool:
            return bool((own and guess.account == own.name) or (text and guess.input == fingerprint(text)))

        kept = guesses.load(self.files.workspace, self.puzzle)
        return [Guess(guess.answer, guess.verdict) for guess in kept if guess.part == part and bears(guess)]

    def _copy_guesses(self, *latest: Post) -> None:
        """From the account's folder to the workspace. The latest may be one that the folder has refused."""
        if account := self.session.known_account:
            with suppress(UserError):  # a read-only workspace still has the account's folder
                text = account.cached_input(self.puzzle)
                posts = [post for post in [*account.posts(self.puzzle), *latest] if post.reply.is_wrong]
                verdicts = dict.fromkeys((post.part, post.answer, post.reply.kind) for post in posts)
                wrong = [guesses.WrongGuess(*verdict, account.name, text and fingerprint(text)) for verdict in verdicts]
                guesses.add(self.files.workspace, self.puzzle, wrong)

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


def open_ledger(workspace: Workspace, puzzle: Puzzle, session: Session | None = None) -> Ledger:
    return Ledger(session or Session(workspace), DayFiles(workspace, puzzle))
