"""The forecast says when a slow part will end, so that the user knows whether to wait or to think again.

The monitor's thread samples the part's stack. `stack.py` and `loops.py` find the running loops in the user's source,
`slots.py` reaches their iterators, `positions.py` tells how far each has got, `fit.py` fits a curve to that, and
`sampler.py` puts the end in words.
"""

from aoc.hooks import Hooks, lazy


def register(hooks: Hooks) -> None:
    hooks.estimators.append(lazy(f"{__name__}.sampler", "estimator"))
