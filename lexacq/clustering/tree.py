"""A binary tree of word clusters, and its cuts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from lexacq.support.arrays import Ints


def _fork(zero: str, one: str) -> str:
    return next(zero[:depth] for depth, bit in enumerate(zero) if bit != one[depth])


def forks_between(paths: Sequence[str]) -> list[str]:
    """Name each inner node by the bits that lead to it. Fork i parts sorted paths i and i + 1."""
    return [_fork(*pair) for pair in pairwise(paths)]


@dataclass(frozen=True, eq=False)
class ClusterTree:
    """Leaves of words, and the order in which they merge. No leaf is empty."""

    leaf_of: Ints  # by word id
    paths: Sequence[str]  # each leaf's bit string, in sorted order
    merges: Ints  # row i holds the children, for bits 0 and 1, of node `leaves + i`

    @classmethod
    def from_forks(cls, leaf_of: Ints, paths: Sequence[str], forks: Iterable[str]) -> Self:
        """Merge sorted `paths` in the order of `forks`, passing over any that part none of them."""
        gap_of = {fork: gap for gap, fork in enumerate(forks_between(paths))}
        # A node is a run of leaves. Each end of a run knows its node, and the other end.
        node, far_end = list(range(len(paths))), list(range(len(paths)))
        merges = np.empty((len(gap_of), 2), np.int64)
        for i, gap in enumerate(gap_of[fork] for fork in forks if fork in gap_of):
            merges[i] = node[gap], node[gap + 1]
            first, last = far_end[gap], far_end[gap + 1]
            far_end[first], far_end[last] = last, first
            node[first] = node[last] = len(paths) + i
        return cls(leaf_of, paths, merges)

    @property
    def leaves(self) -> int:
        """How many leaves there are."""
        return len(self.paths)

    def forks(self) -> list[str]:
        """Return the bits that lead to each inner node, in the order of merging."""
        bits = list(self.paths)
        for zero, one in self.merges:
            bits.append(_fork(bits[zero], bits[one]))
        return bits[self.leaves :]

    def cut(self, k: int) -> Ints:
        """Map each leaf to one of the `k` clusters that stood before the last `k - 1` merges."""
        if not 1 <= k <= self.leaves:
            raise ValueError(f"k must be from 1 to {self.leaves}, not {k}.")
        top = list(range(2 * self.leaves - k))
        for node in reversed(range(self.leaves, len(top))):
            zero, one = self.merges[node - self.leaves]
            top[zero] = top[one] = top[node]
        return np.cumsum(np.diff(top[: self.leaves], prepend=top[0]) != 0)
