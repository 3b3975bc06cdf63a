from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from aoc import files
from aoc.commands import options
from aoc.errors import AocError, DebuggerQuit, UserError
from aoc.events import Events, Noted, Ran
from aoc.flow.run import DayRun, Plan, lazy_session
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import TerminalModes, show_interruption
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Runner
from aoc.workspace import documents, selection, shipped
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
  python -m aoc run 2021 4                    check, solve, time and submit
  python -m aoc run 4 --no-submit             the default year; send nothing
  python -m aoc run 2021 4 --variant all      every variant, which must agree
  python -m aoc run 2021 4 --input other.txt  another input, never submitted
  python -m aoc run 2021 11 --show flash.gif  film what `self.show` is given
"""
_FILM_FORMATS = (".gif", ".png")


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_plan(parser, "none")
    options.add_sources(parser)
    sending = parser.add_mutually_exclusive_group()
    sending.add_argument("--submit", action="store_true", help="send, whatever config.yaml says, for any days")
    sending.add_argument("--no-submit", action="store_true", help="send nothing")
    parser.add_argument("--profile", action="store_true", help="show where the time goes in the day's code")
    show = "film `self.show`: open the viewer, or write FILE.gif or FILE.png"
    parser.add_argument("--show", nargs="?", const="", metavar="FILE", help=show)


def tidied(words: list[str]) -> list[str]:
    """Only a word that ends in .gif or .png is the file of `--show`. Any other still names the day."""
    if "--show" not in words:
        return words
    at = words.index("--show")
    file = next((word for word in words[at + 1 : at + 2] if word.lower().endswith(_FILM_FORMATS)), "")
    return [*words[:at], *words[at + 1 + bool(file) :], f"--show={file}"]


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzles = (
        selection.written_days(workspace, args.days) if args.days else [selection.one_day(workspace, [], written=True)]
    )
    several = len(puzzles) > 1
    if args.input is not None and several:
        raise UserError("`--input` takes the place of one day's input: name one day.")
    plan = options.chosen_plan(args)._replace(profile=args.profile, several=several)
    plan = plan._replace(given=documents.load_given(workspace, puzzles[0], args.input))
    if args.show is not None:
        _film(args, output, DayFiles(workspace, puzzles[0]), plan._replace(film=True))
        return
    if not (args.no_submit or args.offline or args.input is not None):
        plan = plan._replace(submit="auto" if args.submit else "never" if several else workspace.config.submit)
    is_unasked = plan.submit != "never" and plan.on_input and not args.days and not args.submit
    if is_unasked and shipped.is_unedited(workspace, puzzles[0]):
        plan = plan._replace(submit="never")
        output.take(Noted(f"{shipped.NOT_SENT} For a puzzle of your own: `python -m aoc play`.", "warning"))
    session = lazy_session(workspace, paced=several)  # the days share its pace, and its first failure
    for puzzle in puzzles:
        if several and args.part and args.part not in puzzle.parts:
            continue
        try:
            with closing(_runner(workspace, puzzle, args)) as runner:
                run = DayRun(DayFiles(workspace, puzzle), runner, plan, session, output.person)
                output.consume(_tidily(run.events()))
        except DebuggerQuit:
            return
        except AocError as error:
            output.take(error)


def _film(args: Namespace, output: Output, day_files: DayFiles, plan: Plan) -> None:
    from aoc.flow.filming import HOW_TO_SHOW, Films
    from aoc.runner.worker import Worker

    if plan.several or args.submit:
        raise UserError("`--show` films one day, and sends nothing: name one day, and leave out `--submit`.")
    if args.show and not args.show.lower().endswith(_FILM_FORMATS):
        raise UserError(f"Cannot write the film as {args.show}: end its name in .gif or .png.")
    if not args.show and not output.person:
        raise UserError("The viewer needs a terminal. Write the film to a file, with `--show FILE.gif`.")
    workspace = day_files.workspace
    settings = options.interactive(args, workspace.config)._replace(timeout=args.timeout)
    with closing(Worker(workspace, day_files.puzzle, settings)) as worker:
        try:
            output.consume(_tidily(DayRun(day_files, worker, plan, lazy_session(workspace)).events()))
        except DebuggerQuit:
            worker.close()
        except KeyboardInterrupt as interrupt:  # the frames so far are what is wanted
            worker.close()
            show_interruption(interrupt)
            output.raise_code(130)
        films = Films(day_files, worker, plan)
        if not worker.reels:
            output.take(Noted(HOW_TO_SHOW, "warning") if output.exit_code else UserError(HOW_TO_SHOW))
        elif not args.show:
            from aoc.live.viewing import view_films

            view_films(films)
        elif film := films.last():
            from aoc.report.gif import encode

            path = Path(args.show)
            files.replace(path, encode(film, path.suffix.lower()))
            what = f"{len(film.frames)} frames" if path.suffix.lower() == ".gif" else "the last frame"
            output.take(Noted(f"wrote {path}: {what} of {film.title}"))


def _tidily(events: Events) -> Events:
    """A part that is stopped cannot put the terminal back itself."""
    modes = TerminalModes()
    try:
        with closing(events):
            for event in events:
                if isinstance(event, Ran) and event.result.failed:
                    modes.put_back(was_stopped=event.result.status == "timeout")
                yield event
    finally:
        modes.put_back(was_stopped=False)


def _runner(workspace: Workspace, puzzle: Puzzle, args: Namespace) -> Runner:
    """This process is the quickest, but only another one can be stopped in the middle of a C call."""
    settings = options.interactive(args, workspace.config)._replace(timeout=args.timeout)
    if not (args.timeout or args.memory):
        return LocalRunner(workspace, puzzle, settings)
    from aoc.runner.worker import Worker

    return Worker(workspace, puzzle, settings)
