"""The key v in `play` and `watch`, which films a part and opens the viewer."""

from contextlib import closing

from aoc import files
from aoc.cli import options
from aoc.events import Events, Noted
from aoc.features.play.screen import Screen
from aoc.runner.worker import Worker


def view(screen: Screen) -> Events:
    # The loop imports this module for every line of keys, and most days never need the viewer.
    from aoc.features.show.filming import HOW_TO_SHOW, Films
    from aoc.features.show.viewing import view_films

    workspace = screen.files.workspace
    plan = options.chosen_plan(screen.args)._replace(given=screen.plan.given)  # a star narrows the screen's own plan
    settings = options.batch(screen.args, workspace.config, silent=False)
    failed = next((row.case for row in reversed(screen.results) if row.failed), None)
    with closing(Worker(workspace, screen.puzzle, settings)) as worker:
        if not (calls_show(screen) and view_films(Films(screen.files, worker, plan, failed))):
            yield Noted(HOW_TO_SHOW, "warning")


def calls_show(screen: Screen) -> bool:
    """Whether the day's source contains a call of `show`."""
    return any(
        b".show(" in files.read_bytes(path) for path in screen.sources if path.suffix == ".py" and path.is_file()
    )
