"""`bench` times parts repeatedly, and `run --profile` shows where one part's time goes.

`benchmark.py` chooses the text and the baseline, and `timing.py` runs the variants in turns in a worker. The profile
is a probe, in `profile.py`.
"""

from argparse import ArgumentParser

from aoc.hooks import AFTERWARDS, Command, Hooks, lazy


def register(hooks: Hooks) -> None:
    summary = "time parts repeatedly; compare, scale and plot"
    hooks.commands["bench"] = Command(AFTERWARDS, summary, f"{__name__}.bench_command")
    hooks.options["run"].append(_add_profile)


def _add_profile(parser: ArgumentParser) -> None:
    profiler, help = lazy(f"{__name__}.profile", "Profiler"), "show where the time goes in the day's code"
    parser.add_argument("--profile", dest="probes", action="append_const", const=profiler, help=help)
