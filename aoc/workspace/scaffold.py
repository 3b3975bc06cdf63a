"""The files that start a workspace or a day. Nothing here overwrites."""

import json
from pathlib import Path

from aoc import files
from aoc.events import Noted
from aoc.puzzle import Puzzle
from aoc.workspace.git import keep_private
from aoc.workspace.layout import CONFIG, Config, Workspace
from aoc.workspace.schema import parse
from aoc.workspace.shipped import SAMPLE
from aoc.workspace.yaml_edit import quoted, set_scripts

_CONFIG = """\
# year: 2021    # the year when a command names only a day; if unset, the newest under days/
submit: auto    # auto | ask | never
timeout: 60     # seconds for one part in check, bench, stress, watch and play
"""
_GITIGNORE = "__pycache__/\n.venv/\n.pytest_cache/\n"
_DAY = '''\
"""$url"""

from aoc import Solution, main


class Day$dd(Solution):
    def part_1(self) -> int:
        raise NotImplementedError
'''
_PART_2 = """
    def part_2(self) -> int:
        raise NotImplementedError
"""
_RUN_BUTTON = """

if __name__ == "__main__":
    main(__file__)
"""
_EXAMPLES = """\
# Examples are written like this; part_2, name and params are optional.
#
# - input: |
#     the lines of the example
#   part_1: 42
"""


def scaffold_workspace(workspace: Workspace) -> list[Noted]:
    package = Path(__file__).parent.parent
    # The wheel carries the repository's day 4 inside the package; a checkout has it beside the package.
    origin = Workspace(package / "sample" if (package / "sample").is_dir() else package.parent, Config())
    contents = {
        workspace.root / CONFIG: _CONFIG,
        workspace.root / ".gitignore": _GITIGNORE,
        workspace.day_file(SAMPLE): files.read_text(origin.day_file(SAMPLE)),
    }
    if not workspace.day_file(SAMPLE).exists():  # our tie-break examples are no test of someone else's day 4
        contents[workspace.examples_file(SAMPLE)] = files.read_text(origin.examples_file(SAMPLE))
    keep_private(workspace, workspace.notes)
    return _create(contents)


def scaffold_for_scripts(workspace: Workspace, pattern: str, year: int | None) -> list[Noted]:
    """No sample, which would hide the user's own 2021 day 4."""
    config = workspace.root / CONFIG
    start = _CONFIG.replace("# year: 2021  ", f"year: {year}    ") if year else _CONFIG
    text = files.read_text(config) if config.exists() else start
    if "scripts" not in parse(text, "config", files.shown(config)):
        parse(f"{text}\nscripts: {json.dumps(pattern)}", "config", files.shown(config))  # before anything is written
    notes = _create_without_sample(workspace, start)
    said = "added `scripts` to" if set_scripts(config, pattern) else "left the `scripts` that are in"
    return [*notes, Noted(f"{said} {files.shown(config)}")]


def scaffold_repository(workspace: Workspace, settings: str) -> list[Noted]:
    """For a folder that holds solutions: no sample. `settings` are lines for the config, if that is new."""
    start = _CONFIG.partition("\n")[2] if settings.startswith("year:") else _CONFIG
    return _create_without_sample(workspace, start + settings)


def _create_without_sample(workspace: Workspace, config: str) -> list[Noted]:
    notes = _create({workspace.root / CONFIG: config, workspace.root / ".gitignore": _GITIGNORE})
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


def scaffold_day(workspace: Workspace, puzzle: Puzzle) -> list[Noted]:
    own_template = workspace.days / "template.py"
    code = (
        files.read_text(own_template) if own_template.exists() else _DAY + _PART_2 * (not puzzle.is_last) + _RUN_BUTTON
    )
    for name, value in {"year": puzzle.year, "day": puzzle.day, "dd": f"{puzzle.day:02}", "url": puzzle.url}.items():
        code = code.replace(f"${name}", str(value))
    contents = {workspace.day_file(puzzle): code}
    if not workspace.examples_file(puzzle).with_suffix(".yml").exists():  # ours would hide that slip
        contents[workspace.examples_file(puzzle)] = _EXAMPLES
    return _create(contents)


def _create(contents: dict[Path, str]) -> list[Noted]:
    created = {path: files.create(path, text.encode("utf-8")) for path, text in contents.items()}
    return [Noted(f"{'wrote' if is_new else 'kept '} {files.shown(path)}") for path, is_new in created.items()]
