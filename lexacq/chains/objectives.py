"""What training minimises: half the squared weights, plus each example's cost times its losses.

Both objectives take the weights of a `Network`. An edge that the graph lacks keeps a weight of 0.
"""

from dataclasses import dataclass

import numpy as np

from lexacq.chains.losses import Loss, sigmoid
from lexacq.chains.network import backward, forward
from lexacq.chains.newton import Operator, Point, Quadratic, ratio
from lexacq.support.arrays import Bools, Floats, Sparse

# A variance below this share of the mean square is lost in single precision.
RESOLUTION = 1e-6


class Inputs:
    """A design matrix in the forms that the objectives multiply by."""

    def __init__(self, design: Sparse) -> None:
        self.exact = design.astype(np.float64, copy=False)
        self.rough = design.astype(np.float32, copy=False)
        self.squares = self.rough.power(2)


@dataclass(frozen=True)
class Objective:
    inputs: Inputs
    truth: Bools  # examples x units
    costs: Floats  # C times each example's weight
    edges: Bools  # parents x units
    loss: Loss

    def _terms(self, weights: Floats, scores: Floats) -> tuple[Floats, Floats, Floats]:
        """Return each unit's objective, and the slope and curvature of each loss in its score."""
        signs, costs = 2.0 * self.truth - 1, self.costs[:, None]
        losses, slopes, bends = self.loss(signs * scores)
        values = self.costs @ losses + np.einsum("ij,ij->j", weights, weights) / 2
        return values, costs * signs * slopes, (costs * bends).astype(np.float32)

    def _prune(self, rows: Floats) -> Floats:
        rows[-len(self.edges) :] *= self.edges
        return rows


class Separate(Objective):
    """A convex problem for each unit. The inputs end with the parents' true values."""

    def __call__(self, weights: Floats) -> Point:
        inputs = self.inputs
        values, slopes, bends = self._terms(weights, inputs.exact @ weights)

        def gather(design: Sparse, by_example: Floats) -> Floats:
            return self._prune(design.T @ by_example)

        def curvature(direction: Floats) -> Floats:
            bent = gather(inputs.rough, bends * (inputs.rough @ direction))
            bent += direction
            return bent

        def expand() -> Quadratic:
            precondition = _standardise(gather(inputs.rough, bends), gather(inputs.squares, bends))
            return Quadratic(gather(inputs.exact, slopes) + weights, curvature, precondition)

        return Point(values, expand)


class Joint(Objective):
    """One problem for all the units, each of which is fed its parents' predicted probabilities."""

    def __call__(self, weights: Floats) -> Point:
        width = self.inputs.exact.shape[1]
        own_scores = self.inputs.exact @ weights[:width]
        scores, signals = forward(own_scores, weights[width:], lambda score, _: sigmoid(score))
        values, slopes, bends = self._terms(weights, scores)
        return Point(
            values.sum(keepdims=True), lambda: self._expand(weights, signals, slopes, bends)
        )

    def _expand(self, weights: Floats, signals: Floats, slopes: Floats, bends: Floats) -> Quadratic:
        inputs, width = self.inputs, self.inputs.exact.shape[1]
        links = weights[width:]
        gains: Floats = signals * (1 - signals)
        gradient = self._gather(inputs.exact, signals, backward(slopes, links, gains))
        gradient += weights
        links, gains, signals = (array.astype(np.float32) for array in (links, gains, signals))

        def curvature(direction: Floats) -> Floats:
            """Gauss-Newton: send a change of weights forward, and its effect on the losses back."""
            pushed = inputs.rough @ direction[:width] + signals @ direction[width:]
            moved, _ = forward(pushed, links, lambda change, unit: gains[:, unit] * change)
            bent = self._gather(inputs.rough, signals, backward(bends * moved, links, gains))
            bent += direction
            return bent

        felt = backward(bends, links**2, gains**2)
        sums = self._gather(inputs.rough, signals, felt)
        squares = self._gather(inputs.squares, signals**2, felt)
        return Quadratic(gradient, curvature, _standardise(sums, squares))

    def _gather(self, design: Sparse, signals: Floats, by_example: Floats) -> Floats:
        return self._prune(np.vstack([design.T @ by_example, signals.T @ by_example]))


def _standardise(sums: Floats, squares: Floats) -> Operator:
    """Return the inverse of the curvature that each unit would have with uncorrelated inputs.

    This does what centring and scaling would, and leaves the inputs sparse. `sums` and `squares`
    are their moments, weighted by curvature; row 0 is the intercept's. With the intercept
    eliminated, the matrix is a diagonal plus `coupling` times the means' outer product, which the
    Sherman-Morrison formula inverts.
    """
    mass = sums[0]
    coupling = mass / (1 + mass)
    means = ratio(sums, mass)
    scales = 1 / (1 + np.maximum(squares - means * sums, RESOLUTION * squares))
    scales[0] = 0
    scaled_means = scales * means
    offset = np.einsum("ij,ij->j", scaled_means, means)

    def precondition(residual: Floats) -> Floats:
        along = np.einsum("ij,ij->j", scaled_means, residual)
        shift = coupling * (residual[0] + along) / (1 + coupling * offset)
        scaled: Floats = scales * residual
        scaled -= shift * scaled_means
        scaled[0] = residual[0] - shift
        return scaled

    return precondition
