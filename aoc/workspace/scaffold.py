"""The files that start a workspace. Nothing here overwrites."""

from pathlib import Path

from aoc import files
from aoc.events import Noted
from aoc.workspace.git import keep_private
from aoc.workspace.layout import CONFIG, Config, Workspace
from aoc.workspace.shipped import SAMPLE

DEFAULT_CONFIG = """\
# year: 2021    # the year when a command names only a day; if unset, the newest under days/
submit: auto    # auto | ask | never
timeout: 60     # seconds for one part in check, bench and stress
"""
GITIGNORE = "__pycache__/\n.venv/\n.pytest_cache/\n"


def scaffold_workspace(workspace: Workspace) -> list[Noted]:
    package = Path(__file__).parent.parent
    # The wheel carries the repository's day 4 inside the package; a checkout has it beside the package.
    origin = Workspace(package / "sample" if (package / "sample").is_dir() else package.parent, Config())
    contents = {
        workspace.root / CONFIG: DEFAULT_CONFIG,
        workspace.root / ".gitignore": GITIGNORE,
        workspace.day_file(SAMPLE): files.read_text(origin.day_file(SAMPLE)),
    }
    if not workspace.day_file(SAMPLE).exists():  # our tie-break examples are no test of someone else's day 4
        contents[workspace.examples_file(SAMPLE)] = files.read_text(origin.examples_file(SAMPLE))
    keep_private(workspace, workspace.notes)
    return create(contents)


def create(contents: dict[Path, str]) -> list[Noted]:
    created = {path: files.create(path, text.encode("utf-8")) for path, text in contents.items()}
    return [Noted(f"{'wrote' if is_new else 'kept '} {files.shown(path)}") for path, is_new in created.items()]
