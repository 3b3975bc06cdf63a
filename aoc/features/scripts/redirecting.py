"""Wrappers around the functions by which a script opens, changes or looks for a file."""

import builtins
import glob
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from aoc.features.scripts.feeding import Feed
from aoc.runner import audit

# What each function of `os` does to the paths that are its first arguments.
_PURPOSES = {
    "open": "open",
    "stat": "probe",
    "access": "probe",
    "lstat": "see",
    "chdir": "see",
    "listdir": "see",
    "scandir": "see",
    "mkdir": "change",
    "chmod": "change",
    "utime": "change",
    "truncate": "change",
    "remove": "remove",
    "unlink": "remove",
    "rmdir": "remove",
    "rename": "move write",
    "replace": "move write",
    "link": "change write",
    "symlink": "keep write",
}

feed: Feed | None = None


def install() -> None:
    """They stay, idle between scripts, since a library keeps hold of whichever `open` it finds as it is imported."""
    if (sqlite := sys.modules.get("sqlite3")) and not hasattr(sqlite.connect, "__wrapped__"):
        _wrap(sqlite, "connect", _redirected, "change")
    if hasattr(builtins.open, "__wrapped__"):
        return
    _wrap(builtins, "open", _redirected, "open")
    io.open = builtins.open
    for name, purposes in _PURPOSES.items():
        _wrap(os, name, _redirected, *purposes.split())
    if sys.platform == "win32":  # elsewhere they ask `os.stat`
        for name in "exists", "isfile", "isdir":
            _wrap(os.path, name, _redirected, "probe")
    _wrap(glob, "iglob", _found)
    _wrap(Path, "glob", _found)
    # Its usual way goes by descriptors, which would lead past the layer to the user's files.
    vars(shutil).update(_use_fd_functions=False, _rmtree_impl=vars(shutil)["_rmtree_unsafe"])


def _wrap(owner: object, name: str, instead: Callable[..., Any], *purposes: str) -> None:
    function = getattr(owner, name)

    @wraps(function)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        if not feed or audit.is_unheard() or _is_for_us():
            return function(*arguments, **options)
        return instead(feed, function, [*arguments], options, *purposes)

    for support in os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids:
        if function in support:
            support.add(wrapper)
    # Like a builtin, it must not become a method in a class that keeps it.
    setattr(owner, name, wrapper if owner is Path else staticmethod(wrapper))


def _redirected(feed: Feed, function: Any, arguments: list[Any], options: dict[str, Any], *purposes: str) -> Any:
    arguments += [options.pop(name) for name in ("file", "path", "src", "dst", "database") if name in options]
    if any(options[name] for name in options if name.endswith("dir_fd")):
        return function(*arguments, **options)
    asked = arguments[:]
    for index, (name, purpose) in enumerate(zip(asked, purposes, strict=False)):
        if isinstance(name, str | bytes | os.PathLike) and purpose != "keep" and name not in ("", ":memory:"):
            how = asked[1] if asked[1:] else options.get("flags", options.get("mode", "r"))
            with audit.unheard():
                place = feed.place(os.fsdecode(name), _purpose_of(how) if purpose == "open" else purpose)
            arguments[index] = place or name
    try:
        result = function(*arguments, **options)
    except OSError as error:
        if error.filename:  # the script knows nothing of our folders
            error.filename = os.fspath(asked[0]) if isinstance(asked[0], Path) else asked[0]
        raise
    if purposes == ("open",):
        feed.opened(arguments[0], result)
    return result


def _purpose_of(how: object) -> str:
    """Return what a mode or flags say that a file is opened for."""
    if isinstance(how, int):
        return "write" if how & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL) else "update" if how & os.O_RDWR else "read"
    return "update" if "+" in str(how) and "w" not in str(how) else "read" if "r" in str(how) else "write"


def _found(feed: Feed, function: Any, arguments: list[Any], options: dict[str, Any]) -> Iterator[Any]:
    """A search that finds nothing finds an input, if its pattern could be one's name."""
    found, pattern = list(function(*arguments, **options)), str(Path(*map(os.fsdecode, arguments)))
    name = pattern.replace(".*", ".txt").replace("*", "" if "input" in Path(pattern).name else "input")
    name += "" if Path(name).suffix else ".txt"
    with audit.unheard():
        if not found and "*" in pattern and feed.is_input(Path(options.get("root_dir") or "", name).resolve()):
            found = [type(arguments[0])(name)]
    return iter(found)


def _is_for_us() -> bool:
    """Whether the runner has asked, going by the nearest caller outside this file."""
    return next((each for each in audit.callers(sys._getframe()) if each != __name__), "").startswith("aoc.")
