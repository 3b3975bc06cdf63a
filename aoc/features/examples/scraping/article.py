"""An article's HTML to its blocks, and the values that its prose sets apart."""

import re
import warnings
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from aoc.text import normalise

NUMBER = re.compile(r"-?\d+")
_SENTENCE_END = re.compile(r"(?<=[\w)][.!?])\)?\s+(?=[A-Z(])")


class Value(NamedTuple):
    text: str
    code: bool
    emphasised: bool
    before: str  # the passage's prose up to the value


class Passage(NamedTuple):
    """A paragraph, a list item or a block."""

    tag: str
    text: str
    values: list[Value]


class Placed(NamedTuple):
    """An input or an answer, and where it stands."""

    at: int  # the index of its passage
    text: str
    lead: str  # the prose before an input, or the sentence of an answer


def blocks(articles: Sequence[str]) -> list[str]:
    """The text of every <pre>, in page order."""
    return [normalise(pre.get_text()) for article in articles for pre in _parse(article).select("pre")]


def texts(articles: Sequence[str]) -> set[str]:
    """All that an input or an answer can be scraped from: the blocks, and the values of the prose."""
    values = (value.text for article in articles for passage in passages(article) for value in passage.values)
    return {*blocks(articles), *values}


def passages(article: str) -> list[Passage]:
    found = []
    for tag in _parse(article).select("p, li, pre"):
        if tag.name == "pre":
            found.append(Passage("pre", normalise(tag.get_text()), []))
        elif not tag.find_parent("pre") and not tag.find(["p", "li"]):
            found.append(Passage(tag.name, tag.get_text().strip(), _values(tag)))
    return found


def last_sentence(prose: str) -> str:
    return _SENTENCE_END.split(prose)[-1]


def _values(passage: Tag) -> list[Value]:
    values, before = [], ""
    for node in passage.descendants:
        if not isinstance(node, Tag):
            before += str(node)
        elif node.name == "code":
            text, outer = node.get_text(), node.find_parent("em")
            inner = node.select("em")
            result = text.rpartition(" = ")[2]  # of a sum that is written out
            emphasised = any(em and em.get_text().strip(" .") in (text.strip(" ."), result) for em in (outer, *inner))
            values.append(Value(result if emphasised else text, True, emphasised, before))
        elif node.name == "em" and not node.code and not node.find_parent("code") and NUMBER.fullmatch(node.get_text()):
            values.append(Value(node.get_text(), False, True, before))
    return [value for value in values if value.text.strip()]


@cache  # every rule reads the same two articles
def _parse(html: str) -> BeautifulSoup:
    try:
        with warnings.catch_warnings(action="ignore"):  # about text that resembles a URL or XML
            return BeautifulSoup(html, "html.parser")
    except (ParserRejectedMarkup, ValueError):
        return BeautifulSoup("", "html.parser")
