"""Writing to the terminal: colour, symbols that survive any encoding, questions and countdowns."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal, TextIO

from aoc.installation import as_started
from aoc.puzzle import Puzzle, clock

Style = Literal["bold", "dim", "red", "green", "yellow"]

ERASE = "\r\x1b[K"
# To the other screen and back, as only to leave it would move the cursor. Then the cursor, the keypad and the mouse.
_RESET = "\x1b[?1049h\x1b[r\x1b[m\x1b[?1049l\x1b[?25h\x1b[?1l\x1b>\x1b[?1000l"
_QUIET_MILLISECONDS, _MOST_FLUSHES = 100, 1000
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_ASCII = str.maketrans({"✓": "ok", "✗": "x", "★": "*", "·": ".", "µ": "u", "×": "x", "±": "+-", "…": "...", "─": "-"})
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F)], "?")


def prepare_streams() -> None:
    """Lines appear at once, and nothing that is printed can fail to encode."""
    encoding = None
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        # A pipe or a file would get the old code page, here and in a day's Pool.
        encoding = os.environ["PYTHONIOENCODING"] = "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # switches on escape codes in the old console
        if is_attended():
            _has_keys(0)  # Wine's console fetches no key until it is asked, and only fetched ones can be discarded


def divert_stdout() -> None:
    """To standard error; by descriptor, so that a day's C code and subprocesses go there too."""
    os.dup2(2, 1)
    if sys.platform == "win32":  # a console's stream can write to nothing else
        sys.stdout = open(1, "w", 1, sys.stderr.encoding, "backslashreplace", closefd=False)  # noqa: SIM115
        vars(sys)["__stdout__"] = sys.stdout


def is_terminal(stream: TextIO | None = None) -> bool:
    return (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def paint(text: str, style: Style | None = None, stream: TextIO | None = None) -> str:
    """The text made fit to print: with no control codes but our colour, and in the stream's encoding."""
    text = as_started(text).translate(_CONTROLS)
    if not (stream or sys.stdout).encoding.lower().startswith("utf"):
        text = in_ascii(text)
    if style and text and is_terminal(stream) and not os.environ.get("NO_COLOR"):
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m"
    return text


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width]}…"


def in_ascii(text: str) -> str:
    """With our own symbols spelt out."""
    return text.translate(_ASCII)


def say(text: str = "", style: Style | None = None, indent: int = 0) -> None:
    for line in text.split("\n"):
        emit(" " * indent + paint(line, style))


def emit(painted: str) -> None:
    # The erase removes an indicator that a killed worker has left on this line.
    print(("\x1b[K" if is_terminal() else "") + painted.rstrip(" "), flush=True)


def complain(message: str) -> None:
    erase = "\x1b[K" * is_terminal(sys.stderr)
    print(erase + paint("error:", "red", sys.stderr), paint(message, None, sys.stderr), file=sys.stderr, flush=True)


def duration(seconds: float) -> str:
    if seconds < 0.0009995:
        return f"{seconds * 1e6:.0f} µs"
    if seconds < 0.9995:
        return f"{seconds * 1e3:.3g} ms"
    return f"{seconds:.2f} s"


def ask(question: str) -> str:
    """One line from the keyboard, as `input` gives it."""
    print(question, end="", flush=True)
    await_line()
    return input()


def await_line() -> None:
    """A signal that comes just before a read begins would not be heard until Enter, so wait in short turns."""
    import select

    while sys.platform != "win32" and not select.select([sys.stdin], [], [], 0.1)[0]:
        pass


class Person:
    """Whoever is at this terminal."""

    def confirm(self, question: str) -> bool:
        discard_type_ahead()
        try:
            return ask(f"    {paint(question)} [y/N] ").strip().lower() in ("y", "yes")
        except EOFError:
            print()
            return False

    def wait(self, seconds: float, label: str) -> None:
        end = time.time() + seconds  # the wall clock, which goes on while a laptop sleeps
        if not is_terminal():
            say(f"{label} {clock(seconds)}", indent=4)
        with show_status() as status:
            while (left := end - time.time()) > 0:
                status(f"{label} {clock(left)} (Ctrl-C leaves)")
                time.sleep(left % 1 or 1)


@contextmanager
def show_status() -> Iterator[Callable[[str], None]]:
    """Yields a function that rewrites one line, which is gone afterwards."""
    shown = ""

    def status(text: str) -> None:
        nonlocal shown
        if text != shown and is_terminal():
            print(ERASE + paint(text and f"    {text}", "yellow"), end="", flush=True)
        shown = text

    try:
        yield status
    finally:
        status("")


def show_interruption(interrupt: KeyboardInterrupt) -> None:
    say(f"\nInterrupted at:\n{interrupt}" if str(interrupt) else "\nInterrupted.")


class TerminalModes:
    """The terminal as we found it, and as we want it now. A Windows console needs no mode for single keys."""

    def __init__(self) -> None:
        self._found = self._wanted = self._current()

    def set(self, *, single_keys: bool) -> None:
        """Single keys are not echoed. Ctrl-C and Ctrl-Z stay signals."""
        self._wanted = self._found
        self.apply()
        if single_keys and self._found and sys.platform != "win32":
            import termios
            import tty

            tty.setcbreak(0, termios.TCSANOW)
            self._wanted = self._current()

    def apply(self) -> None:
        if self._wanted and sys.platform != "win32":
            import termios

            with suppress(termios.error):  # the terminal has closed
                termios.tcsetattr(0, termios.TCSANOW, self._wanted)

    def have_changed(self) -> bool:
        return self._current() not in (None, self._wanted)

    def put_back(self, *, was_stopped: bool) -> None:
        """Undo what a day has done. One that was stopped could not leave the other screen or show the cursor."""
        if (was_stopped or self.have_changed()) and is_terminal():
            self.apply()
            with suppress(OSError):
                print(_RESET, end="", flush=True)

    @staticmethod
    def _current() -> list[Any] | None:
        if sys.platform != "win32" and os.isatty(0) and os.isatty(1):
            import termios

            with suppress(termios.error):
                return termios.tcgetattr(0)
        return None


def discard_type_ahead() -> None:
    """Keys pressed while a part ran are no consent."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for _ in range(_MOST_FLUSHES):  # until it is quiet, as keys that are relayed may still be on their way
            if not _has_keys(_QUIET_MILLISECONDS):
                break
            ctypes.windll.kernel32.FlushConsoleInputBuffer(ctypes.c_void_p(msvcrt.get_osfhandle(0)))
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


if sys.platform == "win32":

    def _has_keys(milliseconds: int) -> bool:
        import _winapi
        import msvcrt

        return _winapi.WaitForSingleObject(msvcrt.get_osfhandle(0), milliseconds) == _winapi.WAIT_OBJECT_0


def tracked(puzzles: Sequence[Puzzle], label: str) -> Iterator[Puzzle]:
    """The cursor stays at the start of the line, so whatever is printed meanwhile takes its place."""
    for count, puzzle in enumerate(puzzles, start=1):
        if is_terminal():
            print(ERASE + paint(f"{label} {puzzle} ({count} of {len(puzzles)})", "dim"), end="\r", flush=True)
        yield puzzle
    if is_terminal():
        print(ERASE, end="", flush=True)
