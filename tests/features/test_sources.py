import numpy as np
import pytest

from lexacq.corpus import read_corpus
from lexacq.features.affixes import Spellings
from lexacq.features.sources import Features, Source
from lexacq.features.text import Text
from lexacq.options import TokenizerSettings


@pytest.fixture
def text():
    return Text(read_corpus([["The", "dog"], ["the", "cat"]], tokenizer=TokenizerSettings()))


def lengths(vocabulary, _):
    return {"size": np.array([[len(form)] for form in vocabulary.forms], np.float32)}


def test_a_source_is_one_function_and_one_row(text):
    features = Features(text.features().vocabulary, (Source(lengths, {"size": 4}),))
    assert features.matrix.vectors[:, 1].tolist() == [6] * 4


@pytest.mark.parametrize("weights", [{"other": 1}, {"size": 1, "other": 1}])
def test_a_block_that_is_not_both_made_and_used_is_an_error(text, weights):
    features = Features(text.features().vocabulary, (Source(lengths, weights),))
    with pytest.raises(LookupError, match="other"):
        features.block("other")


def test_the_text_is_described_again_only_for_new_absent_words(text):
    words = list(text.corpus.words)
    assert text.features(words) is text.features()
    assert len(text.features([*words, "hen"]).matrix) == 5


def test_last_letters_run_from_the_end():
    found = Spellings(["abc", "d"]).last_letters(2)
    assert found.T.tolist() == [[ord("c"), ord("b")], [ord("d"), 0]]
