"""The two ways in which the raw text divides words: by Brown cluster and by spelling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexacq.features.affixes import Spellings
from lexacq.support.arrays import Floats, Ints
from lexacq.support.spelling import fold, shape

# Longer affixes are too rare in a seed to pay for their names.
LETTERS = 4

# What a node of a decision tree does. A split goes one step down a hierarchy.
BY_CLUSTER, BY_SHAPE, BY_ENDING, BY_BEGINNING, STOP = range(5)

# The levels of the spelling hierarchy: all words, shapes, endings, then beginnings.
SHAPE_LEVEL = 1
FIRST_ENDING = 2
FIRST_BEGINNING = FIRST_ENDING + LETTERS
NO_NODE = -1


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Nested sets of items. Node 0 holds them all, and a parent comes before its children."""

    nodes: Ints  # levels × items: the node that holds the item, or NO_NODE
    parent: Ints
    level: Ints
    split: Ints  # the split of the parent that makes this node
    share: Floats  # the node's part of its parent; the parts that one split makes sum to 1


def cluster_hierarchy(paths: Sequence[str]) -> Hierarchy:
    """Nest Brown leaves by their bits. One more item stands for words that have no cluster."""
    prefixes = sorted({path[:depth] for path in paths for depth in range(len(path) + 1)})
    number = {prefix: node for node, prefix in enumerate(prefixes)}
    nodes = np.full((max(map(len, paths)) + 2, len(paths) + 1), NO_NODE, np.int32)
    nodes[0] = 0
    for leaf, path in enumerate(paths):
        nodes[: len(path) + 1, leaf] = [number[path[:depth]] for depth in range(len(path) + 1)]
    return Hierarchy(
        nodes,
        parent=np.array([NO_NODE] + [number[prefix[:-1]] for prefix in prefixes[1:]]),
        level=np.array([len(prefix) for prefix in prefixes]),
        split=np.full(len(prefixes), BY_CLUSTER),
        share=np.full(len(prefixes), 0.5),
    )


def spelling_hierarchy(words: Sequence[str], population: int) -> Hierarchy:
    """Nest words by shape, then by letters from either end.

    Only the first `population` words count towards the shares, so the seed cannot change them.
    """
    forms = list(map(fold, words))
    endings = Spellings([form[-LETTERS:] for form in forms]).last_letters(LETTERS)
    beginnings = Spellings([form[LETTERS - 1 :: -1] for form in forms]).last_letters(LETTERS)
    steps = [(0, BY_SHAPE, np.array([ord(shape(word)[0]) for word in words]))]
    for first, split, symbols in (
        (FIRST_ENDING, BY_ENDING, endings),
        (FIRST_BEGINNING, BY_BEGINNING, beginnings),
    ):
        steps += [(first + n - 1 if n else SHAPE_LEVEL, split, symbols[n]) for n in range(LETTERS)]

    nodes = np.zeros((len(steps) + 1, len(words)), np.int32)
    parents, sizes = [np.array([NO_NODE])], [np.array([population])]
    for level, (above, _, symbol) in enumerate(steps, start=1):
        found, node_of = np.unique(
            nodes[above].astype(np.int64) << 32 | symbol, return_inverse=True
        )
        nodes[level] = node_of + sum(map(len, parents))
        parents.append(found >> 32)
        sizes.append(np.bincount(node_of[:population], minlength=len(found)))
    parent, size = np.concatenate(parents), np.concatenate(sizes)
    levels = np.repeat(np.arange(len(parents), dtype=np.int8), list(map(len, parents)))
    splits = np.array([STOP] + [split for _, split, _ in steps], np.int8)
    return Hierarchy(nodes, parent, levels, splits[levels], size / size[parent.clip(0)].clip(1))


def next_level(level: Ints, split: Ints) -> Ints:
    """Return the spelling level that a split by spelling leads to."""
    return np.where((level == SHAPE_LEVEL) & (split == BY_BEGINNING), FIRST_BEGINNING, level + 1)
