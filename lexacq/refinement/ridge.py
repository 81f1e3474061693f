"""Kernel ridge regression from the seed words to all the others."""

import numpy as np
from scipy.linalg import lapack, solve

from lexacq.refinement.design import Design
from lexacq.support.arrays import Floats, Ints
from lexacq.support.threads import parallel_map

# A solve takes the cube of this, so a larger seed is dealt out to a committee of regressions.
MOST_TEACHERS = 2500


def fit(teachers: Design, targets: Floats, held_out: list[Ints]) -> list[Floats]:
    """Return dual coefficients, teachers × targets, as if each list of teachers were not there."""
    members = -(-len(teachers) // MOST_TEACHERS)
    # Features' weights are scaled to a noise of 1. A mean of several fits can stand less.
    noise = members**-0.5
    duals = [np.zeros_like(targets) for _ in held_out]

    def fit_member(first: int) -> None:
        own = slice(first, None, members)
        inverse = _inverse(teachers[own].likeness(teachers[own]), noise)
        whole = inverse @ targets[own]
        for dual, left_out in zip(duals, held_out, strict=True):
            # Leaving teachers out is the same as choosing the targets that zero their duals.
            out = left_out[left_out % members == first] // members
            shift = solve(inverse[np.ix_(out, out)], whole[out], assume_a="pos")
            dual[own] = (whole - inverse[out].T @ shift) / members

    parallel_map(fit_member, range(members))
    return duals


def _inverse(likeness: Floats, noise: float) -> Floats:
    likeness[np.diag_indices_from(likeness)] += noise
    factor, _ = lapack.spotrf(likeness.T, overwrite_a=True)
    triangle, _ = lapack.spotri(factor, overwrite_c=True)
    return np.asarray(np.triu(triangle, 1) + triangle.T)
