"""Wrappers around the functions by which a script opens, moves or removes a file, or looks for one."""

import builtins
import glob
import io
import os
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any, Literal, Protocol

from aoc.runner import audit

Purpose = Literal["read", "write", "probe"]


class Redirection(Protocol):
    def redirected(self, name: str, purpose: Purpose) -> str | None:
        """The file to use in this one's place."""

    def opened(self, copy: str, descriptor: int) -> None:
        """Told when such a file is open for reading."""


_current: Redirection | None = None


def redirect_to(redirection: Redirection | None) -> None:
    global _current
    install()
    _current = redirection


def install() -> None:
    """They stay, idle between scripts, since a library keeps hold of whichever `open` it finds as it is imported."""
    if hasattr(builtins.open, "__wrapped__"):
        return
    builtins.open = io.open = _redirecting(builtins.open, "file", _purpose_of_mode)
    os.open = _redirecting(os.open, "path", _purpose_of_flags)
    for module, name in (os, "stat"), (os, "access"), (os.path, "exists"), (os.path, "isfile"):
        setattr(module, name, _redirecting(getattr(module, name), "path", lambda *_, **__: "probe"))
    os.rename, os.replace = _moving(os.rename), _moving(os.replace)
    os.remove, os.unlink = _removing(os.remove), _removing(os.unlink)
    glob.iglob = _finding(glob.iglob, _folder_and_pattern)
    Path.glob = _finding(Path.glob, lambda folder, pattern, **_: (folder, folder / pattern))  # type: ignore[method-assign]


def _purpose_of_mode(mode: str = "r", *_: object, **__: object) -> Purpose:
    return "write" if set(str(mode)) & set("wx") or mode in ("a", "ab", "at") else "read"


def _purpose_of_flags(flags: int = 0, *_: object, **__: object) -> Purpose:
    return "write" if flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL) else "read"


def _redirecting(function: Callable[..., Any], keyword: str, purpose_of: Callable[..., Purpose]) -> Any:
    @wraps(function)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        redirection, file = _current, arguments[0] if arguments else options.get(keyword)
        if not redirection or not isinstance(file, str | bytes | os.PathLike) or _is_for_us(sys._getframe()):
            return function(*arguments, **options)
        others = {key: value for key, value in options.items() if key != keyword}
        purpose = purpose_of(*arguments[1:], **others)
        copy = redirection.redirected(os.fsdecode(file), purpose)
        result = function(copy or file, *arguments[1:], **others)
        if copy and purpose == "read":
            redirection.opened(copy, result if isinstance(result, int) else result.fileno())
        return result

    return _in_place_of(function, wrapper)


def _moving(function: Callable[..., None]) -> Any:
    """The user's input stays as it is, or an example's text would end up in its place."""

    @wraps(function)
    def wrapper(src: Any, dst: Any, **options: Any) -> None:
        redirection = _current
        if not redirection or options or _is_for_us(sys._getframe()):
            return function(src, dst, **options)
        source, target = os.fsdecode(src), os.fsdecode(dst)
        is_from_input = redirection.redirected(source, "write")
        copy = redirection.redirected(target, "write")
        if not (is_from_input or copy):
            return function(src, dst)
        origin = redirection.redirected(source, "read") if is_from_input else None
        with audit.unheard(), io.FileIO(origin or source) as file:
            content = file.readall()
            if origin:
                redirection.opened(origin, file.fileno())
        with io.FileIO(copy or target, "w") as file:
            file.write(content)
        return os.remove(source)  # noqa: PTH107

    return _in_place_of(function, wrapper)


def _removing(function: Callable[..., None]) -> Any:
    @wraps(function)
    def wrapper(path: Any, **options: Any) -> None:
        redirection = None if not _current or options or _is_for_us(sys._getframe()) else _current
        if not (redirection and redirection.redirected(os.fsdecode(path), "write")):
            function(path, **options)

    return _in_place_of(function, wrapper)


def _in_place_of(function: Callable[..., Any], wrapper: Callable[..., Any]) -> Any:
    for support in os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids:
        if function in support:
            support.add(wrapper)
    return staticmethod(wrapper)  # so that, like a builtin, it does not become a method in a class


def _folder_and_pattern(pathname: Any, root_dir: Any = None, **_: object) -> tuple[Any, Any]:
    return root_dir or "", pathname


def _finding(function: Callable[..., Any], search_of: Callable[..., tuple[Any, Any]]) -> Any:
    """A search that finds nothing finds an input, if its pattern could be one's name."""

    @wraps(function)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        found = function(*arguments, **options)
        if not _current or _is_for_us(sys._getframe()):
            return found
        return _or_an_input(found, _current, *search_of(*arguments, **options))

    return wrapper


def _or_an_input(found: Iterator[Any], redirection: Redirection, folder: Any, pattern: Any) -> Iterator[Any]:
    is_empty = True
    for each in found:
        is_empty = False
        yield each
    if is_empty and not isinstance(pattern, bytes):
        name = str(pattern) if Path(pattern).suffix else f"{pattern}.txt"
        name = name.replace(".*", ".txt").replace("*", "" if "input" in Path(name).name else "input")
        path = name if isinstance(pattern, Path) else str(Path(folder, name))
        if ("*" in str(pattern) or Path(pattern).suffix) and redirection.redirected(path, "probe"):
            yield type(pattern)(name)


def _is_for_us(frame: FrameType) -> bool:
    """Whether the runner has asked, going by the nearest caller outside this file."""
    nearest = next((module for module in audit.callers(frame) if module != __name__), "")
    return nearest.partition(".")[0] == "aoc"
