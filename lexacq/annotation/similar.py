"""The known words that are most like each word."""

from collections.abc import Sequence

import numpy as np

from lexacq.features.kernel import FeatureMatrix
from lexacq.features.text import Vectors
from lexacq.support.arrays import Floats, Ints

# A word is compared with this many known words, the nearest in the tree, to keep time linear.
MOST_COMPARED = 600
_BLOCK = 500


def _lengths(vectors: FeatureMatrix) -> Floats:
    squares = vectors.indicators.power(2).sum(axis=1) + (vectors.vectors**2).sum(axis=1)
    return np.asarray(np.sqrt(squares))


def alike_to(vectors: Vectors, word: int, known: Ints, *, each: int) -> Ints:
    """Return the `known` words most like one word, best first."""
    rows = vectors[np.r_[word, known]]
    others = rows[1:]
    cosines = others.kernel(rows[:1])[:, 0] / _lengths(others)
    return known[np.argsort(-cosines, kind="stable")[:each]]


def most_alike(vectors: FeatureMatrix, clusters: Sequence[str], known: Ints, *, each: int) -> Ints:
    """Return, for each word, the other `known` words most like it, best first."""
    each = max(0, min(each, len(known) - 1))
    alike = np.empty((len(clusters), each), dtype=np.int32)
    if not each:
        return alike
    lengths = _lengths(vectors)
    order = np.argsort(np.array(clusters), kind="stable")
    known_places = np.flatnonzero(np.isin(order, known))
    for start in range(0, len(order), _BLOCK):
        words = order[start : start + _BLOCK]
        middle = int(np.searchsorted(known_places, start + len(words) // 2))
        first = max(0, min(middle - MOST_COMPARED // 2, len(known) - MOST_COMPARED))
        compared = order[known_places[first : first + MOST_COMPARED]]
        cosines = vectors[words].kernel(vectors[compared]) / lengths[compared]
        cosines[words[:, None] == compared] = -np.inf
        for column in range(each):
            best = cosines.argmax(axis=1)
            alike[words, column] = compared[best]
            cosines[np.arange(len(words)), best] = -np.inf
    return alike
