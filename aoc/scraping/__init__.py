"""A puzzle's page to its likely examples. No I/O."""

from aoc.scraping.answers import likely_answers
from aoc.scraping.article import blocks
from aoc.scraping.choice import Candidate, candidates

__all__ = ["Candidate", "blocks", "candidates", "likely_answers"]
