"""Single keys, heard only between runs: while a part runs, `input()` and the debugger own the keyboard."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from aoc.report.terminal import discard_type_ahead, is_attended


class Keyboard:
    def __init__(self) -> None:
        self.is_there = is_attended()
        if self.is_there:
            from prompt_toolkit.input import create_input

            self._input = create_input(sys.stdin)
        # Made once, so that leaving it always restores the terminal as we found it, whatever a day has done.
        self._raw_mode = self._input.raw_mode() if self.is_there else nullcontext()

    @contextmanager
    def listening(self) -> Iterator[None]:
        with self._raw_mode:
            if self.is_there:
                discard_type_ahead()
            yield

    def put_back(self) -> None:
        with suppress(OSError), self._raw_mode:
            pass

    def key(self) -> str | None:
        """The key just pressed, if any. Several at once are a paste, and count for nothing."""
        if not self.is_there:
            return None
        keys = [press.data for press in (*self._input.read_keys(), *self._input.flush_keys())]
        if "\x03" in keys:
            raise KeyboardInterrupt
        return "q" if self._input.closed or keys == ["\x04"] else keys[0].lower() if len(keys) == 1 else None
