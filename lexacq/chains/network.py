"""The model of all seven estimators: a linear unit a label, over the features and its parents."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexacq.chains.losses import sigmoid
from lexacq.support.arrays import Bools, Floats, Ints, Sparse


@dataclass(frozen=True)
class Graph:
    """Which labels feed which. Labels are numbered here by their place in `order`."""

    order: Ints  # place -> column of Y; parents come before their children
    edges: Bools  # parent x child, so strictly upper triangular

    @classmethod
    def empty(cls, labels: int) -> "Graph":
        return cls(np.arange(labels), np.zeros((labels, labels), dtype=bool))

    @classmethod
    def chain(cls, order: Ints) -> "Graph":
        return cls(order, ~np.tri(len(order), dtype=bool))

    @property
    def places(self) -> Ints:
        """Column of Y -> place."""
        return np.argsort(self.order)


@dataclass(frozen=True)
class Network:
    """A graph and its fitted weights, with one column a place."""

    graph: Graph
    weights: Floats  # a row for each column of the design, then a row for each parent

    @property
    def links(self) -> Floats:
        """The weights on the edges, parent x child."""
        return self.weights[-len(self.graph.order) :]

    def own_scores(self, design: Sparse) -> Floats:
        """Return what each unit makes of the features alone."""
        scores: Floats = design @ self.weights[: design.shape[1]]
        return scores

    def probabilities(self, design: Sparse, signal: Callable[[Floats], Floats]) -> Floats:
        """Return each label's probability, in the columns of Y."""
        scores, _ = forward(self.own_scores(design), self.links, lambda score, _: signal(score))
        return sigmoid(scores)[:, self.graph.places]


def decision(scores: Floats) -> Floats:
    """The signal of a separately trained unit, whose children learnt from 0 and 1."""
    return (scores > 0).astype(scores.dtype)


def forward(
    own_scores: Floats, links: Floats, signal: Callable[[Floats, int], Floats]
) -> tuple[Floats, Floats]:
    """Visit the units in order. Return their scores, and the signals they sent their children."""
    scores = np.array(own_scores, order="F")
    signals = np.empty_like(scores)
    for unit in range(len(links)):
        scores[:, unit] += signals[:, :unit] @ links[:unit, unit]
        signals[:, unit] = signal(scores[:, unit], unit)
    return scores, signals


def backward(own_slopes: Floats, links: Floats, gains: Floats) -> Floats:
    """Return the slope of the whole loss in each score, given that of each unit's own loss.

    `gains` is the slope of each unit's signal in its score.
    """
    slopes = np.array(own_slopes, order="F")
    for unit in reversed(range(len(links) - 1)):
        slopes[:, unit] += gains[:, unit] * (slopes[:, unit + 1 :] @ links[unit, unit + 1 :])
    return slopes
