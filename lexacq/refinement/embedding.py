"""Short dense vectors for words, which let thin evidence be pooled."""

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Floats, Sparse
from lexacq.support.matrices import by_rarity

DIMENSIONS = 40
POWER_STEPS = 2
# How many words the wider average is worth, beside those that share a longer affix.
AFFIX_SMOOTHING = 5


def embed(blocks: list[Sparse]) -> Floats:
    """Return rows of length 1 along the blocks' main directions, by a randomised SVD."""
    matrix = by_rarity(sparse.hstack(blocks, format="csr"), 0.5)
    shape = matrix.shape[1], DIMENSIONS + 10
    vectors = matrix @ np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(POWER_STEPS):
        vectors = matrix @ _axes(matrix.T @ vectors, -0.5)
    vectors = _axes(vectors, -0.25)[:, :DIMENSIONS]
    return np.asarray(vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True) + 1e-9))


def _axes(vectors: Floats, power: float) -> Floats:
    """Rotate onto the principal axes, largest first, and scale each by a power of its variance."""
    precise = vectors.astype(float)
    variances, axes = np.linalg.eigh(precise.T @ precise)
    scales = np.maximum(variances, 1e-9 * variances[-1] + 1e-9) ** power
    return np.asarray(vectors @ (axes * scales)[:, ::-1].astype(np.float32))


def average(weights: Sparse, vectors: Floats, *, damping: float) -> Floats:
    """Return a weighted mean of `vectors` for each row, shrunk where the weights are few."""
    return np.asarray(weights @ vectors / (weights.sum(axis=1)[:, None] + damping), np.float32)


def affix_average(affixes: list[Sparse], vectors: Floats) -> Floats:
    """Return the mean vector of the other words with the same affixes, given shortest first."""
    mean = np.zeros_like(vectors)
    for affix in affixes:
        own = affix.sum(axis=1)[:, None]
        total = affix @ (affix.T @ vectors) - own * vectors + AFFIX_SMOOTHING * mean
        mean = total / ((affix @ affix.sum(axis=0))[:, None] - own + AFFIX_SMOOTHING)
    return np.asarray(mean / np.sqrt((mean**2).sum(axis=1).mean() + 1e-9))
