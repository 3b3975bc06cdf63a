from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Config, Workspace
from aoc.workspace.scaffold import scaffold_for_scripts, scaffold_workspace

EXAMPLES = """\
  python -m aoc init             in this folder
  python -m aoc init puzzles     in a new one
  python -m aoc init --scripts "{year}/day{day:02}.py"     in a repository of solutions
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER")
    parser.add_argument("--scripts", metavar="PATTERN", help="run the scripts that you have; writes no sample")
    parser.add_argument("--year", type=int, help="their year, if the pattern has no {year}")


def main(args: Namespace, output: Output) -> None:
    workspace = Workspace(Path(args.folder).expanduser().resolve(), Config())
    enter = "" if workspace.root == Path.cwd() else f"in {files.shown(workspace.root)}, "
    if args.scripts is None:
        output.consume(note for note in scaffold_workspace(workspace))
        say(f"Next: {enter}`python -m aoc login`, then `python -m aoc play`.")
        return
    if "{year" not in args.scripts and not args.year and not (workspace.root / CONFIG).exists():
        raise UserError("The pattern has no {year}: say which it is, as in `--year 2021`.")
    output.consume(note for note in scaffold_for_scripts(workspace, args.scripts, args.year))
    if not (days := open_workspace(workspace.root).written()):
        say("No file matches it yet. Check the pattern in config.yaml.", "yellow")
        return
    sync = f"`python -m aoc status {days[-1].year} --sync`"
    say(f"Days found: {len(days)}. Next: {enter}`python -m aoc login`, then {sync}.")
