"""Reading the site's HTML: a day's page, and the page that answers a submission."""

from typing import NamedTuple

from bs4 import BeautifulSoup

from aoc.puzzle import Puzzle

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
