"""What raw text says of a token's neighbours, given each word's shares of the tags."""

import numpy as np

from lexacq.corpus import Corpus
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.rows import with_boundary

CUE_WORDS = 5000  # the most frequent words, whose cues are learnt; a rarer one has few neighbours


class Contexts:
    """A corpus's bigrams. Each method takes words × tags, with the corpus's words first.

    As a neighbour, a frequent word is a kind of its own, and any other is of its likeliest tag's
    kind. Those kinds follow the frequent words', and the sentence boundary's is the last.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._bigrams, self._size = corpus.bigrams, corpus.boundary
        self.frequent = min(CUE_WORDS, corpus.boundary)
        # Square roots keep one common phrase from speaking for all of a word's neighbours.
        after, before = corpus.bigrams[: self.frequent], corpus.bigrams[:, : self.frequent].T
        self._sides = after.sqrt(), before.tocsr().sqrt()

    def transitions(self, shares: Sparse) -> Floats:
        """Return the affinity of each tag for each next one."""
        tags = with_boundary(shares[: self._size])
        return affinities((tags.T @ (self._bigrams @ tags)).toarray())

    def cues(self, shares: Sparse) -> Floats:
        """Return 2 × kinds × tags: each kind's affinity for the tags after it, and before it."""
        tags = with_boundary(shares[: self._size])
        cues = [affinities((side @ tags).toarray()) for side in self._sides]
        return np.pad(cues, ((0, 0), (0, tags.shape[1]), (0, 0)), constant_values=1)

    def kinds(self, shares: Sparse) -> Ints:
        """Return each word's kind, and then the boundary's."""
        kinds = self.frequent + np.append(_likeliest(shares), shares.shape[1])
        kinds[: self.frequent] = np.arange(self.frequent)
        return np.asarray(kinds)

    def classes(self, shares: Sparse) -> Ints:
        """Return each kind's likeliest tag."""
        return np.append(_likeliest(shares[: self.frequent]), np.arange(shares.shape[1] + 1))


def _likeliest(shares: Sparse) -> Ints:
    """Do as `shares.argmax(axis=1)`, which loops over the rows in Python."""
    highest = np.maximum.reduceat(shares.data, shares.indptr[:-1])
    cells = np.flatnonzero(shares.data == highest.repeat(np.diff(shares.indptr)))
    return np.asarray(shares.indices[cells[cells.searchsorted(shares.indptr[:-1])]])


def affinities(pairs: Floats) -> Floats:
    """Return how much more often than by chance each pair occurs, smoothed."""
    by_chance = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    return np.asarray((pairs + 1) / (by_chance + 1))
