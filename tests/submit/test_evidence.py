"""What has been seen against an answer keeps it back, and only until its cause is mended."""

import signal
import sys
import sysconfig
import time
import venv
from os import pathsep
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.stand_in import DROP
from tests.support.user import IDLE, PATIENCE, eventually, posix

DAY, EXAMPLES, EVIDENCE = "days/y2021/day01.py", "days/y2021/day01.yaml", "inputs/.aoc/evidence/2021-01"
ONE = "- {name: one, input: example, part_1: 1001}\n"
TWO = ONE + "- {name: two, input: other, part_1: 1002}\n"
FIFTY = [(1, "50")]

# Through these the code behaves otherwise, or waits for the test, while no file of its own changes.
TOOLS = """
import os, sys, time
def told(name, otherwise):
    return eval(os.environ.get(name, repr(otherwise)))
def pause(name, then):
    os.mkdir(f"{name}.reached")
    while not os.path.exists(f"{name}.over"):
        time.sleep(0.01)
    return then
"""


@pytest.fixture(autouse=True)
def puzzle(site):
    return site.add(2021, 1, "mine", 50, 70)


def write_day(user, mine="told('MINE', 50)", other="told('OTHER', 1002)", *, above="", more="", examples=ONE):
    """Part 1 passes the example `one`. On the input and on the text `other`, it gives these expressions."""
    body = f"""
def part_1(self):
    if self.text == "example":
        return told("EXAMPLE", 1001)
    return ({other}) if self.text == "other" else ({mine})
{more}"""
    user.day(body, above=TOOLS + above, examples=examples)


def edit_code(user):
    user.write(DAY, user.read(DAY) + "# edited\n")


def assert_kept_back(user, site, words="run", **env):
    """Gives the reason."""
    done = user(words, "--json", **env)
    assert (done.verdicts[:1], site.posts) == (["held"], []), done
    return done.rows("submission", source="input")[0]["reason"]


def assert_submit_refuses(user, site):
    done = user("submit")
    assert (done.code, site.posts) == (2, []), done
    return done.text


def assert_goes_by_itself(user, site):
    assert site.posts == []
    done = user("run --json")
    assert (done.verdicts[:1], site.posts) == (["correct"], FIFTY), done


def assert_only_submit_sends(user, site):
    """So it is doubt, and no refusal."""
    reason = assert_kept_back(user, site)
    assert (user("submit").code, site.posts) == (0, FIFTY)
    return reason


# An example with no answer


def test_nothing_on_one_example_is_a_failure(user, site):
    write_day(user, "40", "None", examples=TWO)
    for verb in "run", "check":
        done = user(verb, "--json")
        assert (done.code, done.rows("status", source="example")) == (1, ["correct", "wrong"]), done
    assert "1 failed" in user.execute(user.python, "-m", "pytest").out
    write_day(user, examples=TWO)
    assert_goes_by_itself(user, site)


def test_nothing_on_the_first_example_is_a_failure_too(user, site):
    write_day(user, examples=TWO)
    done = user("run --json", EXAMPLE="None", MINE="40")
    assert (done.code, done.rows("status", source="example"), site.posts) == (1, ["wrong", "correct"], [])


def test_nothing_on_the_only_example_and_an_answer_on_the_input_is_not_sent(user, site):
    write_day(user)
    user("run", EXAMPLE="None", MINE="40")
    assert site.posts == []
    edit_code(user)
    assert_goes_by_itself(user, site)


def test_nothing_on_every_case_is_still_unsolved(user, site):
    user.day("def part_1(self): return None", examples=TWO, input="mine")
    for verb in "run", "check":
        done = user(verb, "--json")
        assert (done.code, set(done.rows("status"))) == (0, {"unsolved"}), done
    assert "failed" not in user.execute(user.python, "-m", "pytest").out
    write_day(user, examples=TWO)
    assert_goes_by_itself(user, site)


# Shared code and data

MUTABLE_DEFAULT = "def count(text, seen=[]):\n    seen.append(text)\n    return len(seen)\n"
CACHE = """import functools
@functools.cache
def _length(text): return len(text)
def count(text):
    _length(text)
    return _length.cache_info().currsize
"""
FINDER = """import importlib.util, sys
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, {file!r}) if name == "util" else None
sys.meta_path.append(Finder)
"""


def beside_days(user):
    return user.root / "util.py"


def on_pythonpath(user):
    user.env["PYTHONPATH"] += pathsep + str(user.home / "code")
    return user.home / "code/util.py"


def installed_by_pth(user):
    user.write(own_site_packages(user) / "__editable__.util-1.0.pth", f"{user.home / 'project'}\n")
    return user.home / "project/util.py"


def installed_by_finder(user):
    packages, file = own_site_packages(user), user.home / "project/util.py"
    user.write(packages / "__editable___util_finder.py", FINDER.format(file=str(file)))
    user.write(packages / "__editable__.util-1.0.pth", "import __editable___util_finder\n")
    return file


def own_site_packages(user):
    """Give the user an environment of their own, which sees all that this one has."""
    venv.create(folder := user.home / "venv", symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    user.python = f"{paths['scripts']}/python"
    packages = user.home / paths["purelib"]
    user.write(packages / "ours.pth", f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})\n")
    return packages


PLACES = [beside_days, on_pythonpath, installed_by_pth, installed_by_finder]


@pytest.mark.parametrize(
    ("place", "helper", "words"),
    [
        *((place, MUTABLE_DEFAULT, "run") for place in PLACES),
        (beside_days, CACHE, "run"),
        (beside_days, MUTABLE_DEFAULT, "run --timeout 60"),
    ],
    ids=lambda value: {MUTABLE_DEFAULT: "default", CACHE: "cache"}.get(value),
)
def test_an_examples_state_does_not_reach_the_input(user, site, place, helper, words):
    user.write(place(user), helper)
    body = "def part_1(self): return util.count(self.text) + (1000 if self.text == 'example' else 49)"
    user.day(body, above="import util", examples=ONE)
    assert (user(words).code, site.posts) == (0, FIFTY)


def test_an_installed_package_is_imported_once_and_makes_nothing_stale(user, site):
    library = user.write(own_site_packages(user) / "library.py", "print('importing')")
    write_day(user, above="import library")
    assert user("run --no-submit").text.count("importing") == 1
    library.write_bytes(b"VERSION = 2")
    assert (user("submit").code, site.posts) == (0, FIFTY)


@pytest.mark.parametrize("place", PLACES)
def test_an_edited_helper_makes_the_held_answer_stale(user, site, place):
    helper = user.write(place(user), "ANSWER = 40")
    write_day(user, "util.ANSWER", above="import util")
    assert user("run --no-submit --json").rows("answer", source="input")[0] == "40"
    helper.write_bytes(b"ANSWER = 50")  # of the same size, and perhaps within the same second
    assert "util.py" in assert_submit_refuses(user, site)
    assert_goes_by_itself(user, site)


READS = {
    "open": ("int(open('table.txt').read())", ""),
    "pathlib": ("int(Path('table.txt').read_bytes())", "from pathlib import Path"),
    "on import": ("TABLE", "TABLE = int(open('table.txt').read())"),
}


@pytest.mark.parametrize("words", ["run --no-submit", "run --no-submit --timeout 60"])
@pytest.mark.parametrize("how", READS)
def test_an_edited_data_file_makes_the_held_answer_stale(user, site, how, words):
    user.write("table.txt", "40")
    write_day(user, READS[how][0], above=READS[how][1])
    user(words)
    user.write("table.txt", "50")
    assert "table.txt" in assert_submit_refuses(user, site)
    assert_goes_by_itself(user, site)


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="only Linux has it")
def test_a_data_file_in_memory_is_no_device(user, site):
    with TemporaryDirectory(dir="/dev/shm") as folder:
        table = user.write(f"{folder}/table.txt", "40")
        write_day(user, f"int(open('{table}').read())")
        user("run --no-submit")
        table.write_bytes(b"50")
        assert "table.txt" in assert_submit_refuses(user, site)
        assert_goes_by_itself(user, site)


@posix
@pytest.mark.parametrize("device", ["/dev/stdin", "/dev/fd/0"])
def test_a_device_that_passes_for_a_file_makes_nothing_stale(user, site, device):
    write_day(user, above=f"import os\nos.dup2(os.open(__file__, os.O_RDONLY), 0)\nopen('{device}').close()")
    user("run --no-submit")
    assert (user("submit").code, site.posts) == (0, FIFTY)


@posix
@pytest.mark.parametrize("kind", ["helper", "data file"])
def test_play_reruns_when_that_is_saved(user, site, kind):
    file = user.write(on_pythonpath(user), "ANSWER = 0")
    if kind == "helper":
        write_day(user, "util.ANSWER", above="import util")
    else:
        write_day(user, f"int(open({str(file)!r}).read().split()[-1])")
    with user.terminal("play") as terminal:
        terminal.expect(IDLE)
        assert site.posts == []
        file.write_bytes(b"ANSWER = 50")
        terminal.expect("Second half")
    assert site.posts == FIFTY


WRITES = {
    "writes": "Path('notes.txt').write_text(str(time.time()))",
    "writes, then reads": "Path('notes.txt').write_text(str(time.time())), Path('notes.txt').read_text()",
    "reads, then writes": "Path('notes.txt').write_text(Path('notes.txt').read_text() + 'more')",
    "reads, then replaces": "Path('n').write_text(Path('notes.txt').read_text() + '!'), os.replace('n', 'notes.txt')",
}


@pytest.mark.parametrize("how", WRITES)
def test_a_file_that_the_day_writes_counts_only_if_it_was_read_first(user, site, how):
    user.write("notes.txt", "")
    write_day(user, f"[({WRITES[how]})] and 50", above="from pathlib import Path")
    user("run --no-submit")
    user.write("notes.txt", "tidied")
    assert (user("submit").code, site.posts) == ((2, []) if how.startswith("reads") else (0, FIFTY))


def test_a_day_that_keeps_a_file_of_its_own_still_sends_by_itself(user, site):
    user.write("notes.txt", "")
    write_day(user, f"[{WRITES['reads, then writes']}] and 50", above="from pathlib import Path")
    assert_goes_by_itself(user, site)


# A save on the way


@pytest.mark.parametrize("saved", [DAY, EXAMPLES, "util.py", "table.txt", "inputs/2021/01.txt"])
def test_a_save_while_a_slow_run_works_is_stale(user, site, saved):
    user.write("util.py", "")
    user.write("table.txt", "")
    write_day(user, "[open('table.txt').read()] and told('MINE', 50)", above="import util")
    user.env["MINE"] = "pause('part', 40)"
    with user.start("run") as run:
        try:
            eventually((user.root / "part.reached").exists)
            user.write(saved, user.read(saved) + "# saved\n")
        finally:
            user.write("part.over", "")
        run.communicate(timeout=PATIENCE)
    del user.env["MINE"]
    assert_submit_refuses(user, site)
    user.write("inputs/2021/01.txt", "mine")
    edit_code(user)
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize("verb", ["run", "submit --part 1"])
def test_a_save_while_the_page_is_fetched_is_stale(user, site, verb):
    write_day(user, "40")
    user("run --no-submit")
    site.faults["page"].append(lambda respond: write_day(user, "50") or respond())
    user(verb)
    assert site.kinds["page"] == 1
    assert_goes_by_itself(user, site)


# Answers that differ

RIVAL = "@part(1, 'rival')\ndef rival(self): return 1001 if self.text == 'example' else 50"


def test_variants_that_disagreed_dispute_a_plain_run_until_the_code_changes(user, site):
    write_day(user, "40", more=RIVAL)
    assert user("run --variant all").code == 1
    for words in "run", "run --variant rival":
        reason = assert_kept_back(user, site, words)
        assert ("40" in reason, "50" in reason) == (True, True)
    user("submit")
    write_day(user, "50", more=RIVAL)
    assert_goes_by_itself(user, site)


def test_variants_that_ran_apart_dispute_each_other_too(user, site):
    write_day(user, "40", more=RIVAL)
    user("run --variant rival --no-submit")
    assert_kept_back(user, site)
    write_day(user, "50", more=RIVAL)
    assert_goes_by_itself(user, site)


def test_an_answer_that_varies_is_in_doubt_until_the_code_changes(user, site):
    write_day(user)
    user("run --no-submit", MINE="41")
    for _ in range(2):  # to give the same twice running does not clear it
        reason = assert_kept_back(user, site, MINE="43")
        assert ("41" in reason, "43" in reason) == (True, True)
    edit_code(user)
    assert_goes_by_itself(user, site)


def test_submit_overrules_an_answer_that_varies(user, site):
    write_day(user)
    user("run --no-submit", MINE="41")
    assert_only_submit_sends(user, site)


@pytest.mark.parametrize("words", ["run --no-submit --param size=2", "run --input another.txt"])
def test_another_answer_to_another_question_is_no_doubt(user, site, words):
    write_day(user, "50 * self.size + len(self.text) - 4", more="size = 1")
    user.write("another.txt", "a longer text")
    assert user(words).code == 0
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize("nothing", ["0", "-1", "sys.maxsize", "'None'"])
def test_what_looks_like_not_found_is_in_doubt(user, site, nothing):
    text_example = "{input: other, part_1: abc}"  # so that `None` is not doubted merely for being text
    write_day(user, nothing, "'abc'", examples=text_example)
    assert_kept_back(user, site)
    write_day(user, "50", "'abc'", examples=text_example)
    assert_goes_by_itself(user, site)


def test_zero_can_be_the_answer(user, site):
    site.add(2021, 1, "mine", 0, 70)
    write_day(user, "0")
    assert_kept_back(user, site)
    assert (user("submit").code, site.posts) == (0, [(1, "0")])


# Failed examples


def test_a_failed_example_is_remembered(user, site):
    write_day(user, "40", "3", examples=TWO)
    assert user("run").code == 1
    user("run --no-examples")
    assert "two" in assert_submit_refuses(user, site)
    write_day(user, examples=TWO)
    assert_goes_by_itself(user, site)


def test_an_answer_by_hand_goes_in_spite_of_a_failed_example(user, site):
    write_day(user, "50", "3", examples=TWO)
    user("run")
    user("run --no-examples")
    assert (user("submit --answer 50").code, site.posts) == (0, FIFTY)


def test_a_pass_is_not_remembered(user, site):
    write_day(user)
    assert user("run --examples").code == 0
    assert_kept_back(user, site, "run --no-examples")
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize("command", ["aoc check", "aoc bench --budget 0.01", "pytest", "aoc run --example two"])
def test_a_failure_counts_whichever_command_saw_it(user, site, command):
    write_day(user, examples=TWO)
    assert user.execute(user.python, "-m", *command.split(), EXAMPLE="3", OTHER="3").code == 1
    user("run --no-examples")
    assert_submit_refuses(user, site)
    edit_code(user)
    assert_goes_by_itself(user, site)


def test_a_wrong_answer_and_then_a_pass_is_doubt(user, site):
    write_day(user)
    user("run", EXAMPLE="3")
    assert_only_submit_sends(user, site)


def test_that_doubt_ends_when_the_code_changes(user, site):
    write_day(user)
    user("run", EXAMPLE="3")
    assert_kept_back(user, site)
    edit_code(user)
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize(("words", "failure"), [("run", "1 / 0"), ("run --timeout 0.2", "time.sleep(600)")])
@pytest.mark.parametrize("where", ["EXAMPLE", "MINE"])
def test_a_later_pass_ends_an_error_or_a_timeout(user, site, where, words, failure):
    write_day(user)
    assert user(words, **{where: failure}).code == 1
    if where == "EXAMPLE":
        user("run --no-examples")
        assert_submit_refuses(user, site)
    assert_goes_by_itself(user, site)


@posix
@pytest.mark.parametrize("words", ["run", "run --timeout 60"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_stopped_run_is_no_observation(user, site, name, words):
    write_day(user)
    user("run --no-submit")
    user.env["EXAMPLE"] = "pause('part', 3)"
    with user.start(words) as run:
        try:
            eventually((user.root / "part.reached").exists)
            run.send_signal(getattr(signal, name))
            run.communicate(timeout=PATIENCE)
        finally:
            user.write("part.over", "")
    assert (user("submit").code, site.posts) == (0, FIFTY)


MENDED = {
    "corrected": TWO.replace("1002", "3"),
    "given another input": TWO.replace("other, part_1: 1002", "example, part_1: 1001"),
    "removed": ONE,
}


@pytest.mark.parametrize("how", MENDED)
def test_mending_an_example_ends_what_it_showed(user, site, how):
    write_day(user, "50", "3", examples=TWO)
    assert user("run").code == 1
    user.write(EXAMPLES, MENDED[how])
    assert_goes_by_itself(user, site)


def test_giving_an_example_its_parameter_ends_what_it_showed(user, site):
    write_day(user, "50", "1000 + self.size", more="size = 70", examples=TWO)
    assert user("run").code == 1
    user.write(EXAMPLES, TWO.replace("1002", "1002, params: {size: 2}"))
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize(
    "edited",
    [TWO.replace("input: example", "input: changed"), TWO.replace("name: two", "name: second"), "# a note\n" + TWO],
    ids=["another example", "its name", "a comment"],
)
def test_other_edits_to_the_examples_do_not(user, site, edited):
    write_day(user, "50", "3", examples=TWO)
    user("run")
    user.write(EXAMPLES, edited)
    user("run --no-examples")
    assert_submit_refuses(user, site)
    user.write(EXAMPLES, ONE)
    assert_goes_by_itself(user, site)


def test_a_failure_of_part_2_keeps_back_no_answer_to_part_1(user, site):
    write_day(user, more="def part_2(self): return 3", examples="{input: example, part_1: 1001, part_2: 1002}")
    user("check")
    assert_goes_by_itself(user, site)


def test_a_wrong_answer_on_a_further_input_is_doubt(user, site):
    write_day(user, "50", "3")
    user.write("inputs/2021/01-eve.txt", "other")
    user.write("inputs/2021/01-eve.yaml", "part_1: 1002")
    assert user("check").code == 1
    assert "01-eve" in assert_only_submit_sends(user, site)


@pytest.mark.parametrize("mended", ["code", "answer"])
def test_that_doubt_ends_when_the_code_or_the_recorded_answer_is_mended(user, site, mended):
    write_day(user, "50", "3")
    user.write("inputs/2021/01-eve.txt", "other")
    user.write("inputs/2021/01-eve.yaml", "part_1: 1002")
    user("check")
    assert_kept_back(user, site)
    if mended == "code":
        write_day(user)
    else:
        user.write("inputs/2021/01-eve.yaml", "part_1: 3")
    assert_goes_by_itself(user, site)


# The store


def test_two_runs_at_once_lose_nothing(user, site):
    """Each sees one example fail. Whichever of the two is then removed, the other's failure is still there."""
    write_day(user, examples=TWO)
    user.env |= {"EXAMPLE": "pause('one', 3)", "OTHER": "pause('two', 3)"}
    with user.start("run --example one") as first, user.start("run --example two") as second:
        try:
            eventually(lambda: all((user.root / f"{name}.reached").exists() for name in ("one", "two")))
        finally:
            user.write("one.over", "")
            user.write("two.over", "")
        for run in first, second:
            run.communicate(timeout=PATIENCE)
    del user.env["EXAMPLE"], user.env["OTHER"]
    for line in TWO.splitlines():
        user.write(EXAMPLES, line)
        user("run --no-examples")
        assert_submit_refuses(user, site)
    edit_code(user)
    assert_goes_by_itself(user, site)


def observations(user):
    return sorted((user.root / EVIDENCE).glob("*.json"))


def test_trials_on_a_pages_blocks_record_and_hold_nothing(user, site, puzzle):
    puzzle.prose = ("<pre><code>other</code></pre><pre><code>mine</code></pre><p>So <code><em>3</em></code>.</p>", "")
    write_day(user, examples=TWO)
    user("example", OTHER="os.mkdir('tried') or 3", MINE="40")
    assert (user.root / "tried").exists()
    assert (observations(user), list(user.root.glob("inputs/.aoc/runs/*"))) == ([], [])
    assert_goes_by_itself(user, site)


@pytest.mark.parametrize("damage", [b"", b'{"part": 1, "ans', b"[]", b"{}", b"\xff\x00"])
@pytest.mark.parametrize("remedy", ["delete it", "edit the day"])
def test_a_damaged_observation_is_doubt(user, site, damage, remedy):
    write_day(user, examples=TWO)
    user("run --examples", OTHER="3")
    damaged = observations(user)
    assert damaged
    for file in damaged:
        file.write_bytes(damage)
    for _ in range(2):  # a run must not clear it by writing over it
        done = user("run --json")
        assert (done.code, done.rows("answer")[:3], done.verdicts[0]) == (0, ["1001", "1002", "50"], "held"), done
    if remedy == "delete it":
        for file in observations(user):
            file.unlink()
    else:
        time.sleep(0.02)  # a file's time is only so fine
        edit_code(user)
    assert_goes_by_itself(user, site)


ON_A_FULL_DISK = """
import errno, os, runpy, sys
def refuse(event, arguments):
    if event == "open" and "evidence" in str(arguments[0]).partition(".aoc")[2]:
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.ENOSPC, "No space left on device")
sys.addaudithook(refuse)
runpy.run_module("aoc", run_name="__main__")
"""


def test_evidence_that_cannot_be_kept_is_doubt(user, site):
    write_day(user)
    done = user.execute(user.python, "-c", ON_A_FULL_DISK, "run", "--json")
    assert (done.code, done.rows("answer")[:2], done.verdicts[0]) == (0, ["1001", "50"], "held"), done
    assert_goes_by_itself(user, site)


def test_an_answer_whose_evidence_was_not_kept_is_still_disputed(user, site):
    write_day(user, "40", more=RIVAL)
    user("run --variant rival --no-submit")
    user.execute(user.python, "-c", ON_A_FULL_DISK, "run", "--no-submit")
    assert (user("submit --json").verdicts, site.posts) == (["held"], [])
    write_day(user, "50", more=RIVAL)
    assert_goes_by_itself(user, site)


def test_a_file_in_the_stores_place_is_doubt(user, site):
    write_day(user)
    in_the_way = user.write(EVIDENCE, "")
    assert_kept_back(user, site)
    in_the_way.unlink()
    assert_goes_by_itself(user, site)


# The loop


def lose_a_wrong_answers_reply(user, site, terminal):
    terminal.expect(IDLE)
    user.wait(61)
    for _ in range(2):
        edit_code(user)
        terminal.expect(IDLE)
    assert site.posts == [(1, "40")]


@pytest.fixture
def losing(user, site):
    site.faults["answer"].append(lambda respond: respond() and DROP)
    write_day(user, "40")


@posix
def test_play_posts_an_answer_once_if_its_reply_is_lost_and_then_waits_for_the_key(user, site, losing):
    with user.terminal("play") as terminal:
        lose_a_wrong_answers_reply(user, site, terminal)
        terminal.type("s")
        terminal.expect("too low")
    assert site.posts == [(1, "40")] * 2


@posix
def test_play_still_sends_another_answer_by_itself(user, site, losing):
    with user.terminal("play") as terminal:
        lose_a_wrong_answers_reply(user, site, terminal)
        write_day(user, "50", examples=None)
        terminal.expect("Second half")
    assert site.posts == [(1, "40"), (1, "50")]


def test_a_new_run_sends_again_after_an_error_that_the_user_saw(user, site):
    site.faults["answer"].append(DROP)
    write_day(user)
    assert user("run").code == 3
    assert (user("run").code, site.posts) == (0, FIFTY * 2)


@posix
def test_watch_offline_sends_nothing_on_the_key(user, site):
    write_day(user)
    user.write("inputs/2021/01.txt", "mine")
    with user.terminal("watch --offline") as terminal:
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect(IDLE)
        assert site.requests == []
    assert_goes_by_itself(user, site)


@posix
def test_the_spare_worker_follows_a_changed_config(user):
    user.day("def part_1(self): time.sleep(0.5); return 'finish' + 'ed'", above="import time", input="mine")
    user.write("config.yaml", "memory: 0.001")
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        assert "finished" not in terminal.text
        user.write("config.yaml", "memory: 0")
        terminal.expect(IDLE)
        assert "finished" in terminal.text


@pytest.mark.parametrize("use", ["exec(open('made.py').read())", "import made"])
def test_code_that_the_day_itself_writes_makes_nothing_stale(user, site, use):
    body = f"""
    def part_1(self):
        with open("made.py", "w") as file: file.write(f"TEXT = {{self.text!r}}")
        {use}
        return 1001 if self.is_example else 50
    """
    user.day(body, examples="input: example\npart_1: 1001")
    user("run --no-submit")
    assert (user("run").code, site.posts) == (0, [(1, "50")])
