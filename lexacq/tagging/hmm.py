"""Forward-backward for a hidden Markov model in which each word allows few states."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import compiled

# A word with one state, such as the sentence boundary, shields what precedes it from what follows,
# so the lattice is kept only back to the last such word. After this many tokens without one, they
# are settled without looking further ahead, so that an endless sentence takes no more memory.
LONGEST_STRETCH = 4096


@dataclass(frozen=True, eq=False)
class Hmm:
    """A first-order model. The last word is the sentence boundary, and has one state.

    Weights must be positive. They need not sum to 1, and a word's may be scaled by any factor.
    A token's emission weights are multiplied by cues from the words on either side of it.
    """

    transitions: Floats  # states × next states
    emissions: Sparse  # CSR, words × states, with no empty row
    cues: Floats  # 2 × kinds of word × states: for the token after such a word, and the one before
    kinds: Ints  # of each word


class Counts(NamedTuple):
    """How often each transition and emission is expected to have been used."""

    transitions: Floats
    emissions: Sparse  # with the same cells as the model's


def expected_counts(model: Hmm, batches: Iterable[Ints]) -> Counts:
    """Run the E step over arrays of word ids, such as those of `Corpus.replay`."""
    arrays = _arrays(model)
    pairs, uses = np.zeros_like(arrays.transitions), np.zeros_like(arrays.weights)
    for batch in batches:
        _sweep(arrays, batch, pairs, uses)
    emissions = model.emissions.copy()
    emissions.data = uses
    return Counts(pairs * arrays.transitions, emissions)


def decode(model: Hmm, ids: Ints) -> Ints:
    """Return each token's likeliest state, which makes the fewest mistakes on average."""
    arrays = _arrays(model)
    return _sweep(arrays, ids, np.zeros_like(arrays.transitions), np.zeros_like(arrays.weights))


class _Arrays(NamedTuple):
    transitions: Floats
    starts: Ints  # word w's cells are starts[w]:starts[w + 1]
    states: Ints
    weights: Floats
    cues: Floats
    kinds: Ints


def _arrays(model: Hmm) -> _Arrays:
    """Unpack a model into the one set of types that the kernels are compiled for."""
    return _Arrays(
        np.ascontiguousarray(model.transitions, np.float64),
        np.asarray(model.emissions.indptr, np.int32),
        np.asarray(model.emissions.indices, np.int32),
        np.asarray(model.emissions.data, np.float64),
        np.ascontiguousarray(model.cues, np.float64),
        np.asarray(model.kinds, np.int32),
    )


def _sweep(model: _Arrays, ids: Ints, pairs: Floats, uses: Floats) -> Ints:
    """Add to the expected counts, and return the likeliest states.

    `pairs` still has to be multiplied by the transitions, which is cheaper done once.
    """
    words = np.full(len(ids) + 2, len(model.kinds) - 1, np.int32)  # text lies between boundaries
    words[1:-1] = ids
    best = np.empty_like(words)
    shape = 3, min(len(ids), LONGEST_STRETCH) + 1, len(model.transitions)
    emitted, forward, backward = np.empty(shape)
    _forward_backward(model, words, emitted, forward, backward, pairs, uses, best)
    return best[1:-1]


@compiled
def _forward_backward(
    model: _Arrays,
    words: Ints,
    # Their rows are the tokens of a stretch, and their columns the cells of each token's word.
    emitted: Floats,
    forward: Floats,
    backward: Floats,
    pairs: Floats,
    uses: Floats,
    best: Ints,
) -> None:
    transitions, starts, states, weights, cues, kinds = model
    forward[0, 0] = 1.0
    first = 0  # the last token of the previous stretch, which is row 0 of this one
    for last in range(1, len(words) - 1):
        row = last - first
        here, before = starts[words[last]], starts[words[last - 1]]
        width, width_before = starts[words[last] + 1] - here, starts[words[last - 1] + 1] - before
        left, right, total = kinds[words[last - 1]], kinds[words[last + 1]], 0.0
        for j in range(width):
            state, arriving = states[here + j], 0.0
            for i in range(width_before):
                arriving += forward[row - 1, i] * transitions[states[before + i], state]
            emitted[row, j] = weights[here + j] * cues[0, left, state] * cues[1, right, state]
            forward[row, j] = arriving * emitted[row, j]
            total += forward[row, j]
        for j in range(width):
            forward[row, j] /= total
            emitted[row, j] /= total
            backward[row, j] = 1.0
        if width > 1 and row < len(forward) - 1 and last < len(words) - 2:
            continue

        for token in range(last, first, -1):
            row = token - first
            here, before = starts[words[token]], starts[words[token - 1]]
            cells, highest = starts[words[token] + 1] - here, -1.0
            for j in range(cells):
                chance = forward[row, j] * backward[row, j]
                uses[here + j] += chance
                if chance > highest:
                    highest, best[token] = chance, states[here + j]
            for i in range(starts[words[token - 1] + 1] - before):
                state, leaving = states[before + i], 0.0
                for j in range(cells):
                    onward = emitted[row, j] * backward[row, j]
                    pairs[state, states[here + j]] += forward[row - 1, i] * onward
                    leaving += transitions[state, states[here + j]] * onward
                backward[row - 1, i] = leaving
        for j in range(width):
            forward[0, j] = forward[last - first, j]
        first = last
