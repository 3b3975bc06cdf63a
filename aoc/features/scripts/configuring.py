"""Writing the config of a workspace that holds solutions already."""

from aoc import files
from aoc.events import Events, Noted
from aoc.workspace.git import keep_private
from aoc.workspace.layout import CONFIG, Workspace
from aoc.workspace.scaffold import DEFAULT_CONFIG, GITIGNORE, create
from aoc.workspace.schema import parse
from aoc.workspace.yaml_edit import append, contents, quoted, rewrite


def scaffold_repository(workspace: Workspace, settings: str) -> Events:
    """Write no sample, which would hide the user's own day. `settings` are lines for the config, if that is new."""
    config = DEFAULT_CONFIG.partition("\n")[2] if settings.startswith("year:") else DEFAULT_CONFIG
    yield from create({workspace.root / CONFIG: config + settings, workspace.root / ".gitignore": GITIGNORE})
    keep_private(workspace, workspace.notes)


def scaffold_for_scripts(workspace: Workspace, pattern: str, year: int | None) -> Events:
    """Add the pattern to a config that has none, or write a config with it."""
    path, line = workspace.root / CONFIG, config_lines(None, [pattern])
    text = files.read_text(path) if path.exists() else config_lines(year, [])
    is_wanted = "scripts" not in parse(text, "config", CONFIG)
    if is_wanted:
        parse(f"{text}\n{line}", "config", CONFIG)  # before anything is written
    yield from scaffold_repository(workspace, config_lines(year, [pattern]))
    if "scripts" not in contents(path, "config"):
        rewrite(path, "config", lambda text, root: append(text, root, line, line), lambda now: "scripts" in now, line)
    yield Noted(f"{'added `scripts` to' if is_wanted else 'left the `scripts` that are in'} {files.shown(path)}")


def config_lines(year: int | None, patterns: list[str]) -> str:
    listed = "".join(("\n  - " if patterns[1:] else " ") + quoted(pattern) for pattern in patterns)
    return f"year: {year}\n" * bool(year) + f"scripts:{listed}\n" * bool(listed)
