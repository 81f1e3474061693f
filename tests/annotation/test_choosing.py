import numpy as np
import pytest
from scipy import sparse

from lexacq.annotation import choosing
from lexacq.annotation.choosing import FIRST_SPREAD, NOISE, SPREAD, TYPE_WEIGHT, choose_words
from lexacq.features.kernel import FeatureMatrix
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.labels import label
from lexacq.support.progress import silent


def choose(vectors, counts, doubts, known, number):
    words = [str(place) for place in range(len(vectors))]
    labels = label(words, np.array(counts), Lexicon({words[i]: Entry(("X",)) for i in known}))
    design = FeatureMatrix(sparse.csr_array((len(words), 1), dtype=np.float32), np.float32(vectors))
    return choose_words(design, labels, np.array(doubts), number, silent)


def choose_naively(vectors, counts, doubts, known, number):
    """Solve for the variances anew for every word that might be next."""
    kernel, spread = vectors @ vectors.T, SPREAD if known else FIRST_SPREAD

    def variances(given):
        noisy = kernel[np.ix_(given, given)] + NOISE * np.eye(len(given))
        return np.diag(kernel - kernel[:, given] @ np.linalg.solve(noisy, kernel[given]))

    def gain(word):
        before, after = variances(given) / start, variances([*given, word]) / start
        taught = np.delete((counts + TYPE_WEIGHT) * doubts * (before - after), [*given, word])
        return doubts[word] * (counts[word] * before[word] + spread * taught.sum())

    given, start = list(known), variances(known)
    for _ in range(number):
        given.append(max(set(range(len(vectors))) - set(given), key=gain))
    return given[len(known) :]


@pytest.mark.parametrize("known", [[], [0, 7, 20]])
@pytest.mark.parametrize("draw", range(3))
def test_each_word_is_the_best_given_those_before_it(draw, known):
    random = np.random.default_rng(draw)
    task = random.normal(size=(40, 12)), random.integers(1, 9, 40), random.uniform(0.1, 0.9, 40)
    assert list(choose(*task, known, 15)) == choose_naively(*task, known, 15)


def test_a_list_takes_one_word_of_each_kind_that_the_seed_lacks():
    kinds = np.repeat(range(4), 30)
    chosen = choose(3 * np.eye(4)[kinds], [1] * 120, [0.5] * 120, known=[0], number=3)
    assert sorted(kinds[list(chosen)]) == [1, 2, 3]
    assert set(chosen.values()) == {"like many other words"}


def test_batches_and_samples_still_list_every_word_once(monkeypatch):
    for name, size in {"POOL": 4, "BATCH": 3, "MOST_KNOWN": 5}.items():
        monkeypatch.setattr(choosing, name, size)
    vectors = np.random.default_rng(0).normal(size=(30, 3))
    assert sorted(choose(vectors, range(30, 0, -1), [0.5] * 30, [0], 99)) == list(range(1, 30))
