"""How far to trust a hypothesis, judged from the seed alone."""

from statistics import NormalDist

import numpy as np

from lexacq.record import Quality
from lexacq.selection.candidates import Sample
from lexacq.support.arrays import Bools, Floats, Ints

# How many seed words the overall accuracy is worth, beside those of a group.
CONFIDENCE_SMOOTHING = 4.0
# How many seed words the overall shares are worth, beside those of a group.
SHARE_SMOOTHING = 0.5
# Folds learn from each other's words, so their results vary more than independent ones would.
FOLD_DEPENDENCE = 1.5
_Z = NormalDist().inv_cdf(0.975)


def group_confidence(right: Bools, group_of: Ints, groups: int) -> Floats:
    """Return each group's smoothed accuracy, given which seed words were `right` out of fold."""
    overall = (right.sum() + 1) / (len(right) + 2)
    hits = np.bincount(group_of, right, groups) + CONFIDENCE_SMOOTHING * overall
    confidence: Floats = hits / (np.bincount(group_of, minlength=groups) + CONFIDENCE_SMOOTHING)
    return confidence


def group_shares(sample: Sample, group_of: Ints, sets: Bools) -> Floats:
    """Return groups × tags: the mean share of each tag, if a word uses its tags equally."""
    word, tag = np.nonzero(sample.sets[sample.set_of])
    totals = np.zeros(sets.shape)
    np.add.at(totals, (group_of[word], tag), 1 / np.bincount(word)[word])
    # The 1 leaves a share for the tags of seed words that the corpus lacks.
    overall = totals.sum(axis=0) + 1
    totals += sets / sets.sum(axis=1, keepdims=True) + SHARE_SMOOTHING * overall / overall.sum()
    shares: Floats = (totals / totals.sum(axis=1, keepdims=True)).astype(np.float32)
    return shares


def quality(confidence: Floats, group_of: Ints, sample: Sample) -> Quality:
    """Return the mean confidence of the words outside the seed, with Wilson's interval.

    `group_of` covers the corpus. If the seed has every word, the estimate is for those.
    """
    seeded = np.bincount(group_of[sample.ids], minlength=len(confidence))
    others = np.bincount(group_of, minlength=len(confidence)) - seeded
    others = others if others.any() else seeded
    accuracy = float(np.average(confidence, weights=others))
    # Kish's effective size: a seed that misses where the other words are counts for less.
    weights = others / seeded.clip(1)
    size = float(others.sum() ** 2 / (others * weights).sum()) / FOLD_DEPENDENCE
    size = 1 / (1 / size + 1 / int(others.sum()))  # few other words add chance of their own
    return wilson(accuracy, size)


def wilson(accuracy: float, size: float) -> Quality:
    """Return `accuracy` with the interval that a random sample of `size` words would give it."""
    middle = (size * accuracy + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * (size * accuracy * (1 - accuracy) + _Z**2 / 4) ** 0.5 / (size + _Z**2)
    return Quality(accuracy, middle - reach, middle + reach)
