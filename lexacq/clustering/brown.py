"""Windowed Brown clustering: add the words by falling frequency, and merge the best pair."""

from typing import NamedTuple

import numpy as np

from lexacq.clustering.merging import best_home, best_pair, merge, settle, settle_alone, start_new
from lexacq.clustering.tree import ClusterTree
from lexacq.clustering.window import (
    BOUNDARY,
    FIRST,
    NEW,
    Window,
    borrow,
    empty_window,
    signed,
    tally,
)
from lexacq.corpus.corpus import Corpus
from lexacq.errors import InputError
from lexacq.support.arrays import Ints, Sparse
from lexacq.support.compiling import compiled
from lexacq.support.progress import Progress, silent

MAX_CLUSTERS = 10_000  # the window takes 20 bytes for each pair of clusters: 2 GB here
MAX_TOKENS = 2**32 - 1  # the window counts in 32 bits
STEPS_A_CALL = 128  # compiled code returns this often, for the progress bar and for Ctrl-C


class _Rows(NamedTuple):
    """A CSR array, as a kernel can read it."""

    starts: Ints
    words: Ints
    counts: Ints


class _Members(NamedTuple):
    """Which words are where. One word of each cluster is its head."""

    leader: Ints  # by word: a word of its cluster that is nearer the head, or itself if it is that
    slot: Ints  # by head
    head: Ints  # by slot


class Clustering:
    """One run of the algorithm. Step i adds word i, if there is one, and merges one pair."""

    def __init__(self, counts: Ints, bigrams: Sparse, clusters: int) -> None:
        if counts.sum() > MAX_TOKENS:
            raise InputError(f"The corpus has over {MAX_TOKENS:,} tokens.", "Use a part of it.")
        self.window = empty_window(clusters)
        # The heads of each merged pair. The first heads the result.
        self.merges = np.empty((len(counts) - 1, 2), np.int64)
        self._clusters = clusters
        self._counts = counts.astype(np.int64)
        self._sides = _rows(bigrams.tocsr()), _rows(bigrams.tocsc())
        self._members = _Members(
            leader=np.arange(len(counts) + 1),
            slot=np.append(np.full(len(counts), NEW), BOUNDARY),
            head=np.zeros_like(self.window.size),
        )

    def add_words(self, *, keep_clusters: bool = False, progress: Progress = silent) -> None:
        """Add every word. With `keep_clusters`, a merge always involves the new word."""
        self._run(range(len(self._counts)), keep_clusters, "Clustering words", progress)

    def merge_clusters(self, *, progress: Progress = silent) -> None:
        """Merge the clusters that are left into one."""
        words = len(self._counts)
        self._run(range(words, words + self._clusters - 1), False, "Building the tree", progress)

    def _run(self, steps: range, keep_clusters: bool, stage: str, progress: Progress) -> None:
        state = self.window, self._members, self._counts, self._sides, self.merges
        progress(stage, 0, len(steps))  # the first call may have to compile
        for start in steps[::STEPS_A_CALL]:
            stop = min(start + STEPS_A_CALL, steps.stop)
            _advance(*state, keep_clusters, start, stop)
            progress(stage, stop - steps.start, len(steps))


def _rows(matrix: Sparse) -> _Rows:
    return _Rows(
        matrix.indptr.astype(np.int64, copy=False),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.uint32, copy=False),
    )


@compiled
def _slot_of(members: _Members, word: int) -> int:
    leader = members.leader
    while leader[word] != word:
        leader[word] = leader[leader[word]]
        word = leader[word]
    return signed(members.slot[word])


@compiled
def _join(members: _Members, kept: int, absorbed: int, record: Ints) -> None:
    members.leader[absorbed] = kept
    record[0], record[1] = kept, absorbed


@compiled
def _tally_new(w: Window, members: _Members, sides: tuple[_Rows, _Rows], word: int) -> None:
    """Put into NEW a word's bigrams with itself, with earlier words and with the boundary."""
    boundary = len(members.leader) - 1
    for side in range(2):
        rows = sides[side]
        for i in range(rows.starts[word], rows.starts[word + 1]):
            other = signed(rows.words[i])
            if other <= word or other == boundary:
                tally(w, side, NEW, _slot_of(members, other), signed(rows.counts[i]))


@compiled
def _advance(
    w: Window,
    members: _Members,
    counts: Ints,
    sides: tuple[_Rows, _Rows],
    merges: Ints,
    keep_clusters: bool,
    start: int,
    stop: int,
) -> None:
    """Take the steps from `start` to `stop`."""
    w = borrow(w)
    clusters = len(w.size) - FIRST - 1
    for word in range(start, stop):
        turn = word - clusters  # negative while the window is filling
        if word < len(counts):
            start_new(w, counts[word])
            _tally_new(w, members, sides, word)
            if turn >= 0:
                home, lost = best_home(w)
                # The word can only raise what two others lose, so they may be judged without it.
                if keep_clusters or best_pair(w, lost)[0] == NEW:
                    settle(w, home, lost)  # nearly always, and then the word never needs a slot
                    _join(members, members.head[home], word, merges[turn])
                    continue
            slot = settle_alone(w)
            members.slot[word], members.head[slot] = slot, word
        if turn >= 0:
            a, b = best_pair(w, np.inf)
            if w.size[a] < w.size[b]:
                a, b = b, a
            merge(w, a, b)
            _join(members, members.head[a], members.head[b], merges[turn])


def check_clusters(clusters: int) -> None:
    """Refuse a number of clusters that is out of range."""
    if not 1 <= clusters <= MAX_CLUSTERS:
        raise InputError(f"--clusters cannot be {clusters}.", f"Give 1 to {MAX_CLUSTERS:,}.")


def brown_tree(corpus: Corpus, clusters: int, *, progress: Progress = silent) -> ClusterTree:
    """Cluster every word of `corpus` into `clusters` leaves, or one each if there are fewer."""
    check_clusters(clusters)
    leaves = min(clusters, len(corpus.words))
    clustering = Clustering(corpus.counts, corpus.bigrams, leaves)
    clustering.add_words(progress=progress)
    clustering.merge_clusters(progress=progress)
    return _tree(clustering.merges, leaves)


def _tree(merges: Ints, leaves: int) -> ClusterTree:
    """Undo the merges, last first: those between leaves give paths, and the rest members."""
    words = len(merges) + 1
    root = int(merges[-1, 0]) if words > 1 else 0
    path, forks = {root: "" if leaves > 1 else "0"}, []
    for kept, absorbed in merges[words - leaves :][::-1].tolist():
        forks.append(path[kept])
        path[kept], path[absorbed] = path[kept] + "0", path[kept] + "1"
    leaf_of = [0] * words
    for leaf, head in enumerate(sorted(path, key=path.__getitem__)):
        leaf_of[head] = leaf
    for kept, absorbed in zip(*merges[: words - leaves][::-1].T.tolist(), strict=True):
        leaf_of[absorbed] = leaf_of[kept]
    return ClusterTree.from_forks(np.array(leaf_of), sorted(path.values()), reversed(forks))
