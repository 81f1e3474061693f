"""Small vocabularies with a known cluster tree."""

from itertools import product

import numpy as np

from lexacq.clustering import ClusterTree, forks_between
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.labels import label


def lexicon(tags_of):
    return Lexicon({word: Entry(tuple(tags.split())) for word, tags in tags_of.items()})


def labels_of(words, seed):
    """Label `words`, which get Zipfian counts in their order."""
    return label(words, 1 + len(words) // np.arange(1, len(words) + 1), lexicon(seed))


def balanced_tree(leaf_of, depth):
    paths = ["".join(bits) for bits in product("01", repeat=depth)]
    forks = sorted(forks_between(paths), key=len, reverse=True)
    return ClusterTree.from_forks(np.array(leaf_of), paths, forks)


def language(size, noise=0.0, depth=5, draw=0):
    """Return gold tags and a tree. Capitals, -ed, un- and the first Brown bit give the tags."""
    random = np.random.default_rng(draw)
    gold, leaf_of = {}, []
    while len(gold) < size:
        stem, leaf = "".join(random.choice(list("abiklmost"), 6)), len(gold) % 2**depth
        if leaf < 2 ** (depth - 1):
            kinds = [(f"{stem}ed", "ADJ VERB"), (stem, "NOUN")]
        else:
            kinds = [(f"un{stem}", "ADJ"), (stem, "ADV")]
        word, tags = [*kinds, (stem.title(), "NAME")][random.integers(3)]
        if word not in gold:
            gold[word] = random.choice(["NOUN", "VERB"]) if random.random() < noise else tags
            leaf_of.append(leaf)
    return gold, balanced_tree(leaf_of, depth)


def draw(gold, size, number=0):
    words = np.random.default_rng(number).choice(list(gold), size, replace=False)
    return {str(word): gold[word] for word in words}


def spelled(labels, rows):
    return [" ".join(np.compress(row, labels.tags)) for row in rows]
