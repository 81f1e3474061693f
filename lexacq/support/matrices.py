"""Small operations on sparse arrays with a row for each word."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lexacq.support.arrays import Floats, Ints, Sparse


def incidence(rows: Ints, keys: ArrayLike, height: int) -> Sparse:
    """Count how often each row has each key, with a column for each distinct key."""
    columns = ranks(np.asarray(keys))
    cells = np.ones(len(rows), np.float32), (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array(cells, shape=(height, columns.max(initial=-1) + 1))


def ranks(keys: Any) -> Ints:
    """Number the distinct keys in order. Whole numbers that lie close together need no sorting."""
    if keys.dtype.kind == "i" and len(keys) and int(keys.max()) - int(keys.min()) < 4 * len(keys):
        offsets = keys - keys.min()
        return np.asarray(np.cumsum(np.bincount(offsets) > 0, dtype=np.int32)[offsets] - 1)
    return np.unique(keys, return_inverse=True)[1]


def one_hot(keys: ArrayLike) -> Sparse:
    """Give each row a 1 in the column of its key."""
    rows = np.arange(np.size(keys))
    return incidence(rows, keys, len(rows))


def scale_rows(matrix: Sparse, factors: Floats) -> Sparse:
    scaled = matrix.copy()
    scaled.data *= np.repeat(factors, np.diff(matrix.indptr))
    return scaled


def unit_rows(matrix: Sparse, *, damping: float = 0.0) -> Sparse:
    """Scale rows to length 1. With `damping`, a row with little in it stays shorter."""
    return scale_rows(matrix, (matrix.power(2).sum(axis=1) + damping + 1e-12) ** -0.5)


def by_rarity(matrix: Sparse, power: float = 1.0) -> Sparse:
    """Weigh columns by inverse frequency, and drop those that no two rows share."""
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    shared = matrix[:, np.flatnonzero(holders > 1)]
    shared.data *= (np.log(matrix.shape[0] / holders[holders > 1]) ** power)[shared.indices]
    return shared


def soft_bins(values: Floats, step: float) -> Sparse:
    """Spread each value over the nearest multiples of `step`, so that near values are alike."""
    places = values[:, None] / step
    bins = np.round(places) + np.arange(-2, 3)
    cells = incidence(
        np.arange(len(values)).repeat(bins.shape[1]), bins.astype(int).ravel(), len(values)
    )
    cells.data[:] = np.exp(-0.5 * (bins - places) ** 2).ravel()
    return unit_rows(cells)


def softmax(scores: Floats) -> Floats:
    """Turn each row of scores into chances. scipy.special's would take 0.1 s to import."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return np.asarray(odds)
