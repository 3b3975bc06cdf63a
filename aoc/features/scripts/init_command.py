"""`init` in a folder that holds solutions: it finds their layout, and writes no sample."""

import re
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

from aoc.cli import init
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.input_name import text_of
from aoc.features.scripts.survey import COMMANDS, Survey, guess_year, list_files, looks_like_solutions, survey
from aoc.puzzle import event
from aoc.workspace.git import keep_private
from aoc.workspace.layout import CONFIG, Config, Workspace, names_year
from aoc.workspace.scaffold import DEFAULT_CONFIG, GITIGNORE, create
from aoc.workspace.schema import parse
from aoc.workspace.yaml_edit import add_settings, contents, quoted

_OWN_COMMAND = (
    "set `command` in config.yaml to what you would type to run one day, with {year}, {day}, {part}, {file} and "
    "{input} in place of whatever varies."
)


def main(args: Namespace, output: Output) -> None:
    workspace = init.workspace_in(args.folder)
    root, known = workspace.root, Config()
    is_new = not (root / CONFIG).exists()
    if args.year is not None:
        event(args.year)
    with suppress(UserError):  # init changes nothing in it, and the next command says what is wrong
        known = Config(**contents(root / CONFIG, "config"))
    paths, given = list_files(root), args.year or known.year
    year, source = (not given and guess_year(root, paths)) or (given, None)
    found = survey(root, paths, year) if args.scripts is None else Survey([args.scripts], [], has_entry_point=True)
    patterns = [pattern for pattern in found.patterns if year or names_year(pattern)]
    if known.scripts:
        _review(ScriptWorkspace(root, known), year, patterns)
        _show_days(ScriptWorkspace(root, known), found.candidates)
    elif found.patterns:
        if found.patterns[0] not in patterns:
            raise UserError(
                f"Nothing says which year the solutions named as {found.patterns[0]} are of. "
                "Say which, by adding `--year 2021` or the like."
            )
        year = None if all(map(names_year, patterns)) else year
        lines, is_python = _config_lines(year, patterns), patterns[0].endswith(".py")
        parse(lines, "config", CONFIG)  # before anything is written
        is_written = args.scripts or (is_new and is_python)
        if is_written and not is_new:
            add_settings(root / CONFIG, _config_lines(None if known.year else year, patterns))
        _scaffold(workspace, lines if is_written else "", output)
        if not is_written:
            say(f"Put this in {CONFIG}:", "yellow")
        say(lines.rstrip(), indent=2)
        if not (is_python and found.has_entry_point):
            _advise_command(root, patterns)
        if year and source:
            say(f"The year {year} is from {source}.")
        if patterns != found.patterns:
            say("Some files have no year. If they share one, put it in config.yaml as `year`, and run init again.")
        _show_days(ScriptWorkspace(root, Config(year=year, scripts=tuple(patterns))), found.candidates)
    elif is_new and looks_like_solutions(root, paths):
        raise UserError(
            "This folder seems to hold solutions, but their names do not tell which day each is. Give their pattern, "
            'as in `python -m aoc init --scripts "src/day{day:02}.py" --year 2021`, '
            "or start afresh with `python -m aoc init FOLDER`."
        )
    else:
        init.start_afresh(workspace, output)


def _scaffold(workspace: Workspace, settings: str, output: Output) -> None:
    """Write no sample, which would hide the user's own day. `settings` are lines for the config, if that is new."""
    config = DEFAULT_CONFIG.partition("\n")[2] if settings.startswith("year:") else DEFAULT_CONFIG
    for done in create({workspace.root / CONFIG: config + settings, workspace.root / ".gitignore": GITIGNORE}):
        output.take(done)
    keep_private(workspace, workspace.notes)


def _config_lines(year: int | None, patterns: list[str]) -> str:
    listed = "".join(("\n  - " if patterns[1:] else " ") + quoted(pattern) for pattern in patterns)
    return f"year: {year}\n" * bool(year) + f"scripts:{listed}\n"


def _advise_command(root: Path, patterns: list[str]) -> None:
    """Propose a command only where the files tell all of it. A runner's arguments are its author's to give."""
    suffix = Path(patterns[0]).suffix
    command = COMMANDS.get(suffix)
    binary = re.fullmatch(r"src/bin/((?:[\w-]|\{(?:day|year)[:\d]*\})+)(?:/main)?\.rs", " ".join(patterns))
    if binary and re.fullmatch(r"(?s)(?!.*\[\[bin\]\]).*\[package\].*", text_of(root / "Cargo.toml")):
        command = f"cargo run --quiet --release --bin {binary[1]}"
    if command:
        say(f'command: "{command}"', indent=2)
    elif suffix != ".py":
        say(f"These solutions are not Python, so also {_OWN_COMMAND}", "yellow")
    else:
        say(f"These files only define things. If a runner of yours calls them, {_OWN_COMMAND}", "yellow")
        for file in sorted(root.iterdir()):
            if file.suffix in ("", ".py") and re.search(r"sys\.argv|argparse|import (click|typer)", text_of(file)):
                say(f"The runner may be {file.name}, which takes arguments.")


def _review(workspace: Workspace, year: int | None, found: list[str]) -> None:
    """The config has patterns already, so show more of their language only if that would add a day."""
    known = workspace.config.scripts
    suffixes = tuple(Path(each).suffix for each in known)
    patterns = [*known, *(each for each in found if each not in known and each.endswith(suffixes))]
    say(f"kept  {CONFIG}")
    if ScriptWorkspace(workspace.root, Config(year=year, scripts=tuple(patterns))).written() != workspace.written():
        say(f"For more days, put this in {CONFIG}, in place of what it has:", "yellow")
        say(_config_lines(year, patterns).rstrip(), indent=2)


def _show_days(workspace: Workspace, candidates: list[str]) -> None:
    days = workspace.written()
    years = Counter(day.year for day in days)
    counts = ", ".join(f"{count} of {year}" for year, count in years.items())
    say(f"Days found: {len(days)} ({counts or 'check the pattern in config.yaml'}).")
    taken = {workspace.name_of(path) for day in days for path in workspace.day_files(day)}
    if unsure := [path for path in candidates if path not in taken]:
        say("Unsure of these, which are not taken. To run one, put its pattern first in config.yaml:")
        say("\n".join(unsure), indent=2)
    say(init.log_in_then(workspace.root, f"status {max(years, default='YEAR')} --sync"))
