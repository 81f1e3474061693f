"""Ask the words that share a feature with a word which tags they have."""

from typing import NamedTuple

import numpy as np

from lexacq.arrays import Bools, Floats, Ints, Sparse
from lexacq.compiling import kernel, subkernel

# How many voters the tags' overall shares are worth, beside those that have the feature.
SMOOTHING = 3.0
_FRACTION_BITS = 23  # of a float32
_ROOT_HALF = int(np.float32(0.5**0.5).view(np.int32))


class Opinions(NamedTuple):
    """What each word's tag is thought to be."""

    candidates: Ints  # words × a few tags
    chances: Floats  # the same shape; a row sums to 1
    overall: Floats  # each tag's share of all the words


def poll(view: Sparse, opinions: Opinions, asking: Bools) -> Floats:
    """Return naive Bayes' log odds on the candidates of the `asking` words. None votes on itself.

    `view` is a CSC array of words × features.
    """
    odds = np.zeros((np.count_nonzero(asking), opinions.chances.shape[1]), np.float32)
    row_of = np.where(asking, asking.cumsum(dtype=np.int32) - 1, -1)
    # Unsigned places spare every look-up a test for a negative index.
    starts, voters = np.asarray(view.indptr, np.int32), _unsigned(view.indices)
    opinions = opinions._replace(candidates=_unsigned(opinions.candidates))
    _poll(starts, voters, view.data, opinions, row_of, odds)
    return odds


def _unsigned(places: Ints) -> Ints:
    return np.ascontiguousarray(places, np.int32).view(np.uint32)


@subkernel
def _log(x: np.float32) -> np.float32:
    """ln x to single precision. A loop of these is vectorised, as one of np.log is not."""
    single = np.float32
    bits = single(x).view(np.int32)
    twos = np.int32((bits - _ROOT_HALF) >> _FRACTION_BITS)
    rest = np.int32(bits - (twos << _FRACTION_BITS)).view(np.float32)  # from √½ to √2
    z = (rest - single(1)) / (rest + single(1))
    series = single(2) + z * z * (single(2 / 3) + z * z * (single(2 / 5) + z * z * single(2 / 7)))
    return single(twos) * single(np.log(2)) + z * series


@kernel
def _poll(
    starts: Ints, voters: Ints, strengths: Floats, opinions: Opinions, row_of: Ints, odds: Floats
) -> None:
    candidates, chances, overall = opinions
    width = chances.shape[1]
    votes, ratios = np.empty_like(overall), np.empty(chances.size, np.float32)
    for feature in range(len(starts) - 1):
        cells = slice(starts[feature], starts[feature + 1])
        words, strength = voters[cells], strengths[cells]
        if len(words) < 2:
            continue
        for tag in range(len(overall)):
            votes[tag] = SMOOTHING * overall[tag]
        for word in words:
            for k in range(width):
                votes[candidates[word, k]] += chances[word, k]
        filled = np.uint64(0)
        for word in words:
            if row_of[word] >= 0:
                for k in range(width):
                    tag = candidates[word, k]
                    # Rounding can take the difference below what smoothing alone gives.
                    others = max(votes[tag] - chances[word, k], overall[tag])
                    ratios[filled] = others / overall[tag]
                    filled += np.uint64(1)
        turnout = np.float32(len(words) - 1 + SMOOTHING)
        for i in range(np.int64(filled)):
            ratios[i] = _log(ratios[i] / turnout)
        used = np.uint64(0)
        for i in range(len(words)):
            row = row_of[words[i]]
            if row >= 0:
                for k in range(width):
                    odds[row, k] += strength[i] * ratios[used]
                    used += np.uint64(1)
