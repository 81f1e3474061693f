"""The blocks of features, weighed and joined into the matrix that a learner sees."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.refinement.features import Block, Features
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import kernel

# What each block adds to the likeness of two words. Blocks that are not here are only polled.
LIKENESS = {
    "short runs": 0.47,
    "long runs": 0.22,
    "length": 0.28,
    "suffix": 0.08,
    "prefix": 0.05,
    "left word": 0.17,
    "left coarse cluster": 0.13,
    "right word": 0.07,
    "right coarse cluster": 0.07,
    "frequency": 0.17,
    "embedding": 0.16,
    "left embedding": 0.52,
    "right embedding": 0.52,
    "suffix use": 0.1,
    "suffix relatives' use": 0.25,
    "suffix alternatives": 0.3,
    "suffix rules": 0.19,
    "prefix use": 0.07,
    "prefix relatives' use": 0.14,
    "prefix alternatives": 0.14,
    "prefix rules": 0.22,
    "pattern": 0.07,
    "kinds of letter": 0.23,
    "case": 0.13,
    "own capital": 0.08,
    "coarse cluster": 0.07,
    "cluster": 0.07,
    "form": 0.06,
}
CONSTANT = 0.3  # a feature that every word has, in place of an intercept

_Parts = tuple[Ints, Ints, Floats]  # of a CSR array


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
        found: Floats = self.vectors @ others.vectors.T
        _add_product(_parts(self.indicators), _parts(others.indicators.tocsc()), found)
        return found

    def regression(self, teachers: Ints, duals: Floats) -> Callable[[slice], Floats]:
        """Return a function that gives rows of `likeness(self[teachers]) @ duals`."""
        taught = self[teachers]
        by_indicator, by_dimension = taught.indicators.T @ duals, taught.vectors.T @ duals
        return lambda rows: self.indicators[rows] @ by_indicator + self.vectors[rows] @ by_dimension


def design(features: Features, teachers: Ints) -> Design:
    """Weigh the blocks and join them, without the features that no teacher has."""
    # A part at a time, because these copies are the peak of a build's memory.
    indicators = sparse.hstack(_weighed(features, dense=False), "csr", np.float32)
    indicators = indicators[:, np.flatnonzero(np.bincount(indicators[teachers].indices))]
    constant = np.full((indicators.shape[0], 1), CONSTANT)
    vectors = np.hstack([constant, *_weighed(features, dense=True)], dtype=np.float32)
    return Design(indicators, vectors)


def _weighed(features: Features, *, dense: bool) -> list[Block]:
    blocks = ((features.blocks[name], weight) for name, weight in LIKENESS.items())
    return [block * weight**0.5 for block, weight in blocks if sparse.issparse(block) != dense]


def _parts(matrix: Sparse) -> _Parts:
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32), matrix.data


@kernel
def _add_product(left: _Parts, right: _Parts, total: Floats) -> None:
    """Add the product of two CSR arrays to a dense one, thrice as fast as by way of a third."""
    (left_starts, shared, left_values), (right_starts, right_columns, right_values) = left, right
    for row in range(len(total)):
        sums = total[row]
        for i in range(left_starts[row], left_starts[row + 1]):
            cells = slice(right_starts[shared[i]], right_starts[shared[i] + 1])
            columns, values, factor = right_columns[cells], right_values[cells], left_values[i]
            for j in range(len(columns)):
                sums[np.uint32(columns[j])] += factor * values[j]
