"""The fast parts of refinement, against their formulas written out."""

from itertools import permutations

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from lexacq.features import affixes, ridge
from lexacq.features.affixes import Spellings
from lexacq.features.embeddings import AFFIX_SMOOTHING, affix_average
from lexacq.features.kernel import FeatureMatrix
from lexacq.lexicon import Entry, Lexicon
from lexacq.refinement import evidence, logit, naive_bayes, tag_sets
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import label


@pytest.fixture
def random():
    return np.random.default_rng(0)


def scattered(random, rows, columns):
    values = random.random((rows, columns)) * (random.random((rows, columns)) < 0.3)
    return values.astype(np.float32)


@pytest.mark.parametrize("members", [1, 3])
def test_leaving_a_row_out_equals_fitting_without_it(random, monkeypatch, members):
    monkeypatch.setattr(ridge, "MOST_ROWS", 30 // members)
    indicators, vectors = scattered(random, 40, 25), scattered(random, 40, 5)
    design, X = (
        FeatureMatrix(sparse.csr_array(indicators), vectors),
        np.hstack([indicators, vectors]),
    )
    training, targets = np.arange(5, 35), scattered(random, 30, 3)
    duals, own_part = evidence._fit(design[training], targets)

    def fitted_without(row):
        weights = 0
        for member in range(members):
            kept = np.setdiff1d(np.arange(member, 30, members), row)
            X_kept = X[training[kept]]
            penalty = np.eye(30) / members**0.5
            weights += np.linalg.solve(X_kept.T @ X_kept + penalty, X_kept.T @ targets[kept])
        return X @ weights / members

    found = design.regression(training, duals)(slice(None))
    assert found == pytest.approx(fitted_without([]), abs=1e-4)
    left_out = np.array([fitted_without([row])[training[row]] for row in range(30)])
    assert found[training] - own_part == pytest.approx(left_out, abs=1e-4)


def test_naive_bayes_learns_from_the_other_words(random):
    words, tags = 30, 6
    view, sample_weight = (
        scattered(random, words, 20),
        (1 + random.random(words)).astype(np.float32),
    )
    candidates = np.array([random.permutation(tags)[:3] for _ in range(words)], np.int32)
    chances = random.dirichlet(np.ones(3), words).astype(np.float32)
    votes = np.zeros((words, tags))
    np.put_along_axis(votes, candidates, chances * sample_weight[:, None], axis=1)
    overall = (votes.sum(axis=0) + 1) / (votes.sum() + tags)
    expected = np.zeros((words, tags))
    for word, feature in zip(*np.nonzero(view), strict=True):
        others = (view[:, feature] > 0) & (np.arange(words) != word)
        shares = votes[others].sum(axis=0) + naive_bayes.SMOOTHING * overall
        expected[word] += view[word, feature] * np.log(shares / shares.sum() / overall)
    counts = naive_bayes.weigh(
        naive_bayes.Posteriors(candidates, chances, overall, chances), sample_weight
    )
    found = naive_bayes.log_odds(sparse.csc_array(view), counts)
    assert found == pytest.approx(np.take_along_axis(expected, candidates, 1), abs=1e-4)


def test_adapting_finds_the_most_probable_weights(random):
    features = {name: random.standard_normal((50, 4)).astype(np.float32) for name in "abc"}
    outcomes = np.eye(4)[(features["a"] - features["c"]).argmax(axis=1)] * random.random((50, 1))
    prior = np.array([0.0, 1.0, 0.5])

    def loss(weights):
        odds = np.tensordot(weights, list(features.values()), 1)
        return 1.5 * ((weights - prior) ** 2).sum() - (outcomes * log_softmax(odds, axis=1)).sum()

    found = logit.adapt(
        iter(features.items()), outcomes, dict(zip(features, prior, strict=True)), 3
    )
    assert list(found.values()) == pytest.approx(minimize(loss, prior).x, abs=0.01)


def test_a_set_is_counted_among_the_seeds_sets(random):
    targets = random.random((200, 6)) < 0.25
    tags = np.array([random.permutation(6)[:4] for _ in range(10)])
    known = [set(np.flatnonzero(row)) for row in targets]
    expected = [[known.count(set(row[subset])) for subset in tag_sets.SUBSETS] for row in tags]
    assert tag_sets._set_uses(tags, targets).tolist() == expected


@pytest.fixture
def words(random):
    drawn = ("".join(random.choice(list("abé𐌰"), random.integers(1, 7))) for _ in range(300))
    return sorted(set(drawn))


def test_words_share_a_column_for_each_run_and_ending_that_they_share(words):
    def common(parts):
        return [[sum(map(a.count, b)) for a in parts] for b in parts]

    runs = [[w[i : i + n] for n in (2, 3) for i in range(len(w) - n + 1)] for w in words]
    endings = [[w[-n:] for n in (2, 3) if len(w) > n] for w in words]
    for found, parts in (
        (Spellings(words).stretches(range(2, 4)), runs),
        (Spellings(words).endings(range(2, 4)), endings),
    ):
        assert (found @ found.T).toarray().tolist() == common(parts)


def test_relatives_are_the_pairs_whose_endings_alternate_on_several_stems(words):
    pairs = {}
    for one, other in permutations(words, 2):
        stem = max(size for size in range(len(one) + 1) if one[:size] == other[:size])
        if stem >= affixes.SHORTEST_STEM:
            pairs.setdefault((one[stem:], other[stem:]), set()).add((one, other))
    expected = {frozenset(rule) for rule in pairs.values() if len(rule) >= affixes.RAREST_RULE}
    relatives, found = Spellings(words).relatives(), {}
    for one, other, rule in zip(relatives.words, relatives.others, relatives.rules, strict=True):
        found.setdefault(rule, set()).add((words[one], words[other]))
    assert set(map(frozenset, found.values())) == expected != set()


def test_an_affix_average_leaves_the_word_itself_out(words, random):
    vectors = random.standard_normal((len(words), 3))
    expected = np.zeros_like(vectors)
    for place, word in enumerate(words):
        for size in range(1, min(len(word), 3)):
            alike = [w != word and len(w) > size and w[-size:] == word[-size:] for w in words]
            total = vectors[alike].sum(axis=0) + AFFIX_SMOOTHING * expected[place]
            expected[place] = total / (sum(alike) + AFFIX_SMOOTHING)
    expected /= np.sqrt((expected**2).sum(axis=1).mean())
    endings = [Spellings(words).endings(range(size, size + 1)) for size in (1, 2)]
    assert affix_average(endings, vectors) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("ranks", "frequency", "absence"),
    [(range(0, 5000, 10), 0, 0), (range(500), 1, 0), (range(0, 10_000, 20), 0, 0.5)],
    ids=["random", "frequent", "dictionary"],
)
def test_a_seeds_skew_is_detected(ranks, frequency, absence):
    seed = Lexicon({f"w{rank}": Entry(("X",)) for rank in ranks})
    words = [f"w{rank}" for rank in range(5000)]
    skew = Skew.of(label(words, 4000 // np.arange(1, 5001) + 1, seed))
    assert (skew.frequency, skew.absence) == pytest.approx((frequency, absence), abs=0.1)
