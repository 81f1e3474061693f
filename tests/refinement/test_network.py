"""The networks, and what describes words to them, against the formulas written out."""

import numpy as np
import pytest
from scipy.special import softmax

from lexacq.corpus import read_corpus
from lexacq.features import profiles
from lexacq.options import TokenizerSettings
from lexacq.refinement.network import Inputs, Network
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Seed, SeedEntry


def test_a_network_scores_each_candidate_from_all_three_kinds_of_feature():
    random = np.random.default_rng(0)
    shapes = (2, 6), (3, 6), (4, 6), 6, (6, 5), 5, (5, 1)
    net = Network(*map(random.standard_normal, shapes))
    words, tags, pairs, offset = map(random.random, [(700, 2), (9, 3), (700, 3, 4), (700, 3)])
    candidates = random.integers(9, size=(700, 3))
    features = np.dstack([words[:, None].repeat(3, axis=1), tags[candidates], pairs])
    first = (features @ np.vstack(net[:3]) + net.first_bias).clip(0)
    odds = (first @ net.hidden + net.second_bias).clip(0) @ net.output[:, 0] + offset
    found = net.chances(Inputs(words, tags, pairs, candidates, offset))
    assert found == pytest.approx(softmax(odds, axis=1))


def test_each_words_first_tokens_are_kept_with_their_neighbours(monkeypatch):
    monkeypatch.setattr(profiles, "MOST_TOKENS", 2)
    corpus = read_corpus([list("aba"), list("ac")], tokenizer=TokenizerSettings("whitespace"))
    tokens, names = (
        profiles.first_tokens(corpus.counts, corpus.replay()),
        np.array([*corpus.words, "_"]),
    )
    rows = np.vstack([tokens.around[:2], tokens.words, tokens.around[2:]]).T
    assert ["".join(names[row]) for row in rows] == ["__aba", "aba_a", "_aba_", "_ac__"]


def test_tagged_uses_and_the_usual_tag_tilt_a_seed_words_shares():
    both = "N", "V"
    said = SeedEntry(both), SeedEntry(both, uses={"V": 9}), SeedEntry(both, usual="N")
    labels = label(list("abc"), np.ones(3, int), Seed(dict(zip("abc", said, strict=True))))
    assert labels.shares[:, 0] == pytest.approx([0.5, 0.05, 0.75])
