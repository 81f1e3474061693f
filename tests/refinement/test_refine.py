import re
from typing import get_args

import numpy as np
import pytest

import lexacq
from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.guessing import guess_entries
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import Refine, TokenizerSettings
from lexacq.refinement.classes import CLASSES, universal_classes
from lexacq.refinement.marks import Marks
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Seed, SeedEntry
from lexacq.selection import select


def build(language, seed=None, extra=(), **options):
    sentences = [*language.sentences, *extra]
    return lexacq.build(sentences, seed or language.seed(), clusters=20, **options)


@pytest.mark.parametrize("refine", get_args(Refine))
def test_every_refiner_learns_the_language_and_keeps_the_seed(language, refine):
    lexicon = build(language, refine=refine)
    assert language.accuracy(lexicon) > 0.9
    assert lexicon.record.refined == (refine != "none")
    for word, tags in language.seed().items():
        assert (sorted(lexicon[word].tags), lexicon[word].confidence) == (tags, 1)
    for entry in lexicon.values():
        assert entry.tags
        assert set(entry.tags) <= set(entry.probabilities)
        assert sum(entry.probabilities.values()) == pytest.approx(1)


def test_ambiguous_words_get_both_their_tags(language):
    refined = build(language)
    both = [word for word in language.ambiguous if len(language.gold[word]) == 2]
    found = [set(refined[word].tags) for word in both if refined[word].source == "inferred"]
    assert found.count({"NOUN", "VERB"}) > 0.8 * len(found) > 0


def test_the_interval_holds_the_true_accuracy(language):
    random = np.random.default_rng(0)
    irregular = {word for word in sorted(language.gold) if random.random() < 0.25}
    gold = {word: {"X"} if word in irregular else tags for word, tags in language.gold.items()}
    lexicon = build(language, {word: sorted(gold[word]) for word in language.seed(step=3)})
    inferred = [word for word, entry in lexicon.items() if entry.source == "inferred"]
    accuracy = np.mean([set(lexicon[word].tags) == gold[word] for word in inferred])
    assert 0.6 < lexicon.record.quality.low < accuracy < lexicon.record.quality.high < 0.9


def test_a_seed_of_noise_is_not_believed(language):
    random = np.random.default_rng(0)
    seed = {word: [str(random.choice(list("ABCD")))] for word in language.seed(step=2)}
    assert build(language, seed).record.quality.accuracy < 0.4


def test_a_seed_of_a_few_words_claims_little(language):
    lexicon = build(language, {"la": ["DET"], language.sentences[0][-2]: ["NOUN"]})
    assert language.accuracy(lexicon) < 0.5
    assert lexicon.record.quality.low < 0.5


def test_headwords_that_the_text_lacks_teach_spelling(language):
    endings = {"um": "NOUN", "it": "VERB", "os": "ADJ"}
    stems = [a + b for a in ("wa", "we", "xi", "xo", "yu") for b in ("ba", "de", "ki", "mo")]
    seed = {stem + ending: [tag] for stem in stems for ending, tag in endings.items()}
    assert language.accuracy(build(language, seed | {"la": ["DET"], ".": ["PUNCT"]})) > 0.85


def test_a_seed_word_informs_its_other_case(language):
    seed = language.seed() | {"zorbum": ["ADJ"], "La": ["DET"]}
    sentences = [[first.title(), *rest] for first, *rest in language.sentences]
    sentences += [["La", "zorbum", "."], ["Zorbum", "."], ["Gorbum", "."]]
    lexicon = lexacq.build(sentences, seed, clusters=20)
    assert (lexicon["Zorbum"].tags, lexicon["Gorbum"].tags) == (("ADJ",), ("NOUN",))


def test_a_respelt_apostrophe_follows_the_seed_unless_it_is_listed_too(language):
    seed = language.seed() | {"d'arum": ["VERB"], "k'arum": ["VERB"], "k’arum": ["ADJ"]}
    extra = [["la", word, "."] for word in ("d’arum", "k’arum", "k'arum")] * 3
    lexicon = build(language, seed, extra)
    assert (lexicon["d’arum"].tags, lexicon["d’arum"].source) == (("VERB",), "inferred")
    assert (lexicon["k’arum"].tags, lexicon["k'arum"].tags) == (("ADJ",), ("VERB",))


@pytest.mark.parametrize("refine", ["auto", "none", "cc"])
def test_a_closed_tag_goes_only_to_its_seed_words_in_any_case(language, refine):
    seed = language.seed() | {"le": ["DET"]}
    seed.pop("lo", None)
    extra = [["La", *sentence[1:]] for sentence in language.sentences[:50]]
    assert "DET" in build(language, seed, extra, refine=refine)["lo"].probabilities
    lexicon = build(language, seed, extra, refine=refine, closed_tags="DET")
    holders = {word for word, entry in lexicon.items() if "DET" in entry.probabilities}
    assert holders == {"la", "le"} | (set() if refine == "none" else {"La"})


@pytest.mark.parametrize("refine", ["auto", "none", "cc"])
@pytest.mark.parametrize(("numeral", "expected"), [({}, "NUM"), ({"duo": ["CD"]}, "CD")])
def test_marks_and_figures_that_the_seed_lacks_get_no_words_tag(
    language, refine, numeral, expected
):
    seed = {word: tags for word, tags in language.seed().items() if tags != ["PUNCT"]} | numeral
    extra = [["«", figure, "duo", "%", "la"] for figure in ("12", "3,5", "٤٢", "1990-91")]
    lexicon = build(language, seed, extra, refine=refine)
    assert {lexicon[mark].tags for mark in ".!«%"} == {("PUNCT",)}
    assert {lexicon[figure].tags for _, figure, *_ in extra} == {(expected,)}
    holders = {w for w, entry in lexicon.items() if {"PUNCT", "NUM"} & set(entry.probabilities)}
    assert not any(map(str.isalpha, holders))


def notices(sentences, seed):
    text = Text(read_corpus(sentences, tokenizer=TokenizerSettings()))
    entries = Seed({word: SeedEntry(tuple(tags)) for word, tags in seed.items()})
    labels = label(text.corpus.words, text.corpus.counts, entries)
    return guess_entries(text, entries, labels, select(labels, text.tree)).notices


def test_a_seed_without_names_is_told_which_to_tag(language):
    names = [f"Z{word}" for word in sorted(language.gold)[5:45]]
    sentences = language.sentences + [["la", name, "."] for name in [*names, names[7]]]
    (notice,) = notices(sentences, language.seed())
    assert "no tag for names, but 40 words" in notice
    assert f"such as “{names[7]}”" in notice
    assert not notices(sentences, language.seed() | {names[0]: ["NP"]})
    assert not notices(sentences, language.seed() | {name: ["NOUN"] for name in names[:3]})
    assert not notices(language.sentences, language.seed())


def test_a_seed_without_verbs_is_shown_some(language):
    seed = {word: tags for word, tags in language.seed().items() if "VERB" not in tags}
    (notice,) = notices(language.sentences, seed)
    assert "no verbs" in notice
    assert any("VERB" in language.gold[word] for word in re.findall("“(.+?)”", notice))


@pytest.mark.parametrize(
    ("tags", "classes"),
    [
        ("n V adj. Prep ideo", "NOUN VERB ADJ ADP ?"),
        ("NN NNS NNP VB VBD VBZ DT", "? ? ? ? ? ? ?"),
    ],
)
def test_tags_stand_for_universal_classes_only_if_most_do(tags, classes):
    assert [(*CLASSES, "?")[found] for found in universal_classes(tags.split())] == classes.split()


def test_labels_that_already_have_the_rules_tags_are_tagged_alike():
    seed = Lexicon({"a": Entry(("ADJ",)), "b": Entry(("num",))})
    once = Marks.of(label(["a", "b", "c", ".", "7"], np.ones(5, int), seed))
    twice = Marks.of(once.labels)
    assert once.labels.tags == twice.labels.tags == ("ADJ", "num", "PUNCT")
    assert twice.allowing(np.ones((5, 3), bool))[2:].tolist() == [[1, 1, 0], [0, 0, 1], [0, 1, 0]]


def test_marks_follow_the_seeds_own_marks(language):
    seed = {w: ["stop"] if tags == ["PUNCT"] else tags for w, tags in language.seed().items()}
    seed.pop("!", None)
    assert build(language, seed)["!"].tags == ("stop",)


def test_the_estimate_leaves_out_what_a_rule_tagged(language):
    lexicon = build(language, extra=[["la", str(number), "."] for number in range(500)])
    guessed = [e.confidence for w, e in lexicon.items() if e.source != "seed" and not w.isdigit()]
    assert lexicon.record.quality.accuracy == pytest.approx(np.mean(guessed), abs=1e-3)


@pytest.mark.parametrize("refine", ["auto", "jcc"])
@pytest.mark.parametrize(
    ("sentences", "seed"),
    [
        ([["a", "b"]], {"a": ["X", "Y"]}),
        ([["a"], ["b"], ["c"]], {"a": ["X"], "z": ["Y"]}),
        ([list("abcdefgh")], {word: [word.upper()] for word in "abcdefg"}),
        ([list("abc")], {"a": list("ABCDEFGHIJKL"), "b": ["A"]}),
        ([[".", "!", "?", "1"]], {".": ["P"], "1": ["N"]}),
    ],
)
@pytest.mark.filterwarnings("error")
def test_degenerate_input_gives_a_whole_lexicon(sentences, seed, refine):
    lexicon = lexacq.build(sentences, seed, refine=refine)
    assert all(entry.tags and 0 <= entry.confidence <= 1 for entry in lexicon.values())
    assert {word: sorted(lexicon[word].tags) for word in seed} == seed
