"""Kernel ridge regression from the seed words to all the others."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import lapack, solve

from lexacq.arrays import Floats, Ints, Sparse
from lexacq.threads import parallel_map

# A solve takes the cube of this, so a larger seed is dealt out to a committee of regressions.
MOST_TEACHERS = 2500
_BLOCK = 500  # rows of the kernel worked out at once


@dataclass(frozen=True, eq=False)
class Design:
    """Features of words, in two parts. The product of two words' rows is their likeness."""

    indicators: Sparse
    vectors: Floats

    def __getitem__(self, words: Ints | slice) -> "Design":
        return Design(self.indicators[words], self.vectors[words])

    def __len__(self) -> int:
        return len(self.vectors)

    def likeness(self, others: "Design") -> Floats:
        """Return these words × the others."""
        columns = sparse.csr_array(others.indicators.T)
        found: Floats = self.vectors @ others.vectors.T
        for start in range(0, len(self), _BLOCK):
            rows = slice(start, start + _BLOCK)
            found[rows] += (self.indicators[rows] @ columns).toarray()
        return found

    def regression(self, teachers: Ints, duals: Floats) -> Callable[[slice], Floats]:
        """Return a function that gives rows of `likeness(self[teachers]) @ duals`."""
        taught = self[teachers]
        by_indicator, by_dimension = taught.indicators.T @ duals, taught.vectors.T @ duals
        return lambda rows: self.indicators[rows] @ by_indicator + self.vectors[rows] @ by_dimension


def fit(teachers: Design, targets: Floats, held_out: list[Ints]) -> list[Floats]:
    """Return dual coefficients, teachers × targets, as if each list of teachers were not there."""
    members = -(-len(teachers) // MOST_TEACHERS)
    duals = [np.zeros_like(targets) for _ in held_out]

    def fit_member(first: int) -> None:
        own = slice(first, None, members)
        inverse = _inverse(teachers[own].likeness(teachers[own]))
        whole = inverse @ targets[own]
        for dual, left_out in zip(duals, held_out, strict=True):
            # Leaving teachers out is the same as choosing the targets that zero their duals.
            out = left_out[left_out % members == first] // members
            shift = solve(inverse[np.ix_(out, out)], whole[out], assume_a="pos")
            dual[own] = (whole - inverse[out].T @ shift) / members

    parallel_map(fit_member, range(members))
    return duals


def _inverse(likeness: Floats) -> Floats:
    """Invert the kernel with a noise of 1 added, which its features' weights are scaled to."""
    likeness[np.diag_indices_from(likeness)] += 1
    factor, _ = lapack.spotrf(likeness.T, overwrite_a=True)
    triangle, _ = lapack.spotri(factor, overwrite_c=True)
    return np.asarray(np.triu(triangle, 1) + triangle.T)
