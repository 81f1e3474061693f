"""Guessing a word's tags from its spelling."""

from collections.abc import Sequence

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

_KEYS = 1 + 2 * LONGEST_AFFIX  # of a word: its shape, its prefixes and its suffixes
_MARKS = {"capital": "\1", "digit": "\2", "letter": "\3", "other": "\4"}
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which mixes bits well

# Compiled code takes plain tuples twice as fast as named ones, which shows on a single sentence.
_Tables = tuple[Ints, Ints, Ints, Floats, Floats]  # the slots, their tallies as CSR, and the prior
Room = tuple[Ints, Ints, Floats, Ints]  # words × tags as CSR, and each word's kind


class Guesser:
    """Learns each affix's tags from known words, backing off to shorter affixes and then shape.

    The affixes are a trie in a hash table. A slot's key is the next shorter affix's slot with one
    more character, or 0 if it is empty, and the slot's number is the affix's row of tallies.
    """

    def __init__(self, words: Sequence[str], shares: Sparse, counts: Ints) -> None:
        step = -(-len(words) // MOST_ROWS)
        # An unknown word is more like the rare words than the frequent ones.
        weights = 1 / np.sqrt(np.maximum(counts[::step], 1))
        weights /= weights.mean()
        rows = np.full((len(weights), _KEYS), -1, np.int32)
        slots = np.zeros(1 << (3 * rows.size // 2).bit_length(), np.int64)
        _insert(_ends(words[::step]), slots, rows)
        owners, places = np.nonzero(rows >= 0)
        cells = weights[owners], (rows[owners, places], owners)
        tallies = sparse.csr_array(cells, shape=(len(slots), len(weights))) @ shares[::step]
        self._tables = slots, *Rows.of(tallies), weights @ shares[::step] / len(weights)

    def guess(self, words: Sequence[str]) -> Rows:
        """Return each word's shares of the tags."""
        room = len(words) * MOST_GUESSES
        found = Rows(np.zeros(len(words) + 1, np.int32), np.empty(room, np.int32), np.empty(room))
        self.write(words, (*found, np.empty(len(words), np.int32)), 0, 0)
        return Rows(found.indptr, found.indices[: found.indptr[-1]], found.data[: found.indptr[-1]])

    def write(self, words: Sequence[str], room: Room, first: int, first_kind: int) -> None:
        """Put the guesses in the rows from `first` on. A kind is `first_kind` plus the best tag."""
        _guess(self._tables, _ends(words), room, first, first_kind)


def _ends(words: Sequence[str]) -> bytes:
    """Spell out each word's shape, the length of its longest affixes, and those two affixes."""
    parts = []
    for word in words:
        form = fold(word)
        prefix = form[:LONGEST_AFFIX]
        parts.append(f"{_MARKS[shape(word)]}{chr(len(prefix))}{prefix}{form[-LONGEST_AFFIX:]}")
    return "".join(parts).encode("utf-32", "surrogatepass")  # which begins with a byte order mark


@compiled
def _slot(slots: Ints, shorter: int, side: int, character: int, adding: bool) -> int:
    """Find an affix, or else the empty slot where it belongs."""
    key, mask = (2 * (shorter + 1) + side) << 21 | np.int64(character), len(slots) - 1
    slot = np.int64(np.uint64(key) * _MULTIPLIER >> np.uint64(32)) & mask
    while slots[slot] and slots[slot] != key:
        slot = (slot + 1) & mask
    if adding:
        slots[slot] = key
    return slot  # type: ignore[return-value]


@compiled
def _insert(ends: bytes, slots: Ints, rows: Ints) -> None:
    text, start = np.frombuffer(ends, np.int32), 1
    for word in range(len(rows)):
        length = int(text[start + 1])
        rows[word, 0] = _slot(slots, -1, 0, text[start], True)
        for side in range(2):
            row = rows[word, 0]
            for size in range(length):
                place = start + 2 + (2 * length - 1 - size if side else size)
                row = _slot(slots, row, side, text[place], True)
                rows[word, 1 + side * LONGEST_AFFIX + size] = row
        start += 2 + 2 * length


@compiled
def _back_off(tables: _Tables, row: int, shares: Floats, side: int) -> None:
    """Revise one side's `shares` by the tallies of a longer affix."""
    _, starts, tags, tallies, prior = tables
    total = float(SMOOTHING)
    for cell in range(starts[row], starts[row + 1]):
        shares[side, tags[cell]] += tallies[cell] / SMOOTHING
        total += tallies[cell]
    scale = SMOOTHING / total
    for tag in range(len(prior)):
        shares[side, tag] *= scale


@compiled
def _guess(tables: _Tables, ends: bytes, room: Room, word: int, first_kind: int) -> None:
    slots, prior, (starts, tags, found, kinds) = tables[0], tables[4], room
    text, start, filled = np.frombuffer(ends, np.int32), 1, starts[word]
    shares = np.empty((3, len(prior)))  # by prefix, by suffix and by shape
    odds = shares[2]
    while start < len(text):
        length, root = int(text[start + 1]), _slot(slots, -1, 0, text[start], False)
        for tag in range(len(prior)):
            odds[tag] = prior[tag] + 1e-12
        _back_off(tables, root, shares, 2)
        for side in range(2):
            for tag in range(len(prior)):
                shares[side, tag] = odds[tag]
            row, size = root, 0
            while size < length and slots[row]:
                place = start + 2 + (2 * length - 1 - size if side else size)
                row, size = _slot(slots, row, side, text[place], False), size + 1
                _back_off(tables, row, shares, side)
        for tag in range(len(prior)):
            odds[tag] *= (shares[0, tag] * shares[1, tag] / odds[tag] ** 2) ** AFFIX_WEIGHT
        first, total = filled, 0.0
        while filled < first + MOST_GUESSES:
            best = 0
            for tag in range(len(prior)):
                best = tag if odds[tag] > odds[best] else best
            if filled > first and odds[best] < SMALLEST_SHARE * found[first]:
                break
            tags[filled], found[filled] = best, odds[best]
            total += odds[best]
            odds[best] = 0
            filled += 1
        for cell in range(first, filled):
            found[cell] /= total
        kinds[word], starts[word + 1] = first_kind + tags[first], filled
        word, start = word + 1, start + 2 + 2 * length
