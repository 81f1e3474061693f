"""Bounds on the error among the words outside a seed that was drawn uniformly at random.

`cost` is ln 1/p(h) under a prior fixed before the draw, and 0 for a single, fixed hypothesis.
"""

from bisect import bisect_left
from math import lgamma, log, sqrt

import numpy as np

DELTA = 0.05  # the chance that a bound fails


def exact_bound(
    errors: int, *, seen: int, unseen: int, cost: float = 0.0, delta: float = DELTA
) -> float:
    """Bound the share of `unseen` words that are wrong, given `errors` among `seen` words."""
    if not unseen:
        return 0.0

    def ruled_out(unseen_errors: int) -> bool:
        return _log_tail(errors, errors + unseen_errors, seen, unseen) < log(delta) - cost

    return (bisect_left(range(unseen + 1), True, lo=1, key=ruled_out) - 1) / unseen


def paper_bound(risk: float, *, seen: int, unseen: int, cost: float) -> float:
    """Return Equation 1 of Duh and Kirchhoff for a loss in [0, 1]. It may exceed 1."""
    if not unseen:
        return 0.0
    spread = (seen + unseen) / unseen * (unseen + 1) / unseen
    return risk + sqrt(spread * (cost - log(DELTA)) / (2 * seen))


def _log_tail(errors: int, wrong: int, seen: int, unseen: int) -> float:
    """Return ln P(the seed holds at most `errors` of all the `wrong` words)."""
    right = seen + unseen - wrong
    fewest = max(0, seen - right)
    first = _log_choose(wrong, fewest) + _log_choose(right, seen - fewest)
    drawn = np.arange(fewest, errors, dtype=float)
    ratios = (wrong - drawn) * (seen - drawn) / ((drawn + 1) * (right - seen + drawn + 1))
    terms = np.append(0.0, np.log(ratios).cumsum())
    peak = float(terms.max())
    return first + peak + log(np.exp(terms - peak).sum()) - _log_choose(seen + unseen, seen)


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
