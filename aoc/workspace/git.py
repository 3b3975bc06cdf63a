"""What git says of the workspace's files. Without git, or outside a repository, it ignores and tracks nothing."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.text import normalise
from aoc.workspace import ignore_files
from aoc.workspace.layout import CONFIG, Workspace, puzzle_at

_NOT_FOR_PROGRAMS = (".md", ".markdown", ".gif", ".png", ".svg", ".pdf")  # prose, and the pictures that we draw
_MADE_BY_TOOLS = {"pyvenv.cfg", "CACHEDIR.TAG"}  # a folder that holds one of these is no source


def keep_private(workspace: Workspace, folder: Path) -> None:
    """Call this before writing an input or its answers in a folder of `inputs/`."""
    ignore_files.write(workspace.inputs, folder)
    # The user's own ignore file may stand where ours would, and may go with its branch. The repository's list stays.
    if found := _git(workspace.inputs, "rev-parse", "--git-path", "info/exclude", "--show-prefix"):
        name, prefix = os.fsdecode(found).split("\n")[:2]
        exclude = workspace.inputs / name
        before = files.read_bytes(exclude) if exclude.exists() else b""
        literal = re.sub(r"[][*?\\]", r"\\\g<0>", prefix)
        wanted = [os.fsencode(f"/{literal}{pattern}") for pattern in ignore_files.PRIVATE_PATHS]
        if missing := [line for line in wanted if line not in before.splitlines()]:
            with suppress(UserError):  # `require_private` tells if it was needed
                files.replace(exclude, b"\n".join([*before.splitlines(), *missing, b""]))


def require_private(path: Path, text: str) -> None:
    """Refuse to put an input where git would publish it, unless the user has chosen to commit their inputs."""
    folder, name = path.parent, files.shown(path)
    if _git(folder, "ls-files", "--", path.name):
        committed = _git(folder, "cat-file", "--filters", f":./{path.name}") or b""  # as git-crypt would decrypt it
        if normalise(committed.decode(errors="replace")) != text:
            raise UserError(
                f"Git tracks {name}, so the input is not saved there. "
                f'Free the path with `git rm --cached "{name}"`, and run again.'
            )
    elif _git(folder, "check-ignore", path.name, allow=1) == b"" and not _has_committed_inputs(folder.parent):
        raise UserError(
            f"An ignore file of yours lets git publish {name}, so the input is not saved there. "
            f'`git check-ignore -v "{name}"` names the rule: remove it, and run again.'
        )


def readable_files(workspace: Workspace) -> list[Path]:
    """The files that a program which a day starts could read: all but the ignored ones, Markdown and our own."""
    listed = _listed(workspace.root, "--cached", "--others", "--exclude-standard") or _walked(workspace.root)
    return [path for path in listed if path.suffix.lower() not in _NOT_FOR_PROGRAMS and not _is_ours(workspace, path)]


def _is_ours(workspace: Workspace, path: Path) -> bool:
    if path.is_relative_to(workspace.inputs):
        is_input = any(path.match(f"{ignore_files.YEAR}/{name}") for name in ignore_files.PRIVATE_NAMES)
        return is_input or path.name == ".gitignore" or path.is_relative_to(workspace.notes)
    return path == workspace.root / CONFIG or (path.suffix == ".yaml" and bool(puzzle_at(path.with_suffix(".py"))))


def _has_committed_inputs(inputs: Path) -> bool:
    tracked = _listed(inputs, "--", *(f"{ignore_files.YEAR}/[0-9][0-9].{kind}" for kind in ("txt", "yaml")))
    return any(files.stamp(path)[1] for path in tracked)


def _listed(folder: Path, *options: str) -> list[Path]:
    """The files that `git ls-files` names. It gives a repository inside this one as a bare folder."""
    names = (_git(folder, "ls-files", "-z", *options) or b"").split(b"\0")[:-1]
    paths = [folder / os.fsdecode(name) for name in names]
    return [file for path in paths for file in (_walked(path) if path.is_dir() else [path])]


def _walked(root: Path) -> list[Path]:
    found: list[Path] = []
    for folder, folders, names in os.walk(root):
        is_source = _MADE_BY_TOOLS.isdisjoint(names)
        folders[:] = [name for name in folders if is_source and not re.match(r"\.|__pycache__|node_modules", name)]
        found += [Path(folder, name) for name in names if is_source]
    return list(filter(Path.is_file, found))


def _git(folder: Path, *words: str, allow: int = 0) -> bytes | None:
    """What git prints, or None if it is missing or fails with another exit code than `allow`."""
    with suppress(OSError):
        done = subprocess.run(["git", *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        return done.stdout if done.returncode in (0, allow) else None
    return None
