"""The seams at which features and plugins attach to the core, and the one table that names the features."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

FEATURES = ("play", "examples", "scripts", "why", "show", "forecast", "bench", "year")

EVERY_NIGHT, SETTING_UP, STEPS, AFTERWARDS = "every night", "setting up", "one step at a time", "afterwards"
PLUGINS = "from your plugins"


class Command(NamedTuple):
    """A command is a plugin's function, or a module that is imported only when the command is chosen.

    The module has `configure(parser)`, `main(args, output)` and `EXAMPLES` for its help. If it takes `--json`, it also
    has `JSON`: its object before there is anything to say.
    """

    group: str
    summary: str
    target: str | Callable[[list[str]], object]


class Key(NamedTuple):
    """A key of the loop. Its functions are given the screen that the key was pressed on."""

    label: str  # on the line of keys
    summary: str
    act: Callable[[Any], Any]  # it yields events
    is_useful: Callable[[Any], object] = lambda screen: False  # then it is on the line of keys
    stops_run: bool = False  # it needs the terminal or the processor


class Hooks:
    """Each feature's `register` adds to these tables. None is public: plugins go through `aoc.plugin`."""

    def __init__(self) -> None:
        self.commands = {
            "run": Command(
                EVERY_NIGHT, "check the examples, get the input, solve and time each part, submit", "aoc.cli.run"
            ),
            "init": Command(SETTING_UP, "make a workspace", "aoc.cli.init"),
            "login": Command(SETTING_UP, "verify and store your session token", "aoc.cli.login"),
            "submit": Command(STEPS, "send a held answer, or one worked out by hand", "aoc.cli.submit"),
            "check": Command(
                AFTERWARDS, "run every variant against every example and recorded answer", "aoc.cli.check"
            ),
        }
        # By command: each is given its parser, and may add flags or put another `main` among its defaults.
        self.options: dict[str, list[Callable[[Any], object]]] = defaultdict(list)
        self.keys: dict[str, Key] = {}
        # Each is given a `Workspace`, and returns it or a subclass that finds days in more places.
        self.finders: list[Callable[[Any], Any]] = []
        # Each is given a `Result` and its `Day`, and returns the result with whatever advice it has.
        self.advisers: list[Callable[[Any, Any], Any]] = []
        # Each is given a `DayRun` that has been through the input.
        self.after_run: list[Callable[[Any], object]] = []
        # Each is given the screen of a loop that has nothing to do, and yields events.
        self.when_idle: list[Callable[[Any], Any]] = []
        # Each makes an `Estimator` for a part that has turned out to be slow.
        self.estimators: list[Callable[[Any], Any]] = []
        self.on_star: list[Callable[[Any], object]] = []


@cache
def hooks() -> Hooks:
    """Return the tables, filled by each feature whose folder is there."""
    tables = Hooks()
    for name in FEATURES:
        try:
            feature = import_module(f"aoc.features.{name}")
        except ModuleNotFoundError as error:
            if error.name not in ("aoc.features", f"aoc.features.{name}"):
                raise
        else:
            if feature.__file__:  # an emptied folder is no feature
                feature.register(tables)
    return tables


def lazy(module: str, function: str) -> Callable[..., Any]:
    """Return a function that imports its module on the first call, so that a plain run never does."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)
