"""`self.show` records frames of a grid, which `run --show` and the key v play or save.

A probe in `filming.py` gives the day a camera from `film.py`, and the worker sends each frame home at once, so a part
that is killed has left its frames. `picture.py` turns a frame into pixels, for `viewer.py` and `gif.py`.
"""

from argparse import Action, ArgumentParser, Namespace

from aoc.hooks import Hooks, Key, lazy


def register(hooks: Hooks) -> None:
    hooks.options["run"].append(_add_show)
    keys, summary = f"{__name__}.keys", "film the latest part that calls `self.show`, and watch it"
    hooks.keys["v"] = Key("view", summary, lazy(keys, "view"), lazy(keys, "calls_show"), stops_run=True)


def _add_show(parser: ArgumentParser) -> None:
    help = "film `self.show`: open the viewer, or write FILE.gif or FILE.png"
    parser.add_argument("--show", action=_TakeOver, nargs="?", const="", metavar="FILE", help=help)


class _TakeOver(Action):
    """With this flag, the command is ours in place of the plain `run`."""

    def __call__(self, parser: ArgumentParser, args: Namespace, file: object, flag: object = None) -> None:
        args.show, args.main = file, lazy(f"{__name__}.run_command", "main")
