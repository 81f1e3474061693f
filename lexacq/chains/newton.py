"""Truncated Newton descent on a matrix of weights, whose columns may be separate problems.

Values and gradients are exact, which decides where the descent ends. The search for a step, which
is most of the work and need only be rough, is in single precision.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

import numpy as np

from lexacq.support.arrays import Floats

# Conjugate gradients stop at a round that gains less than this share of the mean so far.
DIMINISHED = 0.5
# A step must gain this share of what its slope promises, or it is halved.
SUFFICIENT = 0.01
MAX_HALVINGS = 40
# Values that differ by less than this share cannot be told apart.
ROUNDING = 1e-14

Operator: TypeAlias = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Quadratic:
    """The objective near some weights."""

    gradient: Floats
    curvature: Operator  # multiplies by a positive definite stand-in for the Hessian
    precondition: Operator  # roughly undoes `curvature`


@dataclass(frozen=True)
class Point:
    """The objective at some weights."""

    values: Floats  # one a column if the columns are separate problems, else just one
    expand: Callable[[], Quadratic]


@dataclass(frozen=True)
class Solution:
    weights: Floats
    steps: int
    converged: bool


def minimise(
    objective: Callable[[Floats], Point], weights: Floats, *, tol: float, max_iter: int
) -> Solution:
    """Descend until no problem's step promises to gain more than the share `tol` of its value."""
    point = objective(weights)
    for steps in range(1, max_iter + 1):
        values = point.values
        step, promised = _newton_step(point.expand(), len(values))
        lengths = np.ones(len(values), dtype=np.float32)
        for _ in range(MAX_HALVINGS):
            moved = weights + lengths * step
            point = objective(moved)
            accepted = point.values <= values * (1 + ROUNDING) - SUFFICIENT * lengths * promised
            if accepted.all():
                break
            lengths[~accepted] /= 2
        weights = moved
        if (promised <= tol * values).all():
            return Solution(weights, steps, converged=True)
    return Solution(weights, max_iter, converged=False)


def _newton_step(quadratic: Quadratic, problems: int) -> tuple[Floats, Floats]:
    """Solve curvature(step) = -gradient roughly, by preconditioned conjugate gradients.

    Return the step, and the gain that its slope promises to each problem.
    """

    def dot(left: Floats, right: Floats) -> Floats:
        totals: Floats = np.einsum("ij,ij->j", left, right).reshape(problems, -1).sum(axis=1)
        return totals

    residual = np.negative(quadratic.gradient, dtype=np.float32)
    step = np.zeros_like(residual)
    direction = quadratic.precondition(residual)
    size = dot(residual, direction)
    promised = np.zeros(problems)
    for rounds in count(1):
        bent = quadratic.curvature(direction)
        length = ratio(size, dot(direction, bent))
        step += length * direction
        gain = length * size
        promised += gain
        if not rounds * gain.sum() > DIMINISHED * promised.sum():
            break
        bent *= length
        residual -= bent
        scaled = quadratic.precondition(residual)
        size, previous = dot(residual, scaled), size
        direction *= ratio(size, previous)
        direction += scaled
    return step, promised


def ratio(above: Floats, below: Floats) -> Floats:
    """Divide, giving 0 where there is nothing to divide by, as in a problem that is solved."""
    quotient: Floats = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    return quotient
