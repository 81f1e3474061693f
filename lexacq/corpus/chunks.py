"""Numbering the chunks of a text, which are its runs of characters between spaces."""

from typing import Any

import numpy as np

from lexacq.arrays import Ints
from lexacq.compiling import kernel
from lexacq.corpus.tokenizers import CHUNK_END, LINE_ENDS

LINE_END = -1  # stands among the chunks' numbers
_INSIDE, _SPACE, _BREAK = range(3)
_CODE_POINTS = 0x110000
_CHUNK_END = ord(CHUNK_END)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which mixes bits well
_HALF = np.uint64(32)


class ChunkTable:
    """A hash table that numbers chunks in order of first appearance."""

    def __init__(self, spaces: str) -> None:
        self._classes = np.zeros(_CODE_POINTS, np.uint8)
        self._classes[list(map(ord, spaces))] = _SPACE
        self._classes[list(map(ord, LINE_ENDS))] = _BREAK
        self._allocate(1)

    def number(self, text: str) -> tuple[Ints, str, str]:
        """Return the numbers of the chunks, the chunks that are new, and the unfinished last one."""
        self._make_room(len(text))
        known = self._starts[self.size]
        # A bytearray gives a writable array, as the pool is, so that one compiled kernel serves.
        points = np.frombuffer(bytearray(text, "utf-32-le", "replace"), np.uint32)
        numbers, used = self._scan(points)
        new = self._pool[known : self._starts[self.size]].tobytes().decode("utf-32-le")
        return numbers, new, text[used:]

    def _scan(self, points: Ints) -> tuple[Ints, int]:
        numbers = np.empty(len(points), np.int32)
        found, used, self.size = _scan(
            points, self._classes, self._slots, self._pool, self._starts, self.size, numbers
        )
        return numbers[:found], used

    def _allocate(self, chunks: int) -> None:
        self.size = 0
        self._slots = np.zeros(2 << chunks.bit_length(), np.int32)  # a number plus 1, or 0
        self._starts = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._pool = np.empty(0, np.uint32)  # the chunks, each followed by CHUNK_END

    def _make_room(self, characters: int) -> None:
        filled = self._starts[self.size]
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
    mask = len(slots) - 1
    found = start = 0
    code = np.uint64(0)
    for end in range(len(points)):
        kind = classes[points[end]]
        if kind == _INSIDE:
            code = (code ^ (code >> _HALF) ^ points[end]) * _MULTIPLIER
            continue
        length = end - start
        if length:
            slot = np.int64(code >> _HALF) & mask
            while slots[slot]:
                # A stored chunk ends with a space, so the comparison cannot run past it.
                stored, same = starts[slots[slot] - 1], 0
                while same < length and pool[stored + same] == points[start + same]:
                    same += 1
                if same == length and pool[stored + length] == _CHUNK_END:
                    break
                slot = (slot + 1) & mask
            if not slots[slot]:
                stored = starts[size]
                for place in range(length):
                    pool[stored + place] = points[start + place]
                pool[stored + length] = _CHUNK_END
                size += 1
                starts[size] = stored + length + 1
                slots[slot] = size
            numbers[found] = slots[slot] - 1
            found += 1
        if kind == _BREAK:
            numbers[found] = LINE_END
            found += 1
        start = end + 1
        code = np.uint64(0)
    return found, start, size
