"""The three hooks for a user's plugin, which is `days/plugin.py` or an entry point in the group `aoc_evening`."""

from collections.abc import Callable
from inspect import getdoc
from typing import TypeVar

from aoc.hooks import PLUGINS, Command, Key, hooks
from aoc.puzzle import Puzzle
from aoc.runner import plugins
from aoc.runner.plugins import Star

__all__ = ["Puzzle", "Star", "command", "key", "on_star"]

OnStar = TypeVar("OnStar", bound=Callable[[Star], object])
OnCommand = TypeVar("OnCommand", bound=Callable[[list[str]], int | None])
OnKey = TypeVar("OnKey", bound=Callable[[Puzzle], object])


def on_star(function: OnStar) -> OnStar:
    """Call the function once for each star that we win, after it is recorded."""
    if plugins.loading is not None:
        hooks().on_star.append(function)
    return function


def command(function: OnCommand) -> OnCommand:
    """Make the function a command of its own name. It is given the words after that, and may return an exit code."""
    plugins.claim(hooks().commands, "command", function.__name__, Command(PLUGINS, _summary(function), function))
    return function


def key(letter: str) -> Callable[[OnKey], OnKey]:
    """Call the function with the puzzle when this key is pressed in `play` or `watch`."""
    if not (isinstance(letter, str) and len(letter) == 1 and letter.isprintable() and letter == letter.lower()):
        raise TypeError('plugin.key takes one character, not in upper case: write @plugin.key("o")')

    def register(function: OnKey) -> OnKey:
        label = function.__name__.replace("_", " ")
        entry = Key(label, _summary(function) or label, lambda screen: plugins.events_of(function, screen.puzzle))
        plugins.claim(hooks().keys, "key", letter, entry)
        return function

    return register


def _summary(function: object) -> str:
    return (getdoc(function) or "").partition("\n")[0]
