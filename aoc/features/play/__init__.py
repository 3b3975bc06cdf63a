"""`play` and `watch` run the day on every save, and take single keys between the runs.

`loop.py` takes one step after another: run, wait, or act on a key. Each step returns the next. A run happens in a
worker that `spare.py` has started beforehand, and its results make a `Round`. A key is an entry in `hooks().keys`,
which is given that round as a `Screen`; ours are in `keys.py`. `play` is the loop with a `Game`, which opens each part.
"""

from operator import methodcaller

from aoc.hooks import EVERY_NIGHT, STEPS, Command, Hooks, Key, lazy

# Each key has its function in `keys.py`, its label and its summary.
_KEYS = {
    "s": ("send", "send", "send the answer on screen, even if it is in doubt"),
    "p": ("take_parameter", "take the parameter", "give the example the parameter that has been found for it"),
    "e": ("edit_examples", "examples", "list the examples, and add, correct or remove one"),
    "r": ("read", "read", "read the latest part of the puzzle"),
    "i": ("look", "input", "look at the input"),
    "d": ("toggle_debug", "debug", "turn `self.debug` on or off for the input"),
    "x": ("toggle_input", "examples only", "run only the examples, or the input too"),
    "a": ("run_all", "run all", "run everything once, slow parts too"),
    "?": ("list_keys", "keys", "list these keys"),
    "q": ("leave", "quit", "quit"),
}


def register(hooks: Hooks) -> None:
    play = "one command from the unlock to two stars: runs on every save, and submits"
    hooks.commands["play"] = Command(EVERY_NIGHT, play, f"{__name__}.play_command")
    hooks.commands["watch"] = Command(STEPS, "run a day again on every save", f"{__name__}.watch_command")
    for letter, (function, label, summary) in _KEYS.items():
        act = lazy(f"{__name__}.keys", function)
        hooks.keys[letter] = Key(label, summary, act, methodcaller("offers", letter), stops_run=letter == "e")
