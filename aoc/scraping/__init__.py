"""A puzzle's page to its likely examples. No I/O."""

from aoc.scraping.answers import likely_answers
from aoc.scraping.article import blocks, texts
from aoc.scraping.choice import Candidate, candidates
from aoc.scraping.numbers import numbers_near

__all__ = ["Candidate", "blocks", "candidates", "likely_answers", "numbers_near", "texts"]
