"""Numbering the chunks of a text, which are its runs of characters between spaces."""

from typing import Any, NamedTuple

import numpy as np

from lexacq.arrays import Ints
from lexacq.compiling import kernel
from lexacq.corpus.tokenizers import CHUNK_END

LINE_END = -1  # stands among the chunks' numbers
_INSIDE, _SPACE, _BREAK = range(3)
_CODE_POINTS = 0x110000
_CHUNK_END = ord(CHUNK_END)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which mixes bits well
_ONE, _HALF = np.uint64(1), np.uint64(32)


class Scan(NamedTuple):
    numbers: Ints
    new: str  # the chunks not seen before, each followed by CHUNK_END
    unfinished: str  # what follows the last space
    longest: str  # among the new and the unfinished


class ChunkTable:
    """A hash table that numbers chunks in order of first appearance."""

    size: int
    _slots: Ints  # a chunk's number plus 1, or 0 where empty
    _pool: Ints  # the code points of the chunks, each followed by CHUNK_END
    _starts: Ints  # where each chunk starts in the pool, and where the next will

    def __init__(self, spaces: str, line_ends: str) -> None:
        self._classes = np.zeros(_CODE_POINTS, np.uint8)
        self._classes[list(map(ord, spaces))] = _SPACE
        self._classes[list(map(ord, line_ends))] = _BREAK
        self._allocate(1)

    def number(self, text: str) -> Scan:
        """Number the chunks of `text`, with LINE_END for each line end."""
        self._make_room(len(text))
        known = self.size
        # A bytearray gives a writable array, as the pool is, so that one compiled kernel serves.
        points = np.frombuffer(bytearray(text, "utf-32-le", "replace"), np.uint32)
        numbers, used = self._scan(points)
        longest = text[used:]
        if self.size > known:
            place = known + int(np.diff(self._starts[known : self.size + 1]).argmax())
            longest = max(longest, self._spell(place, place + 1)[:-1], key=len)
        return Scan(numbers, self._spell(known, self.size), text[used:], longest)

    def _spell(self, first: int, end: int) -> str:
        return self._pool[self._starts[first] : self._starts[end]].tobytes().decode("utf-32-le")

    def _scan(self, points: Ints) -> tuple[Ints, int]:
        numbers = np.empty(len(points), np.int32)
        found, used, self.size = _scan(
            points, self._classes, self._slots, self._pool, self._starts, self.size, numbers
        )
        return numbers[:found], used

    def _allocate(self, chunks: int) -> None:
        self.size = 0
        self._slots = np.zeros(2 << chunks.bit_length(), np.uint32)
        self._starts = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._pool = np.empty(0, np.uint32)

    def _make_room(self, characters: int) -> None:
        filled = int(self._starts[self.size])
        pool = with_room(self._pool, filled + characters)
        most_chunks = self.size + characters // 2 + 1
        if most_chunks < len(self._starts):
            self._pool = pool
            return
        self._allocate(most_chunks)
        self._pool = pool
        self._scan(pool[:filled])  # the pool is a text whose chunks keep their numbers and places


def with_room(array: Any, size: int) -> Any:
    """Return `array`, or a longer copy if it has fewer than `size` items."""
    if size <= len(array):
        return array
    longer = np.empty(2 * size, array.dtype)
    longer[: len(array)] = array
    return longer


@kernel
def _scan(
    points: Ints, classes: Ints, slots: Ints, pool: Ints, starts: Ints, size: int, numbers: Ints
) -> tuple[int, int, int]:
    """Fill `numbers`; return how many there are, the characters used, and the table's size."""
    # Unsigned places spare every look-up a test for a negative index.
    mask = np.uint64(len(slots) - 1)
    found = 0
    start = code = np.uint64(0)
    for end in range(np.uint64(len(points))):
        kind = classes[points[end]]
        if kind == _INSIDE:
            code = (code ^ points[end]) * _MULTIPLIER
            continue
        length = end - start
        if length:
            slot = ((code ^ code >> _HALF) * _MULTIPLIER) >> _HALF & mask
            while slots[slot]:
                # A stored chunk ends with a space, so the comparison cannot run past it.
                stored, same = np.uint64(starts[slots[slot] - _ONE]), np.uint64(0)
                while same < length and pool[stored + same] == points[start + same]:
                    same += _ONE
                if same == length and pool[stored + length] == _CHUNK_END:
                    break
                slot = (slot + _ONE) & mask
            if not slots[slot]:
                stored = np.uint64(starts[size])
                for place in range(length):
                    pool[stored + place] = points[start + place]
                pool[stored + length] = _CHUNK_END
                size += 1
                starts[size] = stored + length + _ONE
                slots[slot] = size
            numbers[found] = slots[slot] - _ONE
            found += 1
        if kind == _BREAK:
            numbers[found] = LINE_END
            found += 1
        start = end + _ONE
        code = np.uint64(0)
    return found, int(start), size
