"""How alike two words are in their neighbours and their spelling, as a kernel for regression."""

from typing import NamedTuple

import numpy as np

from lexacq.corpus import Corpus
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.matrices import incidence
from lexacq.support.rows import with_boundary
from lexacq.support.spelling import fold

CONTEXT_WORDS = 500
AFFIX_LENGTHS = range(1, 5)
# These values best predict the true shares in ten languages and two English tag sets.
TAG_SHARPNESS = 4.0  # how fast likeness falls as the neighbours' tags differ
LENGTH_SHARPNESS = 0.3  # and as the lengths do, since function words are short
AFFIX_WEIGHT = 0.02  # of each affix in common
FORM_WEIGHT = 0.2  # of differing only in letter case


class _Usage(NamedTuple):
    """A row for each of some words. Those of the first two arrays have length 1."""

    neighbours: Floats
    neighbour_tags: Floats
    log_lengths: Floats
    affixes: list[set[str]]
    forms: list[set[str]]


class Likeness:
    """Compares words of the corpus with a fixed few of them, the teachers."""

    def __init__(self, corpus: Corpus, shares: Sparse, teachers: Ints) -> None:
        self._words, self._tags = corpus.words, with_boundary(shares)
        self._sides = corpus.bigrams, corpus.bigrams.T.tocsr()
        self._context_words = np.r_[: min(CONTEXT_WORDS, corpus.boundary), corpus.boundary]
        self._teachers = self._usage(teachers)

    def among_teachers(self) -> Floats:
        return _compare(self._teachers, self._teachers)

    def to_teachers(self, words: Ints) -> Floats:
        return _compare(self._usage(words), self._teachers)

    def _usage(self, words: Ints) -> _Usage:
        sides = [side[words] for side in self._sides]
        forms = [fold(self._words[word]) for word in words]
        return _Usage(
            _root_shares([side[:, self._context_words] for side in sides]),
            _root_shares([side @ self._tags for side in sides]),
            np.log([len(form) for form in forms], dtype=np.float32),
            [_affixes(form) for form in forms],
            [{form} for form in forms],
        )


def _root_shares(sides: list[Sparse]) -> Floats:
    counts = [side.astype(np.float32).toarray() for side in sides]
    shares = [side / np.maximum(side.sum(axis=1, keepdims=True), 1) for side in counts]
    return np.asarray(np.sqrt(np.hstack(shares) / len(sides)))


def _affixes(form: str) -> set[str]:
    """Name a form's prefixes and suffixes. A short form has as many as a long one."""
    return {f"{n}{end}" for n in AFFIX_LENGTHS for end in (f"<{form[:n]}", f">{form[-n:]}")}


def _compare(these: _Usage, those: _Usage) -> Floats:
    distance = TAG_SHARPNESS * (1 - these.neighbour_tags @ those.neighbour_tags.T)
    distance += LENGTH_SHARPNESS * np.subtract.outer(these.log_lengths, those.log_lengths) ** 2
    by_use = (these.neighbours @ those.neighbours.T + 1) / 2 * np.exp(-distance)
    by_affixes = _in_common(these.affixes, those.affixes)
    by_form = _in_common(these.forms, those.forms)
    return np.asarray(by_use + AFFIX_WEIGHT * by_affixes + FORM_WEIGHT * by_form)


def _in_common(these: list[set[str]], those: list[set[str]]) -> Floats:
    """Count the members that each of `these` shares with each of `those`."""
    sets = these + those
    rows = np.arange(len(sets)).repeat([len(members) for members in sets])
    table = incidence(rows, [member for members in sets for member in members], len(sets))
    return np.asarray((table[: len(these)] @ table[len(these) :].T).toarray())
