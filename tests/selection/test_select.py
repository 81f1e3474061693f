from collections import Counter
from statistics import NormalDist
from typing import get_args

import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from lexacq.errors import InputError
from lexacq.options import Method
from lexacq.selection import select
from lexacq.selection.bounds import DELTA, exact_bound
from lexacq.selection.guarantee import frequency_skew
from tests.selection.toys import balanced_tree, draw, labels_of, language, lexicon, spelled

GOLD, TREE = language(1500)
WORDS = list(GOLD)
SEED = draw(GOLD, 300)
TAGS = ["ADJ", "ADV", "NAME", "NOUN", "VERB"]


def run(seed=SEED, **options):
    return select(labels_of(WORDS, seed), TREE, **options)


def accuracy(gold, seed, selection):
    found = spelled(labels_of(list(gold), seed), selection.prediction.chosen)
    pairs = zip(gold, found, strict=False)
    return np.mean([gold[word] == tags for word, tags in pairs if word not in seed])


def test_tree_learns_from_clusters_and_both_ends_of_words():
    selection = run()
    assert accuracy(GOLD, SEED, selection) > 0.98
    assert selection.hypothesis.description.endswith("cluster, word shape, ending and beginning")
    assert accuracy(GOLD, SEED, run(method="n-joint")) < 0.5


def test_only_the_splits_that_part_words_are_described():
    """With many rare tag sets, the cheapest way to name the commonest is a split with no child."""
    seed = {f"{a}{b}{c}": "N" for a in "abcdefghijklmn" for b in "abcdefghij" for c in "xyz"}
    seed |= {"!" * n: "N" for n in range(1, 9)} | {f"Q{a}": "P" for a in "abcdefghijkl"}
    seed |= {f"a{n}": f"T{n}" for n in range(150)}
    selection = select(labels_of(list(seed), seed), balanced_tree([0] * len(seed), 0))
    assert selection.hypothesis.description.endswith("told apart by word shape")


def test_the_recorded_bound_follows_from_the_errors_and_the_cost():
    gold, tree = language(1500, noise=0.3)
    seed = draw(gold, 300)
    labels = labels_of(list(gold), seed | {"absent": "NOUN"})
    selection = select(labels, tree)
    found = dict(zip(labels.words, spelled(labels, selection.prediction.chosen), strict=True))
    errors, hypothesis = sum(found[word] != seed[word] for word in seed), selection.hypothesis
    assert hypothesis.chosen.seed_error == pytest.approx(errors / 300)
    bound = exact_bound(errors, seen=300, unseen=1200, cost=hypothesis.cost)
    finer = [point for point in hypothesis.curve if point.size >= hypothesis.chosen.size]
    assert hypothesis.chosen.bound == bound == min(point.bound for point in finer)


@pytest.mark.parametrize("method", get_args(Method))
def test_the_curve_starts_at_one_group(method):
    hypothesis = run(method=method).hypothesis
    sizes = [point.size for point in hypothesis.curve]
    assert sizes == sorted(set(sizes))
    assert sizes[0] == 1 < hypothesis.chosen.size
    if method != "multi":  # whose loss gives credit for a part of a tag set
        commonest = max(Counter(SEED.values()).values())
        assert hypothesis.curve[0].seed_error == pytest.approx(1 - commonest / len(SEED))


def test_over_many_seeds_the_error_passes_the_bound_no_more_often_than_delta():
    gold, tree = language(500, noise=0.5, depth=3)
    passed, passed_without_cost, covered = [], [], []
    for number in range(150):
        seed = draw(gold, 120, number)
        selection = select(labels_of(list(gold), seed), tree, tagset=TAGS)
        error, chosen = 1 - accuracy(gold, seed, selection), selection.hypothesis.chosen
        passed.append(error > chosen.bound)
        free = exact_bound(round(120 * chosen.seed_error), seen=120, unseen=380)
        passed_without_cost.append(error > free)
        covered.append(selection.quality.low <= 1 - error <= selection.quality.high)
    assert np.mean(passed) <= DELTA < np.mean(passed_without_cost)
    assert np.mean(covered) > 0.88


@pytest.mark.parametrize("method", get_args(Method))
def test_a_words_own_tags_never_reach_its_held_out_row(method):
    seed = draw(GOLD, 60)
    labels = labels_of(WORDS, seed)
    rows = run(seed, method=method).held_out
    for place in range(0, 60, 7):
        word = WORDS[labels.seed_ids[place]]
        other = "ADV" if seed[word] != "ADV" else "NOUN"
        assert (run(seed | {word: other}, method=method).held_out[place] == rows[place]).all()


def test_confidence_and_shares_follow_each_groups_seed_words():
    mixed = {word: "NOUN" for word in WORDS[::3] if GOLD[word] == "NAME"}
    gold = GOLD | mixed
    prediction = run(draw(gold, 600)).prediction
    names, verbs = (np.array([GOLD[w] == tags for w in WORDS]) for tags in ("NAME", "ADJ VERB"))
    assert prediction.confidence[names].mean() == pytest.approx(2 / 3, abs=0.08)
    assert prediction.confidence[verbs].mean() > 0.95
    assert prediction.shares[names].mean(axis=0) == pytest.approx([0, 0, 2 / 3, 1 / 3, 0], abs=0.08)
    assert prediction.shares[verbs].mean(axis=0) == pytest.approx([0.5, 0, 0, 0, 0.5], abs=0.02)


@pytest.mark.parametrize(
    ("seed", "options", "guarantee", "phrase"),
    [
        (SEED, {}, True, "random sample of the text's words, and that it shows every tag."),
        (SEED, {"tagset": TAGS}, True, "random sample of the text's words."),
        (SEED, {"prior_from": lexicon({"x": "NOUN"})}, True, "random sample"),
        (SEED, {"prior_from": lexicon(SEED)}, False, "repeats most of the seed"),
        (SEED, {"method": "n-joint"}, False, "the method was n-joint"),
        (SEED, {"seed_changed_tokens": True}, False, "cut into words"),
        ({word: GOLD[word] for word in WORDS[:30]}, {}, False, "favours frequent words"),
        ({word: GOLD[word] for word in WORDS[-30:]}, {}, False, "favours rare words"),
        (GOLD, {}, False, "every word"),
    ],
)
def test_the_bound_is_a_guarantee_only_on_its_conditions(seed, options, guarantee, phrase):
    hypothesis = run(seed, **options).hypothesis
    assert hypothesis.guarantee == guarantee
    assert phrase in hypothesis.condition


def test_the_rank_test_is_mann_and_whitneys():
    counts, ids = np.random.default_rng(0).zipf(2, 400), np.arange(50)
    expected = mannwhitneyu(counts[:50], counts[50:], use_continuity=False, alternative="less")
    assert NormalDist().cdf(frequency_skew(counts, ids)) == pytest.approx(expected.pvalue)
    assert frequency_skew(np.ones(400, int), ids) == 0


def test_a_larger_inventory_costs_more_and_a_related_language_less():
    related = lexicon({f"{word}x": tags for word, tags in GOLD.items()})
    wide = run(tagset=[*TAGS, *"BCDEFGH"])
    assert run(prior_from=related).hypothesis.cost < run().hypothesis.cost < wide.hypothesis.cost


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tagset": ["NOUN", "VERB", "ADJ"]}, "--tagset lacks: ADV NAME"),
        ({"prior_from": lexicon({"x": "NN"})}, "same tag names"),
        ({"method": "best"}, "--method cannot be 'best'"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)


def test_a_prior_that_the_method_cannot_use_is_reported(caplog):
    run(method="risk", prior_from=lexicon({"x": "NOUN"}))
    assert "no effect" in caplog.text


def test_seed_words_outside_the_corpus_are_guessed_from_their_spelling():
    seed = {word: "NAME" if word.istitle() else "NOUN" for word in SEED}
    seed |= {"Zed": "NOUN", "zapped": "X"}
    assert spelled(labels_of(WORDS, seed), run(seed).held_out[-2:]) == ["NAME", "NOUN"]


@pytest.mark.parametrize("others", [0, 3])
def test_a_seed_of_nearly_every_word_is_still_learnt_from(others):
    assert run(draw(GOLD, len(GOLD) - others)).quality.accuracy > 0.98


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", get_args(Method))
@pytest.mark.parametrize(
    ("words", "depth", "seed"),
    [
        ("a", 0, {"a": "N"}),
        ("a b c d", 1, {"b": "N V"}),
        ("a b c d", 2, {"a": "N", "b": "N", "c": "N"}),
        ("a b c d", 2, {"a": "N", "b": "V", "c": "N V", "d": "A"}),
        ("a B 1 ? İ 𐐀 é", 1, {"a": "N", "gone": "V", "Lost": "X Y"}),
    ],
)
def test_degenerate_seeds_give_a_whole_result(words, depth, seed, method):
    words = words.split()
    labels = labels_of(words, seed)
    selection = select(
        labels, balanced_tree(np.arange(len(words)) % 2**depth, depth), method=method
    )
    prediction, quality = selection.prediction, selection.quality
    assert prediction.chosen.shape == (len(labels.words), len(labels.tags))
    assert prediction.chosen.any(axis=1).all()
    assert prediction.shares.sum(axis=1) == pytest.approx(1)
    assert ((prediction.confidence > 0) & (prediction.confidence < 1)).all()
    assert selection.held_out.shape == (len(seed), len(labels.tags))
    assert 0 <= quality.low < quality.accuracy < quality.high <= 1
    assert selection.hypothesis.chosen in selection.hypothesis.curve
