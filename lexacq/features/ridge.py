"""Kernel ridge regression from the seed words to all the others."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack, solve

from lexacq.features.kernel import FeatureMatrix
from lexacq.support.arrays import Floats, Ints
from lexacq.support.threads import parallel_map

# A solve takes the cube of this, so a larger seed is dealt out to a committee of regressions.
MOST_ROWS = 2500


def fit(training: FeatureMatrix, targets: Floats, held_out: list[Ints]) -> list[Floats]:
    """Return dual coefficients, rows × targets, as if each list of rows were not there."""
    members = -(-len(training) // MOST_ROWS)
    # Features' weights are scaled to a noise of 1. A mean of several fits can stand less.
    noise = members**-0.5
    duals = [np.zeros_like(targets) for _ in held_out]

    def fit_member(first: int) -> None:
        own = slice(first, None, members)
        inverse = _inverse(training[own].kernel(training[own]), noise)
        whole = inverse @ targets[own]
        for dual, left_out in zip(duals, held_out, strict=True):
            # Leaving seed words out is the same as choosing the targets that zero their duals.
            out = left_out[left_out % members == first] // members
            shift = solve(inverse[np.ix_(out, out)], whole[out], assume_a="pos")
            dual[own] = (whole - inverse[out].T @ shift) / members

    parallel_map(fit_member, range(members))
    return duals


def leave_one_out(kernel: Floats, noise: float) -> Callable[[Floats], tuple[Floats, Floats]]:
    """Return a function from targets to each row's estimate by the other rows, and the duals."""
    inverse = _inverse(kernel, noise)

    def solved(targets: Floats) -> tuple[Floats, Floats]:
        duals = inverse @ targets
        return targets - duals / inverse.diagonal()[:, None], duals

    return solved


def _inverse(kernel: Floats, noise: float) -> Floats:
    kernel[np.diag_indices_from(kernel)] += noise
    factor, _ = lapack.spotrf(kernel.T, overwrite_a=True)
    triangle, _ = lapack.spotri(factor, overwrite_c=True)
    return np.asarray(np.triu(triangle, 1) + triangle.T)
