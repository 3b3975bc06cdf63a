"""How often the scraper's first example is right: python benchmarks/examples.py [CORPUS]"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

from aoc.features.examples.scraping import Candidate, candidates
from aoc.text import normalise

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "real" / "corpus"
RECENT = ("2021", "2023", "2025")
LEGEND = """\
A part is judged by its first example: right if that is sure and is one of the labelled pairs. A draft is an abstention.
Parts with no usable example are counted in every share. They are never right: a sure guess is wrong, else abstained.
"""


def judge(found: list[Candidate], pairs: list[dict[str, str]]) -> str:
    if not found or not found[0].sure:
        return "abstained"
    valid = {(_trimmed(pair["input"]), pair["answer"]) for pair in pairs}
    return "right" if (_trimmed(found[0].text), found[0].answer) in valid else "wrong"


def verdicts(corpus: Path, with_input: bool, years: tuple[str, ...] = ()) -> Iterator[tuple[str, str, bool]]:
    """The year, the verdict, and whether there is a usable example, for each part."""
    for name, day in json.loads((corpus / "index.json").read_bytes())["days"].items():
        if years and name[:4] not in years:
            continue
        page = BeautifulSoup((corpus / f"{name}.html").read_text("utf-8"), "html.parser")
        articles = [str(article) for article in page.select("article")]
        file = corpus / f"{name}.txt"
        real = normalise(file.read_text("utf-8")) if with_input and file.exists() else None
        for part, pairs in day["examples"].items():
            yield name[:4], judge(candidates(articles[: int(part)], int(part), real), pairs), bool(pairs)


def main(corpus: Path) -> None:
    if not (corpus / "index.json").is_file():
        sys.exit(f"{corpus} has no index.json. Usage: python benchmarks/examples.py [CORPUS]")
    print(LEGEND, end="")
    for with_input in (True, False):
        rows = list(verdicts(corpus, with_input))
        title = "with the input" if with_input else "without the input"
        print(f"\n{title:18}{'parts':>6}{'no example':>12}{'right':>12}{'wrong':>12}{'abstained':>12}")
        for years in [*sorted({(year,) for year, _, _ in rows}), RECENT]:
            counts = Counter(verdict for year, verdict, _ in rows if year in years)
            unusable = sum(year in years and not usable for year, _, usable in rows)
            if total := counts.total():
                cells = [f"{counts[key]} {counts[key] / total:6.1%}" for key in ("right", "wrong", "abstained")]
                print(f"{'+'.join(years):18}{total:6}{unusable:12}" + "".join(cell.rjust(12) for cell in cells))


def _trimmed(text: str) -> str:
    """The form in which the corpus lists inputs."""
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else CORPUS)
