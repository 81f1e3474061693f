"""Conditional logit: a choice among options, which the same weights score by their features."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexacq.support.arrays import Bools, Floats
from lexacq.support.matrices import softmax

NamedFeatures = Iterator[tuple[str, Floats | Bools]]  # each has a name, and is cases × options
Weights = Mapping[str, float]

MOST_STEPS = 50
TOLERANCE = 1e-5  # of the loss, as a share


class Loss(NamedTuple):
    value: float
    gradient: Floats
    hessian: Floats


def scores(features: NamedFeatures, weights: Weights) -> Floats:
    """Return each option's log odds."""
    return np.asarray(sum(np.float32(weights[name]) * feature for name, feature in features))


def stacked(features: NamedFeatures) -> tuple[list[str], Floats]:
    """Return the names, and an array of cases × options × features."""
    names, arrays = zip(*features, strict=True)
    return list(names), np.stack(np.broadcast_arrays(*arrays), axis=-1, dtype=np.float32)


def log_loss(features: Floats, outcomes: Floats, weights: Floats) -> Loss:
    """Score `weights` on `outcomes`, cases × options, in which a row sums to its case's weight."""
    chances = softmax(features @ weights.astype(features.dtype))
    expected = chances * outcomes.sum(axis=1, keepdims=True)
    centred = (features - chances[:, None] @ features).reshape(-1, len(weights))
    return Loss(
        -float((outcomes * np.log(chances + 1e-12)).sum()),
        -outcomes.ravel() @ centred,
        (centred.T * expected.ravel()) @ centred,
    )


def minimise(loss: Callable[[Floats], Loss], prior: Floats, l2_strength: Floats) -> Floats:
    """Return the weights with the least loss under a normal prior, by Newton's method."""
    weights, step, least = prior, np.zeros_like(prior), np.inf
    for _ in range(MOST_STEPS):
        trial = weights - step
        value, gradient, hessian = loss(trial)
        value += float(l2_strength @ (trial - prior) ** 2 / 2)
        if abs(value - least) < TOLERANCE * value:
            break
        if value > least:
            step /= 2
            continue
        weights, least = trial, value
        step = np.linalg.solve(
            hessian + np.diag(l2_strength), gradient + l2_strength * (trial - prior)
        )
    return weights


def adapt(features: NamedFeatures, outcomes: Floats, prior: Weights, l2_strength: float) -> Weights:
    """Move weights from `prior` as far as the outcomes give reason to."""
    names, array = stacked(features)
    start = np.array([prior[name] for name in names])
    fitted = minimise(
        lambda w: log_loss(array, outcomes, w), start, np.full_like(start, l2_strength)
    )
    return dict(zip(names, fitted.tolist(), strict=True))
