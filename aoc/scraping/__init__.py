"""A puzzle's page to its likely examples. No I/O."""

from aoc.scraping.article import blocks
from aoc.scraping.choice import Candidate, candidates, likely_answers

__all__ = ["Candidate", "blocks", "candidates", "likely_answers"]
