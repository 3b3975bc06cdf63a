"""The arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from aoc.cli.ticker import ticking
from aoc.day.registry import DEFAULT
from aoc.errors import UserError
from aoc.run.day_run import Plan
from aoc.runner.messages import Settings
from aoc.workspace.layout import Config


def add_days(parser: ArgumentParser, default: str = "the day edited last") -> None:
    help = f"`2021 4`, `4`, `2021 1-4`, `2021` or a day's file (default: {default})"
    parser.add_argument("days", nargs="*", metavar="[YEAR] DAY", help=help)


def add_part(parser: ArgumentParser, help: str = "only this part") -> None:
    parser.add_argument("--part", type=int, choices=(1, 2), help=help)


def add_variant(parser: ArgumentParser, default: str) -> None:
    parser.add_argument("--variant", default=default, metavar="NAME", help=f"a name, or all (default: {default})")


def add_limits(parser: ArgumentParser, default: str = "from config.yaml") -> None:
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help=f"for one part (default: {default})")
    memory = "for one part; 0 for no limit (default: from config.yaml, else 3/4 of the machine's)"
    parser.add_argument("--memory", type=gigabytes, metavar="GB", help=memory)


def gigabytes(text: str) -> float:
    if not 0 <= float(text) < 1e6:
        raise ArgumentTypeError("give gigabytes, or 0 for no limit")
    return float(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ArgumentTypeError("give seconds, above 0 and below a million")
    return float(text)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def add_plan(parser: ArgumentParser, timeout: str = "none") -> None:
    """What `run`, `watch` and `play` all take."""
    add_variant(parser, DEFAULT)
    add_limits(parser, timeout)
    add_params(parser, "override a parameter; such an answer is in doubt")
    parser.add_argument("--example", metavar="NAME", help="only this example")
    parser.add_argument("--debug", action="store_true", help="`self.debug` prints on the input too")
    parser.add_argument("--pdb", action="store_true", help="open the debugger where the day raises")


def add_sources(parser: ArgumentParser) -> None:
    add_part(parser)
    examples = parser.add_mutually_exclusive_group()
    examples.add_argument("--examples", action="store_true", help="only the examples")
    examples.add_argument("--no-examples", action="store_true", help="only the input")
    add_input(parser)
    parser.add_argument("--offline", action="store_true", help="make no request")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("--input", metavar="FILE", help="run on this file, never submitted; - is standard input")


def chosen_plan(args: Namespace) -> Plan:
    on_input = not args.examples and args.example is None
    if args.input is not None and not on_input:
        raise UserError("`--input` takes the place of the day's input: leave out `--examples` and `--example`.")
    if args.no_examples and not on_input:
        raise UserError("`--example` and `--no-examples` leave nothing to run: give one of them.")
    plan = Plan(args.part, args.variant, not args.no_examples, on_input, args.offline, debug=args.debug)
    return plan._replace(example=args.example, params=dict(args.params))


def interactive(args: Namespace, config: Config) -> Settings:
    return batch(args, config, silent=False)._replace(
        interactive=True, progress_display=ticking, tells_progress=True, pdb=args.pdb
    )


def batch(args: Namespace, config: Config, *, silent: bool) -> Settings:
    return Settings(
        args.timeout or config.timeout, silent, memory=config.memory if args.memory is None else args.memory
    )


def one_line(text: str) -> str:
    if not text.strip() or not text.strip().isprintable():
        raise ArgumentTypeError("give one line of text")
    return text.strip()


def add_params(parser: ArgumentParser, help: str) -> None:
    parser.add_argument(
        "--param", dest="params", type=_param, action="append", default=[], metavar="NAME=VALUE", help=help
    )


def _param(text: str) -> tuple[str, object]:
    from aoc.workspace.schema import param_value

    name, equals, value = text.partition("=")
    if not equals or not name.strip().isidentifier():
        raise ArgumentTypeError("write it as NAME=VALUE, such as size=6")
    return name.strip(), param_value(value)
