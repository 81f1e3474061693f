from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexacq import InputError
from lexacq.clustering import MAX_CLUSTERS, brown_tree
from lexacq.clustering.brown import MAX_TOKENS, Clustering
from lexacq.clustering.merging import loss
from lexacq.clustering.window import FIRST, TABLE_SIZE
from tests.clustering.reference import assert_best, corpus_of, generated, merged


def check_every_merge(corpus, size):
    """Replay the merges against a search of all pairs, and return the clusters after each."""
    clustering = Clustering(corpus.counts, corpus.bigrams, size)
    clustering.add_words()
    clustering.merge_clusters()
    window = {word: [word] for word in range(size)}
    history = [window]
    for word, pair in enumerate(clustering.merges.tolist(), size):
        if word < len(corpus.words):
            window = window | {word: [word]}
        assert_best(corpus, window, pair, combinations(window, 2))
        kept, absorbed = (corpus.counts[window[head]].sum() for head in pair)
        assert kept >= absorbed or word == pair[1]
        history.append(window := merged(window, *pair))
    return history


@pytest.mark.parametrize("seed", range(12))
def test_each_merge_is_the_best_of_all_pairs(seed):
    check_every_merge(corpus_of(generated(seed), stream=seed % 2), 2 + seed)


@pytest.mark.parametrize("scale", [TABLE_SIZE // 20, TABLE_SIZE, 5_000_000])
def test_counts_beyond_the_table(scale):
    check_every_merge(corpus_of(generated(0), scale=scale), 8)


@given(
    st.lists(st.lists(st.integers(0, 11), min_size=1, max_size=12), min_size=1, max_size=6),
    st.integers(1, 6),
    st.booleans(),
)
def test_tiny_texts_full_of_ties_and_repeats(sentences, size, stream):
    corpus = corpus_of(sentences, stream=stream)
    check_every_merge(corpus, min(size, len(corpus.words)))


@pytest.mark.parametrize("seed", range(6))
def test_the_floors_hold_after_every_word(seed):
    # A floor that is a little too high seldom changes a merge, so look at the floors themselves.
    corpus = corpus_of(generated(seed, words=80, sentences=150))
    clustering = Clustering(corpus.counts, corpus.bigrams, 10)
    w = clustering.window
    for step in range(len(corpus.words) + 9):
        clustering._run(range(step, step + 1), False, "", lambda *_: None)
        for a, b in combinations(FIRST + np.flatnonzero(w.size[FIRST:]), 2):
            assert loss(w, a, b) >= (w.floor[a] + w.floor[b]) / 2 - 1e-9


def test_cuts_are_the_clusters_that_stood_during_the_run():
    corpus = corpus_of(generated(1))
    tree = brown_tree(corpus, 9)
    for window in check_every_merge(corpus, 9)[-9:]:
        cluster_of = tree.cut(len(window))[tree.leaf_of]
        cut = [np.flatnonzero(cluster_of == k).tolist() for k in range(len(window))]
        assert sorted(cut) == sorted(map(sorted, window.values()))


def test_paths_follow_the_merges_and_the_larger_child_takes_bit_0():
    corpus = corpus_of(generated(2))
    tree = brown_tree(corpus, 12)
    bits = [*tree.paths, *tree.forks()]
    sizes = list(np.bincount(tree.leaf_of, corpus.counts))
    for node, (zero, one) in enumerate(tree.merges, tree.leaves):
        assert (bits[zero], bits[one]) == (bits[node] + "0", bits[node] + "1")
        assert sizes[zero] >= sizes[one] > 0
        sizes.append(sizes[zero] + sizes[one])
    assert bits[-1] == ""


@pytest.mark.parametrize(
    ("text", "clusters", "paths"),
    [("a", 5, ["0"]), ("aaa", 1, ["0"]), ("abca", 1, ["0"]), ("aba", 5, ["0", "1"])],
)
def test_the_smallest_trees(text, clusters, paths):
    tree = brown_tree(corpus_of([text]), clusters)
    assert tree.paths == paths
    assert set(tree.leaf_of) == set(range(len(paths)))
    assert tree.cut(1).tolist() == [0] * len(paths)


@pytest.mark.parametrize("k", [0, 3])
def test_a_cut_must_fit_the_tree(k):
    with pytest.raises(ValueError, match="from 1 to 2"):
        brown_tree(corpus_of(["ab"]), 2).cut(k)


@pytest.mark.parametrize("clusters", [-1, 0, MAX_CLUSTERS + 1])
def test_the_limits_on_clusters(clusters):
    with pytest.raises(InputError, match="Give 1 to 10,000"):
        brown_tree(corpus_of(["ab"]), clusters)


def test_counts_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="tokens"):
        brown_tree(corpus_of(["ab"], scale=MAX_TOKENS), 2)
