"""`run` takes a day from its examples to its stars."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import TerminalModes
from aoc.errors import AocError, DebuggerQuit, UserError
from aoc.events import Events, Noted, Ran
from aoc.puzzle import Puzzle
from aoc.run.day_run import DayRun, Plan, lazy_session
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
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_plan(parser, "none")
    options.add_sources(parser)
    sending = parser.add_mutually_exclusive_group()
    sending.add_argument("--submit", action="store_true", help="send, whatever config.yaml says, for any days")
    sending.add_argument("--no-submit", action="store_true", help="send nothing")
    parser.set_defaults(probes=[])  # a feature's flag may add a function that makes one, given the plan and the day


def main(args: Namespace, output: Output) -> None:
    workspace, puzzles, plan = chosen(args)
    several = len(puzzles) > 1
    is_sending = plan.on_input and not (args.no_submit or args.offline or args.input is not None)
    if is_sending and args.submit:
        plan = plan._replace(submit="auto")
    elif is_sending and not several and workspace.config.submit != "never":
        # With no day named, a bare `run` in a new workspace would otherwise win the sample's stars.
        if not args.days and shipped.is_unedited(workspace, puzzles[0]):
            output.take(Noted(f"{shipped.NOT_SENT} For a puzzle of your own: `python -m aoc play`.", "warning"))
        else:
            plan = plan._replace(submit=workspace.config.submit)
    session = lazy_session(workspace, paced=several)  # the days share its pace, and its first failure
    for puzzle in puzzles:
        if several and args.part and args.part not in puzzle.parts:
            continue
        try:
            with closing(_runner(workspace, puzzle, args)) as runner:
                day_files = DayFiles(workspace, puzzle)
                probes = tuple(make(plan, day_files) for make in args.probes)
                run = DayRun(day_files, runner, plan._replace(probes=probes), session, output.person)
                with closing(restoring_terminal(run.events())) as events:
                    for event in events:
                        output.take(event)
        except DebuggerQuit:
            return
        except AocError as error:
            output.take(error)


def chosen(args: Namespace) -> tuple[Workspace, list[Puzzle], Plan]:
    """Return what the command line names, with a plan that sends nothing."""
    workspace = selection.workspace_for(args.days)
    named = selection.written_days(workspace, args.days) if args.days else []
    puzzles = named or [selection.one_day(workspace, [], written=True)]
    if args.input is not None and len(puzzles) > 1:
        raise UserError("`--input` takes the place of one day's input: name one day.")
    plan = options.chosen_plan(args)
    given = documents.load_given(workspace, puzzles[0], args.input)
    return workspace, puzzles, plan._replace(given=given, is_among_others=len(puzzles) > 1)


def restoring_terminal(events: Events) -> Events:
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
