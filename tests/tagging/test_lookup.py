import numpy as np
import pytest

from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import load
from lexacq.tagging.guessing import MOST_GUESSES
from lexacq.tagging.lookup import Lookup

TAGS = {"may": "AUX", "May": "NAME", "o'er": "ADP", "hy\u00adphen": "MARK", "7": "NUM", ".": "STOP"}
TAGS |= dict.fromkeys(["slowly", "badly", "sadly", "oddly"], "ADV")
TAGS |= dict.fromkeys(["unkind", "unfair", "untrue", "unwell"], "ADJ")


@pytest.fixture(scope="module")
def lookup():
    return Lookup(load(TAGS), read_corpus([["may"]], tokenizer=TokenizerSettings()))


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
    found = lookup.look_up([word])
    assert lookup.tags[found.shares.argmax()] == tag
    assert len(found.guessed) == guessed
    assert found.shares.sum() == pytest.approx(1)


def test_guesses_keep_their_order_across_blocks(lookup):
    shares = lookup.look_up(["boldly", "may", "unsafe"] * 1500).shares
    assert np.take(lookup.tags, shares.argmax(axis=1)).tolist() == ["ADV", "AUX", "ADJ"] * 1500


def test_a_word_with_no_clue_gets_few_tags():
    lexicon = load({f"w{number}": f"T{number}" for number in range(100)})
    lookup = Lookup(lexicon, read_corpus([["w1"]], tokenizer=TokenizerSettings()))
    assert lookup.look_up(["?"]).shares.nnz == MOST_GUESSES
