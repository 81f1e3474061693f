import numpy as np
import pytest

from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import load
from lexacq.seeds.tagged import read_tagged
from lexacq.tagging import stored
from lexacq.tagging.training import train

# The first word settles the last, which a chain cannot see from so far.
TAUGHT = [
    [(first, "A"), ("o", "O"), ("o", "O"), ("x", tag)] for first, tag in ("aN", "bV", "bV")
] * 20
TEXT = [[word for word, _ in sentence] for sentence in TAUGHT]


class FirstWord:
    name = "first word"

    def token_vectors(self, sentences):
        return np.array([[words[0] == "a", 7.0] for words in sentences for _ in words])


def trained(sentences, encoder):
    corpus = read_corpus(TEXT, tokenizer=TokenizerSettings())
    return train(
        load({"a": "A", "b": "A", "o": "O", "x": "N V"}), corpus, sentences, encoder=encoder
    )


@pytest.mark.parametrize(("encoder", "different"), [(FirstWord(), True), (None, False)])
def test_an_encoder_brings_what_the_chain_cannot_see(encoder, different):
    one, _, other = trained(list(read_tagged(TAUGHT)), encoder).tag([TEXT[0], [], TEXT[1]])
    assert ((one.tags[-1], other.tags[-1]) == ("N", "V")) == different


def test_a_saved_model_opens_its_encoder_by_name(monkeypatch):
    monkeypatch.setattr("lexacq.features.encoder.Encoder", {"first word": FirstWord()}.get)
    model = trained(list(read_tagged(TAUGHT)), FirstWord())
    assert stored.from_bytes(stored.to_bytes(model)).tag(TEXT) == model.tag(TEXT)


def test_an_encoder_is_left_out_with_no_sentences_to_weigh_it(caplog):
    assert trained([], FirstWord()).projection is None
    assert "--tagged" in caplog.text


def test_an_encoder_that_says_nothing_is_left_out(caplog):
    silent = FirstWord()
    silent.token_vectors = lambda sentences: np.ones((sum(map(len, sentences)), 2))
    assert trained(list(read_tagged(TAUGHT)), silent).projection is None
    assert "did not help" in caplog.text
