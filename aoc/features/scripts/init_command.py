"""`init` in a folder that holds solutions: it finds their layout, and writes no sample."""

from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.cli import init
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.features.scripts.configuring import config_lines, scaffold_for_scripts, scaffold_repository
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.survey import COMMANDS, Survey, guess_year, list_files, looks_like_solutions, survey
from aoc.puzzle import event
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Config, Workspace, names_year
from aoc.workspace.yaml_edit import contents

_MOST_LISTED = 8
_RUNNERS = ("main.py", "run.py", "runner.py", "solve.py", "aoc.py", "__main__.py")


def main(args: Namespace, output: Output) -> None:
    workspace = init.workspace_in(args.folder)
    root = workspace.root
    if args.year is not None:
        event(args.year)
    if args.scripts is not None:
        _take_pattern(workspace, args.scripts, args.year, output)
        return
    paths, known = list_files(root), _settings(root)
    year, source = args.year or known.year, None
    if not year:
        year, source = guess_year(root, paths) or (None, None)
    found = survey(root, paths, year)
    if known.scripts:
        _review(ScriptWorkspace(root, known), found, year)
    elif found.patterns:
        _take_survey(workspace, found, year, source, output)
    elif looks_like_solutions(root, paths) and not (root / CONFIG).exists():
        raise UserError(
            "This folder seems to hold solutions, but their names do not tell which day each is. Give their pattern, "
            'as in `python -m aoc init --scripts "src/day{day:02}.py" --year 2021`, '
            "or start afresh with `python -m aoc init FOLDER`."
        )
    else:
        init.start_afresh(workspace, output)


def _take_pattern(workspace: Workspace, pattern: str, year: int | None, output: Output) -> None:
    if not names_year(pattern) and not year and not (workspace.root / CONFIG).exists():
        raise UserError("The pattern has no {year}: say which it is, as in `--year 2021`.")
    output.consume(note for note in scaffold_for_scripts(workspace, pattern, year))
    workspace = open_workspace(workspace.root)
    if days := workspace.written():
        say(f"Days found: {len(days)}. {_next_steps(workspace)}")
    else:
        say("No file matches it yet. Check the pattern in config.yaml.", "yellow")


def _take_survey(workspace: Workspace, found: Survey, year: int | None, source: str | None, output: Output) -> None:
    root = workspace.root
    patterns = [pattern for pattern in found.patterns if year or names_year(pattern)]
    if not year and not names_year(found.patterns[0]):
        raise UserError(
            f"Found solutions such as {found.undated[0]}, but nothing says which year they are of. "
            f"Say which, as in `python -m aoc init {_folder(root)}--year 2021`."
        )
    year = None if all(map(names_year, patterns)) else year
    command = COMMANDS.get(Path(patterns[0]).suffix)
    lines = config_lines(None if year == _settings(root).year else year, patterns, command)
    is_ours_to_write = not (root / CONFIG).exists() and not command
    output.consume(note for note in scaffold_repository(workspace, lines if is_ours_to_write else ""))
    if command:
        say(f"These solutions are not Python. Add this to {CONFIG}, with the command that runs one of them:", "yellow")
    elif not is_ours_to_write:
        say(f"Add this to {CONFIG}:", "yellow")
    say(lines.rstrip(), indent=2)
    if year and source:
        say(f"The year {year} is from {source}.")
    workspace = ScriptWorkspace(root, Config(year=year, scripts=tuple(patterns)))
    _show_days(workspace, found)
    if len(patterns) < len(found.patterns):
        say(f"Some of those have no year. If they are of one, add it to {CONFIG} as `year: 2021`, and run init again.")
    if not found.has_entry_point:
        runner = next((name for name in _RUNNERS if (root / name).is_file()), "RUNNER.py")
        say("These files only define things. If a runner of yours calls them, add it with its arguments:", "yellow")
        say(f'command: "python {runner} {{day}} {{part}} {{input}}"', indent=2)
    say(_next_steps(workspace))


def _review(workspace: Workspace, found: Survey, year: int | None) -> None:
    """The config has patterns already: show those that would add a day."""
    root, config, days = workspace.root, workspace.config, set(workspace.written())
    say(f"kept  {files.shown(root / CONFIG)}")
    _show_days(workspace, found)
    more = [
        pattern
        for pattern in found.patterns
        if Path(pattern).suffix in {Path(each).suffix for each in config.scripts}
        and not days.issuperset(ScriptWorkspace(root, Config(year=year, scripts=(pattern,))).written())
    ]
    if more:
        needs_year = not config.year and not all(map(names_year, more))
        say(f"For more days, put this in {CONFIG}, in place of its `scripts`:", "yellow")
        say(config_lines(year if needs_year else None, [*config.scripts, *more], None).rstrip(), indent=2)


def _show_days(workspace: Workspace, found: Survey) -> None:
    days = workspace.written()
    years = Counter(day.year for day in days)
    say(f"Days found: {len(days)} ({', '.join(f'{count} of {year}' for year, count in years.items()) or 'none'}).")
    taken = {workspace.name_of(path) for day in days for path in workspace.day_files(day)}
    if unsure := [path for path in found.candidates if path not in taken]:
        say(f"Unsure of these, which are not taken. To run one, put its pattern first in {CONFIG}:")
        say("\n".join(unsure[:_MOST_LISTED]), indent=2)
        if len(unsure) > _MOST_LISTED:
            say(f"and {len(unsure) - _MOST_LISTED} more", indent=2)


def _settings(root: Path) -> Config:
    with suppress(UserError):  # init changes nothing in it, and the next command says what is wrong
        return Config(**contents(root / CONFIG, "config"))
    return Config()


def _next_steps(workspace: Workspace) -> str:
    year = max((day.year for day in workspace.written()), default="YEAR")
    return init.log_in_then(workspace.root, f"status {year} --sync")


def _folder(root: Path) -> str:
    return "" if root == Path.cwd() else f'"{files.shown(root)}" '
