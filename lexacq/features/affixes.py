"""The parts of words, and which words differ only by an affix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexacq.support.arrays import Ints, Sparse
from lexacq.support.matrices import incidence

LONGEST_AFFIX = 5
SHORTEST_STEM = 3
LARGEST_FAMILY = 40  # more words than this share a stem by chance, and their pairs are many
RAREST_RULE = 4  # fewer pairs than this show an alternation by chance
_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse modulo 2⁶⁴


@dataclass(frozen=True, eq=False)
class Relatives:
    """Pairs of words that share a stem, such as walked and walking, in both orders."""

    words: Ints
    others: Ints
    rules: Ints  # names the two affixes, as "ed to ing"
    other_affixes: Ints
    strengths: Ints  # how far the stem is longer than chance would give


class Spellings:
    """Many words in one array, any stretch of which has a hash that takes one step to find."""

    def __init__(self, words: Sequence[str]) -> None:
        self.letters = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
        self.lengths = np.fromiter(map(len, words), int, len(words))
        self.starts = self.lengths.cumsum() - self.lengths
        size = len(self.letters) + 1
        powers = np.full(size, _BASE, np.uint64).cumprod()
        self._sums = np.r_[np.uint64(0), ((self.letters + 1) * powers[:-1]).cumsum()]
        self._inverses = np.full(size, pow(_BASE, -1, 2**64), np.uint64).cumprod()

    @classmethod
    def both_ways(cls, words: Sequence[str]) -> dict[str, Self]:
        """Return spellings whose endings are the words' suffixes, and their prefixes."""
        return {"suffix": cls(words), "prefix": cls([word[::-1] for word in words])}

    def last_letters(self, number: int) -> Ints:
        """Return `number` × words: the code points from the end back, and 0 past the start."""
        places = self.lengths - np.arange(1, number + 1)[:, None]
        padded = np.append(self.letters.astype(np.int32), np.int32(0))
        return np.asarray(padded[np.where(places >= 0, self.starts + places, -1)])

    def ending_hashes(self, size: int) -> Ints:
        """Name each word's ending of this size, which for a shorter word is all of it."""
        words = np.arange(len(self.lengths))
        return self._hashes(words, (self.lengths - size).clip(0), self.lengths)

    def _hashes(self, words: Ints, start: Ints, stop: Ints) -> Ints:
        first, last = self.starts[words] + start, self.starts[words] + stop
        return np.asarray((self._sums[last] - self._sums[first]) * self._inverses[first])

    def _cuts(self, sizes: range, *, leaving: int) -> tuple[Ints, Ints]:
        """Pair each word with each size of ending that leaves it so many letters."""
        words, places = np.nonzero(self.lengths[:, None] - np.array(sizes) >= leaving)
        return words, places + sizes.start

    def endings(self, sizes: range) -> Sparse:
        """Return words × their endings of these sizes."""
        words, size = self._cuts(sizes, leaving=1)
        stop = self.lengths[words]
        return incidence(words, self._hashes(words, stop - size, stop), len(self.lengths))

    def stretches(self, sizes: range) -> Sparse:
        """Return words × the runs of letters of these sizes in them."""
        owners = np.arange(len(self.lengths)).repeat(self.lengths)
        offsets = np.arange(len(owners)) - self.starts[owners]
        letters, places = np.nonzero((self.lengths[owners] - offsets)[:, None] >= np.array(sizes))
        words, start = owners[letters], offsets[letters]
        hashes = self._hashes(words, start, start + places + sizes.start)
        return incidence(words, hashes, len(self.lengths))

    def relatives(self) -> Relatives:
        """Find the words that differ by endings which alternate on several stems."""
        words, size = self._cuts(range(LONGEST_AFFIX + 1), leaving=SHORTEST_STEM)
        stem = self.lengths[words] - size
        affixes = np.unique(self._hashes(words, stem, stem + size), return_inverse=True)[1]
        families = incidence(np.arange(len(words)), self._hashes(words, 0 * stem, stem), len(words))
        families = families[:, np.flatnonzero(families.sum(axis=0) < LARGEST_FAMILY)]
        one, other = (families @ families.T).nonzero()
        # Two words are paired once, at the whole of what they share.
        parting = np.append(self.letters.astype(np.int32), 0)[self.starts[words] + stem]
        parting[size == 0] = -1
        parted = parting[one] != parting[other]
        one, other = one[parted], other[parted]
        alternations = affixes[one] * len(words) + affixes[other]
        _, rules, uses = np.unique(alternations, return_inverse=True, return_counts=True)
        usual = uses[rules] >= RAREST_RULE
        one, other = one[usual], other[usual]
        strengths = np.minimum(stem[one] - SHORTEST_STEM + 1, 4)
        return Relatives(words[one], words[other], rules[usual], affixes[other], strengths)
