"""`init` in a folder that holds solutions: it finds their layout, and writes no sample."""

import re
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.cli import init
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.features.scripts.class_days import source_of
from aoc.features.scripts.configuring import config_lines, scaffold_for_scripts, scaffold_repository
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.survey import COMMANDS, Survey, guess_year, list_files, looks_like_solutions, survey
from aoc.puzzle import event
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Config, Workspace, names_year
from aoc.workspace.yaml_edit import contents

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
    if args.scripts is not None:
        if is_new and not names_year(args.scripts) and not args.year:
            raise UserError("The pattern has no {year}: say which it is, as in `--year 2021`.")
        output.consume(scaffold_for_scripts(workspace, args.scripts, args.year))
        _show_days(open_workspace(root), [])
        return
    with suppress(UserError):  # init changes nothing in it, and the next command says what is wrong
        known = Config(**contents(root / CONFIG, "config"))
    paths, given = list_files(root), args.year or known.year
    year, source = (not given and guess_year(root, paths)) or (given, None)
    found = survey(root, paths, year)
    if known.scripts:
        _review(ScriptWorkspace(root, known), found, year)
    elif found.patterns:
        patterns = [pattern for pattern in found.patterns if year or names_year(pattern)]
        if found.patterns[0] not in patterns:
            raise UserError(
                f"Found solutions named as {found.patterns[0]}, but nothing says which year they are of. "
                "Say which, by adding `--year 2021` or the like."
            )
        year = None if all(map(names_year, patterns)) else year
        lines = config_lines(None if year == known.year else year, patterns)
        is_python = patterns[0].endswith(".py")
        output.consume(scaffold_repository(workspace, lines if is_new and is_python else ""))
        if not (is_new and is_python):
            say(f"Add this to {CONFIG}:", "yellow")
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


def _advise_command(root: Path, patterns: list[str]) -> None:
    """Propose a command only where the files tell all of it. A runner's arguments are its author's to give."""
    suffix = Path(patterns[0]).suffix
    command = COMMANDS.get(suffix)
    binary = re.fullmatch(r"src/bin/((?:[\w-]|\{(?:day|year)[:\d]*\})+)(?:/main)?\.rs", " ".join(patterns))
    if binary and re.fullmatch(r"(?s)(?!.*\[\[bin\]\]).*\[package\].*", source_of(root / "Cargo.toml")):
        command = f"cargo run --quiet --release --bin {binary[1]}"
    if command:
        say(f'command: "{command}"', indent=2)
    elif suffix != ".py":
        say(f"These solutions are not Python, so also {_OWN_COMMAND}", "yellow")
    else:
        say(f"These files only define things. If a runner of yours calls them, {_OWN_COMMAND}", "yellow")
        for file in sorted(root.iterdir()):
            if file.suffix in ("", ".py") and re.search(r"sys\.argv|argparse|import (click|typer)", source_of(file)):
                say(f"The runner may be {file.name}, which takes arguments.")


def _review(workspace: Workspace, found: Survey, year: int | None) -> None:
    """The config has patterns already, so show those that would add a day."""
    root, config, days = workspace.root, workspace.config, set(workspace.written())
    say(f"kept  {files.shown(root / CONFIG)}")
    if more := [
        pattern
        for pattern in found.patterns
        if Path(pattern).suffix in {Path(each).suffix for each in config.scripts}
        and not days.issuperset(ScriptWorkspace(root, Config(year=year, scripts=(pattern,))).written())
    ]:
        needs_year = not config.year and not all(map(names_year, more))
        say(f"For more days, put this in {CONFIG}, in place of its `scripts`:", "yellow")
        say(config_lines(year if needs_year else None, [*config.scripts, *more]).rstrip(), indent=2)
    _show_days(workspace, found.candidates)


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
