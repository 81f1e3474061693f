"""Tags that only the seed's words may have."""

from collections.abc import Collection

import numpy as np

from lexacq.arrays import Bools
from lexacq.labels import Labels, Prediction
from lexacq.spelling import fold


def allowed_tags(labels: Labels, closed: Collection[str]) -> Bools:
    """Return words × tags. A closed tag is for its seed words, in any letter case."""
    is_open = np.array([tag not in closed for tag in labels.tags])
    allowed = np.tile(is_open, (len(labels.words), 1))
    if closed:
        by_form: dict[str, Bools] = {}
        for word, tags in zip(labels.seed_ids, labels.taught, strict=True):
            form = fold(labels.words[word])
            by_form[form] = by_form.get(form, is_open) | tags
        for place, spelling in enumerate(labels.words):
            allowed[place] = by_form.get(fold(spelling), is_open)
    return allowed


def restrict(prediction: Prediction, allowed: Bools) -> Prediction:
    """Take away the tags that a word may not have. If none is left, it gets the next best."""
    shares = (prediction.shares + np.float32(1e-9)) * allowed
    shares /= shares.sum(axis=1, keepdims=True)
    chosen, confidence = prediction.chosen & allowed, prediction.confidence.copy()
    bare = np.flatnonzero(~chosen.any(axis=1))
    chosen[bare, shares[bare].argmax(axis=1)] = True
    confidence[bare] *= shares[bare].max(axis=1)
    return Prediction(chosen, shares, confidence)
