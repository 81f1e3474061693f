"""Judging a refinement by seed words that it was not taught."""

from dataclasses import dataclass

import numpy as np

from lexacq.record import Quality
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import Labels, Prediction
from lexacq.selection import Selection
from lexacq.selection.candidates import FOLDS
from lexacq.selection.estimates import FOLD_DEPENDENCE, wilson
from lexacq.support.arrays import Bools, Floats, Ints

NOBODY = np.array([], int)
# With no seed word to check against, the estimate is about as far off as one from so many words.
UNCHECKED_SIZE = 30


@dataclass(frozen=True, eq=False)
class Outcome:
    """A refiner's guesses."""

    prediction: Prediction
    checked: Ints  # the places in the seed of the words that were held back in turn
    right: Bools  # whether each of those got exactly its tags


def folds(labels: Labels) -> list[Ints]:
    """Deal out the places of the seed words that are in the text, if there are enough."""
    present = np.flatnonzero(labels.counts[labels.seed_ids])
    return [present[first::FOLDS] for first in range(FOLDS)] if len(present) >= FOLDS else []


def hypothesis_sets(labels: Labels, selection: Selection) -> Bools:
    """Return the hypothesis's set for each word, which for a seed word is the one out of fold."""
    sets = selection.prediction.chosen.copy()
    sets[labels.seed_ids] = selection.held_out
    return sets


def is_worse(outcome: Outcome, labels: Labels, skew: Skew, selection: Selection) -> bool:
    """Whether refining loses more seed words than it gains, by over a standard deviation.

    A word counts as far as it is like those outside the seed. Refining corrects for a skewed
    seed, and so may rightly lose on the seed's own kind of word.
    """
    was_right = (selection.held_out == labels.targets).all(axis=1)[outcome.checked]
    weights = skew.relevance[outcome.checked]
    lost, gained = weights @ (was_right & ~outcome.right), weights @ (outcome.right & ~was_right)
    return bool(lost - gained > np.sqrt(lost + gained + 1))


def quality(confidence: Floats, labels: Labels, skew: Skew, by_rule: Ints) -> Quality:
    """Return the mean confidence of the words that were guessed, with an interval."""
    others = np.delete(confidence, np.r_[labels.seed_ids, by_rule])
    others = others if len(others) else confidence
    unchecked = min(UNCHECKED_SIZE, len(labels.seed_ids))
    size = unchecked + float(skew.relevance.sum()) / FOLD_DEPENDENCE
    return wilson(float(others.mean()), 1 / (1 / size + 1 / len(others)))
