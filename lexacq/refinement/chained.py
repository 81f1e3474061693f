"""Refinement by a chain classifier, on the same features as the default."""

import numpy as np
from scipy import sparse

from lexacq.chains import ESTIMATORS
from lexacq.features.sources import Features
from lexacq.refinement import logit
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import Labels, Prediction
from lexacq.selection import Selection
from lexacq.selection.candidates import FOLDS
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import softmax

C = 10.0  # accuracy is level from 3 to 30
HYPOTHESIS_WEIGHT = 0.15  # of the hypothesis's tags beside the other features; more does harm
# Confidence starts as the classifier's own, and moves as far as the held-back words give reason to.
UNCALIBRATED = {"log odds": 1.0, "constant": 0.0}
L2_STRENGTH = 3.0
_NOBODY = np.array([], int)


def refine(name: str, features: Features, labels: Labels, selection: Selection) -> Prediction:
    """Fit the named chain on the seed, and on folds of it to calibrate the confidence."""
    words, targets = features.joined(features.weights, labels.seed_ids), labels.targets
    selected = selection.prediction.chosen.copy()
    selected[labels.seed_ids] = selection.held_out
    hypothesis = sparse.csr_array(selected) * np.float32(HYPOTHESIS_WEIGHT)
    X = sparse.hstack([words.indicators, words.vectors, hypothesis], format="csr")

    def guess(held: Ints, asked: Ints) -> tuple[Bools, Floats]:
        kept = np.delete(np.arange(len(targets)), held)
        chain = ESTIMATORS[name](C=C, allow_empty=False).fit(
            X[labels.seed_ids[kept]], targets[kept]
        )
        return chain.predict(X[asked]), chain.predict_proba(X[asked])

    chosen, chances = guess(_NOBODY, np.arange(len(labels.words)))
    trials = [guess(held, labels.seed_ids[held]) for held in _folds(labels)]
    checked = np.concatenate([_NOBODY, *_folds(labels)])
    guesses, their_chances = map(np.vstack, zip((chosen[:0], chances[:0]), *trials, strict=True))
    right = (guesses == targets[checked]).all(axis=1)
    outcomes = np.column_stack([~right, right]) * Skew.of(labels).relevance[checked, None]
    weights = logit.adapt(_signs(guesses, their_chances), outcomes, UNCALIBRATED, L2_STRENGTH)
    confidence = softmax(logit.scores(_signs(chosen, chances), weights))[:, 1]
    shares = chances + 1e-9
    shares /= shares.sum(axis=1, keepdims=True)
    return Prediction(chosen, shares, confidence)


def _folds(labels: Labels) -> list[Ints]:
    """Deal out the places of the seed words that are in the text, if there are enough."""
    present = np.flatnonzero(labels.counts[labels.seed_ids])
    return [present[first::FOLDS] for first in range(FOLDS)] if len(present) >= FOLDS else []


def _signs(chosen: Bools, chances: Floats) -> logit.NamedFeatures:
    """Yield the signs for two options: that a set is wrong, and that it is right."""
    whole = np.where(chosen, chances, 1 - chances).prod(axis=1).clip(1e-4, 1 - 1e-4)
    yield "log odds", np.log(np.column_stack([1 - whole, whole]))
    yield "constant", np.array([0.0, 1.0])
