"""The matrix that the units see: the features, folded where that loses nothing, and a constant."""

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Sparse


def find_basis(X: Sparse) -> Sparse:
    """Return orthonormal columns that span the rows of `X`, and so the L2-penalised weights.

    Unused features vanish, and those found in one row only become one column for that row.
    With words as examples, these two kinds are most of the features.
    """
    uses = np.bincount(X.indices, minlength=X.shape[1])
    shared = sparse.eye_array(X.shape[1], format="csc")[:, uses > 1]
    private = X @ sparse.diags_array(uses == 1, dtype=np.float64)
    norms = np.sqrt(private.power(2).sum(axis=1))
    folded = sparse.diags_array(1 / norms[norms > 0]) @ private[norms > 0]
    return sparse.hstack([shared, folded.T], format="csr", dtype=X.dtype)


def design_matrix(X: Sparse, basis: Sparse) -> Sparse:
    """Return `X` in the basis, after a first column of ones for the intercept."""
    ones = sparse.csr_array(np.ones((X.shape[0], 1), dtype=X.dtype))
    return sparse.hstack([ones, X @ basis], format="csr")
