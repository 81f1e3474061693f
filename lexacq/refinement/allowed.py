"""Which tags a word may have, whatever a learner makes of it."""

from collections.abc import Callable, Collection, Iterator

import numpy as np

from lexacq.corpus.lookalikes import Spelling
from lexacq.seeds.labels import Labels, Prediction
from lexacq.support.arrays import Bools
from lexacq.support.spelling import shape


def open_tags(labels: Labels, closed: Collection[str], spelling: Spelling) -> Bools:
    """Return words × tags. A closed tag is for its seed words, in any letter case."""
    allowed = np.tile([tag not in closed for tag in labels.tags], (len(labels.words), 1))
    if closed:
        for word, tags in _seed_tags_by(spelling.fold, labels):
            allowed[word] |= tags
    return allowed


def with_respellings(allowed: Bools, labels: Labels, spelling: Spelling) -> Bools:
    """Hold a word that only respells a seed word, as with another apostrophe, to its tags."""
    held = allowed.copy()
    for word, tags in _seed_tags_by(spelling.plain, labels):
        if shape(labels.words[word]) != "other":  # ‘ and ’ alone are different marks
            held[word] = tags
    held[labels.seed_ids] = allowed[
        labels.seed_ids
    ]  # they are guessed too, as if they were not there
    return held


def _seed_tags_by(key: Callable[[str], str], labels: Labels) -> Iterator[tuple[int, Bools]]:
    """Yield each word that has the key of some seed words, with all their tags."""
    keys = [key(word) for word in labels.words]
    known: dict[str, Bools] = {}
    for word, tags in zip(labels.seed_ids, labels.targets, strict=True):
        known[keys[word]] = known.get(keys[word], tags) | tags
    return ((word, known[found]) for word, found in enumerate(keys) if found in known)


def restrict(prediction: Prediction, allowed: Bools) -> Prediction:
    """Take away the tags that a word may not have. If none is left, it gets the next best."""
    shares = (prediction.shares + np.float32(1e-9)) * allowed
    shares /= shares.sum(axis=1, keepdims=True)
    chosen, confidence = prediction.chosen & allowed, prediction.confidence.copy()
    bare = np.flatnonzero(~chosen.any(axis=1))
    chosen[bare, shares[bare].argmax(axis=1)] = True
    confidence[bare] *= shares[bare].max(axis=1)
    return Prediction(chosen, shares, confidence)
