"""Texts with more words than are learnt at once. The bound is lowered to keep them quick."""

import re
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from agglutinative import language, random_seed

import lexacq
from lexacq.api import memory
from lexacq.corpus import read_corpus
from lexacq.features import parts
from lexacq.features.text import Text
from lexacq.options import TokenizerSettings

SENTENCES, GOLD = language(3000)
SEED = random_seed(GOLD, 300)
BOUND = 1500


def build(seed=SEED, **options):
    return lexacq.build(SENTENCES, seed, clusters=30, **options)


def accuracy(lexicon):
    return np.mean([set(lexicon[w].tags) == set(GOLD[w]) for w in GOLD if w not in SEED])


def divide(monkeypatch):
    for name, value in ("MOST_WORDS", BOUND), ("PART_WORDS", BOUND), ("RUNS", 10):
        monkeypatch.setattr(parts, name, value)


@pytest.fixture
def divided(monkeypatch):
    divide(monkeypatch)


@pytest.fixture(scope="module")
def whole():
    return build()


@pytest.fixture(scope="module")
def corpus():
    return read_corpus(SENTENCES, tokenizer=TokenizerSettings("whitespace"))


def test_each_word_is_answered_for_once_by_a_part_that_has_the_seed(divided, corpus):
    answers = Counter()
    for part in Text(corpus).parts(SEED):
        words = part.text.corpus.words
        assert SEED.keys() <= set(words)
        assert len(words) <= BOUND + len(SEED)
        answers.update(filter(part.answers_for, [*words, "absent"]))
    assert answers == Counter([*corpus.words, "absent"])


def test_a_parts_words_have_their_own_contexts_with_stand_ins(divided, corpus):
    excerpt = (part := next(Text(corpus).parts(SEED))).text.corpus
    words, own = part.text.features().vocabulary, set(part.ids.tolist())
    assert excerpt.stand_ins[part.ids].tolist() == list(range(len(own)))
    ids = np.concatenate([[corpus.boundary], *corpus.replay()])
    places = [place for place, word in enumerate(ids.tolist()) if word in own]
    shown = excerpt.stand_ins[ids].tolist()
    for side, step, row in ("left", -1, 1), ("right", 1, 2):
        expected = Counter((shown[place], shown[place + step]) for place in places)
        assert dict(words.neighbours[side].todok().items()) == expected
        kept = zip(words.tokens.words.tolist(), words.tokens.around[row].tolist(), strict=True)
        assert Counter(kept) <= expected


def test_a_lexicon_built_in_parts_is_like_the_whole_one(whole, divided):
    lexicon = build(jobs=1)
    assert dict(lexicon) == dict(build(jobs=2)) != dict(whole)
    facts = [
        [(w, e.count, e.source, e.cluster) for w, e in one.items()] for one in (lexicon, whole)
    ]
    assert facts[0] == facts[1]
    assert accuracy(lexicon) > accuracy(whole) - 0.03
    assert 0.3 < lexicon.record.guarantee.accuracy < accuracy(lexicon)
    guesses = [entry.confidence for entry in lexicon.values() if entry.source == "inferred"]
    assert lexicon.record.quality.accuracy == pytest.approx(np.mean(guesses), abs=1e-4)


def test_parts_take_less_memory(whole, monkeypatch):
    def peak():
        tracemalloc.start()
        try:
            build(SEED | {"absent": ("NOUN",)}, jobs=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    at_once = peak()
    divide(monkeypatch)
    assert peak() < 0.75 * at_once


def test_unrefined_tags_do_not_depend_on_the_parts(monkeypatch):
    seed = SEED | {"absent": ("NOUN",)}
    expected = build(seed, refine="none")
    divide(monkeypatch)
    lexicon = build(seed, refine="none")
    assert [set(e.tags) for e in lexicon.values()] == [set(e.tags) for e in expected.values()]
    assert lexicon.record.quality == expected.record.quality


def test_lemmas_are_found_as_well_in_parts(monkeypatch, tmp_path):
    rows = (f"{word}\t{tags[0]}\t{word[:5]}\n" for word, tags in SEED.items())
    (seed := tmp_path / "seed.tsv").write_text("word\ttags\tlemma\n" + "".join(rows))

    def right():
        return np.mean([entry.lemma == word[:5] for word, entry in build(seed).items()])

    at_once = right()
    divide(monkeypatch)
    assert right() > at_once - 0.05 > 0.1


def test_suggest_review_and_train_never_describe_all_the_words(whole, divided, monkeypatch):
    features = Text.features

    def bounded(text, words=()):
        assert not text.is_divided
        return features(text, words)

    monkeypatch.setattr(Text, "features", bounded)
    suggested = {one.word for one in lexacq.suggest(SENTENCES, seed=SEED, words=20)}
    assert len(suggested - SEED.keys()) == 20
    assert list(whole)[-1] in lexacq.review(whole, SENTENCES)
    assert len(lexacq.train(whole, SENTENCES).tag(SENTENCES[0])) == len(SENTENCES[0])


def test_a_job_that_cannot_fit_is_refused_with_a_size_that_would(whole, monkeypatch):
    monkeypatch.setattr(memory, "TRIFLE", 0)
    monkeypatch.setattr(memory, "available", lambda: memory.FIXED + 25e6)
    monkeypatch.setattr("lexacq.clustering.brown.Clustering", None)  # so none is begun
    jobs = build, lambda: lexacq.suggest(SENTENCES), lambda: lexacq.review(whole, SENTENCES)
    for job in jobs:
        with pytest.raises(lexacq.InputError, match="3,000 different words need") as refusal:
            job()
        assert re.search(r"at most [12],000 different words", str(refusal.value))


def test_the_memory_available_follows_a_cap_on_address_space():
    resource, psutil = pytest.importorskip("resource"), pytest.importorskip("psutil")
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("this system does not enforce one")
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 2**28, limits[1]))
    try:
        assert 2**27 < memory.available() <= 2**28 + 2**24
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
