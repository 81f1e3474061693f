import numpy as np
import pytest
from scipy import sparse

from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.tagging import estimate_shares, shares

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


@pytest.mark.parametrize("teachers", [1000, 9])
def test_a_word_leans_to_the_tag_of_the_words_used_like_it(corpus, given, teachers, monkeypatch):
    monkeypatch.setattr(shares, "MOST_TEACHERS", teachers)
    found = estimate_shares(corpus, sparse.csr_array(given), np.arange(len(given))).toarray()
    assert found[corpus.words.index("fish"), NOUN] > 0.7
    assert found[corpus.words.index("run"), VERB] > 0.7
    np.testing.assert_array_equal(found > 0, given > 0)
    np.testing.assert_allclose(found.sum(axis=1), 1)


def test_other_words_keep_their_shares(corpus, given):
    fish = corpus.words.index("fish")
    given[fish] = 0.25, 0.75, 0
    listed = np.delete(np.arange(len(given)), fish)
    found = estimate_shares(corpus, sparse.csr_array(given), listed).toarray()
    assert found[fish].tolist() == [0.25, 0.75, 0]
