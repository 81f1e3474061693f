"""Choose each word's set so that the lexicon as a whole is expected to score best.

The likeliest set is nearly always a single tag, and a lexicon of those would hide ambiguity from
the linguist and bar the right tag from the tagger. So the aim counts more than exact sets.
"""

import numpy as np

from lexacq.refinement.tag_sets import SUBSETS, Shortlist
from lexacq.support.arrays import Floats, Ints

# What a point of each measure is worth, in points of exact-set accuracy.
TAG_F1_WEIGHT = 0.4
PAIR_F1_WEIGHT = 0.12
COVERAGE_WEIGHT = 0.08
MOST_USES = 30  # times the mean count. Past this, a word would get every tag on its shortlist.
ROUNDS = 3  # each prices tags and pairs by the F1 that the last one expects
_FEWEST_ITEMS = 0.02  # a word. It keeps pairs from being priceless where none is expected.


def best_sets(words: Shortlist, chances: Floats, counts: Ints) -> Ints:
    """Return a row in `SUBSETS` for each word, given the chance that each is its true set."""
    sets = SUBSETS.astype(np.float32)
    tags = sets @ sets.T
    pairs = tags * (tags - 1) / 2
    uses = counts.clip(1).astype(np.float32)[:, None]
    coverage = np.minimum(uses / uses.mean(), MOST_USES) * (words.chances @ sets.T)
    fixed = chances + COVERAGE_WEIGHT * coverage
    fixed[:, 0] = fixed[(words.chances == 0) @ SUBSETS.T] = -np.inf
    best = fixed.argmax(axis=1)
    for _ in range(ROUNDS):
        gains = TAG_F1_WEIGHT * _f1_slopes(tags, chances, best)
        gains += PAIR_F1_WEIGHT * _f1_slopes(pairs, chances, best)
        best = (fixed + chances @ gains).argmax(axis=1)
    return np.asarray(best)


def _f1_slopes(shared: Floats, chances: Floats, chosen: Ints) -> Floats:
    """Return true sets × chosen sets: what a word adds to the expected F1, near that of `chosen`.

    `shared` counts the items that two sets have in common.
    """
    size = shared.diagonal()
    items = (chances @ size).mean() + size[chosen].mean() + _FEWEST_ITEMS
    f1 = 2 * (chances * shared[chosen]).sum(axis=1).mean() / items
    return np.asarray((2 * shared - f1 * size) / items)
