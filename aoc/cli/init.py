"""`init` makes a workspace, with a sample day."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc import files
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.installation import MODULE, SCRIPT
from aoc.workspace.layout import Config, Workspace
from aoc.workspace.scaffold import scaffold_workspace

EXAMPLES = """\
  python -m aoc init             in this folder, with the solutions that it holds
  python -m aoc init puzzles     in a new one
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER")


def main(args: Namespace, output: Output) -> None:
    start_afresh(workspace_in(args.folder), output)


def workspace_in(folder: str) -> Workspace:
    root = Path(folder).expanduser().resolve()
    if own := _own_aoc(root):
        say(f"Python would start your own {own} in place of this tool, so here always use `{SCRIPT}`.", "yellow")
    return Workspace(root, Config())


def start_afresh(workspace: Workspace, output: Output) -> None:
    output.consume(note for note in scaffold_workspace(workspace))
    say(log_in_then(workspace.root, "play"))


def log_in_then(root: Path, command: str) -> str:
    enter = "" if root == Path.cwd() else f"in {files.shown(root)}, "
    program = SCRIPT if _own_aoc(root) else MODULE
    return f"Next: {enter}`{program} login`, then `{program} {command}`."


def _own_aoc(root: Path) -> str | None:
    """Return the name of the user's module that `python -m aoc` would start in this folder, if there is one."""
    if (root / "aoc/__init__.py").is_file():
        return None if (root / "aoc").samefile(Path(__file__).parents[1]) else "aoc/"
    return "aoc.py" if (root / "aoc.py").is_file() else None
