from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexacq
from lexacq.annotation import similar
from lexacq.annotation.examples import example_sentences, find_examples
from lexacq.annotation.missing_tags import find_missing_tags
from lexacq.annotation.similar import most_alike
from lexacq.clustering import brown_tree
from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.lexicon import Entry, Lexicon

LINES = st.lists(st.text("abcd", min_size=1, max_size=9).map(" ".join), min_size=1, max_size=9)
NOUNS, VERBS = [f"n{i}" for i in range(12)], [f"v{i}" for i in range(12)]
CLAUSES = [f"the {noun} will {verb} it" for noun, verb in product(NOUNS, VERBS)]


@given(lines=LINES, each=st.integers(1, 4), reach=st.integers(1, 3))
def test_examples_are_evenly_spread_occurrences_within_their_sentences(count, lines, each, reach):
    corpus = count(lines)
    sentences = [[corpus.words.index(word) for word in line.split()] for line in lines]
    in_pieces = replace(corpus, replay=lambda: (np.array([*s, corpus.boundary]) for s in sentences))
    ids = np.arange(corpus.boundary)[::-2]
    margin = [corpus.boundary] * reach
    expected = []
    for word in ids:
        every = [
            (margin + sentence + margin)[place : place + 2 * reach + 1]
            for sentence in sentences
            for place, token in enumerate(sentence)
            if token == word
        ]
        taken = min(each, len(every))
        expected += [every[-(-n * len(every) // taken)] for n in range(taken)]
    for text in (corpus, in_pieces):
        assert find_examples(text, ids, each=each, reach=reach).windows.tolist() == expected


def test_an_ellipsis_shows_only_where_a_sentence_is_cut(count):
    corpus = count(["1 2 3 4 5 6 7 x 1 2 3 4 5 6 7 8", "x"])
    assert example_sentences(corpus, np.array([corpus.words.index("x")]), each=3) == [
        ["1 2 3 4 5 6 7 [x] 1 2 3 4 5 6 7 …", "[x]"]
    ]


def vectors_of(corpus):
    return Text(corpus, lambda: brown_tree(corpus, 10)).features().matrix


def test_most_alike_finds_the_highest_cosines(count, sample_text):
    corpus = count(sample_text.read_text("utf-8").splitlines()[:60])
    vectors, known = vectors_of(corpus), np.arange(0, corpus.boundary, 7)
    products = vectors.kernel(vectors)
    cosines = products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    np.fill_diagonal(cosines, -1)
    alike = most_alike(vectors, [f"{len(word) % 4:02b}" for word in corpus.words], known, each=3)
    found = np.take_along_axis(cosines, alike, axis=1)
    np.testing.assert_allclose(found, -np.sort(-cosines[:, known])[:, :3], atol=1e-5)


@pytest.mark.parametrize(
    ("bits", "kept"),
    [
        (["00", "01", ""], True),
        (["1", "0", "1"], True),
        (["1", "10", "11"], False),
        ([""] * 3, False),
    ],
)
def test_a_lexicon_keeps_its_tree_unless_the_bit_strings_make_none(count, bits, kept):
    corpus = count(["a a a b b c"])
    lexicon = Lexicon({w: Entry(("X",), cluster=path) for w, path in zip("abc", bits, strict=True)})
    expected = sorted(set(bits) - {""}) if kept else brown_tree(corpus, 3).paths
    assert list(Text.of_lexicon(lexicon, corpus).tree.paths) == list(expected)


def test_a_large_seed_is_searched_near_the_word_in_the_tree(count, monkeypatch):
    monkeypatch.setattr(similar, "MOST_COMPARED", 6)
    monkeypatch.setattr(similar, "_BLOCK", 2)
    corpus = count(CLAUSES)
    clusters = [word[0] for word in corpus.words]
    alike = most_alike(vectors_of(corpus), clusters, np.arange(corpus.boundary), each=1)
    for word in NOUNS + VERBS:
        [other] = alike[corpus.words.index(word)]
        assert corpus.words[other] in set(NOUNS if word in NOUNS else VERBS) - {word}


def test_flags_name_tags_that_were_taken_from_the_seed(sample_text, sample_lexicon):
    whole = lexacq.load(sample_lexicon)
    corpus = read_corpus(sample_text, tokenizer=whole.record.settings.tokenizer)
    vectors = vectors_of(corpus)
    cut = Lexicon({word: Entry(entry.tags[-1:], entry.source) for word, entry in whole.items()})
    flags = find_missing_tags(corpus, cut, vectors)
    assert all(whole[word].source == "seed" and len(flags[word].witnesses) for word in flags)
    right = sum(flag.tag in whole[word].tags for word, flag in flags.items())
    assert right > max(len(flags) / 2, len(find_missing_tags(corpus, whole, vectors)))


@given(lines=LINES)
def test_an_example_knows_its_sentence(count, lines):
    corpus = count(lines)
    sentences = [[corpus.words.index(word) for word in line.split()] for line in lines]
    in_pieces = replace(corpus, replay=lambda: (np.array([*s, corpus.boundary]) for s in sentences))
    expected = [
        number for number, sentence in enumerate(sentences) for word in sentence if not word
    ]
    for text in (corpus, in_pieces):
        assert find_examples(text, np.array([0]), each=99, reach=1).sentences.tolist() == expected
