"""The manual's walks, followed as a reader would: save each file, give each command, and compare the screen.

A block is a file if the sentence before it ends in that file's name and a colon. A `console` block is a screen.
"""

import re
import shlex

import pytest

from tests.support.user import REPOSITORY, posix
from tests.walks.test_walk import MINE, PROSE

GUIDE = (REPOSITORY / "docs/guide.md").read_text(encoding="utf-8")
README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
SHOW = (REPOSITORY / "docs/show.md").read_text(encoding="utf-8")
COMMANDS = (REPOSITORY / "docs/commands.md").read_text(encoding="utf-8")
PROMPT = "$ python -m aoc "
BLOCK = re.compile(r"(?s)(?:`(?P<file>[\w/.]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)```")

# What only the site knows of the guide's puzzles, by their input's file.
SLEIGH = (
    "<p>For example, with these parcels:</p><pre><code>4\n9\n2\n7\n</code></pre>"
    "<p>Your sleigh has 5 seats, but this one has only 2. The heaviest load is <code><em>16</em></code>.</p>"
)
PUZZLES = {
    "inputs/2026/01.txt": (1, 4, ""),
    "inputs/2026/02.txt": (2, 1231610742525, ""),
    "inputs/2026/03.txt": (3, 106, SLEIGH),
}

TIMES = {
    r" +[\d.]+ (ns|µs|ms|s)(?=  |$)": " TIME",
    r"\d\d:\d\d:\d\d": "CLOCK",
    r"go in (1m 0s|\d\ds)": "go in A MINUTE",
    r"step \d+ of (\d+).* more$": r"step N of \1: FORECAST",
    r"^ +\d+% +\d+% +[\d,]+": "PROFILE",
}


def sections(page):
    return dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", page))


def plain(screen):
    """The lines that have text, without colours or anything that depends on the machine's speed."""
    screen = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", screen.replace("\x1b[J", "\n"))
    screen = "".join(line.rstrip() + "\n" for line in screen.splitlines() if line.strip())
    for pattern, mask in TIMES.items():
        screen = re.sub(pattern, mask, screen, flags=re.MULTILINE)
    return screen


def as_pattern(shown):
    return r"(?:.*\n)*".join(map(re.escape, plain(shown).split("⋮\n")))


def commands(screen):
    for exchange in screen.split(PROMPT)[1:]:
        command, _, shown = exchange.partition("\n")
        yield command, shown


def await_screen(terminal, shown):
    while not re.search(as_pattern(shown), plain(terminal.text)):
        terminal.expect(shown.split()[-1])


def check_command(user, command, shown):
    tries = 6 if "--timeout" in command else 1  # on a busy machine, a forecast comes and goes
    for _ in range(tries):
        screen = user("", *shlex.split(command)).text
        if re.fullmatch(as_pattern(shown), plain(screen)):
            return
    pytest.fail(f"{PROMPT}{command}\n{screen}\nThe manual shows:\n{shown}")


def check_viewer(user, command, shown, key):
    with user.terminal(command) as terminal:
        terminal.expect("q quit")
        terminal.type(key + "q")  # it draws only what changes, until it draws everything on leaving
        assert terminal.exit_code() == 0
        assert plain(shown) in plain(terminal.text)


def marks_for(task):
    """A forecast names its line by the whole stack, so no test's helper may be on it."""
    needs = {"--show\n": posix, "--timeout": pytest.mark.real_processes}
    return [mark for flag, mark in needs.items() if flag in task]


@pytest.mark.parametrize(
    "task",
    [
        pytest.param(text, id=title, marks=marks_for(text))
        for title, text in [*sections(GUIDE).items(), ("Filming a part", sections(SHOW)["Filming a part"])]
    ],
)
def test_each_task_goes_as_the_guide_shows(user, site, task):
    assert PROMPT in task
    for file, language, text in BLOCK.findall(task):
        assert file or (language == "console" and text.startswith(PROMPT)), f"nothing checks this block:\n{text}"
        if file:
            user.write(file, text)
        if file in PUZZLES:
            day, answer, prose = PUZZLES[file]
            site.add(2026, day, text, answer, prose=(prose, ""))
            user.set_clock("2027-01-10T12:00:00Z")
        for command, shown in commands(text):
            user.wait(60)  # a reader takes longer than a cooldown
            if command.endswith("--show"):
                check_viewer(user, command, shown, key=re.search(r"Press `(.)`", task)[1])
            else:
                check_command(user, command, shown)


@posix
def test_the_readmes_night_goes_as_shown(user, site):
    site.add(2021, 5, MINE, 11, 13, prose=PROSE)
    _, start, day, star = BLOCK.finditer(sections(README)["One night in `play`"])
    [(command, shown)] = commands(start["text"])
    with user.terminal(command) as terminal:
        await_screen(terminal, shown)
        user.write(day["file"], day["text"])
        await_screen(terminal, star["text"])
    assert site.posts == [(1, "11")]


def test_the_readmes_day_4_is_the_shipped_one(user):
    screen, code = BLOCK.finditer(sections(README)["Day 4, the model of a day"])
    for name in "days/y2021/day04.py", "days/y2021/day04.yaml":
        user.write(name, (REPOSITORY / name).read_text(encoding="utf-8"))
    assert code["text"] in user.read("days/y2021/day04.py")
    [(command, shown)] = commands(screen["text"])
    check_command(user, command, shown)


def test_a_repository_is_found_as_shown(user):
    (user.root / "config.yaml").unlink()
    for day in (1, 2, 3):
        user.write(f"2022/day{day:02}.py", "print(len(open('input.txt').read()))\n")
    [(command, shown)] = commands(BLOCK.search(sections(COMMANDS)["init"])["text"])
    check_command(user, command, shown)
