"""What the seed says of every word and tag before the words vote."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.features import ridge
from lexacq.features.kernel import FeatureMatrix
from lexacq.features.vocabulary import Vocabulary
from lexacq.refinement.classes import OPEN, universal_classes
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.matrices import one_hot
from lexacq.support.threads import parallel_map

CANDIDATES = 8  # tags that a word is classified among; the right one is seldom further down
_BLOCK = 10_000  # words whose every tag is scored at once
_KNOWN_FIRST = 10  # above any score, so that a seed word's own tags are among its candidates
_OPEN_FIRST = 0.1  # a list of frequent words has few of an open class, which thus scores low


@dataclass(frozen=True, eq=False)
class Evidence:
    """A seed word's scores and twins are those that the other seed words give it."""

    labels: Labels
    skew: Skew
    classes: Ints  # of the tags
    moments: Floats  # tags × the mean and the deviation of their scores over all the words
    # The rest are words × candidates.
    candidates: Ints
    allowed: Bools
    scores: Floats  # the regression's estimate of each candidate's share
    mixed: Floats  # and of the chance that the word has it beside another tag
    twins: Bools  # whether a seed word that is the same word, but for its spelling, has it

    def of_seed(self, table: Floats) -> Floats:
        """Turn seed words × tags into seed words × their candidates."""
        return np.take_along_axis(table, self.candidates[self.labels.seed_ids], axis=1)


def gather(words: Vocabulary, matrix: FeatureMatrix, labels: Labels, allowed: Bools) -> Evidence:
    """Fit the regression to the seed, and keep each word's likeliest tags."""
    seed_ids, targets, classes = labels.seed_ids, labels.targets, universal_classes(labels.tags)
    ambiguous = targets & (targets.sum(axis=1, keepdims=True) > 1)
    duals, own_part = _fit(matrix[seed_ids], np.hstack([labels.shares, ambiguous]))
    estimate = matrix.regression(seed_ids, duals)
    places, tags = np.nonzero(targets)
    known = sparse.csr_array(
        (np.ones(len(tags), np.float32), (seed_ids[places], tags)), allowed.shape
    )
    shared = _twins(words, known)
    bonus = np.float32(_OPEN_FIRST) * np.isin(classes, OPEN)

    def block(start: int) -> list[Floats | Bools | Ints]:
        rows = slice(start, start + _BLOCK)
        both, seeds = estimate(rows), slice(*np.searchsorted(seed_ids, [start, rows.stop]))
        both[seed_ids[seeds] - start] -= own_part[seeds]
        scores, mixed = np.hsplit(both, 2)
        twins = shared[rows].toarray() > 0
        ranking = scores + twins + bonus + _KNOWN_FIRST * known[rows]
        ranking[~allowed[rows]] = -np.inf
        best = np.argsort(-ranking, axis=1)[:, :CANDIDATES].astype(np.int32)
        facts = (np.take_along_axis(f, best, axis=1) for f in (allowed[rows], scores, mixed, twins))
        return [np.array([[scores.sum(axis=0), (scores**2).sum(axis=0)]]), best, *facts]

    parts = parallel_map(block, range(0, len(allowed), _BLOCK))
    sums, *facts = map(np.concatenate, zip(*parts, strict=True))
    mean, square = sums.sum(axis=0) / len(allowed)
    moments = np.column_stack([mean, np.sqrt((square - mean**2).clip(0))])
    return Evidence(labels, Skew.of(labels), classes, moments, *facts)


def _fit(training: FeatureMatrix, targets: Floats) -> tuple[Floats, Floats]:
    """Return the dual coefficients, and how much of each row's estimate is owed to itself.

    A solve takes the cube of its rows, so a large seed is dealt out to a committee.
    """
    members = -(-len(training) // ridge.MOST_ROWS)
    # Features' weights are scaled to a noise of 1. A mean of several fits can stand less.
    noise = members**-0.5
    duals, own_part = np.empty_like(targets), np.empty_like(targets)

    def fit_member(first: int) -> None:
        own = slice(first, None, members)
        kernel = training[own].kernel(training[own])
        left_out, duals[own] = ridge.leave_one_out(kernel, noise)(targets[own])
        own_part[own] = targets[own] - noise * duals[own] - left_out

    parallel_map(fit_member, range(members))
    return duals / members, own_part / members


def _twins(words: Vocabulary, known: Sparse) -> Sparse:
    lexemes = one_hot(2 * words.form_of + (words.own_capital > 0.5))  # Bill is not bill
    return lexemes @ (lexemes.T @ known) - known
