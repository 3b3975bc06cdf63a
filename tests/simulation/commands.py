"""`run` and `submit`, with a day that needs no worker."""

from aoc.errors import AocError
from aoc.events import Concluded
from aoc.flow.ledger import Ledger
from aoc.flow.open_part import OpenPart
from aoc.flow.run import Plan
from aoc.flow.submit import submit as submit_flow
from aoc.results import Case, Evidence, Result, judged
from tests.simulation.ports import PUZZLE, Session
from tests.simulation.site_model import right_answer
from tests.simulation.world import Killed

EXAMPLE = Case("example", "1", "example", {1: "7", 2: "8"})


def run(world, *, sending=True, on_examples=True, ask_first=False, person=None):
    world.note("run", f"{sending=} {on_examples=} {ask_first=} person={bool(person)}")
    world.oracle.begin()
    return _consume(world, _run(world, _ledger(world), sending, on_examples, ask_first, person))


def submit(world, part=None, answer=None, person=None):
    world.note("submit", f"{part=} {answer=} person={bool(person)}")
    world.oracle.begin(by_hand=answer is not None, overruled=True)
    return _consume(world, submit_flow(_ledger(world), [part] if part else [1, 2], answer, person))


def _ledger(world):
    return Ledger(Session(world), world.files, world.now)


def _consume(world, events):
    """What the user is told: each result, and the words of each error."""
    told, world.struck = [], False
    try:
        for event in events:
            if isinstance(event, Concluded):
                told += event.results
                if outcome := event.results[0].outcome:
                    world.note(f"outcome {outcome.kind}", outcome.reason)
            elif isinstance(event, AocError):
                told.append(str(event))
    except AocError as error:
        told.append(str(error))
        world.note("held answer refused" if str(error).startswith("Not sent") else "error", str(error))
    except Killed:
        pass
    world.oracle.end(struck=world.struck)
    return told


def _run(world, ledger, sending, on_examples, ask_first, person):
    """The steps of `DayRun`, in its order."""
    files = world.files
    errors, sources, examples = files.errors, files.sources(), files.examples
    evidence = Evidence([EXAMPLE] if on_examples and examples != "none" else [], [])
    for part in PUZZLE.parts if evidence.examples else ():
        answer = "0" if examples == "strict" and errors[part - 1] != 0 else EXAMPLE.expected[part]
        evidence.results.append(result := _result(EXAMPLE, part, answer))
        files.held.distrust([result])
        if answer == "0":
            world.oracle.fresh.pop(part, None)
    parts = [part for part in PUZZLE.parts if not evidence.blocks(part)]
    if not parts or (files.input is None and not world.logged_in):
        return
    if files.input is None:
        ledger.fetch_input()
    case = Case("input", files.input_name, files.input, files.answers())
    for part in parts:
        error = errors[part - 1]
        answer = error if isinstance(error, str) else str(right_answer(case.text, part) + error)
        open_part = None if part in case.expected else OpenPart(ledger, case, part, evidence)
        results = [_result(open_part.case if open_part else case, part, answer)]
        files.held.keep(results, sources, timed=True)
        world.oracle.fresh[part] = answer, (errors, examples, case.text)
        if open_part:
            plan = Plan(submit=("ask" if ask_first else "auto") if sending else "never")
            world.oracle.overruled = False  # a yes is for one part
            yield from open_part.conclude(results, sources, plan, person)
        else:
            yield Concluded(results)


def _result(case, part, answer):
    return judged(Result(PUZZLE, "unverified", part, "default", case, answer), case.expected.get(part))
