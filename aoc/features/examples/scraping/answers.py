"""The values in an article that may be an example's answer."""

import re

from aoc.features.examples.scraping.article import NUMBER, Passage, Placed, last_sentence, passages

_WANTS_NUMBER = re.compile(r"\b(how many|sum|product|multiply|total|fewest)\b", re.I)


def likely_answers(article: str) -> list[str]:
    """Best first: what the page emphasises, then the other numbers that it sets apart."""
    page = passages(article)
    numbers = [value.text for passage in page for value in passage.values if NUMBER.fullmatch(value.text)]
    return list(dict.fromkeys([*(answer.text for answer in emphasised(page)), *reversed(numbers)]))


def question(page: list[Passage]) -> tuple[int, str]:
    """Return the place and the text of the closing question."""
    for at in reversed(range(len(page))[-3:]):
        if "?" in page[at].text and page[at].tag == "p":
            return at, last_sentence(page[at].text.rpartition("?")[0])
    return len(page), ""


def emphasised(page: list[Passage]) -> list[Placed]:
    """Return the possible answers, best first. A value in the closing question, or after it, is a parameter."""
    end, asked = question(page)
    counted = re.search(r"ow many (\w+s \w+)", asked)
    found, parameters = [], set()
    for at, passage in enumerate(page):
        for value in passage.values:
            after = passage.text[len(value.before) :].split(". ")[0]
            # A number that counts what the question asks for needs no emphasis.
            if not (value.emphasised or (counted and re.match(rf"\d+ (\w+ )?{counted[1]}", after))):
                continue
            reports = "example" in value.before and len(value.before) < passage.text.rfind(asked)
            if at > end or (at == end and not reports):
                parameters.add(value.text)
            elif NUMBER.fullmatch(value.text) or (
                re.fullmatch(r"\S{2,}", value.text) and not _WANTS_NUMBER.search(asked)
            ):
                found.append(
                    (value.code and value.emphasised, Placed(at, value.text, last_sentence(value.before + after)))
                )
    found.sort(key=lambda row: (row[0], row[1].at, row[1].text not in NUMBER.findall(asked)))
    return [answer for _, answer in reversed(found) if answer.text not in parameters]
