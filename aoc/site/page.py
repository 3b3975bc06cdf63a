"""Reading the site's HTML: a day's page, and the page that answers a submission."""

import re
from importlib.metadata import entry_points
from typing import NamedTuple
from urllib.parse import urljoin

from bs4 import BeautifulSoup

from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.text import normalise

_ANSWER_GIVEN = "Your puzzle answer was"


class Page(NamedTuple):
    html: str
    articles: list[str]  # one for each visible part
    answers: dict[int, str]
    logged_in: bool


def read_page(html: str, puzzle: Puzzle) -> Page | None:
    """None if this is not that puzzle's page, or if it contradicts itself."""
    soup = BeautifulSoup(html, "html.parser")
    title = soup.title.get_text().strip() if soup.title else ""
    articles = [str(article.extract()) for article in soup.select("article.day-desc")]
    if title != f"Day {puzzle.day} - Advent of Code {puzzle.year}" or not articles:
        return None
    given = [p.code.get_text().strip() for p in soup.select("p") if p.code and _ANSWER_GIVEN in p.get_text()]
    rest = soup.get_text()
    stars = 2 if "Both parts of this puzzle are complete" in rest else int("The first half of this" in rest)
    if len(given) < min(stars, len(puzzle.parts)):
        return None
    return Page(html, articles, dict(zip(puzzle.parts, given, strict=False)), not is_logged_out(rest))


def is_logged_out(text: str) -> bool:
    return "[Log In]" in text


def reply_message(html: str) -> str | None:
    article = BeautifulSoup(html, "html.parser").article
    return article.get_text() if article else None


def gist(html: str) -> str:
    """The start of an unknown page's text."""
    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    return " ".join((soup.main or soup).get_text(" ").split())[:300]


def to_markdown(page: Page, puzzle: Puzzle) -> str:
    from markdownify import markdownify

    soup = BeautifulSoup("".join(page.articles), "html.parser")
    for heading in soup.select("h2"):
        heading.string = heading.get_text().strip().removeprefix("---").removesuffix("---").strip()
    for link in soup.select("a[href]"):
        link["href"] = urljoin(puzzle.url, str(link["href"]))
    for block in soup.select("pre"):
        block.string = block.get_text()
    for code in soup.select("code"):
        if code.em and code.em.get_text() == code.get_text() and not code.find_parent("em"):
            code.wrap(soup.new_tag("em"))  # Markdown has no emphasis inside code, only around it
    for emphasis in soup.select("em"):
        emphasis.name = "strong"  # the site's emphasis marks what matters, the answers above all
    text = markdownify(str(soup), heading_style="ATX", bullets="-", strip_pre="strip_one", wrap=True, wrap_width=None)
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "", text).strip() + "\n"


def scrape_examples(page: Page) -> list[Case]:
    """What aocd's scraper makes of the page. For a new puzzle it is right about one time in four."""
    from aocd.examples import Page as AocdPage

    try:
        scraper = entry_points(group="adventofcode.examples")["reference"].load()
        found = scraper(AocdPage.from_raw(page.html), [])
    except Exception:  # it indexes blindly into the page, and no examples is a fair result
        return []
    examples = []
    for position, example in enumerate(found, start=1):
        answers = {part: text for part, text in enumerate(example.answers, start=1) if text and text.strip()}
        if (text := normalise(example.input_data)).strip():
            examples.append(Case("example", str(position), text, answers, example.extra or {}, unchecked=True))
    return examples
