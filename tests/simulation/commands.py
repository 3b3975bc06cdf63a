"""The commands, wired to the product as its own entry points are."""

from aoc.errors import AocError
from aoc.events import Concluded
from aoc.flow import submit as submit_flow
from aoc.flow.ledger import Ledger
from aoc.flow.run import DayRun
from aoc.runner.day import Day
from tests.simulation.disk import Files
from tests.simulation.ports import Session
from tests.simulation.runner import FakeRunner
from tests.simulation.world import Killed


def run(world, plan, person=None):
    """`run`; or with `plan.live`, a save in `play`."""
    options = {name: value for name, value in plan._asdict().items() if value != plan._field_defaults[name]}
    world.note("play" if plan.live else "run", options, f"person={bool(person)}")
    world.oracle.begin(by_save=plan.live, submit=plan.submit)
    session = Session(world)
    return _consume(world, lambda: DayRun(Files(world), FakeRunner(world), plan, lambda: session, person).events())


def submit(world, part=None, answer=None, person=None):
    world.note("submit", f"{part=} {answer=} person={bool(person)}")
    world.oracle.begin(by_hand=answer is not None, asked_for=True, names_part=bool(part))
    return _consume(world, lambda: submit_flow.submit(_ledger(world), [part] if part else [1, 2], answer, person))


def press_s(world, row):
    world.note("key s", row.part, row.answer)
    world.oracle.begin(asked_for=True, on_screen=row.answer)
    return _consume(world, lambda: submit_flow.submit(_ledger(world), [row.part], None, None, shown=row.answer))


def check(world):
    """As `check`, `bench` and pytest all do: each variant on each case that has answers."""

    def events():
        files = Files(world)
        day = Day(FakeRunner(world), files.evidence)
        for jobs in day.jobs(files.judged_cases()[0], [1, 2], "all"):
            yield Concluded([day.result(job) for job in jobs])

    world.note("check")
    world.oracle.begin(submit="never")
    return _consume(world, events)


def _ledger(world):
    return Ledger(Session(world), Files(world))


def _consume(world, events):
    """What the user is told: each result, and the words of each error."""
    told, world.struck = [], False
    try:
        for event in events():
            if isinstance(event, Concluded):
                told += event.results
                if outcome := next((row.outcome for row in event.results if row.outcome), None):
                    world.note(f"outcome {outcome.kind}", outcome.reason)
            elif isinstance(event, AocError):
                told.append(str(event))
    except AocError as error:
        told.append(str(error))
        world.note("held answer refused" if str(error).startswith("Not sent") else "error", str(error))
    except Killed:
        pass
    except KeyboardInterrupt:
        if world.log[-1] not in [("stopped",), ("Ctrl-C swallowed",)]:  # a real one
            raise
    world.oracle.end(struck=world.struck)
    return told
