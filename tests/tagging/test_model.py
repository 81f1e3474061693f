from unittest import mock

import numpy as np
import pytest

from lexacq import Entry, InputError, Lexicon
from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import load
from lexacq.tagging import em, hmm, newcomers
from lexacq.tagging.training import train

TEXT = ["the dog runs", "the cat sleeps", "we sing", "we eat", "we walk", "the walk ends"] * 20
TAGS = {"the": "D", "we": "P", "dog": "N", "cat": "N", "walk": "N V"}
TAGS |= dict.fromkeys(["runs", "sleeps", "sing", "eat", "ends"], "V")


def counted(text):
    return read_corpus([line.split() for line in text], tokenizer=TokenizerSettings())


def trained(lexicon, text=TEXT, rounds=em.ROUNDS):
    with mock.patch.object(em, "ROUNDS", rounds):
        return train(load(lexicon), counted(text))


def tags(model, text):
    return " ".join(model.tag([text.split()])[0].tags)


def with_entry(word, entry):
    return Lexicon({**load(TAGS), word: entry})


def test_context_settles_an_ambiguous_word():
    model = trained(TAGS)
    assert tags(model, "we walk") == "P V"
    assert tags(model, "the walk ends") == "D N V"


@pytest.mark.parametrize(("source", "expected"), [("inferred", "P V"), ("seed", "P N")])
def test_only_an_inferred_word_goes_beyond_its_tags(source, expected):
    entry = Entry(("N",), source, probabilities={"N": 0.6, "V": 0.4})
    assert tags(trained(with_entry("walk", entry)), "we walk") == expected


def test_the_lexicons_probabilities_outweigh_a_context():
    entry = Entry(("N", "V"), probabilities={"N": 1.0, "V": 0.0})
    assert tags(trained(with_entry("walk", entry)), "we walk") == "P N"


def test_a_lexicon_word_that_the_corpus_lacks_keeps_its_tags():
    assert tags(trained(TAGS | {"oh": "I"}), "the oh runs") == "D I V"


def test_many_rounds_do_not_drift_toward_a_rare_tag():
    text = [*TEXT, "oh"]
    model = trained(TAGS | {"the": "D X", "a": "D", "oh": "X"}, [*text, "a dog runs"], rounds=50)
    assert tags(model, "the dog runs") == "D N V"


def test_a_neighbouring_word_says_more_than_its_tag():
    text = ["of dog", "of cat", "to sing", "to eat", "of walk", "to walk"] * 20
    walk = Entry(("N", "V"), probabilities={"N": 0.5, "V": 0.5})
    model = trained(Lexicon({**load(TAGS | {"of": "X", "to": "X"}), "walk": walk}), text)
    assert [tags(model, "of walk"), tags(model, "to walk")] == ["X N", "X V"]


def test_training_holds_a_word_to_the_lexicons_shares():
    lexicon = with_entry("walk", Entry(("N", "V"), probabilities={"N": 0.9, "V": 0.1}))
    text = [*TEXT, *["we walk"] * 200]

    def share_of_nouns(rounds):
        model = trained(lexicon, text, rounds=rounds)
        uses = hmm.expected_counts(model.weights, counted(text).replay()).emissions
        return uses[model.weights.emissions.indptr[model.words.index("walk")]] / 240

    assert share_of_nouns(0) != pytest.approx(0.9, abs=0.01)
    assert share_of_nouns(9) == pytest.approx(0.9, abs=0.001)


def test_a_corrected_word_learns_its_shares_from_the_other_seed_words():
    known = {w: Entry((t,), probabilities={t: 1.0}) for w, t in TAGS.items() if w != "walk"}
    text = [line for line in TEXT if line != "the walk ends"]
    model = trained(Lexicon(known | {"walk": Entry(("N", "V"))}), text, rounds=0)
    assert model.shares[model.words.index("walk"), model.tags.index("V")] > 0.7


def test_em_learns_an_unknown_word_from_its_contexts():
    text = [*TEXT, *["the things runs"] * 20]
    assert tags(trained(TAGS, text, rounds=0), "things") == "V"  # by its -s
    model = trained(TAGS, text, rounds=20)
    assert model.tags[np.argmax(model.shares[model.words.index("things")])] == "N"


def test_empty_sentences_keep_their_places():
    model = trained(TAGS)
    assert [found.tags for found in model.tag([[], ["the"], []])] == [[], ["D"], []]
    assert model.tag([]) == []


def test_one_tag():
    assert tags(trained({"dog": "N"}), "the dog") == "N N"


def test_a_lexicon_of_another_language_is_refused():
    with pytest.raises(InputError, match="No word of the corpus"):
        trained({"ci": "N"})


def test_a_lexicon_that_lacks_most_tokens_is_remarked_on(caplog):
    trained(TAGS)
    assert not caplog.text
    trained({"we": "P"})
    assert "lacks 80% of the corpus's tokens" in caplog.text


def one_by_one(model, sentences):
    found = (model.tag([sentence])[0] for sentence in sentences)
    return [(tags, pytest.approx(confidences, rel=1e-12)) for tags, confidences in found]


def test_a_sentence_is_tagged_alike_alone_and_among_unknown_words():
    model = trained(TAGS)
    sentences = [["we", "walk"], ["THE", "blicks", "walk", "zat"], ["zat", "We", "walk", "blicks"]]
    assert one_by_one(model, sentences) == model.tag(sentences)
    assert [found.tags for found in model.tag(sentences)] == list(
        map(trained(TAGS).tags_of, sentences)
    )


def test_a_refused_sentence_leaves_the_new_words_right():
    model, words = trained(TAGS), ["blicks", "", "\0", "\ud800", "𞤢𞤣𞤤𞤢𞤥", "zat"]
    with pytest.raises(TypeError):
        model.tags_of(["blicks", None])
    assert model.tag([words]) == trained(TAGS).tag([words])


def test_only_a_word_with_a_choice_is_in_doubt():
    [(_, [we, walk])] = trained(TAGS).tag([["we", "walk"]])
    assert 0.5 < walk < we == pytest.approx(1)


def test_forgetting_guessed_words_changes_nothing(monkeypatch):
    sentences = [["we", f"{stem}s", "WALK", stem, "blick"] for stem in "abcdef"]
    expected = trained(TAGS).tag(sentences)
    monkeypatch.setattr(newcomers, "ROOM", 3)
    model = trained(TAGS)
    assert one_by_one(model, sentences) == expected
