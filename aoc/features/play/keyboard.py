"""Single keys. The keyboard is ours, during a run too, except while the day has borrowed it."""

import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from aoc.cli.terminal import TerminalModes, discard_type_ahead, is_attended

_ESCAPE_SECONDS = 0.3  # the bytes of one key, such as F4, may come this far apart
_GRACE_SECONDS = 0.05  # a day that reads line after line keeps the keyboard
_TYPED_AHEAD_SECONDS = 0.5  # and for longer, while a whole line is waiting for it
_WORD_SECONDS = 0.25  # a key that another follows so soon was meant for the day


class Keyboard:
    def __init__(self) -> None:
        self.is_there = is_attended()
        self.was_borrowed = False  # in this run
        self._modes = TerminalModes()
        self._is_lent = False
        self._returned_at: float | None = None
        self._deaf_until = 0.0
        self.kept: str | None = None  # the next key to be read, if one has been put back
        if self.is_there:
            from prompt_toolkit.input import create_input

            self._input = create_input(sys.stdin)

    @contextmanager
    def listening(self) -> Iterator[None]:
        if sys.platform != "win32":  # after Ctrl-Z, the shell has left its own modes
            signal.signal(signal.SIGCONT, lambda *_: self._modes.apply())
        self._modes.set(single_keys=True)
        try:
            yield
        finally:
            self._modes.set(single_keys=False)

    @contextmanager
    def whole_lines(self) -> Iterator[None]:
        """Let the user type whole lines, for a prompt of ours."""
        self._modes.set(single_keys=False)
        try:
            yield
        finally:
            self._listen_afresh()

    def lend(self, is_wanted: bool) -> None:
        if is_wanted and not self._is_lent:
            self._modes.set(single_keys=False)
            self._is_lent = self.was_borrowed = True
        self._returned_at = None if is_wanted else time.monotonic()

    def take_back(self, *, was_stopped: bool = False) -> None:
        """Restore the terminal once a part has ended, whatever the part has done to it."""
        self._modes.put_back(was_stopped=was_stopped)
        if self._is_lent:
            self._listen_afresh()

    def is_free(self) -> bool:
        """Whether there are keys, and the day has shown no wish for the terminal."""
        return self.is_there and not self.was_borrowed and not self._modes.have_changed()

    def forget(self, unwanted: str) -> None:
        """Drop this key, if it has been typed ahead."""
        key = self.key()
        self.kept = None if key == unwanted else key

    def key(self) -> str | None:
        """Return the key just pressed, if any. Several at once are a paste, and count for nothing."""
        if self.kept:
            key, self.kept = self.kept, None
            return key
        # If the modes have changed, then the day is reading, as with curses.
        if not (self.is_there and self._is_ours() and _has_input()) or self._modes.have_changed():
            return None
        keys = self._read()
        if keys == ["s"] and self.was_borrowed:
            time.sleep(_WORD_SECONDS)
            keys += self._read()
        if self._input.closed or keys == ["\x04"]:
            return "q"
        return keys[0].lower() if len(keys) == 1 else None

    def _read(self) -> list[str]:
        keys = [press.data for press in (*self._input.read_keys(), *self._input.flush_keys())]
        if "\x03" in keys:
            raise KeyboardInterrupt
        if "\x1b" in keys:
            self._deaf_until = time.monotonic() + _ESCAPE_SECONDS
        return keys if time.monotonic() >= self._deaf_until else []

    def _is_ours(self) -> bool:
        if self._is_lent and self._returned_at is not None:
            patience = _TYPED_AHEAD_SECONDS if _has_input() else _GRACE_SECONDS
            if time.monotonic() > self._returned_at + patience and not self._modes.have_changed():
                self._listen_afresh()
        return not self._is_lent

    def _listen_afresh(self) -> None:
        """What was typed for someone else is no key of ours."""
        self._is_lent = False
        self._modes.set(single_keys=True)
        if self.is_there:
            discard_type_ahead()


def _has_input() -> object:
    return sys.platform == "win32" or select.select([sys.stdin], [], [], 0)[0]  # on Windows, reading does not block
