"""Guessing a word's tags from its spelling."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexacq.features.affixes import LONGEST_AFFIX, Spellings
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.spelling import fold, shape

SMOOTHING = 4  # how many words must share an affix to weigh as much as the next shorter one
AFFIX_WEIGHT = 0.7  # below 1, because a word's two ends tell partly the same story
SMALLEST_SHARE = 0.05  # of the likeliest tag's; rarer guesses only give EM room to drift
MOST_GUESSES = 12  # tags for one word, since a token takes their number squared
MOST_ROWS = 100_000  # more add time and no accuracy
_BLOCK = 500  # words guessed at once, as a dense array


class Guesser:
    """Learns each affix's tags from known words, backing off to shorter affixes and then shape."""

    def __init__(self, words: Sequence[str], shares: Sparse, counts: Ints) -> None:
        step = -(-len(words) // MOST_ROWS)
        keys = _keys(words[::step])
        self._keys, rows = np.unique(keys.ravel(), return_inverse=True)
        # An unknown word is more like the rare words than the frequent ones.
        weights = 1 / np.sqrt(np.maximum(counts[::step], 1))
        weights /= weights.mean()
        cells = np.tile(weights, len(keys)), (rows, np.tile(np.arange(len(weights)), len(keys)))
        # The extra row, of nothing, stands for an affix that no known word has.
        training = sparse.csr_array(cells, shape=(len(self._keys) + 1, len(weights)))
        self._tallies = training @ shares[::step]
        self._prior = weights @ shares[::step] / len(weights)

    def guess(self, words: Sequence[str]) -> Sparse:
        """Return each word's shares of the tags."""
        starts = range(0, len(words), _BLOCK)
        return sparse.vstack([self._guess_block(words[at : at + _BLOCK]) for at in starts])

    def _guess_block(self, words: Sequence[str]) -> Sparse:
        keys = _keys(words)
        rows = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        rows[self._keys[rows] != keys] = -1
        tallies = self._tallies[rows.ravel()].toarray().reshape(*rows.shape, -1)
        by_shape = _back_off(tallies[:1], self._prior) + 1e-12
        by_suffix = _back_off(tallies[1::2], by_shape)
        by_prefix = _back_off(tallies[2::2], by_shape)
        odds = by_shape * (by_suffix * by_prefix / by_shape**2) ** AFFIX_WEIGHT
        np.put_along_axis(odds, odds.argsort(axis=1, kind="stable")[:, :-MOST_GUESSES], 0, axis=1)
        odds[odds < SMALLEST_SHARE * odds.max(axis=1, keepdims=True)] = 0
        return sparse.csr_array(odds / odds.sum(axis=1, keepdims=True))


def _back_off(levels: Floats, shares: Floats) -> Floats:
    """Revise `shares` by the tallies of ever longer affixes."""
    for tallies in levels:
        shares = (tallies + SMOOTHING * shares) / (tallies.sum(axis=1, keepdims=True) + SMOOTHING)
    return shares


def _keys(words: Sequence[str]) -> Ints:
    """Return keys × words: the shape, then the suffix and prefix of each length with the shape."""
    kinds = np.array([ord(shape(word)[0]) << 8 for word in words], np.uint64)
    ends = Spellings.both_ways([fold(word) for word in words]).values()
    affixes = [end.ending_hashes(size) for size in range(1, LONGEST_AFFIX + 1) for end in ends]
    return np.array([kinds, *((affix << 16) + kinds + n for n, affix in enumerate(affixes, 1))])
