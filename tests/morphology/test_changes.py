"""The compiled loops, against the same sums written out."""

import numpy as np
import pytest
from scipy import sparse

from lexacq.features.affixes import Spellings
from lexacq.morphology.changes import Tally
from lexacq.morphology.choosing import best_of_rows, share_out
from lexacq.morphology.letters import align, log_likelihoods


def aligned(*pairs):
    forms, lemmas = map(Spellings, zip(*pairs, strict=True))
    return align(forms, lemmas, np.arange(len(pairs)), np.arange(len(pairs)))


@pytest.mark.parametrize(
    ("form", "lemma", "start", "inside", "end"),
    [
        ("walked", "walk", (0, 0), (0, 0), (2, 0)),
        ("nghath", "cath", (3, 1), (0, 0), (0, 0)),
        ("cloinne", "clann", (0, 0), (2, 1), (1, 0)),
        ("gesungen", "singen", (2, 0), (1, 1), (0, 0)),
        ("same", "same", (0, 0), (0, 0), (0, 0)),
        ("is", "be", (0, 0), (0, 0), (2, 2)),
    ],
)
def test_a_change_is_parted_into_start_inside_and_end(form, lemma, start, inside, end):
    found = aligned((form, lemma))
    parts = found.outer_start, found.first_inside, found.outer_end
    assert [(part.in_form[0], part.in_lemma[0]) for part in parts] == [start, inside, end]


def test_the_same_change_has_one_key_and_its_reverse_another():
    keys = aligned(("walked", "walk"), ("jumped", "jump"), ("walk", "walked"), ("a", "a")).end.key
    assert keys[0] == keys[1] != keys[2] != keys[3] == 0


def test_a_tally_leaves_out_all_readings_of_the_form_itself():
    random = np.random.default_rng(0)
    forms, keys = np.sort(random.integers(40, size=300)), random.integers(-6, 6, size=(2, 300))
    weights = random.random(300)
    same = (keys[:, :, None] == keys[:, None]).all(axis=0) & (forms[:, None] != forms)
    assert Tally(forms, *keys)(weights) == pytest.approx(same @ weights)


def test_the_best_of_each_row_are_those_of_a_sort():
    scores = sparse.random_array((50, 20), density=0.2, format="csr", rng=0)
    found = np.append(scores.data, 0)[best_of_rows(scores, 4)]
    assert found == pytest.approx(-np.sort(-scores.toarray(), axis=1)[:, :4])


def test_options_leave_a_share_for_none_of_them():
    chances = share_out(np.array([0, 0, 2]), np.log([1.0, 2.0, 3.0]))
    assert chances == pytest.approx([1 / 4, 2 / 4, 3 / 4])


def test_a_spelling_is_scored_by_the_other_words_alone():
    words = Spellings(["tala", "mala", "kala", "xqzw", "pala", "xqzw"])
    ids, weights = np.arange(6), np.array([1, 1, 1, 1, 0, 0])
    found = log_likelihoods(words, ids, 0 * ids, weights)
    assert found[4] > found[3]
    assert found[5] > found[3]  # the same letters, but with the fourth word's help
