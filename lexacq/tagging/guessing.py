"""Guessing a word's tags from its spelling."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.spelling import fold, shape

LONGEST_AFFIX = 5
SMOOTHING = 4  # how many words must share an affix to weigh as much as the next shorter one
AFFIX_WEIGHT = 0.7  # below 1, because a word's two ends tell partly the same story
SMALLEST_SHARE = 0.05  # of the likeliest tag's; rarer guesses only give EM room to drift
MOST_GUESSES = 12  # tags for one word, since a token takes their number squared
MOST_TEACHERS = 100_000  # more add time and no accuracy
_BLOCK = 500  # words guessed at once, as a dense array


class Guesser:
    """Learns each affix's tags from known words, backing off to shorter affixes and then shape."""

    def __init__(self, words: Sequence[str], shares: Sparse, counts: Ints) -> None:
        step = -(-len(words) // MOST_TEACHERS)
        self._rows: dict[str, int] = {}
        rows = [
            self._rows.setdefault(key, len(self._rows)) for w in words[::step] for key in _keys(w)
        ]
        # An unknown word is more like the rare words than the frequent ones.
        weights = 1 / np.sqrt(np.maximum(counts[::step], 1))
        weights /= weights.mean()
        keys = len(rows) // len(weights)
        cells = weights.repeat(keys), (rows, np.arange(len(weights)).repeat(keys))
        # The extra row, of nothing, stands for an affix that no known word has.
        teachers = sparse.csr_array(cells, shape=(len(self._rows) + 1, len(weights)))
        self._tallies = teachers @ shares[::step]
        self._prior = weights @ shares[::step] / len(weights)

    def guess(self, words: Sequence[str]) -> Sparse:
        """Return each word's shares of the tags."""
        starts = range(0, len(words), _BLOCK)
        return sparse.vstack([self._guess_block(words[at : at + _BLOCK]) for at in starts])

    def _guess_block(self, words: Sequence[str]) -> Sparse:
        rows = np.array([[self._rows.get(key, -1) for key in _keys(word)] for word in words]).T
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


def _keys(word: str) -> Iterator[str]:
    """Yield the word's shape, then its suffix and prefix of each length, marked with the shape."""
    kind, letters = shape(word), fold(word)
    yield kind
    for length in range(1, LONGEST_AFFIX + 1):
        yield f"{kind}-{length}{letters[-length:]}"
        yield f"{kind}+{length}{letters[:length]}"
