"""What a seed, less any words held back, says of every word before the words vote."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.arrays import Bools, Floats, Ints
from lexacq.matrices import one_hot
from lexacq.refinement.features import Features

CANDIDATES = 8  # tags that a word is polled on; the right one is seldom further down
_BLOCK = 10_000  # words whose every tag is scored at once


@dataclass(frozen=True, eq=False)
class Evidence:
    teachers: Ints
    taught: Bools  # teachers × tags
    # The rest are words × candidates.
    candidates: Ints
    allowed: Bools
    scores: Floats  # the regression's estimate of each candidate's share
    presence: Floats  # and of the chance that the word has it at all
    twins: Bools  # whether a teacher that is the same word, but for its spelling, has it


def gather(
    features: Features,
    teachers: Ints,
    taught: Bools,
    regression: Callable[[slice], Floats],
    allowed: Bools,
) -> Evidence:
    """Keep the best of the regression's estimates, which are of shares and then of presence."""
    lexemes = one_hot(2 * features.form_of + (features.own_capital > 0.5))
    known = one_hot(np.arange(len(allowed)))[:, teachers] @ sparse.csr_array(taught)
    shared = lexemes @ (lexemes.T @ known)
    parts = []
    for start in range(0, len(allowed), _BLOCK):
        words = slice(start, start + _BLOCK)
        scores, presence = np.hsplit(regression(words), 2)
        twins = shared[words].toarray() > 0
        ranking = np.where(allowed[words], scores + twins + 10 * known[words], -np.inf)
        best = np.argsort(-ranking, axis=1)[:, :CANDIDATES].astype(np.int32)
        facts = allowed[words], scores, presence, twins
        parts.append([best, *(np.take_along_axis(fact, best, axis=1) for fact in facts)])
    return Evidence(teachers, taught, *map(np.concatenate, zip(*parts, strict=True)))
