"""Training on tagged sentences too: a conditional random field around the hidden Markov model.

The lexicon was usually built from the very same sentences, and a model that saw it so would trust
it too far. So each sentence sees the lexicon less the tokens of its own fold (cross-fitting).
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus
from lexacq.refinement.shares import PRIOR_USES
from lexacq.support.arrays import Bools, Floats, Sparse
from lexacq.support.matrices import scale_rows
from lexacq.tagging import crf, hmm
from lexacq.tagging.evidence import PRIOR, UNTAGGED, Evidence, Tagged, Words
from lexacq.tagging.lookup import Found

FOLDS = 10
TRANSITION_WEIGHT = 0.3  # in the prior, of the raw text's transitions, which are partly wrong
# Of a vector as a feature, where the word's own is 1. An encoder may not know the language at all.
LENGTHS = 1.0, 4.0, 7.0, 10.0
# Held-out words still shaped the lexicon's other guesses, which flatters doing without the vectors.
TOLERANCE = 1.05
MOST_CELLS = 4_000_000  # tokens × tags that weights are learnt from; all tokens are counted


def fit(
    corpus: Corpus, words: Sequence[str], found: Found, counted: Sparse, tagged: Tagged
) -> tuple[hmm.Hmm, Floats]:
    """Return the model over `words`, and the weights of the vectors' dimensions.

    Args:
        found: What the lexicon says of `words`, of which the corpus's come first.
        counted: Words × tags: the tagged tokens that those shares rest on.
    """
    size = found.shares.shape
    taught = _uses(tagged, np.ones(len(tagged.words), bool), size)
    uses = counted.maximum(taught)
    # A listed word gains tokens of its own tags alone.
    added, bound = uses - counted, found.bound.astype(float)
    added = scale_rows(added, 1 - bound) + added * scale_rows(found.shares.sign(), bound)
    mass = scale_rows(found.shares, counted.sum(axis=1) + PRIOR_USES) + added
    facts = Words(corpus, words, found, uses)
    whole = Evidence(facts, mass, uses)

    ends = tagged.words == len(words)
    number = ends.cumsum() - ends
    stride = -(-len(ends) * size[1] // MOST_CELLS)
    parts = []
    for fold in range(min(FOLDS, number[-1] // stride + 1)):
        held = number % (stride * FOLDS) == stride * fold
        own = _uses(tagged, held, size)
        # A trace of each tag is kept, since someone may have edited its share down to nothing.
        others = Evidence(facts, (mass - own).maximum(1e-6 * mass), uses - own)
        parts.append(others.examples(Tagged(*(column[held] for column in tagged))))
    transitions = TRANSITION_WEIGHT * np.log(facts.contexts.transitions(whole.shares))
    length = _best_length(parts, transitions) if tagged.vectors.size else 0
    weights = crf.fit(_joined(parts, length), PRIOR, transitions)
    return whole.model(weights), length * weights.vectors


def _best_length(parts: list[crf.Examples], transitions: Floats) -> float:
    """Predict a third of the folds from the rest. If vectors help, take the longest good ones."""
    held, taught = parts[::3], [part for place, part in enumerate(parts) if place % 3]

    def surprise(length: float) -> float:
        weights = crf.fit(_joined(taught, length), PRIOR, transitions)
        return crf.Objective(_joined(held, length), PRIOR, transitions).surprise(weights)[0]

    if not taught or (least := surprise(LENGTHS[0])) >= surprise(0):
        return 0
    found = {LENGTHS[0]: least} | {length: surprise(length) for length in LENGTHS[1:]}
    return max(length for length in LENGTHS if found[length] <= TOLERANCE * min(found.values()))


def _uses(tagged: Tagged, chosen: Bools, size: tuple[int, int]) -> Sparse:
    """Count the `chosen` tokens, by word and tag."""
    chosen = chosen & (tagged.tags != UNTAGGED) & (tagged.words < size[0])
    cells = tagged.words[chosen], tagged.tags[chosen]
    return sparse.csr_array((np.ones(chosen.sum()), cells), shape=size)


def _joined(parts: list[crf.Examples], length: float) -> crf.Examples:
    tokens, states, truth, signs, features, vectors = zip(*parts, strict=True)
    firsts = np.cumsum([0, *map(len, truth[:-1])])
    return crf.Examples(
        np.concatenate([own + first for own, first in zip(tokens, firsts, strict=True)]),
        np.concatenate(states),
        np.concatenate(truth),
        np.vstack(signs),
        sparse.vstack(features, format="csr"),
        length * np.vstack(vectors),
    )
