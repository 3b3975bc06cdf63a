from contextlib import nullcontext, suppress
from unittest.mock import patch

import pytest

from aoc.errors import SiteError
from aoc.run.day import Day
from aoc.run.day_run import DayRun, Plan
from aoc.runner import ctrl_c
from aoc.runner.local import LocalRunner
from aoc.submit import rules
from aoc.submit import sending as submit
from aoc.submit.ledger import Ledger
from aoc.workspace import guesses
from aoc.workspace.day_files import DayFiles
from aoc.workspace.evidence import EvidenceStore
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace
from tests.simulation import commands
from tests.simulation.disk import DAY, EXAMPLES, HELPER, PUZZLE, TABLE, Disk, Example, Files
from tests.simulation.history import simulate
from tests.simulation.runner import EDGE_CASE, VARIANTS, DayCode, FakeRunner
from tests.simulation.world import World

HISTORIES = 500
OUTCOMES = "correct wrong too_high too_low foreign misrecorded solved ruled_out stale disputed logged_out out_of_order"
SITUATIONS = [
    *(f"outcome {kind}" for kind in [*OUTCOMES.split(), "in_doubt", "too_soon", "failed"]),
    *("site says too_soon", "site fault before judging", "site fault after judging"),
    *("killed at a port", "killed with a verdict on its way", "stopped", "passing error", "passing timeout"),
    *("failed write", "evidence not kept", "damage evidence", "poison cache"),
    *("save util.py", "save table.txt", "saved in mid-run", "saved while the page is fetched"),
    *("play", "key s", "check", "held answer refused", "asked", "waited"),
    *("browser correct", "browser too_high", "switch account", "clock back", "clock forward"),
    *("Ctrl-C swallowed", "overflow", "save weights.txt", "save config.yaml", "new home"),
]


def test_no_avoidable_answer_is_posted_and_the_right_ones_get_through():
    met, violations = simulate(range(HISTORIES))
    assert violations == {}, "see a history with `python -m tests.simulation 1 --first-seed SEED`"
    assert [situation for situation in SITUATIONS if not met[situation]] == []
    assert met["posts"] > 2 * HISTORIES


def altered(owner, name, change):
    """A patch by which `change` has its way with what a function returns."""
    real = getattr(owner, name)
    return owner, name, lambda *args: change(real(*args))


def record_with(**fields):
    return altered(Ledger, "record", lambda record: record._replace(**fields))


def evidence_with(**fields):
    return altered(DayFiles, "evidence_on", lambda evidence: evidence._replace(**fields))


def forgetting(is_forgotten):
    def change(evidence):
        return evidence._replace(observations=[seen for seen in evidence.observations if not is_forgotten(seen)])

    return altered(DayFiles, "evidence_on", change)


def claims_with(**fields):
    return submit, "decide", lambda claim, *known: rules.decide(claim._replace(**fields), *known)


def not_watching(name):
    return altered(Disk, "by_name", lambda sources: {each: sources[each] for each in sources if each != name})


def fingerprinting_after_the_run():
    real = DayRun.sources.fget

    def sources(run):
        disk = run._workspace
        return {path: disk.fingerprint(disk.name_of(path)) for path in real(run)}

    return DayRun, "sources", property(sources)


def looking_only_before_the_page():
    real = submit._settle

    def settle(claim, ledger, on_departure):
        with patch.object(submit, "_evidence", return_value=submit._evidence(claim, ledger)):
            return real(claim, ledger, on_departure)

    return submit, "_settle", settle


def without_doubt(words):
    return altered(rules, "doubts", lambda reasons: (reason for reason in reasons if words not in reason))


def ignoring_the_screen():
    real = submit.submit
    return submit, "submit", lambda *args, shown=None: real(*args)


def keeping_what_has_ended():
    real = Disk.remove_note
    return Disk, "remove_note", lambda disk, path: path.name in disk.evidence or real(disk, path)


def holding_only_what_was_watched():
    return DayRun, "_behind", lambda run: run._workspace.behind(run._puzzle, run.sources)


def taking_unwatched_for_read():
    real = EvidenceStore.record
    return EvidenceStore, "record", lambda store, result, read, unwatched: real(store, result, read | unwatched, {})


def keeping_no_unwatched(*, where_judged):
    real = EvidenceStore._update

    def update(store, subject, seen, **how):
        is_hit = (seen.expected is not None) == where_judged
        real(store, subject, seen._replace(unwatched={}) if is_hit else seen, **how)

    return EvidenceStore, "_update", update


def choosing_the_part_after_the_page():
    real = submit._part_to_send

    def part_to_send(ledger, parts, by_hand):
        if by_hand is None and len(parts) > 1 and not ledger.files.answers():
            with suppress(SiteError):
                ledger.fetch_page()
        return real(ledger, parts, by_hand)

    return submit, "_part_to_send", part_to_send


def not_hearing_ctrl_c():
    return ctrl_c.Watch, "watching", nullcontext


# For each guard: the violation that must be found without it, a seed, and the patch that takes it out.
# The search starts at that seed. If the histories change it only takes longer: `first_seed_with` gives a new one.
GUARDS = {
    "bounds": ("ruled out", 244, (rules, "_bounds", lambda _: (None, None))),
    "a lost verdict": ("repeat:", 276, record_with(unanswered=[])),
    "another's input": ("foreign", 80, record_with(foreign=False)),
    "the cooldown": ("cooldown", 12, record_with(cooldown=0)),
    "the page": ("wrong level", 34, (Ledger, "fetch_page", lambda *_, **__: None)),
    "a way through": ("stuck", 0, record_with(cooldown=0, other_account_answer="1")),
    "an edit": ("stale", 0, evidence_with(changed=None)),
    "an edited helper": ("stale", 44, not_watching(HELPER)),
    "an edited data file": ("stale", 187, not_watching(TABLE)),
    "a save in mid-run": ("stale", 160, fingerprinting_after_the_run()),
    "a save while the page is fetched": ("stale", 187, looking_only_before_the_page()),
    "nothing on an example": ("silent example", 149, forgetting(lambda seen: seen.status == "unsolved")),
    "a failed example": ("failed example", 87, forgetting(lambda seen: seen.status == "wrong")),
    "a wrong answer and then a pass": ("flaky", 379, forgetting(lambda seen: seen.passed_since)),
    "a failed further input": ("failed further input", 49, without_doubt("04-eve.txt")),
    "variants that disagreed": ("disputed", 59, (rules, "_dispute", lambda *_: None)),
    "an answer that varies": ("varies", 97, without_doubt("on this input before")),
    "not found": ("not found", 27, (rules, "_NOT_FOUND", ())),
    "a pass from this run": ("untested", 31, without_doubt("no example")),
    "a parameter": ("parameter", 5, without_doubt("--param")),
    "submit: ask": ("not asked", 54, claims_with(ask_first=False)),
    "a lost reply in play": ("repeat by a save", 377, record_with(failed=[])),
    "a second guess in play": ("second guess by a save", 595, claims_with(is_unasked=False)),
    "the answer on screen": ("not on screen", 2339, ignoring_the_screen()),
    "damaged evidence": ("damaged evidence", 352, evidence_with(fault=None)),
    "unreadable evidence": ("unreadable evidence", 76, evidence_with(fault=None)),
    "unkept evidence": ("unkept evidence", 49, evidence_with(fault=None)),
    "an answer held before unkept evidence": ("failed example", 6164, (HeldAnswers, "drop", lambda *_: None)),
    "the one writer": ("failed example", 26, (EvidenceStore, "record", lambda *_: None)),
    "a pass ends an error": ("stranded", 582, keeping_what_has_ended()),
    "sending after a swallowed Ctrl-C": ("sent after Ctrl-C", 197, not_hearing_ctrl_c()),
    "holding after a swallowed Ctrl-C": ("held after Ctrl-C", 787, not_hearing_ctrl_c()),
    "an overflow": ("overflow", 110, (LocalRunner, "_overflow", lambda *_: None)),
    "an edited unwatched file": ("stale", 991, holding_only_what_was_watched()),
    "a failure outlives an unwatched edit": ("failed example", 11425, taking_unwatched_for_read()),
    "a pass after an unwatched edit": ("stranded", 24, keeping_no_unwatched(where_judged=True)),
    "a new answer after an unwatched edit": ("stranded", 518, keeping_no_unwatched(where_judged=False)),
    "changed settings": ("stale", 520, (Workspace, "behind", lambda disk, _, sources: disk.by_name(sources))),
    "settings saved in mid-run": (
        "stale",
        520,
        (DayFiles, "settings_now", lambda day: day.workspace.behind(PUZZLE, {})),
    ),
    "submit stays with its part": ("moved on", 45, choosing_the_part_after_the_page()),
    "guesses in the workspace": ("forgotten with the home", 351, (guesses, "add", lambda *_: None)),
}


def first_seed_with(violation, seeds):
    found = ((seed, line) for seed in seeds for line in simulate([seed])[1].get(seed, ()))
    return next((seed for seed, line in found if line.startswith(violation)), None)


@pytest.mark.parametrize("guard", GUARDS)
def test_the_hole_is_found_when_a_guard_is_taken_out(monkeypatch, guard):
    violation, seed, breakage = GUARDS[guard]
    monkeypatch.setattr(*breakage)
    assert first_seed_with(violation, range(seed, seed + 10_000)) is not None


def test_the_store_stays_small_after_many_saves():
    world = World(0)
    disk, most = world.disk, 0
    disk.input, disk.files[DAY] = "input a", DayCode(((1, "default", "varies"),), reads_table="always")
    for number in range(2_000):
        match [DAY, HELPER, TABLE, EXAMPLES, "the input"][number // 400]:
            case "the input":
                disk.input = f"input {number}"
            case name if name == EXAMPLES:
                disk.files[name] = (Example(EDGE_CASE, ((1, str(1000 + number)),)),)
            case name:
                disk.files[name] = disk.files[name]._replace(comment=number)
        files = Files(world)
        day = Day(FakeRunner(world), files)
        case = files.examples()[0] if 1200 <= number < 1600 else files.input()
        [[job]] = day.jobs([case], [1], "default")
        day.result(job)
        most = max(most, len(disk.evidence))
    assert 0 < most < 50
    assert sum(map(len, disk.evidence.values())) < 20_000


def test_the_store_stays_small_however_often_an_answer_varies():
    world = World(0)
    world.disk.files[DAY] = DayCode(((1, "default", "varies"), (2, "default", "flaky on the edge case")))
    for _ in range(100):
        commands.run(world, Plan())
    assert 0 < len(world.disk.evidence) < 12


def test_a_held_answer_remembers_the_parameters_under_which_it_is_disputed():
    world = World(0)
    world.disk.files[DAY] = DayCode(((1, "rival", "too high"),), VARIANTS)
    commands.run(world, Plan(part=1, variant="rival", params={"size": 1}))
    commands.run(world, Plan(part=1, params={"size": 1}, submit="auto"))
    commands.submit(world, 1)
    assert world.log[-1][0] == "outcome disputed"


def test_a_guess_outlives_the_home_folder_though_the_cached_input_was_junk():
    assert simulate([13145, 15258])[1] == {}
