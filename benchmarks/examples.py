"""How well the scraper's examples match labelled ones: python benchmarks/examples.py [CORPUS]"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from aoc.features.examples.scraping import Candidate, candidates
from aoc.text import normalise

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "real" / "corpus"
COLUMNS = ("pairs", "pairs taken", "parts", "parts right", "only wrong", "wrong extras")
LEGEND = """\
A part is right if one of its examples is a labelled pair. It has a wrong extra if another of them is not.
Parts with no usable example stay in the totals, and can never be right."""


def judge(found: Sequence[Candidate], pairs: list[dict[str, str]]) -> Counter[str]:
    """Return one part's counts."""
    valid = {(_trimmed(pair["input"]), pair["answer"]) for pair in pairs}
    taken = {(_trimmed(text), answer) for text, answer in found}
    right, wrong = taken & valid, taken - valid
    counts = (len(valid), len(right), 1, bool(right), bool(wrong and not right), bool(wrong and right))
    return Counter(dict(zip(COLUMNS, map(int, counts), strict=True)))


def group_of(year: int, day: int) -> str:
    """Return the day's row. The held-out days were set aside when the rules were last tuned."""
    is_held_out = year == 2025 or (year in (2019, 2021, 2023) and day % 2 == 0)
    return f"{'since' if year >= 2020 else 'before'} 2020, {'held out' if is_held_out else 'tuned on'}"


def verdicts(corpus: Path, with_input: bool, since: int = 0) -> Iterator[tuple[str, Counter[str]]]:
    """Yield the group and the counts of each part."""
    for name, day in json.loads((corpus / "index.json").read_bytes())["days"].items():
        year = int(name[:4])
        if year < since:
            continue
        articles = re.findall(r"(?s)<article.*?</article>", (corpus / f"{name}.html").read_text("utf-8"))
        file = corpus / f"{name}.txt"
        real = normalise(file.read_text("utf-8")) if with_input and file.exists() else None
        for part, pairs in day["examples"].items():
            found = candidates(articles[: int(part)], int(part), real)
            yield group_of(year, int(name[5:])), judge(found, pairs)


def main(corpus: Path) -> None:
    if not (corpus / "index.json").is_file():
        sys.exit(f"{corpus} has no index.json. Usage: python benchmarks/examples.py [CORPUS]")
    print(LEGEND)
    for with_input in (True, False):
        totals: dict[str, Counter[str]] = {}
        for group, counts in verdicts(corpus, with_input):
            totals.setdefault(group, Counter()).update(counts)
        title = "with the input" if with_input else "without the input"
        print(f"\n{title:22}" + "".join(f"{column:>14}" for column in COLUMNS))
        for group, counts in sorted(totals.items()):
            print(f"{group:22}" + "".join(f"{_cell(counts, column):>14}" for column in COLUMNS))


def _cell(counts: Counter[str], column: str) -> str:
    whole = "pairs" if column.startswith("pairs") else "parts"
    share = "" if column == whole else f" ({counts[column] / max(counts[whole], 1):.0%})"
    return f"{counts[column]}{share}"


def _trimmed(text: str) -> str:
    """Return the text in the form in which the corpus lists inputs."""
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else CORPUS)
