"""Numbering the chunks of a text, which are its runs of characters between spaces."""

from typing import Any

import numpy as np

from lexacq.corpus.decoding import to_units
from lexacq.corpus.tokenizers import CHUNK_END
from lexacq.support.arrays import Ints
from lexacq.support.compiling import compiled

LINE_END, RECORD_START = -1, -2  # these stand among the chunks' numbers
_INSIDE, _SPACE, _BREAK, _RECORD = range(4)
_UNITS = 1 << 16  # of UTF-16, in which every space is one unit
_CHUNK_END = ord(CHUNK_END)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which mixes bits well
_ONE, _HALF = np.uint64(1), np.uint64(32)


class ChunkTable:
    """A hash table that numbers chunks in order of first appearance."""

    size: int
    _slots: Ints  # a chunk's number plus 1, or 0 where empty
    _pool: Ints  # the chunks in UTF-16, each followed by CHUNK_END
    _starts: Ints  # where each chunk starts in the pool, and where the next will

    def __init__(self, spaces: str, line_ends: str, record_starts: str = "") -> None:
        self._classes = np.zeros(_UNITS, np.uint8)
        self._classes[list(map(ord, spaces))] = _SPACE
        self._classes[list(map(ord, line_ends))] = _BREAK
        self._classes[list(map(ord, record_starts))] = _RECORD
        self._allocate(1)

    @property
    def filled(self) -> int:
        """The length of all the chunks together, with their ends."""
        return int(self._starts[self.size])

    def number(self, text: str) -> tuple[Ints, str]:
        """Return the chunks' numbers and LINE_ENDs, and the rest of `text` after its last space."""
        units = to_units(text)
        self._make_room(len(units))
        numbers, used = self._scan(units)
        return numbers, _decode(units[used:])

    def since(self, first: int) -> str:
        """Return the chunks from number `first` on, each followed by CHUNK_END."""
        return _decode(self._pool[self._starts[first] : self.filled])

    def spell(self, numbers: Ints) -> str:
        """Return the chunks with these numbers, each followed by CHUNK_END."""
        lengths = self._starts[numbers + 1] - self._starts[numbers]
        units = np.empty(lengths.sum(), np.uint16)
        _gather(numbers, self._pool, self._starts, units)
        return _decode(units)

    def _scan(self, units: Ints) -> tuple[Ints, int]:
        numbers = np.empty(len(units), np.int32)
        found, used, self.size = _scan(
            units, self._classes, self._slots, self._pool, self._starts, self.size, numbers
        )
        return numbers[:found], used

    def _allocate(self, chunks: int) -> None:
        self.size = 0
        self._slots = np.zeros(2 << chunks.bit_length(), np.uint32)
        self._starts = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._pool = np.empty(0, np.uint16)

    def _make_room(self, units: int) -> None:
        filled = self.filled
        pool = with_room(self._pool, filled + units)
        most_chunks = self.size + units // 2 + 1
        if most_chunks < len(self._starts):
            self._pool = pool
            return
        self._allocate(most_chunks)
        self._pool = pool
        self._scan(pool[:filled])  # the pool is a text whose chunks keep their numbers and places


def _decode(units: Ints) -> str:
    return str(units.data, "utf-16-le")


def with_room(array: Any, size: int) -> Any:
    """Return `array`, or a longer copy if it has fewer than `size` items."""
    if size <= len(array):
        return array
    longer = np.empty(2 * size, array.dtype)
    longer[: len(array)] = array
    return longer


@compiled
def _scan(
    units: Ints, classes: Ints, slots: Ints, pool: Ints, starts: Ints, size: int, numbers: Ints
) -> tuple[int, int, int]:
    """Fill `numbers`; return how many there are, the units used, and the table's size."""
    # Unsigned places spare every look-up a test for a negative index.
    mask = np.uint64(len(slots) - 1)
    found = 0
    start = code = np.uint64(0)
    for end in range(np.uint64(len(units))):
        kind = classes[units[end]]
        if kind == _INSIDE:
            code = (code ^ units[end]) * _MULTIPLIER
            continue
        length = end - start
        if length:
            slot = ((code ^ code >> _HALF) * _MULTIPLIER) >> _HALF & mask
            while slots[slot]:
                # A stored chunk ends with a space, so the comparison cannot run past it.
                stored, same = np.uint64(starts[slots[slot] - _ONE]), np.uint64(0)
                while same < length and pool[stored + same] == units[start + same]:
                    same += _ONE
                if same == length and pool[stored + length] == _CHUNK_END:
                    break
                slot = (slot + _ONE) & mask
            if not slots[slot]:
                stored = np.uint64(starts[size])
                for place in range(length):
                    pool[stored + place] = units[start + place]
                pool[stored + length] = _CHUNK_END
                size += 1
                starts[size] = stored + length + _ONE
                slots[slot] = size
            numbers[found] = slots[slot] - _ONE
            found += 1
        if kind != _SPACE:
            numbers[found] = LINE_END if kind == _BREAK else RECORD_START
            found += 1
        start = end + _ONE
        code = np.uint64(0)
    return found, int(start), size


@compiled
def _gather(numbers: Ints, pool: Ints, starts: Ints, units: Ints) -> None:
    filled = 0
    for number in numbers:
        for place in range(starts[number], starts[number + 1]):
            units[filled] = pool[place]
            filled += 1
