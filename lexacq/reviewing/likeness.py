"""How alike two words are, by their neighbours, their spelling and their clusters."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse

from lexacq.arrays import Ints, Sparse
from lexacq.corpus.corpus import Corpus
from lexacq.spelling import fold, shape

COMMON_WORDS = 100  # as neighbours, these stand for themselves and the rest for their cluster
AFFIX_LENGTHS = (1, 2, 3, 4)
CLUSTER_DEPTHS = (3, 6, None)  # words that part low in the tree are still somewhat alike
# A word is compared with this many known words, the nearest in the tree, to keep time linear.
MOST_COMPARED = 600
_BLOCK = 500


def _one_hot(values: Iterable[Hashable]) -> Sparse:
    numbers: dict[Hashable, int] = {}
    columns = [numbers.setdefault(value, len(numbers)) for value in values]
    ones = np.ones(len(columns), dtype=np.float32)
    return sparse.csr_array((ones, columns, np.arange(len(columns) + 1)))


def _unit_rows(matrix: Sparse) -> Sparse:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ matrix


def word_vectors(corpus: Corpus, clusters: Sequence[str]) -> Sparse:
    """Return a unit row for each corpus word. The product of two rows is their likeness."""
    folded = [fold(word) for word in corpus.words]
    classes = _one_hot([*range(len(folded))[:COMMON_WORDS], *clusters[COMMON_WORDS:], None])
    bigrams = corpus.bigrams.astype(np.float32)
    spelling = [_one_hot(map(shape, corpus.words))]
    for length in AFFIX_LENGTHS:
        spelling.append(_one_hot(word[:length] for word in folded) / 2)
        spelling.append(_one_hot(word[-length:] for word in folded) / 2)
    tree = [_one_hot(path[:depth] for path in clusters) for depth in CLUSTER_DEPTHS]
    parts = [
        _unit_rows((bigrams.T @ classes)[:-1].sqrt()),
        _unit_rows((bigrams @ classes)[:-1].sqrt()),
        *spelling,
        _unit_rows(sparse.hstack(tree, format="csr")),
    ]
    return _unit_rows(sparse.hstack(parts, format="csr")).astype(np.float32)


def most_alike(vectors: Sparse, clusters: Sequence[str], known: Ints, *, each: int) -> Ints:
    """Return, for each row of `vectors`, the other `known` rows most like it, best first."""
    each = max(0, min(each, len(known) - 1))
    alike = np.empty((len(clusters), each), dtype=np.int32)
    if not each:
        return alike
    order = np.argsort(np.array(clusters), kind="stable")
    known_places = np.flatnonzero(np.isin(order, known))
    for start in range(0, len(order), _BLOCK):
        words = order[start : start + _BLOCK]
        middle = int(np.searchsorted(known_places, start + len(words) // 2))
        first = max(0, min(middle - MOST_COMPARED // 2, len(known) - MOST_COMPARED))
        compared = order[known_places[first : first + MOST_COMPARED]]
        candidates = vectors[compared]
        used = np.unique(candidates.indices)
        likeness = vectors[words][:, used] @ candidates[:, used].T.toarray()
        likeness[words[:, None] == compared] = -1
        for column in range(each):
            best = likeness.argmax(axis=1)
            alike[words, column] = compared[best]
            likeness[np.arange(len(words)), best] = -1
    return alike
