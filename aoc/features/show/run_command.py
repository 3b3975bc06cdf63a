"""`run --show` films the day, and then opens the viewer or writes a picture."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from aoc import files
from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.run import chosen, restoring_terminal
from aoc.cli.terminal import show_interruption
from aoc.errors import DebuggerQuit, UserError
from aoc.events import Noted
from aoc.features.show.filming import HOW_TO_SHOW, Filming, Films
from aoc.run.day_run import DayRun, lazy_session
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles


def main(args: Namespace, output: Output) -> None:
    if args.show.replace("-", "").isdecimal() or args.show.endswith(".py"):  # `--show 2021 4` names no picture
        args.days = sorted([*args.days, args.show], key=lambda word: len(word) != 4)  # the year comes first
        args.show = ""
    suffix = Path(args.show).suffix.lower()
    workspace, puzzles, plan = chosen(args)
    day_files = DayFiles(workspace, puzzles[0])
    plan = plan._replace(is_trial=True, probes=(Filming(), *(make(plan, day_files) for make in args.probes)))
    if len(puzzles) > 1 or args.submit:
        raise UserError("`--show` films one day, and sends nothing: name one day, and leave out `--submit`.")
    if args.show and suffix not in (".gif", ".png"):
        raise UserError(f"Cannot write the film as {args.show}: end its name in .gif or .png.")
    if not args.show and not output.person:
        raise UserError("The viewer needs a terminal. Write the film to a file, with `--show FILE.gif`.")
    settings = options.interactive(args, workspace.config)._replace(timeout=args.timeout)
    with closing(Worker(workspace, day_files.puzzle, settings)) as worker:
        films = Films(day_files, worker, plan)
        try:
            output.consume(restoring_terminal(DayRun(day_files, worker, plan, lazy_session(workspace)).events()))
        except DebuggerQuit:
            worker.close()
        except KeyboardInterrupt as interrupt:  # the frames so far are what is wanted
            worker.close()
            show_interruption(interrupt)
            output.raise_code(130)
        if not films.reels:
            output.take(Noted(HOW_TO_SHOW, "warning") if output.exit_code else UserError(HOW_TO_SHOW))
        elif not args.show:
            from aoc.features.show.viewing import view_films

            view_films(films)
        elif film := films.last():
            from aoc.features.show.gif import encode

            files.replace(Path(args.show), encode(film, suffix))
            what = f"{len(film.frames)} frames" if suffix == ".gif" else "the last frame"
            output.take(Noted(f"wrote {args.show}: {what} of {film.title}"))
