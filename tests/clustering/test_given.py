from itertools import combinations

import numpy as np
import pytest

from lexacq.clustering import brown_tree, given_tree
from tests.clustering.reference import assert_best, corpus_of, generated, merged


def bits_of(tree):
    return [tree.paths[leaf] for leaf in tree.leaf_of]


def leaves_of(tree, words):
    return {leaf: [w for w in words if tree.leaf_of[w] == leaf] for leaf in range(tree.leaves)}


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_our_own_tree_is_recovered(seed):
    corpus = corpus_of(generated(seed, sentences=200))
    tree = brown_tree(corpus, 15)
    assert given_tree(corpus, bits_of(tree), None).merges.tolist() == tree.merges.tolist()


def test_siblings_of_any_tree_merge_least_loss_first():
    corpus = corpus_of(generated(5))
    tree = given_tree(corpus, [f"{word % 16:04b}" for word in range(len(corpus.words))], None)
    leaves = leaves_of(tree, range(len(corpus.words)))
    clusters = {tree.paths[leaf]: words for leaf, words in leaves.items()}
    for fork in tree.forks():
        siblings = [(a, b) for a, b in combinations(clusters, 2) if a[:-1] == b[:-1]]
        assert_best(corpus, clusters, (fork + "0", fork + "1"), siblings)
        clusters = merged(clusters, fork + "0", fork + "1")
        clusters[fork] = clusters.pop(fork + "0")
    assert list(clusters) == [""]


def test_words_without_a_path_join_their_best_leaf_in_turn():
    corpus = corpus_of(generated(6))
    bits = [f"{word % 8:03b}" if word % 3 else None for word in range(len(corpus.words))]
    tree = given_tree(corpus, bits, None)
    assert all(given in (None, found) for given, found in zip(bits, bits_of(tree), strict=True))
    clusters = leaves_of(tree, np.flatnonzero(bits))
    for word in range(0, len(bits), 3):
        clusters["new"], chosen = [word], (tree.leaf_of[word], "new")
        assert_best(corpus, clusters, chosen, [(leaf, "new") for leaf in range(tree.leaves)])
        clusters = merged(clusters, *chosen)


def test_leaves_that_the_corpus_lacks_are_dropped_and_the_order_kept():
    tree = given_tree(corpus_of(["abc"]), ["11", "000", "10"], ["00", "1", "0", ""])
    assert bits_of(tree) == ["11", "000", "10"]
    assert tree.merges.tolist() == [[1, 2], [0, 3]]
