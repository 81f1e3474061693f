import tracemalloc
from itertools import pairwise, product

import numpy as np
import pytest
from scipy import sparse

from lexacq.tagging import hmm

WORDS, STATES, KINDS = 6, 4, 3


def model_of(emissions, rng):
    transitions, cues = rng.random((STATES + 1, STATES + 1)), rng.random((2, KINDS, STATES + 1))
    kinds, slots = rng.integers(KINDS, size=(2, WORDS + 1))
    habits = hmm.Habits(rng.random((KINDS, 2, 2, STATES + 1)), slots, rng.integers(2, size=KINDS))
    return hmm.Hmm(transitions, emissions, cues, kinds, habits)


def random_model(rng):
    emissions = np.zeros((WORDS + 1, STATES + 1))
    for word in range(WORDS):
        allowed = rng.choice(STATES, rng.integers(1, STATES + 1), replace=False)
        emissions[word, allowed] = rng.random(len(allowed))
    emissions[WORDS, STATES] = 1
    return model_of(sparse.csr_array(emissions), rng)


def enumerate_paths(model, ids, next_word=WORDS):
    """Return the expected transitions and each token's chances, by listing every path."""
    kinds = model.kinds[[WORDS, *ids, next_word]]
    emitted = model.emissions.toarray()[ids] * model.cues[0, kinds[:-2]] * model.cues[1, kinds[2:]]
    habits, slots, classes = model.habits
    emitted *= (
        habits[slots[ids], 0, classes[kinds[:-2]]] * habits[slots[ids], 1, classes[kinds[2:]]]
    )
    pairs, chances = np.zeros_like(model.transitions), np.zeros((len(ids), STATES + 1))
    for path in product(*(token.nonzero()[0] for token in emitted)):
        steps = list(pairwise([STATES, *path]))
        weight = np.prod(emitted[range(len(ids)), path] * [model.transitions[s] for s in steps])
        chances[range(len(ids)), path] += weight
        for step in steps:
            pairs[step] += weight
    return pairs / chances[0].sum(), chances / chances[0].sum(), chances[0].sum()


@pytest.mark.parametrize("draw", range(25))
def test_counts_and_decoding_match_enumeration(draw):
    rng = np.random.default_rng(draw)
    model = random_model(rng)
    batches = [np.append(rng.integers(WORDS + 1, size=size), WORDS) for size in (6, 0, 3)]
    pairs, uses = np.zeros_like(model.transitions), np.zeros(model.emissions.shape)
    log_weight = 0
    for ids in batches:
        expected_pairs, chances, weight = enumerate_paths(model, ids)
        log_weight += np.log(weight)
        pairs += expected_pairs
        np.add.at(uses, ids, chances)
        best, confidences = hmm.decode(model, ids)
        assert best.tolist() == chances.argmax(axis=1).tolist()
        np.testing.assert_allclose(confidences, chances.max(axis=1))
    counts = hmm.expected_counts(model, batches)
    np.testing.assert_allclose(counts.transitions, pairs)
    np.testing.assert_allclose(counts.emissions, uses[model.emissions.nonzero()])
    assert counts.log_weight == pytest.approx(log_weight)


def test_a_stretch_past_the_limit_sees_all_that_precedes_it(monkeypatch):
    rng = np.random.default_rng(0)
    emissions = sparse.block_diag([rng.random((WORDS, STATES)), sparse.eye_array(1)], format="csr")
    model = model_of(emissions, rng)
    ids = np.arange(WORDS)
    monkeypatch.setattr(hmm, "LONGEST_STRETCH", 3)
    expected = [*enumerate_paths(model, ids[:3], ids[3])[1], *enumerate_paths(model, ids)[1][3:]]
    uses = hmm.expected_counts(model, [ids]).emissions
    np.testing.assert_allclose(uses[:-1], np.array(expected)[:, :STATES].ravel())


def test_a_long_sentence_does_not_underflow():
    emissions = sparse.block_diag(
        [np.full((WORDS, STATES), 1e-9), sparse.eye_array(1)], format="csr"
    )
    transitions, cues = np.full((STATES + 1, STATES + 1), 1e-3), np.ones((2, 1, STATES + 1))
    model = hmm.Hmm(transitions, emissions, cues, np.zeros(WORDS + 1))
    uses = hmm.expected_counts(model, [np.zeros(20_000, int)]).emissions
    np.testing.assert_allclose(uses[:STATES], 20_000 / STATES)


def test_a_further_token_takes_less_memory_than_a_row_of_the_lattice():
    states = 32
    emissions = sparse.block_diag([np.ones((1, states)), sparse.eye_array(1)], format="csr")
    transitions, cues = np.ones((states + 1, states + 1)), np.ones((2, 1, states + 1))
    model = hmm.Hmm(transitions, emissions, cues, np.zeros(2))

    def peak(tokens):
        tracemalloc.start()
        hmm.decode(model, np.zeros(tokens, np.int32))
        _, highest = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return highest

    peak(1)  # compiles
    assert (peak(20_000) - peak(10_000)) / 10_000 < states


def test_no_text():
    assert len(hmm.decode(random_model(np.random.default_rng(0)), np.array([], int))[0]) == 0
