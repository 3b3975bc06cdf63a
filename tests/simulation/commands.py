"""The commands, wired to the product as its own entry points are."""

from unittest.mock import patch

from aoc.errors import AocError
from aoc.events import Concluded
from aoc.hooks import hooks
from aoc.run.day import Day
from aoc.run.day_run import DayRun
from aoc.submit import sending as submit_flow
from aoc.submit.ledger import Ledger
from tests.simulation.disk import Files
from tests.simulation.ports import Session
from tests.simulation.runner import FakeRunner
from tests.simulation.world import Killed


class _Saved(DayRun):
    is_unasked = True


def run(world, plan, person=None, *, by_save=False):
    """`run`; or a save in `play`."""
    options = {name: value for name, value in plan._asdict().items() if value != plan._field_defaults[name]}
    world.note("play" if by_save else "run", options, f"person={bool(person)}")
    world.oracle.begin(is_unasked=by_save, submit=plan.submit)
    session, kind = Session(world), _Saved if by_save else DayRun
    with patch.object(hooks(), "after_run", []):  # the marks of examples are not simulated
        return _consume(world, lambda: kind(Files(world), FakeRunner(world), plan, lambda: session, person).events())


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
        day = Day(FakeRunner(world), files)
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
