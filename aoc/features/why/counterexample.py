"""An input on which solutions disagree, as `stress` and `why` both find them."""

from typing import NamedTuple

from aoc.results import Result


class Counterexample(NamedTuple):
    part: int
    input: str
    results: list[Result]

    @property
    def hangs(self) -> bool:
        return any(result.status == "timeout" for result in self.results)

    def as_json(self) -> dict[str, object]:
        answers = {result.variant: _outcome(result) for result in self.results}
        return {"part": self.part, "input": self.input, "answers": answers}


def _outcome(result: Result) -> str:
    if result.status == "error" and result.failure:
        return f"error: {result.failure.headline}"
    return result.answer or result.status
