"""When will a slow part end? Samples of its stack go in; a line of words and a total come out."""

from aoc.forecast.sampler import Forecast, Sampler

__all__ = ["Forecast", "Sampler"]
