"""Forward-backward for a hidden Markov model in which each word allows few states."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import compiled

# A word with one state, such as the sentence boundary, shields what precedes it from what follows,
# so the lattice is kept only back to the last such word. After this many tokens without one, they
# are settled without looking further ahead, so that an endless sentence takes no more memory.
LONGEST_STRETCH = 4096
_NO_PAIRS, _NO_USES = np.empty((0, 0)), np.empty(0)


class Rows(NamedTuple):
    """The parts of a CSR array, which cost nothing to put together, as a sentence's must."""

    indptr: Ints
    indices: Ints
    data: Floats

    @classmethod
    def of(cls, rows: Sparse) -> "Rows":
        indptr, indices = np.asarray(rows.indptr, np.int32), np.asarray(rows.indices, np.int32)
        return cls(indptr, indices, np.asarray(rows.data, np.float64))

    def as_array(self, width: int) -> Sparse:
        shape = len(self.indptr) - 1, width
        return sparse.csr_array((self.data, self.indices, self.indptr), shape, copy=True)

    def taken(self, rows: Ints) -> "Rows":
        first = self.indptr[rows]
        widths = self.indptr[rows + 1] - first
        indptr = np.zeros(len(rows) + 1, np.int32)
        widths.cumsum(out=indptr[1:])
        cells = (first - indptr[:-1]).repeat(widths) + np.arange(indptr[-1])
        return Rows(indptr, self.indices[cells], self.data[cells])


class _Arrays(NamedTuple):
    transitions: Floats
    starts: Ints  # word w's cells are starts[w]:starts[w + 1]
    states: Ints
    weights: Floats
    cues: Floats
    kinds: Ints
    habits: Floats
    slots: Ints
    classes: Ints


class Habits(NamedTuple):
    """How some words' own tags depend on the class of the word on either side."""

    weights: Floats  # slots × 2 × classes × states: by the class before, and the class after
    slots: Ints  # of each word
    classes: Ints  # of each kind of word


@dataclass(frozen=True, eq=False)
class Hmm:
    """A first-order model. The last word is the sentence boundary, and has one state.

    Weights must be positive. They need not sum to 1, and a word's may be scaled by any factor.
    A token's emission weights are multiplied by cues from the words on either side of it.
    """

    transitions: Floats  # states × next states
    emissions: Sparse | Rows  # CSR, words × states, with no empty row
    cues: Floats  # 2 × kinds of word × states: for the token after such a word, and the one before
    kinds: Ints  # of each word
    habits: Habits | None = None

    @classmethod
    def of(cls, *arrays: NDArray[Any]) -> "Hmm":
        """Put a model together from its `arrays`."""
        transitions, starts, states, weights, cues, kinds, *habits = arrays
        return cls(transitions, Rows(starts, states, weights), cues, kinds, Habits(*habits))

    @cached_property
    def arrays(self) -> _Arrays:
        """The model in the one set of types that the kernel is compiled for."""
        weights, slots, classes = self.habits or (
            np.ones((1, 2, 1, len(self.transitions))),
            np.zeros(len(self.kinds), np.int32),
            np.zeros(self.cues.shape[1], np.int32),
        )
        return _Arrays(
            np.ascontiguousarray(self.transitions, np.float64),
            *Rows.of(self.emissions),
            np.ascontiguousarray(self.cues, np.float64),
            np.asarray(self.kinds, np.int32),
            np.ascontiguousarray(weights, np.float64),
            np.asarray(slots, np.int32),
            np.asarray(classes, np.int32),
        )

    @cached_property
    def _plain(self) -> tuple[NDArray[Any], ...]:
        """The kernel takes a plain tuple twice as fast, which shows on a single sentence."""
        return tuple(self.arrays)


class Counts(NamedTuple):
    """How often each transition and emission is expected to have been used."""

    transitions: Floats
    emissions: Floats  # for each of the model's cells
    log_weight: float  # of all the paths together


def expected_counts(model: Hmm, batches: Iterable[Ints]) -> Counts:
    """Run the E step over arrays of word ids, such as those of `Corpus.replay`."""
    arrays, log_weight = model.arrays, 0.0
    pairs, uses = np.zeros_like(arrays.transitions), np.zeros_like(arrays.weights)
    for batch in batches:
        ids, found = np.array(batch, np.int32), np.empty(len(batch), np.intp)
        log_weight += _forward_backward(
            model._plain, ids, LONGEST_STRETCH, found, np.empty(len(ids)), pairs, uses
        )
    return Counts(pairs * arrays.transitions, uses, log_weight)


def decode(model: Hmm, ids: Ints) -> tuple[Ints, Floats]:
    """Return each token's likeliest state, and its chance. That makes the fewest mistakes."""
    ids, best, chances = np.asarray(ids, np.int32), np.empty(len(ids), np.intp), np.empty(len(ids))
    _forward_backward(model._plain, ids, LONGEST_STRETCH, best, chances, _NO_PAIRS, _NO_USES)
    return best, chances


@compiled
def _forward_backward(
    model: tuple[NDArray[Any], ...],
    ids: Ints,
    longest: int,
    best: Ints,
    chances: Floats,
    pairs: Floats,
    uses: Floats,
) -> float:
    """Fill `best` and `chances`. Unless the counts are empty, add to them and return a log weight.

    `pairs` still has to be multiplied by the transitions, which is cheaper done once.
    """
    transitions, starts, states, weights, cues, kinds, habits, slots, classes = model
    words = np.empty(len(ids) + 2, np.int32)
    words[0] = words[-1] = len(kinds) - 1  # text lies between boundaries
    for token in range(len(ids)):
        words[token + 1] = ids[token]
    lattice = np.empty((3, min(len(ids), longest) + 1, len(transitions)))
    # Their rows are the tokens of a stretch, and their columns the cells of each token's word.
    emitted, forward, backward = lattice[0], lattice[1], lattice[2]
    counting, log_weight = len(uses) > 0, 0.0
    forward[0, 0] = 1.0
    first = 0  # the last token of the previous stretch, which is row 0 of this one
    for last in range(1, len(words) - 1):
        row = last - first
        here, before = starts[words[last]], starts[words[last - 1]]
        width, width_before = starts[words[last] + 1] - here, starts[words[last - 1] + 1] - before
        left, right, total = kinds[words[last - 1]], kinds[words[last + 1]], 0.0
        slot, left_class, right_class = slots[words[last]], classes[left], classes[right]
        for j in range(width):
            state, arriving = states[here + j], 0.0
            for i in range(width_before):
                arriving += forward[row - 1, i] * transitions[states[before + i], state]
            emitted[row, j] = weights[here + j] * cues[0, left, state] * cues[1, right, state]
            emitted[row, j] *= (
                habits[slot, 0, left_class, state] * habits[slot, 1, right_class, state]
            )
            forward[row, j] = arriving * emitted[row, j]
            total += forward[row, j]
        if counting:
            log_weight += np.log(total)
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
                if counting:
                    uses[here + j] += chance
                if chance > highest:
                    highest, best[token - 1] = chance, states[here + j]
            chances[token - 1] = highest
            for i in range(starts[words[token - 1] + 1] - before):
                state, leaving = states[before + i], 0.0
                for j in range(cells):
                    onward = emitted[row, j] * backward[row, j]
                    if counting:
                        pairs[state, states[here + j]] += forward[row - 1, i] * onward
                    leaving += transitions[state, states[here + j]] * onward
                backward[row - 1, i] = leaving
        for j in range(width):
            forward[0, j] = forward[last - first, j]
        first = last
    return log_weight
