"""What a capital letter says, once those that only start a sentence are set aside."""

import numpy as np
from numpy.typing import NDArray

from lexacq.support.arrays import Floats, Ints, Sparse


def casing(shapes: NDArray[np.str_], form_of: Ints, before: Sparse) -> tuple[Ints, Floats]:
    """Return the kind of evidence on each word's case, and the chance that its capital is its own.

    `shapes` are by `spelling.shape`. `before` counts each word's left neighbours, and last
    the sentence boundary.
    """
    capital, small = shapes == "capital", shapes == "letter"
    punctuation = np.r_[shapes[: before.shape[1] - 1] == "other", True]
    opens_sentence = punctuation & (before.T @ capital > before.T @ small)
    counts = before.sum(axis=1)
    # A dictionary's capital is the word's own.
    inside = counts - before @ opens_sentence + (counts == 0)
    capitals = np.bincount(form_of, inside * capital)[form_of]
    smalls = np.bincount(form_of, np.maximum(counts, 1) * ~capital)[form_of]
    seen_once = capitals + smalls == 1
    usual = (capitals[seen_once].sum() + 1) / (seen_once.sum() + 2)
    own = capital * (capitals + usual) / (capitals + smalls + 1)
    # Where it stands inside a sentence, the capital is its own whatever other spellings do.
    own += (capital - own) * inside / np.maximum(counts, 1)
    evidence = np.array([capital, small, inside > 0, smalls > 0, capitals > 0])
    return 2 ** np.arange(len(evidence)) @ evidence, own
