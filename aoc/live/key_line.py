"""The loop's keys: the few that matter now on one line, and all of them on `?`."""

from collections.abc import Iterable

from aoc.report.terminal import emit, paint, say

KEYS = {  # each with its name on the key line, and what it does
    "s": ("send", "send the answer on screen, even if it is in doubt"),
    "p": ("take the parameter", "give the example the parameter that has been found for it"),
    "e": ("examples", "list the examples, and add, correct or remove one"),
    "r": ("read", "read the latest part of the puzzle"),
    "i": ("input", "look at the input"),
    "w": ("why", "look for the reason why the answer is wrong"),
    "k": ("keep it", "keep the small input that w has found, as a draft example"),
    "v": ("view", "film the latest part that calls `self.show`, and watch it"),
    "d": ("debug", "turn `self.debug` on or off for the input"),
    "t": ("no timeout", "lift the timeout of the running part, or run again with none"),
    "x": ("examples only", "run only the examples, or the input too"),
    "a": ("run all", "run everything once, slow parts too"),
    "?": ("keys", "list these keys"),
    "q": ("quit", "quit"),
}
_MOST_SHOWN = 4


def show_key_line(state: str, keys: Iterable[str], last: str, renamed: dict[str, str]) -> None:
    """`keys` has the most useful first."""
    shown = [*list(dict.fromkeys(keys))[:_MOST_SHOWN], "?"]
    say("  ".join([state, *(f"{key} {renamed.get(key, KEYS[key][0])}" for key in shown), last]), "dim")


def show_all_keys() -> None:
    for key, (_, job) in KEYS.items():
        emit(f"  {paint(f'{key:8}', 'bold')}{job}")
    emit(f"  {paint('Ctrl-C  ', 'bold')}stop the running part, and show its line; with none running, quit")
