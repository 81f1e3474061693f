"""Guessing a word's tags from its spelling."""

from collections.abc import Sequence
from itertools import chain, count, repeat
from operator import itemgetter

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import compiled
from lexacq.support.spelling import fold, shape
from lexacq.tagging.hmm import Rows

LONGEST_AFFIX = 5
SMOOTHING = 4  # how many words must share an affix to weigh as much as the next shorter one
AFFIX_WEIGHT = 0.7  # below 1, because a word's two ends tell partly the same story
SMALLEST_SHARE = 0.05  # of the likeliest tag's; rarer guesses only give EM room to drift
MOST_GUESSES = 12  # tags for one word, since a token takes their number squared
MOST_ROWS = 30_000  # more add time and no accuracy

_KEYS = 1 + 2 * LONGEST_AFFIX  # of a word
_SIZES = range(2, LONGEST_AFFIX + 2)  # an affix, with the mark of the shape beside it
_parts = itemgetter(0, *(slice(-size, None) for size in _SIZES), *map(slice, _SIZES))
# Control characters, to stand before and after a word of each shape.
_MARKS = {"capital": "\1\2", "digit": "\3\4", "letter": "\5\6", "other": "\16\17"}


class Guesser:
    """Learns each affix's tags from known words, backing off to shorter affixes and then shape."""

    def __init__(self, words: Sequence[str], shares: Sparse, counts: Ints) -> None:
        step = -(-len(words) // MOST_ROWS)
        keys = _keys(words[::step])
        # Row 0 is for an affix that no word has.
        self._rows = dict(zip(dict.fromkeys(keys), count(1)))
        rows = np.fromiter(map(self._rows.__getitem__, keys), np.int32, len(keys))
        # An unknown word is more like the rare words than the frequent ones.
        weights = 1 / np.sqrt(np.maximum(counts[::step], 1))
        weights /= weights.mean()
        owners = np.arange(len(weights)).repeat(_KEYS)
        tallies = sparse.csr_array((weights[owners], (rows, owners))) @ shares[::step]
        self._tallies = Rows.of(tallies)
        self._prior = weights @ shares[::step] / len(weights)

    def guess(self, words: Sequence[str]) -> Rows:
        """Return each word's shares of the tags."""
        rows = np.fromiter(map(self._rows.get, _keys(words), repeat(0)), np.int32)
        room = len(words) * MOST_GUESSES
        found = Rows(np.zeros(len(words) + 1, np.int32), np.empty(room, np.int32), np.empty(room))
        odds = np.empty((3, len(self._prior)))
        _guess(self._tallies, self._prior, rows.reshape(-1, _KEYS), odds, found)
        return Rows(found.indptr, found.indices[: found.indptr[-1]], found.data[: found.indptr[-1]])


def _keys(words: Sequence[str]) -> list[str]:
    """List each word's shape, then with the shape its ever longer suffixes, and its prefixes."""
    marks = map(_MARKS.__getitem__, map(shape, words))
    return list(chain.from_iterable(map(_parts, map(str.join, map(fold, words), marks))))


@compiled
def _back_off(tallies: Rows, row: int, shares: Floats) -> None:
    """Revise `shares` by the tallies of a longer affix."""
    total = float(SMOOTHING)
    for tag in range(len(shares)):
        shares[tag] *= SMOOTHING
    for cell in range(tallies.indptr[row], tallies.indptr[row + 1]):
        shares[tallies.indices[cell]] += tallies.data[cell]
        total += tallies.data[cell]
    for tag in range(len(shares)):
        shares[tag] /= total


@compiled
def _guess(tallies: Rows, prior: Floats, rows: Ints, scratch: Floats, found: Rows) -> None:
    odds, by_suffix, by_prefix, filled = scratch[0], scratch[1], scratch[2], 0
    for word in range(len(rows)):
        for tag in range(len(prior)):
            odds[tag] = prior[tag] + 1e-12
        _back_off(tallies, rows[word, 0], odds)
        for tag in range(len(prior)):
            by_suffix[tag] = by_prefix[tag] = odds[tag]
        for size in range(1, LONGEST_AFFIX + 1):
            _back_off(tallies, rows[word, size], by_suffix)
            _back_off(tallies, rows[word, LONGEST_AFFIX + size], by_prefix)
        for tag in range(len(prior)):
            odds[tag] *= (by_suffix[tag] * by_prefix[tag] / odds[tag] ** 2) ** AFFIX_WEIGHT
        first, total = filled, 0.0
        while filled < first + MOST_GUESSES:
            best = odds.argmax()
            if filled > first and odds[best] < SMALLEST_SHARE * found.data[first]:
                break
            found.indices[filled], found.data[filled] = best, odds[best]
            total += odds[best]
            odds[best] = 0
            filled += 1
        for cell in range(first, filled):
            found.data[cell] /= total
        found.indptr[word + 1] = filled
