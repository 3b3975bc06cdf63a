"""The guard that keeps a day from the site, and the log through which its child processes report what they do.

A Python that a day starts imports this file as `sitecustomize`. That Python may be older than ours and may lack
our package, so this file uses the standard library alone.
"""

import os
import re
import sys
import warnings
from _thread import _local
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

LOG = "AOC_CHILD_LOG"  # the variable that names the log's file
OVERFLOW = "aoc.overflow"  # audit events of our own, each with the stack
REFUSAL = "aoc.refusal"
OPENING = "open"
WRITES = {"os.remove": 1, "os.rename": 2, "os.truncate": 1}  # how many of the arguments are files that change
STARTS = {"os.exec", "os.posix_spawn", "os.spawn", "os.startfile", "os.system", "subprocess.Popen"}
REPORTED = frozenset({OPENING, OVERFLOW, REFUSAL, *WRITES, *STARTS})
REFUSED = (
    "Your code may not reach adventofcode.com, so this request was not made. "
    "Remove it: the runner fetches the input and submits the answer."
)

_HOST = rb"(www\.)?adventofcode\.com\b"
# How a request starts: to a proxy, to a SOCKS proxy, or on a connection that is open already.
_REQUEST = rb"(?is)([A-Z]+ (https?://)?|\x05\x01\x00\x03.|[A-Z]+ /.*\r\nHost: *)" + _HOST
_THREAD = _local()  # its `is_ours` is set while our own client makes a request
_is_closed: "bool | None" = None  # None until the guard is installed


class SiteRefused(Exception):
    """Not an OSError, which libraries would take for a reason to try again."""


def close_site() -> None:
    """Refuse requests from now on. That outlasts the part, as a day's threads and exit handlers can."""
    global _is_closed
    if _is_closed is None:
        sys.addaudithook(_guard)
    _is_closed = True


def open_site() -> None:
    global _is_closed
    if _is_closed:
        _is_closed = False


@contextmanager
def site_closed() -> Iterator[None]:
    close_site()
    try:
        yield
    finally:
        open_site()


@contextmanager
def our_request() -> Iterator[None]:
    _THREAD.is_ours = True
    try:
        yield
    finally:
        _THREAD.is_ours = False


def _guard(event: str, arguments: tuple[Any, ...]) -> None:
    """Raise SiteRefused if this audit event is the start of a request to the site."""
    if event == "socket.__new__":
        _guard_sockets()
    elif event == "http.client.send":
        _refuse(_REQUEST, arguments[1])
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        _refuse(_HOST, arguments[0])


def _refuse(pattern: bytes, sent: object) -> None:
    if isinstance(sent, str):
        sent = sent.lower().encode(errors="replace")
    is_guarded = _is_closed and not getattr(_THREAD, "is_ours", False)
    if is_guarded and isinstance(sent, (bytes, bytearray, memoryview)) and re.match(pattern, bytes(sent[:4096])):
        sys.audit(REFUSAL, _stack())
        raise SiteRefused(REFUSED)


def _guard_sockets() -> None:
    """Clients such as httpx use a bare socket, where `send` has no audit event and `connect` has it too late."""
    socket = getattr(sys.modules.get("socket"), "socket", None)
    if socket is None or "sendall" in vars(socket):
        return

    def guarded(method: Any, pattern: bytes) -> Any:
        def unless_refused(connection: object, subject: object, *flags: int) -> object:
            _refuse(pattern, subject[0] if isinstance(subject, tuple) else subject)
            return method(connection, subject, *flags)

        return unless_refused

    for name, pattern in ("send", _REQUEST), ("sendall", _REQUEST), ("connect", _HOST), ("connect_ex", _HOST):
        setattr(socket, name, guarded(getattr(socket, name), pattern))


def report_overflows() -> None:
    """Make each warning of an overflow an audit event too."""
    show = warnings.showwarning

    def show_and_report(message: Any, *where: Any, **options: Any) -> None:
        if isinstance(message, RuntimeWarning) and "overflow" in str(message):
            sys.audit(OVERFLOW, _stack())
        show(message, *where, **options)

    with warnings.catch_warnings():  # this makes Python forget the warnings that it has shown once already
        if show.__name__ == show_and_report.__name__:
            return
    warnings.showwarning = show_and_report


def _stack() -> list[tuple[str, int, str]]:
    """Each caller's file, line and function, the innermost first."""
    stack: list[tuple[str, int, str]] = []
    frame: Any = sys._getframe()
    while frame and len(stack) < 200:
        stack.append((frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name))
        frame = frame.f_back
    return stack


def plain(event: str, arguments: tuple[Any, ...]) -> list[Any]:
    """What matters of an event's arguments, as plain values."""
    if event in (OVERFLOW, REFUSAL):
        return list(arguments[0])
    if event in WRITES:
        return _paths(arguments[: WRITES[event]])
    if event == OPENING:
        is_reading = not arguments[2] & os.O_WRONLY
        return [[_source_of(path) if is_reading else path, arguments[2]] for path in _paths(arguments[:1])]
    return []


def _source_of(path: str) -> str:
    """To read a module's cached code is to read the module."""
    return re.sub(r"__pycache__[/\\]([^./\\]+)\.[^/\\]*pyc$", r"\1.py", path) if "__pycache__" in path else path


def _paths(arguments: tuple[Any, ...]) -> list[str]:
    """Those that name a file: not a descriptor, nor the `<string>` that a traceback looks for."""
    names = [os.fsdecode(each) for each in arguments if isinstance(each, (str, bytes, os.PathLike))]
    return [os.path.abspath(name) for name in names if not name.endswith(">")]  # noqa: PTH100


def version_of(path: str) -> list[int]:
    """A file's time and size, by which the parent tells whether it is still what the child read."""
    with suppress(OSError):
        status = os.stat(path)  # noqa: PTH116
        return [status.st_mtime_ns, status.st_size]
    return []


def log(event: str, arguments: tuple[Any, ...]) -> None:
    """In a child process, pass an event on to the day's process."""
    path, details = os.environ.get(LOG), plain(event, arguments)
    if not path or getattr(_THREAD, "is_logging", False):
        return
    _THREAD.is_logging = True
    try:
        version = version_of(details[0][0]) if event == OPENING and details else None
        descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        os.write(descriptor, ascii([event, details, version]).encode() + b"\n")
        os.close(descriptor)
    finally:
        _THREAD.is_logging = False


def _hear_in_child(event: str, arguments: tuple[Any, ...]) -> None:
    if event in REPORTED:
        with suppress(OSError, ValueError):
            log(event, arguments)


def _import_the_hidden_one() -> None:
    """The system or the user may have a `sitecustomize` of their own, further along the path."""
    ours, here = sys.modules.pop(__name__), os.path.dirname(__file__)  # noqa: PTH120
    sys.path[:] = [folder for folder in sys.path if folder != here]
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = ours


if __name__ == "sitecustomize":
    close_site()
    report_overflows()
    sys.addaudithook(_hear_in_child)
    _import_the_hidden_one()
