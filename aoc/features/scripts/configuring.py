"""Writing the config of a workspace that holds solutions already."""

import json
from pathlib import Path

from aoc import files
from aoc.events import Noted
from aoc.workspace.git import keep_private
from aoc.workspace.layout import CONFIG, Workspace
from aoc.workspace.scaffold import DEFAULT_CONFIG, GITIGNORE, create
from aoc.workspace.schema import parse
from aoc.workspace.yaml_edit import append, contents, quoted, rewrite


def scaffold_for_scripts(workspace: Workspace, pattern: str, year: int | None) -> list[Noted]:
    """No sample, which would hide the user's own 2021 day 4."""
    config = workspace.root / CONFIG
    start = DEFAULT_CONFIG.replace("# year: 2021  ", f"year: {year}    ") if year else DEFAULT_CONFIG
    text = files.read_text(config) if config.exists() else start
    if "scripts" not in parse(text, "config", files.shown(config)):
        parse(f"{text}\nscripts: {json.dumps(pattern)}", "config", files.shown(config))  # before anything is written
    notes = _create_without_sample(workspace, start)
    said = "added `scripts` to" if set_scripts(config, pattern) else "left the `scripts` that are in"
    return [*notes, Noted(f"{said} {files.shown(config)}")]


def scaffold_repository(workspace: Workspace, settings: str) -> list[Noted]:
    """For a folder that holds solutions: no sample. `settings` are lines for the config, if that is new."""
    start = DEFAULT_CONFIG.partition("\n")[2] if settings.startswith("year:") else DEFAULT_CONFIG
    return _create_without_sample(workspace, start + settings)


def _create_without_sample(workspace: Workspace, config: str) -> list[Noted]:
    notes = create({workspace.root / CONFIG: config, workspace.root / ".gitignore": GITIGNORE})
    keep_private(workspace, workspace.notes)
    return notes


def config_lines(year: int | None, patterns: list[str], command: str | None) -> str:
    lines = [f"year: {year}"] if year else []
    if len(patterns) == 1:
        lines.append(f"scripts: {quoted(patterns[0])}")
    else:
        lines += ["scripts:", *(f"  - {quoted(pattern)}" for pattern in patterns)]
    if command:
        lines.append(f"command: {quoted(command)}")
    return "".join(f"{line}\n" for line in lines)


def set_scripts(path: Path, pattern: str) -> bool:
    """Add the setting to a config that has none, and say whether it was added."""
    line, known = f"scripts: {json.dumps(pattern, ensure_ascii=False)}", contents(path, "config")
    if "scripts" not in known:
        rewrite(
            path, "config", lambda text, root: append(text, root, f"{line}\n", line), lambda now: "scripts" in now, line
        )
    return "scripts" not in known
