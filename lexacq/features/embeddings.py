"""A source: short dense vectors for words, which let thin evidence be pooled."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lexacq.features.affixes import LONGEST_AFFIX
from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Block, Blocks, Floats, Sparse
from lexacq.support.matrices import by_rarity
from lexacq.support.threads import parallel_map, parallel_values

DIMENSIONS = 40
POWER_STEPS = 2
# How many words the wider average is worth, beside those that share a longer affix.
AFFIX_SMOOTHING = 5


def embeddings(vocabulary: Vocabulary, block: Callable[[str], Block]) -> Blocks:
    """Embed each form, and describe it by its neighbours, its affixes' words and its relatives."""
    neighbours, relatives = vocabulary.form_neighbours, vocabulary.relatives
    contexts = [block(f"{side} {name}") for side in neighbours for name in ("word", "cluster")]
    affixes = {
        kind: [spelling.endings(range(size, size + 1)) for size in range(1, LONGEST_AFFIX)]
        for kind, spelling in vocabulary.spellings.items()
    }
    short = [affix * 0.58 for sizes in affixes.values() for affix in sizes[:3]]
    capitals = np.minimum(vocabulary.members @ vocabulary.own_capital, 1)
    capital = sparse.csr_array(capitals[:, None], dtype=np.float32)
    whole, use = parallel_map(embed, [[*contexts, *short, capital], contexts])
    use = use - use.mean(axis=0)
    vectors = np.pad(whole[vocabulary.form_of[: vocabulary.corpus.boundary]], ((0, 1), (0, 0)))

    def kin(kind: str) -> Blocks:
        pairs = relatives[kind]
        strengths = pairs.strengths * np.log(np.bincount(pairs.rules)[pairs.rules]) / 12
        links = sparse.csr_array((strengths, (pairs.words, pairs.others)), shape=(len(use),) * 2)
        return {
            f"{kind} use": affix_average(affixes[kind], use),
            f"{kind} relatives' use": average(links, use, damping=1),
        }

    sides = {f"{side} embedding": counts for side, counts in neighbours.items()}
    found = parallel_values(lambda counts: average(counts.sqrt(), vectors, damping=0.5), sides)
    by_suffix, by_prefix = parallel_map(kin, affixes)
    return {"embedding": whole} | found | by_suffix | by_prefix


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
