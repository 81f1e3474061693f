"""A binary tree of word clusters, and its cuts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexacq.arrays import Ints


@dataclass(frozen=True, eq=False)
class ClusterTree:
    """Leaves of words, and the order in which they merge. No leaf is empty."""

    leaf_of: Ints  # by word id
    paths: Sequence[str]  # each leaf's bit string, in sorted order
    merges: Ints  # row i holds the children, for bits 0 and 1, of node `leaves + i`

    @property
    def leaves(self) -> int:
        """How many leaves there are."""
        return len(self.paths)

    def cut(self, k: int) -> Ints:
        """Map each leaf to one of the `k` clusters that stood before the last `k - 1` merges."""
        if not 1 <= k <= self.leaves:
            raise ValueError(f"k must be from 1 to {self.leaves}, not {k}.")
        top = list(range(2 * self.leaves - k))
        for node in reversed(range(self.leaves, len(top))):
            zero, one = self.merges[node - self.leaves]
            top[zero] = top[one] = top[node]
        # The leaves are in the order of their paths, so a cluster is a run of them.
        return np.cumsum(np.diff(top[: self.leaves], prepend=top[0]) != 0)
