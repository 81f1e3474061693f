"""Windowed Brown clustering: add the words by falling frequency, and merge the best pair."""

from typing import NamedTuple

import numpy as np

from lexacq.arrays import Ints, Sparse
from lexacq.clustering.tree import ClusterTree
from lexacq.clustering.window import (
    BOUNDARY,
    FIRST,
    NEW,
    Window,
    best_home,
    best_pair,
    empty_window,
    merge,
    settle,
    tally,
)
from lexacq.compiling import kernel
from lexacq.corpus.corpus import Corpus
from lexacq.errors import InputError
from lexacq.progress import Progress, silent

MAX_CLUSTERS = 10_000  # the window takes 20 bytes for each pair of clusters: 2 GB here


class Rows(NamedTuple):
    starts: Ints
    words: Ints
    counts: Ints


@kernel
def find(leader, word):
    while leader[word] != word:
        leader[word] = leader[leader[word]]
        word = leader[word]
    return word


@kernel
def advance(w, sides, counts, leader, slot_of, head, merges, clusters, start, stop):
    words = len(counts)
    for word in range(start, stop):
        a = b = NEW
        if word < words:
            w.size[NEW] = counts[word]
            for side in range(2):
                rows = sides[side]
                for i in range(rows.starts[word], rows.starts[word + 1]):
                    other = np.int64(rows.words[i])
                    if other <= word or other == words:
                        tally(w, side, NEW, slot_of[find(leader, other)], rows.counts[i])
            if word >= clusters:
                home, least = best_home(w)
                if best_pair(w, least)[0] == NEW:
                    settle(w, home)
                    merges[word - clusters] = head[home], word
                    leader[word] = head[home]
                    continue
            free = FIRST
            while w.size[free]:
                free += 1
            settle(w, free)
            slot_of[word], head[free] = free, word
        if word >= clusters:
            a, b = best_pair(w, np.inf)
            if w.size[a] < w.size[b]:
                a, b = b, a
            merge(w, a, b)
            merges[word - clusters] = head[a], head[b]
            leader[head[b]] = head[a]


def check_clusters(clusters: int) -> None:
    """Refuse a number of clusters that is out of range."""
    if not 1 <= clusters <= MAX_CLUSTERS:
        raise InputError(f"--clusters cannot be {clusters}.", f"Give 1 to {MAX_CLUSTERS:,}.")


def _rows(matrix: Sparse) -> Rows:
    return Rows(
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.int64, copy=False),
    )


def merge_order(corpus, clusters, progress=silent):
    words = len(corpus.words)
    w = empty_window(clusters)
    sides = _rows(corpus.bigrams), _rows(corpus.bigrams.tocsc())
    leader = np.arange(words + 1)
    slot_of = np.full(words + 1, NEW)
    slot_of[words] = BOUNDARY
    head = np.zeros(len(w.size), np.int64)
    merges = np.zeros((words - 1, 2), np.int64)
    counts = corpus.counts.astype(np.int64)
    steps = words + clusters - 1
    for start in range(0, steps, 256):
        stop = min(start + 256, steps)
        advance(w, sides, counts, leader, slot_of, head, merges, clusters, start, stop)
        progress("Clustering", stop, steps)
    return merges


def brown_tree(corpus: Corpus, clusters: int, *, progress: Progress = silent) -> ClusterTree:
    """Cluster every word of `corpus` into `clusters` leaves, or one each if there are fewer."""
    check_clusters(clusters)
    words = len(corpus.words)
    leaves = min(clusters, words)
    pairs = merge_order(corpus, leaves, progress).tolist()
    lower, upper = pairs[: words - leaves], pairs[words - leaves :]
    path = {upper[0 - 1][0]: ""} if upper else {(lower[-1][0] if lower else 0): "0"}
    for kept, absorbed in reversed(upper):
        path[kept], path[absorbed] = path[kept] + "0", path[kept] + "1"
    node = {head: leaf for leaf, head in enumerate(sorted(path, key=path.__getitem__))}
    leaf_of = [node.get(word, 0) for word in range(words)]
    for kept, absorbed in reversed(lower):
        leaf_of[absorbed] = leaf_of[kept]
    merges = np.zeros((leaves - 1, 2), np.int64)
    for i, (kept, absorbed) in enumerate(upper):
        merges[i] = node[kept], node[absorbed]
        node[kept] = leaves + i
    return ClusterTree(np.array(leaf_of), sorted(path.values()), merges)
