"""Ask the words that share a feature with a word which tags they have."""

from typing import NamedTuple

import numpy as np

from lexacq.arrays import Bools, Floats, Ints, Sparse
from lexacq.compiling import kernel

# How many voters the tags' overall shares are worth, beside those that have the feature.
SMOOTHING = 3.0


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
    starts, voters = np.asarray(view.indptr, np.int32), np.asarray(view.indices, np.int32)
    _poll(starts, voters, view.data, opinions, row_of, odds)
    return odds


@kernel
def _poll(
    starts: Ints, voters: Ints, strengths: Floats, opinions: Opinions, row_of: Ints, odds: Floats
) -> None:
    candidates, chances, overall = opinions
    votes = np.empty_like(overall)
    for feature in range(len(starts) - 1):
        first, last = starts[feature], starts[feature + 1]
        if last - first < 2:
            continue
        for tag in range(len(overall)):
            votes[tag] = SMOOTHING * overall[tag]
        for word in voters[first:last]:
            for k in range(chances.shape[1]):
                votes[candidates[word, k]] += chances[word, k]
        turnout = np.float32(last - first - 1 + SMOOTHING)
        for cell in range(first, last):
            word = voters[cell]
            if row_of[word] < 0:
                continue
            for k in range(chances.shape[1]):
                tag = candidates[word, k]
                # Rounding can take the difference below what smoothing alone gives.
                share = max(votes[tag] - chances[word, k], overall[tag]) / turnout
                odds[row_of[word], k] += strengths[cell] * np.log(share / overall[tag])
