"""The blocks of features, weighed and joined into the matrix that a learner sees."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Block, Floats, Ints, Sparse
from lexacq.support.compiling import compiled

CONSTANT = 0.3  # a feature that every word has, in place of an intercept

_Parts = tuple[Ints, Ints, Floats]  # of a CSR array


@dataclass(frozen=True, eq=False)
class FeatureMatrix:
    """Features of words, in two parts. The product of two words' rows is their kernel."""

    indicators: Sparse
    vectors: Floats

    @classmethod
    def of(cls, blocks: list[Block]) -> "FeatureMatrix":
        """Join blocks side by side."""
        none = sparse.csr_array((blocks[0].shape[0], 0))
        indicators = sparse.hstack([none, *filter(sparse.issparse, blocks)], "csr", np.float32)
        dense = [block for block in blocks if not sparse.issparse(block)]
        constant = np.full((indicators.shape[0], 1), CONSTANT)
        return cls(indicators, np.hstack([constant, *dense], dtype=np.float32))

    def __getitem__(self, words: Ints | slice) -> "FeatureMatrix":
        return FeatureMatrix(self.indicators[words], self.vectors[words])

    def __len__(self) -> int:
        return len(self.vectors)

    def kernel(self, others: "FeatureMatrix") -> Floats:
        """Return these words × the others."""
        found: Floats = self.vectors @ others.vectors.T
        _add_product(_parts(self.indicators), _parts(others.indicators.tocsc()), found)
        return found

    def regression(self, training: Ints, duals: Floats) -> Callable[[slice], Floats]:
        """Return a function that gives rows of `kernel(self[seed words]) @ duals`."""
        known = self[training]
        by_indicator, by_dimension = known.indicators.T @ duals, known.vectors.T @ duals
        return lambda rows: self.indicators[rows] @ by_indicator + self.vectors[rows] @ by_dimension


def narrowed(block: Block, training: Ints | None) -> Block:
    """Return a block in single precision, without sparse features that no `training` word has."""
    if training is not None and sparse.issparse(block):
        cells: Sparse = block
        block = cells[:, np.flatnonzero(np.bincount(cells[training].indices))]
    return block.astype(np.float32, copy=False)


def _parts(matrix: Sparse) -> _Parts:
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32), matrix.data


@compiled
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
