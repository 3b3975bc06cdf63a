from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.workspace import files
from aoc.workspace.layout import Config, Workspace
from aoc.workspace.scaffold import scaffold_workspace

EXAMPLES = """\
  python -m aoc init             in this folder
  python -m aoc init puzzles     in a new one
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER")


def main(args: Namespace, output: Output) -> None:
    workspace = Workspace(Path(args.folder).expanduser().resolve(), Config())
    output.consume(note for note in scaffold_workspace(workspace))
    enter = "" if workspace.root == Path.cwd() else f"in {files.shown(workspace.root)}, "
    say(f"Next: {enter}`python -m aoc login`, then `python -m aoc play`.")
