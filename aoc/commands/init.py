from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.installation import MODULE, SCRIPT, as_started
from aoc.puzzle import event
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Config, Workspace
from aoc.workspace.patterns import names_year
from aoc.workspace.scaffold import config_lines, scaffold_for_scripts, scaffold_repository, scaffold_workspace
from aoc.workspace.survey import COMMANDS, Survey, guess_year, list_files, looks_like_solutions, survey
from aoc.workspace.yaml_edit import contents

EXAMPLES = """\
  python -m aoc init             in this folder, with the solutions that it holds
  python -m aoc init puzzles     in a new one
  python -m aoc init --scripts "{year}/day{day:02}.py"     if it cannot tell their layout
"""
_MOST_LISTED = 8
_RUNNERS = ("main.py", "run.py", "runner.py", "solve.py", "aoc.py", "__main__.py")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER")
    parser.add_argument("--scripts", metavar="PATTERN", help="where your scripts are, if it cannot tell")
    parser.add_argument("--year", type=int, help="their year, if their paths have none")


def main(args: Namespace, output: Output) -> None:
    workspace = Workspace(Path(args.folder).expanduser().resolve(), Config())
    root = workspace.root
    if args.year is not None:
        event(args.year)
    if own := _own_aoc(root):
        advice = f"Python would start your own {own} in place of this tool, so here always use `{MODULE}`."
        say(_as_typed_in(root, advice), "yellow")
    if args.scripts is not None:
        _take_pattern(workspace, args.scripts, args.year, output)
        return
    paths, known = list_files(root), _settings(root)
    year, source = args.year or known.year, None
    if not year:
        year, source = guess_year(root, paths) or (None, None)
    found = survey(root, paths, year)
    if known.scripts:
        _review(Workspace(root, known), found, year)
    elif found.patterns:
        _take_survey(workspace, found, year, source, output)
    elif looks_like_solutions(root, paths) and not (root / CONFIG).exists():
        raise UserError(
            "This folder seems to hold solutions, but their names do not tell which day each is. Give their pattern, "
            'as in `python -m aoc init --scripts "src/day{day:02}.py" --year 2021`, '
            "or start afresh with `python -m aoc init FOLDER`."
        )
    else:
        output.consume(note for note in scaffold_workspace(workspace))
        say(_log_in_then(root, "play"))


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
    workspace = Workspace(root, Config(year=year, scripts=tuple(patterns)))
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
        and not days.issuperset(Workspace(root, Config(year=year, scripts=(pattern,))).written())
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
    return _log_in_then(workspace.root, f"status {year} --sync")


def _log_in_then(root: Path, command: str) -> str:
    return _as_typed_in(root, f"Next: {_enter(root)}`{MODULE} login`, then `{MODULE} {command}`.")


def _as_typed_in(root: Path, text: str) -> str:
    """Return the text with commands that work in this folder, however this one was started."""
    return as_started(text).replace(MODULE, SCRIPT) if _own_aoc(root) else text


def _own_aoc(root: Path) -> str | None:
    """Return the name of the user's module that `python -m aoc` would start in this folder, if there is one."""
    if (root / "aoc/__init__.py").is_file():
        return None if (root / "aoc").samefile(Path(__file__).parents[1]) else "aoc/"
    return "aoc.py" if (root / "aoc.py").is_file() else None


def _enter(root: Path) -> str:
    return "" if root == Path.cwd() else f"in {files.shown(root)}, "


def _folder(root: Path) -> str:
    return "" if root == Path.cwd() else f'"{files.shown(root)}" '
