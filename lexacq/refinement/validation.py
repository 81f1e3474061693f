"""The estimate of a refined lexicon's accuracy."""

import numpy as np

from lexacq.record import Quality
from lexacq.refinement.marks import Marks
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import Labels
from lexacq.selection.estimates import FOLD_DEPENDENCE, wilson
from lexacq.support.arrays import Floats

# With no seed word to check against, the estimate is about as far off as one from so many words.
UNCHECKED_SIZE = 30
# Seed words are guessed a little differently from the rest, so no seed is worth more than this.
GREATEST_SIZE = 1500


def quality(confidence: Floats, labels: Labels, skew: Skew) -> Quality:
    """Return the mean confidence of the words that were guessed, with an interval."""
    by_rule = Marks.of(labels).ids
    others = np.delete(confidence, np.r_[labels.seed_ids, by_rule])
    others = others if len(others) else confidence[by_rule]
    unchecked = min(UNCHECKED_SIZE, len(labels.seed_ids))
    size = unchecked + float(skew.relevance.sum()) / FOLD_DEPENDENCE
    return wilson(float(others.mean()), 1 / (1 / size + 1 / len(others) + 1 / GREATEST_SIZE))
