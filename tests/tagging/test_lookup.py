import numpy as np
import pytest
from scipy import sparse

from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import load
from lexacq.tagging.guessing import AFFIX_WEIGHT, MOST_GUESSES, SMOOTHING, Guesser
from lexacq.tagging.lookup import look_up

TAGS = {"may": "AUX", "May": "NAME", "o'er": "ADP", "hy\u00adphen": "MARK", "7": "NUM", ".": "STOP"}
TAGS |= dict.fromkeys(["slowly", "badly", "sadly", "oddly"], "ADV")
TAGS |= dict.fromkeys(["unkind", "unfair", "untrue", "unwell"], "ADJ")


@pytest.fixture(scope="module")
def lookup():
    corpus = read_corpus([["may"]], tokenizer=TokenizerSettings())
    return lambda words, tags=TAGS: look_up(words, load(tags), corpus)


@pytest.mark.parametrize(
    ("word", "tag", "guessed"),
    [
        ("may", "AUX", False),
        ("May", "NAME", False),
        ("MAY", "AUX", False),
        ("O’er", "ADP", False),
        ("hyphen", "MARK", False),
        ("boldly", "ADV", True),
        ("unsafe", "ADJ", True),
        ("1984", "NUM", True),
        ("?", "STOP", True),
    ],
)
def test_a_word_is_found_or_guessed(lookup, word, tag, guessed):
    found = lookup([word])
    assert found.tags[found.shares.argmax()] == tag
    assert found.guessed.tolist() == [guessed]
    assert found.shares.sum() == pytest.approx(1)


def test_guesses_keep_their_places(lookup):
    found = lookup(["boldly", "may", "unsafe"] * 3)
    assert np.take(found.tags, found.shares.argmax(axis=1)).tolist() == ["ADV", "AUX", "ADJ"] * 3


def test_a_word_with_no_clue_gets_few_tags(lookup):
    assert lookup(["?"], {f"w{n}": f"T{n}" for n in range(100)}).shares.nnz == MOST_GUESSES


def test_a_guess_matches_its_formula():
    words, shares = ["ab", "cb", "ad", "Ab"], np.random.default_rng(0).dirichlet([5] * 3, 4)

    def backed_off(start, *tests):
        for test in tests:
            tally = sum(
                (row for word, row in zip(words, shares, strict=True) if test(word)), np.zeros(3)
            )
            start = (tally + SMOOTHING * start) / (tally.sum() + SMOOTHING)
        return start

    by_shape = backed_off(shares.mean(axis=0), str.islower)
    by_suffix = backed_off(by_shape, lambda word: word in ("ab", "cb"))
    by_prefix = backed_off(by_shape, lambda word: word in ("ab", "ad"))
    odds = by_shape * (by_suffix * by_prefix / by_shape**2) ** AFFIX_WEIGHT
    found = Guesser(words, sparse.csr_array(shares), np.ones(4)).guess(["axb"]).as_array(3)
    np.testing.assert_allclose(found.toarray()[0], odds / odds.sum())
