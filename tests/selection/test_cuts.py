"""The paper's methods, against their definitions written out naively."""

from collections import Counter
from math import log

import numpy as np
import pytest

from lexacq.selection import select
from lexacq.selection.bounds import paper_bound
from lexacq.selection.candidates import Sample
from lexacq.selection.cuts import CutLearner
from lexacq.selection.priors import SetPrior
from tests.selection.toys import balanced_tree, draw, labels_of, language, lexicon, spelled

GOLD, TREE = language(900, noise=0.2)
SEED = draw(GOLD, 70)
LABELS = labels_of(list(GOLD), SEED)


def candidates(method, labels=LABELS, tree=TREE, related=None):
    sample, prior = Sample.of(labels, len(tree.leaf_of)), SetPrior(labels.tags, related=related)
    return list(CutLearner(sample, tree, prior, method).candidates())


@pytest.mark.parametrize("method", ["n-uni", "n-joint", "risk"])
def test_each_cut_has_its_commonest_sets_and_the_papers_prior(method):
    overall = Counter(sorted(SEED.values()))
    found = candidates(method)
    assert [candidate.point.size for candidate in found] == [10, 20, 30, 32]
    for candidate in found:
        cluster_of = dict(zip(GOLD, TREE.cut(candidate.point.size)[TREE.leaf_of], strict=True))
        cost, right = log(len(found)), 0
        for cluster, tags in enumerate(spelled(LABELS, candidate.sets[:-1])):
            votes = Counter(SEED[word] for word in SEED if cluster_of[word] == cluster)
            assert (votes[tags], overall[tags]) == max((votes[t], overall[t]) for t in overall)
            cost += log(len(SEED) / overall[tags] if method == "n-joint" else len(overall))
            right += votes[tags]
        bound = paper_bound(1 - right / 70, seen=70, unseen=830, cost=cost)
        assert (candidate.cost, candidate.point.bound) == pytest.approx((cost, bound))


@pytest.mark.parametrize(
    ("method", "criterion"), [("n-uni", "bound"), ("multi", "bound"), ("risk", "seed_error")]
)
def test_the_least_of_the_curve_is_chosen(method, criterion):
    hypothesis = select(LABELS, TREE, method=method).hypothesis
    offered = hypothesis.curve[1:]
    assert hypothesis.chosen == min(offered, key=lambda point: getattr(point, criterion))
    assert (hypothesis.chosen.size > 10) == (method == "risk")


def test_multi_takes_the_commonest_tags_up_to_each_share():
    words = list("abcdefghijk")
    labels = labels_of(words, dict(zip(words, "AAABBBBBCC", strict=False)))
    found = candidates("multi", labels, balanced_tree([0] * 11, 0))
    sets = [spelled(labels, candidate.sets)[0] for candidate in found]
    assert sets == ["B", "B", "B", "A B", "A B", "A B", "A B C"]
    losses = [candidate.point.seed_error for candidate in found]
    assert losses == pytest.approx([0.5] * 3 + [0.6] * 3 + [2 / 3])


def test_binary_votes_on_each_tag_then_fills_the_gaps():
    words = list("abcdefghijkl")
    tags = ["A B", "A C", "B C", "A B", "A", "B", "C", "C"]
    labels = labels_of(words, dict(zip(words, tags, strict=False)))
    (found,) = candidates("binary", labels, balanced_tree([0] * 4 + [1] * 5 + [0] * 3, 1))
    assert spelled(labels, found.predict(np.array([8, 9]))) == ["C", "A B"]
    assert "25% of words left without a tag" in found.description


def test_a_related_language_takes_the_seeds_place_in_the_joint_prior():
    related = lexicon({"x": "NOUN", "y": "NOUN", "z": "ADV", "w": "ADJ VERB"})
    candidate = candidates("n-joint", related=related)[0]
    shares = {"NOUN": 0.5, "ADV": 0.25, "ADJ VERB": 0.25}
    base = {1: 1 / 2 / 5, 2: 1 / 4 / 10}
    chances = [
        0.8 * shares.get(tags, 0) + 0.2 * base[len(tags.split())]
        for tags in spelled(LABELS, candidate.sets[:-1])
    ]
    assert candidate.cost == pytest.approx(log(4) - np.log(chances).sum())
