"""Whoever is logged in, as one command sees them. aocd is imported by the first request."""

import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from aoc.errors import LOG_IN, SiteError, UserError
from aoc.site import token
from aoc.site.account import Account
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.site.client import Site


class Session:
    def __init__(self, workspace: Workspace | None = None, *, paced: bool = False) -> None:
        self._paced = paced
        self._workspace = workspace

    def now(self) -> float:
        return time.time()

    @cached_property
    def token(self) -> str | None:
        return token.find()

    @cached_property
    def site(self) -> "Site":
        return self.site_for(self.token)

    def site_for(self, token: str | None) -> "Site":
        from aoc.site.client import Site

        contact = None
        with suppress(UserError):  # `login` and `leaderboard` need no workspace
            contact = (self._workspace or open_workspace()).config.contact
        return Site(token, contact, paced=self._paced)

    @property
    def logged_out(self) -> str | None:
        """Why there is no token, if there is none."""
        with suppress(SiteError):  # a bad token is reported when it is needed
            if self.token is None:
                return f"{token.file()} is empty" if token.file().exists() else "you are not logged in"
        return None

    def require_token(self) -> str:
        if self.token is None:
            raise SiteError(f"This needs the site, but {self.logged_out}. Run {LOG_IN}.")
        return self.token

    @cached_property
    def account(self) -> Account:
        token.hide_owners()
        return self.known_account or Account(token.remember_owner(self.require_token(), self.site.owner()))

    @property
    def known_account(self) -> Account | None:
        """The account, as far as can be told with no request."""
        with suppress(SiteError):
            if self.token and (folder := token.folder_of(self.token)):
                return Account(folder)
        return None

    def accounts(self) -> list[Account]:
        """Every account that has been used on this machine."""
        return [Account(folder) for folder in sorted(token.data_folder().glob("*.*.*"))]
