"""Lemmas, features and tags from whole builds, in a made-up language whose truth is known."""

import itertools
import random
from statistics import fmean

import msgspec
import pytest

from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.morphology.analyser import Analyser
from lexacq.morphology.bundles import join_features, split_features
from lexacq.morphology.learning import learn
from lexacq.options import TokenizerSettings
from lexacq.pipeline import acquire
from lexacq.refinement import refine
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Analysis, Seed, SeedEntry
from lexacq.selection import select

SYLLABLES = ["".join(pair) for pair in itertools.product("bdgklmprst", "aiou")]
DRAW = random.Random(0)
STEMS = list(dict.fromkeys("".join(DRAW.sample(SYLLABLES, 2)) for _ in range(240)))
NOUNS = [stem + "a" + DRAW.choice("klmprt") for stem in STEMS[::2]]
VERBS = [stem + DRAW.choice("klmprt") + "ir" for stem in STEMS[1::2]]


def noun_forms(lemma):
    """The plural changes the last vowel, and the dative adds an ending."""
    for number, stem in ("Sing", lemma), ("Plur", lemma[:-2] + "e" + lemma[-1]):
        for case, ending in ("Nom", ""), ("Dat", "un"):
            yield stem + ending, Analysis("NOUN", lemma, f"Case={case}|Number={number}")


def verb_forms(lemma):
    """The past has a prefix as well as an ending."""
    yield lemma, Analysis("VERB", lemma, "VerbForm=Inf")
    yield lemma[:-2] + "os", Analysis("VERB", lemma, "Tense=Pres|VerbForm=Fin")
    yield "ne" + lemma[:-2] + "ot", Analysis("VERB", lemma, "Tense=Past|VerbForm=Fin")


TRUTH = dict(itertools.chain(*map(noun_forms, NOUNS), *map(verb_forms, VERBS)))
LISTED = NOUNS[::2] + VERBS[::2]
DICTIONARY = {lemma: SeedEntry((TRUTH[lemma].tag,), headword=True) for lemma in LISTED}
SHUFFLED = DRAW.sample(sorted(TRUTH), len(TRUTH))


def analysed(words):
    return {word: SeedEntry((TRUTH[word].tag,), analyses=(TRUTH[word],)) for word in words}


def text_of(sentences):
    return Text(read_corpus(sentences, tokenizer=TokenizerSettings("whitespace")))


@pytest.fixture(scope="module")
def text():
    before = {"NOUN": "a", "VERB": "we"}
    sentences = [[before[TRUTH[word].tag], word, "."] for word in SHUFFLED * 2]
    return text_of([*sentences, [f"{NOUNS[0]}un".title(), "12", "."]])


@pytest.fixture(scope="module")
def from_dictionary(text):
    return acquire(text, Seed(DICTIONARY))


@pytest.fixture(scope="module")
def from_forms(text):
    return acquire(text, Seed(analysed(SHUFFLED[:250])))


def test_bare_headwords_link_forms_by_changes_at_the_end_the_start_and_inside(from_dictionary):
    for features in {one.features for one in TRUTH.values()}:
        words = [w for w, one in TRUTH.items() if one.lemma in LISTED and one.features == features]
        assert fmean(from_dictionary[w].lemma == TRUTH[w].lemma for w in words) > 0.9, features


def test_linked_forms_teach_the_tags_and_headwords_of_unlisted_words(from_dictionary):
    words = [word for word, one in TRUTH.items() if one.lemma not in LISTED]
    assert fmean(from_dictionary[w].tags == (TRUTH[w].tag,) for w in words) > 0.95
    assert fmean(from_dictionary[w].lemma == TRUTH[w].lemma for w in words) > 0.85


def test_a_capital_that_opens_a_sentence_is_not_the_lemmas(from_dictionary):
    assert from_dictionary[f"{NOUNS[0]}un".title()].lemma == NOUNS[0]


def test_marks_and_figures_are_their_own_lemmas(from_dictionary):
    assert [from_dictionary[word].lemma for word in (".", "12")] == [".", "12"]


def test_a_dictionary_gives_no_features_and_tags_alone_give_neither(text, from_dictionary):
    assert not any(entry.features for entry in from_dictionary.values())
    plain = acquire(text, Seed({word: SeedEntry(e.tags) for word, e in DICTIONARY.items()}))
    assert not any(entry.lemma or entry.features for entry in plain.values())


def test_a_closed_tag_is_not_given_through_a_link(text):
    lexicon = acquire(text, Seed(DICTIONARY), closed_tags=["VERB"])
    assert {word for word, entry in lexicon.items() if "VERB" in entry.tags} == set(VERBS[::2])


def test_analysed_forms_teach_lemmas_and_features(from_forms):
    rest = SHUFFLED[250:]
    assert fmean(from_forms[word].lemma == TRUTH[word].lemma for word in rest) > 0.95
    assert fmean(from_forms[word].features == TRUTH[word].features for word in rest) > 0.95


def test_a_combination_that_the_seed_lacks_is_given_and_an_impossible_one_is_not(text):
    lacking = "Case=Dat|Number=Plur"
    wanted = {lacking: 0, "Case=Dat|Number=Sing": 12, "Case=Nom|Number=Plur": 12}
    words = [
        word
        for features in sorted({one.features for one in TRUTH.values()})
        for word in [w for w in SHUFFLED if TRUTH[w].features == features][
            : wanted.get(features, 50)
        ]
    ]
    lexicon = acquire(text, Seed(analysed(words)))
    assert lacking in {lexicon[w].features for w in TRUTH if TRUTH[w].features == lacking}
    for entry in lexicon.values():
        assert not ("Inf" in entry.features and "Tense" in entry.features)
        assert "NOUN" in entry.tags or "Case" not in entry.features


def test_seed_words_keep_what_was_said(text):
    odd = Analysis("NOUN", "Zzz", "Case=Nom"), Analysis("NOUN", "Zzz", "Case=Acc|Odd=Yes")
    seed = analysed(SHUFFLED[:100]) | {SHUFFLED[0]: SeedEntry(("NOUN",), analyses=odd)}
    entry = acquire(text, Seed(seed))[SHUFFLED[0]]
    assert (entry.lemma, entry.lemma_confidence) == ("Zzz", 1)
    assert entry.features == "Case=Acc,Nom|Odd=Yes"


def test_untagged_headwords_get_a_guess_even_if_the_text_lacks_them(text):
    labels = label(text.corpus.words, text.corpus.counts, Seed(DICTIONARY))
    refined = refine(text, labels, select(labels, text.tree))
    untagged = {"zuzukir": (), "zuzuak": (), NOUNS[1]: ("we",), LISTED[0]: ()}
    found = learn(text, refined, untagged=untagged)
    guesses = {word: tag for word, (tag, _) in found.headwords.items()}
    assert guesses == {"zuzukir": "VERB", "zuzuak": "NOUN", NOUNS[1]: "NOUN"}
    lemmas = dict(zip(labels.words, found.lemmas, strict=True))
    assert lemmas[f"{NOUNS[1]}un"][0] == NOUNS[1]
    assert lemmas["we"] == (NOUNS[1], 1)


@pytest.mark.parametrize(
    "entry",
    [
        SeedEntry(("X",), headword=True),
        SeedEntry(("X",), analyses=(Analysis("X", "q"),)),
        SeedEntry(("X",), analyses=(Analysis("X", "", "A=B"),)),
        SeedEntry(("X",), analyses=(Analysis("overruled", "q", "A=B"),)),
    ],
)
@pytest.mark.parametrize("words", ["a", ".", "a b", ". ,", "a . İß " + "x" * 5000])
def test_the_least_seeds_and_texts_build(entry, words):
    first, *others = words.split()
    seed = {first: entry} | dict.fromkeys(others[:1], SeedEntry(("Y",)))
    lexicon = acquire(text_of([words.split()] * 2), Seed(seed))
    assert list(map(lexicon.__contains__, words.split())) == [True] * len(words.split())
    assert all(0 <= one.lemma_confidence <= 1 for one in lexicon.values())


def test_features_are_written_in_uds_order():
    values = split_features("Number[psor]=Sing|NumType=Card|Case=Nom,Acc|Number=Plur")
    assert join_features(values) == "Case=Acc,Nom|Number=Plur|Number[psor]=Sing|NumType=Card"
    assert split_features("_") == []


def test_a_stored_analyser_handles_words_inside_and_outside_the_lexicon(from_forms):
    stored = msgspec.json.encode(Analyser.fit(from_forms, from_forms.evidence))
    analyser = msgspec.json.decode(stored, type=Analyser)
    known = SHUFFLED[0]
    assert analyser.analyse([known, "zuzukos"], [TRUTH[known].tag, "VERB"]) == [
        TRUTH[known],
        Analysis("VERB", "zuzukir", "Tense=Pres|VerbForm=Fin"),
    ]


def test_context_chooses_among_a_words_analyses(from_forms):
    cases = [Analysis("NOUN", "x", f"Case={case}") for case in ("Nom", "Dat")]
    seed = {"x": SeedEntry(("NOUN",), analyses=tuple(cases))}
    before = [("the", "DET", "the", ""), ("to", "ADP", "to", "")]
    sentences = [[token, ("x", *case)] for token, case in zip(before, cases, strict=True)] * 9
    analyser = Analyser.fit(from_forms, seed, sentences)
    assert [analyser.analyse([w, "x"], [tag, "NOUN"])[1] for w, tag, *_ in before] == cases
