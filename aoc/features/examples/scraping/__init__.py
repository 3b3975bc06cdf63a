"""A puzzle's page to its likely examples. No I/O."""

from aoc.features.examples.scraping.answers import likely_answers
from aoc.features.examples.scraping.article import blocks, texts
from aoc.features.examples.scraping.choice import Candidate, candidates
from aoc.features.examples.scraping.numbers import numbers_near

__all__ = ["Candidate", "blocks", "candidates", "likely_answers", "numbers_near", "texts"]
