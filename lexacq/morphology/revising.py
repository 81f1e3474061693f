"""Revise the chance of each feature's value by the word's other values, and by other words'."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy import sparse

from lexacq.features.vocabulary import Vocabulary
from lexacq.morphology.changes import joint
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.lemmas import Lemmas
from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.matrices import one_hot

LEAST_SCORE = 0.05  # a value that scores less is not considered


@dataclass(frozen=True, eq=False)
class Estimates:
    scores: Floats  # words × values, from the regression or the seed
    shares: Floats  # words × tags
    by_tag: Floats  # tags × values: the share of the tag's seed words that have the value
    same_name: Bools  # values × values
    known: Ints  # the seed words that have features
    has: Bools  # those × values


def revise(
    estimates: Estimates, words: Vocabulary, lemmas: Lemmas | None, chooser: Chooser, names: object
) -> tuple[Ints, Ints, Floats]:
    """Return words, values, and the chance that each word has its value."""
    considered = estimates.scores > LEAST_SCORE
    considered[estimates.known] = False
    rows, columns = np.nonzero(considered)
    cells, options = np.arange(len(rows)), (rows, columns, names)
    first = list(_signs(estimates, words, lemmas, rows, columns))
    scores = estimates.scores.copy()
    scores[rows, columns] = chooser.chances("values", cells, iter(first), options)
    second = _signs(replace(estimates, scores=scores), words, lemmas, rows, columns)
    features = chain(first, ((f"{name}, revised", sign) for name, sign in second))
    chances = chooser.chances("values again", cells, features, options)
    return rows, columns, chances


def _signs(
    estimates: Estimates, words: Vocabulary, lemmas: Lemmas | None, rows: Ints, columns: Ints
) -> NamedFeatures:
    scores, tags = estimates.scores, estimates.shares.argmax(axis=1)
    own = scores[rows, columns]
    usual = (estimates.shares @ estimates.by_tag)[rows, columns]
    of_name = (scores @ estimates.same_name.astype(np.float32))[rows, columns]
    count = words.log_count[rows]
    yield "constant", np.ones(len(rows))
    yield "score", own
    yield "score's log odds", _log_odds(own)
    yield "tag", _log_odds(usual)
    yield "tag, linear", usual
    yield "rival values", of_name - own
    yield "rival values, by count", (of_name - own) * count
    yield "share of the feature", own / (of_name + 0.05)
    yield "count", count
    yield "only value", (of_name - own) < 0.02
    yield "best value", own >= _highest(rows, estimates.same_name.argmax(axis=1)[columns], own)
    yield "tag's doubt", (1 - estimates.shares.max(axis=1))[rows]
    yield "score, by the tag's doubt", own * (1 - estimates.shares.max(axis=1))[rows]
    yield "score, within the tag", (own / (usual + 0.05)).clip(max=3)
    yield "score, by count", own * count
    yield "examples", np.log(estimates.has.sum(axis=0))[columns]
    yield "other values", _by_other_values(estimates)[rows, columns] - usual

    excess = scores - estimates.shares @ estimates.by_tag
    feature_of = estimates.same_name.argmax(axis=1)[columns]

    def contrast(view: Sparse) -> Floats:
        """How much likelier the value is in the other words that share a column of the view."""
        view = view.astype(np.float32)
        scaled = view @ sparse.diags_array(1 / (view.sum(axis=0) + 1))
        itself = scaled.multiply(view).sum(axis=1)[rows] * (own - usual)
        return np.asarray((scaled @ (view.T @ excess))[rows, columns] - itself)

    def two_ways(name: str, sign: Floats) -> NamedFeatures:
        yield name, sign
        yield f"{name}, in odds", _log_odds((usual + sign).clip(0, 1)) - _log_odds(usual)

    def telling(name: str, sign: Floats) -> NamedFeatures:
        """A lemma tells of gender and a preposition of case, so weigh the sign by feature too."""
        slopes = np.bincount(feature_of, sign * (own - usual)) / (
            np.bincount(feature_of, sign**2) + 1
        )
        yield from two_ways(name, sign)
        yield f"{name}, by feature", sign * slopes[feature_of]

    for side, counts in words.neighbours.items():
        near = counts.sqrt()
        near = sparse.diags_array((near.sum(axis=1) + 0.3) ** -0.75) @ near
        yield from telling(f"same {side} neighbour", contrast(near))
        yield f"agreement to the {side}", _agreement(estimates, excess, near)[rows, columns]
    for kind, sizes in ("suffix", (2, 3, 4)), ("prefix", (2, 3)):
        for size in sizes:
            edges = words.spellings[kind].ending_hashes(size)[words.form_of]
            yield from two_ways(f"same {kind} of {size}", contrast(one_hot(joint(edges, tags))))
    yield from two_ways("same form", contrast(one_hot(words.form_of)))
    if lemmas is not None:
        table = lemmas.table(len(words.forms))[words.form_of]
        yield from telling("same lemma", contrast(table))
        for name in "end", "start", "first_inside":
            keys = getattr(lemmas.changes, name).key
            yield from two_ways(
                f"same {name}", contrast(lemmas.table(len(words.forms), keys)[words.form_of])
            )


def _by_other_values(estimates: Estimates) -> Floats:
    """Return words × values: what the scores of the other features' values would predict."""
    tags = estimates.shares[estimates.known]
    has = np.hstack([estimates.has, tags], dtype=np.float32)
    gram, count = has.T @ has, estimates.has.shape[1]
    weights = np.zeros((len(gram), count), np.float32)
    for same in np.unique(estimates.same_name, axis=0):
        others = np.r_[~same, np.ones(tags.shape[1], bool)]
        system = gram[np.ix_(others, others)] + 3 * np.eye(others.sum())
        weights[np.ix_(others, same)] = np.linalg.solve(system, gram[others, :count][:, same])
    return np.asarray(estimates.scores @ weights[:count] + estimates.shares @ weights[count:])


def _agreement(estimates: Estimates, excess: Floats, near: Sparse) -> Floats:
    """Return words × values: the neighbours' scores, as far as the seed shows words to agree."""
    beside = near[:, :-1] @ excess[: near.shape[1] - 1]
    known = beside[estimates.known]
    products, squares = (known * excess[estimates.known]).sum(axis=0), (known**2).sum(axis=0)
    slopes = (products + products @ estimates.same_name) / (
        squares + squares @ estimates.same_name + 5
    )
    return np.asarray(beside * slopes)


def _highest(rows: Ints, features: Ints, scores: Floats) -> Floats:
    """Return the best score among the values of each cell's feature, in its word."""
    highest = np.zeros((rows.max(initial=0) + 1, features.max(initial=0) + 1), scores.dtype)
    np.maximum.at(highest, (rows, features), scores)
    return np.asarray(highest[rows, features])


def _log_odds(chances: Floats) -> Floats:
    return np.asarray(np.log((chances + 0.02) / (1.02 - chances)))
