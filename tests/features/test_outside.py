"""Evidence from outside the text: its weight, an encoder's plumbing, and a related language."""

from collections import Counter

import numpy as np
import pytest

import lexacq
from lexacq.corpus import read_corpus
from lexacq.errors import InputError
from lexacq.features import encoder, encoder_cache
from lexacq.features.related import joined
from lexacq.features.sources import optional_source
from lexacq.features.text import Text
from lexacq.features.weighing import weigh
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.refinement import first_guess
from lexacq.seeds.labels import label

# Neither spelling nor use shows these tags, so only outside evidence can.
RANDOM = np.random.default_rng(0)
WORDS = list(dict.fromkeys("".join(RANDOM.choice(list("abdegiklmo"), 6)) for _ in range(300)))
TAGS = {word: str(RANDOM.choice(["NOUN", "VERB", "ADJ"])) for word in WORDS}
SENTENCES = RANDOM.choice(WORDS, (300, 8)).tolist()
SEED = {word: TAGS[word] for word in WORDS[:80]}


def counted(sentences):
    return read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))


def accuracy(lexicon):
    return np.mean([lexicon[word].tags == (TAGS[word],) for word in lexicon if word not in SEED])


@pytest.fixture(scope="module")
def plain():
    return Text(counted(SENTENCES))


@pytest.fixture(scope="module")
def labels(plain):
    seed = Lexicon({word: Entry((tag,)) for word, tag in (SEED | {"absent": "NOUN"}).items()})
    return label(plain.corpus.words, plain.corpus.counts, seed)


def with_blocks(text, **blocks):
    sources = [optional_source(name, block.copy) for name, block in blocks.items()]
    return Text(text.corpus, lambda: text.tree, sources)


def noise(text):
    return np.random.default_rng(1).normal(0, 0.25, (text.corpus.boundary, 16)).astype(np.float32)


def test_the_seed_weighs_a_telling_block_and_drops_noise(plain, labels):
    telling = np.array([[TAGS[word] == tag for tag in labels.tags] for word in plain.corpus.words])
    text = with_blocks(plain, noise=noise(plain), telling=telling.astype(np.float32))
    weights, gains = weigh(text.features(labels.words), labels, np.ones(len(SEED)))
    assert (weights, gains["noise"]) == ({"noise": 0, "telling": 4}, 0)
    assert gains["telling"] > 0.9


def test_a_block_that_does_not_help_changes_nothing(plain, labels):
    found = first_guess(with_blocks(plain, noise=noise(plain)), labels)
    assert np.array_equal(found.shares, first_guess(plain, labels).shares)


@pytest.mark.parametrize("text", [None, SENTENCES[:100]])
def test_a_related_lexicon_informs_the_guesses_even_by_tags_of_its_own(text):
    related = {word: tag.replace("ADJ", "STATIVE") for word, tag in TAGS.items()}
    lexicon = lexacq.build(SENTENCES, SEED, prior_from=related, prior_corpus=text)
    assert accuracy(lexicon) > 0.9 > 0.5 > accuracy(lexacq.build(SENTENCES, SEED))
    assert [(aid.kind, aid.weight > 0) for aid in lexicon.record.aids] == [("related", True)]


@pytest.mark.parametrize("related", [{"λόγος": "NOUN", "και": "CCONJ"}, {WORDS[0]: "ADJ"}])
def test_a_lexicon_with_nothing_to_tell_is_left_out(related):
    lexicon = lexacq.build(SENTENCES, SEED, prior_from=related)
    assert dict(lexicon) == dict(lexacq.build(SENTENCES, SEED))
    assert lexicon.record.aids[0].weight == 0


def test_a_lexicon_that_has_seen_the_seed_voids_the_guarantee(caplog):
    seed = {word: "VERB" if "a" in word else "NOUN" for word in WORDS[:150]}
    assert lexacq.build(SENTENCES, seed, prior_from={WORDS[-1]: "NOUN"}).record.guarantee
    assert lexacq.build(SENTENCES, seed, prior_from=seed).record.guarantee is None
    assert "repeats most of the seed" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prior_corpus": SENTENCES}, "Add --prior-from"),
        ({"prior_corpus": [["ένα", "και"]], "prior_from": TAGS}, "No word of --prior-corpus"),
        ({"encoder": "any", "refine": "none"}, "Leave out --refine"),
    ],
)
def test_options_that_could_do_nothing_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        lexacq.build(SENTENCES, SEED, **options)


def test_joined_corpora_are_as_if_counted_together():
    first, second = SENTENCES[:20], SENTENCES[15:50]
    own, expected = counted(first), counted(first + second)
    both, ids = joined(own, counted(second))
    assert [both.words[i] for i in ids] == list(own.words)
    order = np.array([*map(both.words.index, expected.words), both.boundary])
    assert np.array_equal(both.counts[order[:-1]], expected.counts)
    assert np.array_equal(both.bigrams[order][:, order].toarray(), expected.bigrams.toarray())
    assert np.array_equal(np.hstack([*both.replay()]), order[np.hstack([*expected.replay()])])


def test_a_few_sentences_cover_every_word(plain):
    corpus = plain.corpus
    chosen = encoder.covering(corpus)
    read = np.bincount(np.hstack(chosen), minlength=corpus.boundary)
    assert (read >= corpus.counts.clip(max=encoder.OCCURRENCES)).all()
    spelt = Counter(tuple(corpus.words[i] for i in ids) for ids in chosen)
    assert spelt <= Counter(map(tuple, SENTENCES))
    assert len(chosen) < 0.7 * len(SENTENCES)


def test_a_missing_extra_gets_one_message(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda name: name != "torch")
    with pytest.raises(InputError, match=r"lexacq\[encoder\]"):
        lexacq.build(SENTENCES, SEED, encoder="any")


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder_cache, "folder", lambda: tmp_path / "vectors")
    return lambda name, value: encoder_cache.kept(name, lambda: np.full((9, 9), value))[0, 0]


def test_damaged_vectors_are_made_again(kept):
    assert (kept("a", 1), kept("a", 2)) == (1, 1)
    path = encoder_cache.folder() / "a.npz"
    path.write_bytes(path.read_bytes().replace(np.float16(1).tobytes() * 9, bytes(18)))
    assert (kept("a", 3), kept("a", 4)) == (3, 3)


def test_a_full_cache_loses_only_old_vectors(kept, monkeypatch):
    monkeypatch.setattr(encoder_cache, "MOST_BYTES", 1)
    kept("a", 1)
    (encoder_cache.folder() / "mine.npz").write_text("someone's own")
    kept("b", 1)
    assert {path.name for path in encoder_cache.folder().iterdir()} == {"b.npz", "mine.npz"}


def test_a_cache_that_cannot_be_written_costs_only_a_warning(kept, caplog):
    encoder_cache.folder().touch()
    assert kept("a", 1) == 1
    assert "LEXACQ_CACHE" in caplog.text
