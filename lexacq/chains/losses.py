"""The losses of one unit, as functions of its margin: its score, negated if the label is absent."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lexacq.support.arrays import Floats

# Margins -> the loss, its slope, and the curvature that a Newton step should assume.
Loss: TypeAlias = Callable[[Floats], tuple[Floats, Floats, Floats]]

# The logistic loss is all but straight at a badly wrong example, so a true Newton step overshoots.
# The curvature takes the right answer to be at least this likely, which moves no minimum.
LEAST_RIGHT = 0.3


def sigmoid(scores: Floats) -> Floats:
    """Turn scores into probabilities. numpy's tanh is vectorised, and cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * scores))


def logistic(margins: Floats) -> tuple[Floats, Floats, Floats]:
    """log(1 + exp(-margin))"""
    wrong = sigmoid(-margins)
    right = 1 - wrong
    losses = np.maximum(-margins, 0) - np.log(np.maximum(right, wrong))
    return losses, -wrong, np.maximum(right, LEAST_RIGHT) * wrong


def squared_hinge(margins: Floats) -> tuple[Floats, Floats, Floats]:
    """max(0, 1 - margin)²"""
    shortfall = np.maximum(1 - margins, 0)
    return shortfall**2, -2 * shortfall, 2.0 * (shortfall > 0)


LOSSES: dict[str, Loss] = {"logistic": logistic, "squared_hinge": squared_hinge}
