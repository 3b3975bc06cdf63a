"""A puzzle's text as Markdown, which reads as the site shows it."""

import re
from typing import Any
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from aoc.cli.terminal import is_terminal
from aoc.puzzle import Puzzle
from aoc.site.page import Page


class _Converter(MarkdownConverter):
    """Escapes no more than could be taken for markup, since people read the Markdown itself too."""

    def escape(self, text: str, parent_tags: object) -> str:
        text = re.sub(r"[\\`*_<\[~]|&(?=#?\w+;)", r"\\\g<0>", text)
        return re.sub(r"(?m)^( *)(\d*)((?<=\d)[.)](?=\s)|(?<!\d)[-+=#>|])", _at_line_start, text)

    def convert_pre(self, block: Tag, text: str, parent_tags: object) -> str:
        content = block.get_text().removeprefix("\n").removesuffix("\n")
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
        return f"\n\n{block.get('label', '')}{fence}\n{content}\n{fence}\n\n"


def show_page(page: Page, puzzle: Puzzle, part: int | None = None) -> None:
    """Rendered on a terminal, with each block's number as `example` takes it; plain in a pipe."""
    if not is_terminal():
        print(to_markdown(page, puzzle, part, numbered=False), end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(to_markdown(page, puzzle, part, numbered=True)), width=min(console.width, 100))


def to_markdown(page: Page, puzzle: Puzzle, part: int | None, *, numbered: bool) -> str:
    soup = BeautifulSoup("".join(page.articles), "html.parser")
    for number, block in enumerate(soup.select("pre"), start=1):
        block.string = block.get_text()
        block["label"] = f"*block {number}*\n" if numbered else ""
    for number, article in enumerate(soup.select("article"), start=1):
        if part not in (None, number):
            article.decompose()
    for heading in soup.select("h2"):
        heading.string = heading.get_text().strip().removeprefix("---").removesuffix("---").strip()
    for link in soup.select("a[href]"):
        link["href"] = urljoin(puzzle.url, str(link["href"]))
    for code in soup.select("code"):
        if code.em and code.em.get_text() == code.get_text() and not code.find_parent("em"):
            code.wrap(soup.new_tag("em"))  # Markdown has no emphasis inside code, only around it
    for emphasis in soup.select("em"):
        emphasis.name = "strong"  # the site's emphasis marks what matters, the answers above all
    text = _Converter(heading_style="ATX", bullets="-", wrap=True, wrap_width=None).convert(str(soup))
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "", text).strip() + "\n"


def _at_line_start(match: Any) -> str:
    return f"{match[1]}{match[2]}\\{match[3]}"
