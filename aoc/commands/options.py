"""The arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from aoc.flow.run import Plan
from aoc.registry import DEFAULT


def add_days(parser: ArgumentParser, default: str = "the day edited last") -> None:
    help = f"`2021 4`, `4`, `2021 1-4` or `2021` (default: {default})"
    parser.add_argument("days", nargs="*", metavar="[YEAR] DAY", help=help)


def add_part(parser: ArgumentParser, help: str = "only this part") -> None:
    parser.add_argument("--part", type=int, choices=(1, 2), help=help)


def add_variant(parser: ArgumentParser, default: str) -> None:
    parser.add_argument("--variant", default=default, metavar="NAME", help=f"a name, or all (default: {default})")


def add_timeout(parser: ArgumentParser, default: str = "from config.yaml") -> None:
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help=f"for one part (default: {default})")


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ArgumentTypeError("give seconds, above 0 and below a million")
    return float(text)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def add_plan(parser: ArgumentParser) -> None:
    """What to run."""
    add_days(parser)
    add_part(parser)
    add_variant(parser, DEFAULT)
    examples = parser.add_mutually_exclusive_group()
    examples.add_argument("--examples", action="store_true", help="only the examples")
    examples.add_argument("--no-examples", action="store_true", help="only the input")
    parser.add_argument("--offline", action="store_true", help="make no request")


def chosen_plan(args: Namespace) -> Plan:
    return Plan(args.part, args.variant, not args.no_examples, not args.examples, args.offline)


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
