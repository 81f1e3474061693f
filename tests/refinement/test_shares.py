import numpy as np
import pytest
from scipy import sparse

import lexacq
from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.options import TokenizerSettings
from lexacq.refinement import shares
from lexacq.refinement.shares import estimate_shares, revised
from lexacq.seeds.seed import SeedEntry

TEXT = [f"the {noun}" for noun in ["dog", "cat", "hen"] * 20 + ["fish"] * 9 + ["run"]]
TEXT += [f"we {verb} it" for verb in ["eat", "see", "do"] * 20 + ["run"] * 9 + ["fish"]]
NOUN, VERB, OTHER = range(3)
SETS = {"the": [OTHER], "we": [OTHER], "it": [OTHER], "fish": [NOUN, VERB], "run": [NOUN, VERB]}
SETS |= {noun: [NOUN] for noun in ("dog", "cat", "hen")} | {v: [VERB] for v in ("eat", "see", "do")}


@pytest.fixture(scope="module")
def corpus():
    return read_corpus([line.split() for line in TEXT], tokenizer=TokenizerSettings())


@pytest.fixture
def given(corpus):
    return np.array([[float(tag in SETS[word]) for tag in range(3)] for word in corpus.words])


@pytest.mark.parametrize("training", [1000, 9])
def test_a_word_leans_to_the_tag_of_the_words_used_like_it(corpus, given, training, monkeypatch):
    monkeypatch.setattr(shares, "MOST_ROWS", training)
    found = estimate_shares(
        Text(corpus).features(), sparse.csr_array(given), np.arange(len(given))
    ).toarray()
    assert found[corpus.words.index("fish"), NOUN] > 0.7
    assert found[corpus.words.index("run"), VERB] > 0.7
    np.testing.assert_array_equal(found > 0, given > 0)
    np.testing.assert_allclose(found.sum(axis=1), 1)


def test_other_words_keep_their_shares(corpus, given):
    fish = corpus.words.index("fish")
    given[fish] = 0.25, 0.75, 0
    listed = np.delete(np.arange(len(given)), fish)
    found = estimate_shares(Text(corpus).features(), sparse.csr_array(given), listed).toarray()
    assert found[fish].tolist() == [0.25, 0.75, 0]


def test_the_kernel_matches_its_formula(corpus, given):
    given /= given.sum(axis=1, keepdims=True)
    bigrams = corpus.bigrams.toarray()
    sides = [side[:-1] for side in (bigrams, bigrams.T)]
    tags = np.pad(given, (0, 1))
    tags[-1, -1] = 1
    runs = Text(corpus).features().block("short runs").toarray()

    def naive(i, j):
        one, other = corpus.words[i], corpus.words[j]
        m, n = corpus.counts[[i, j]]
        by_words = np.mean([np.sqrt(s[i] * s[j] / (m + 1) / (n + 1)).sum() for s in sides])
        by_tags = np.mean([np.sqrt((s[i] @ tags) * (s[j] @ tags) / m / n).sum() for s in sides])
        distance = shares.TAG_SHARPNESS * (1 - by_tags)
        distance += shares.LENGTH_SHARPNESS * np.log(len(one) / len(other)) ** 2
        spelling = 0.15 * runs[i] @ runs[j] + 0.25 * (one == other)
        return (1 + by_words) / 2 * np.exp(-distance) + spelling

    words = np.arange(len(given))
    found = shares._kernel_to(words[:5], Text(corpus).features(), sparse.csr_array(given))(words)
    np.testing.assert_allclose(found, [[naive(i, j) for j in range(5)] for i in words], atol=1e-5)


def test_many_uses_outweigh_the_estimate_and_few_do_not():
    estimate = {"AUX": 0.1, "NOUN": 0.9}
    many = revised(estimate, SeedEntry(("AUX", "NOUN"), {"AUX": 99, "NOUN": 1}))
    assert many["AUX"] == pytest.approx(0.98, abs=0.01)
    assert revised(estimate, SeedEntry(("AUX", "NOUN"), {"AUX": 1, "NOUN": 1}))["AUX"] < 0.4


@pytest.mark.parametrize("uses", [{}, {"NOUN": 50, "VERB": 9}])
def test_the_usual_tag_comes_first_whatever_else_is_known(uses):
    found = revised({"AUX": 0.001, "NOUN": 0.999}, SeedEntry(("AUX", "NOUN"), uses, "AUX"))
    assert found["AUX"] > found["NOUN"]
    assert sum(found.values()) == pytest.approx(1)


def test_a_tagged_texts_counts_become_the_lexicons_shares(tmp_path):
    rows = [f"1\tfish\t_\t{t}\t_\t_\t_\t_\t_\t_\n\n" for t in ["VERB"] * 99 + ["NOUN"]]
    (tmp_path / "seed.conllu").write_text("".join(rows))
    fish = lexacq.build([line.split() for line in TEXT], tmp_path / "seed.conllu")["fish"]
    assert (fish.tags, fish.listed) == (("VERB", "NOUN"), False)
    assert fish.probabilities["VERB"] == pytest.approx(0.98, abs=0.01)
