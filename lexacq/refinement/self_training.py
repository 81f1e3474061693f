"""Each tag's share of a word, by self-training that starts from the regression.

A seed is a few hundred words, but once every word has a guess, thousands show what an ending
or a neighbour goes with. That also frees the result from the seed's own mix of tags.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from lexacq.features.contexts import grouped
from lexacq.features.profiles import SHAPES
from lexacq.features.sources import Features
from lexacq.refinement import traits
from lexacq.refinement.classes import indicators
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.naive_bayes import Posteriors, log_odds, tag_shares, weigh
from lexacq.refinement.network import Inputs
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.compiling import compiled
from lexacq.support.matrices import incidence, softmax, unit_rows
from lexacq.support.threads import parallel_map

FIRST_SHARPNESS = 10  # turns the regression's scores into the first posteriors
# The seed's tags for the same word keep this share, so that an exception there is not outvoted.
TWIN_SHARE = 0.7
MOST_ROWS = 8000  # words that the regression on guesses learns from
NEIGHBOUR_CLASSES = "NOUN", "VERB", "PROPN", "ADJ", "PRON", "DET", "ADP", "AUX", "PUNCT"


class SelfTraining:
    """Describes each word by the posteriors of all the others."""

    def __init__(self, features: Features, vectors: Floats) -> None:
        self.words, self._vectors = features.vocabulary, vectors
        features.make(features.voting)
        self._views = parallel_map(
            lambda name: sparse.csc_array(features.block(name), dtype=np.float32), features.voting
        )
        self._rows = slice(None, None, -(-len(vectors) // MOST_ROWS))
        sample = vectors[self._rows]
        inverse = np.linalg.inv(sample.T @ sample + np.eye(sample.shape[1])).astype(np.float32)
        self._solver = sample @ inverse
        self._leverage = np.einsum("ij,ij->i", self._solver, sample)[:, None]

    def inputs(self, evidence: Evidence, posteriors: Posteriors) -> Inputs:
        """Return every sign that a word has a tag."""
        words, candidates, scores = self.words, evidence.candidates, evidence.scores
        counts = weigh(posteriors, 1 + words.log_count)  # a word with more tokens is surer
        views = [*self._views, *self._by_tags(posteriors)]
        shapes = words.profiles[:, :SHAPES]
        usual_shapes = traits.among_holders(evidence, shapes[evidence.labels.seed_ids])
        mean, deviation = evidence.moments.T
        smoothed = self._regression(posteriors)
        pairs = [
            scores,
            np.sqrt(scores.clip(0)),
            scores - scores.max(axis=1, keepdims=True),
            np.arcsinh((scores - mean[candidates]) / (deviation + 0.01)[candidates]),
            evidence.twins,
            np.log(posteriors.guesses + 1e-3),
            smoothed,
            np.sqrt(smoothed.clip(0)),
            *(np.abs(shapes[:, [k]] - usual_shapes[candidates, k]) for k in range(SHAPES)),
        ]
        table = np.empty((len(pairs) + len(views), *scores.shape), np.float32)
        np.stack(pairs, out=table[: len(pairs)])

        def vote(place: int) -> None:
            view = views[place]
            odds = log_odds(view().tocsc() if callable(view) else view, counts)
            # Votes add up without limit, and one far below the word's likeliest tag says no more.
            half = np.abs(odds) / 2  # arcsinh, written out, is four times as quick as numpy's
            table[len(pairs) + place] = np.copysign(np.log(half + np.sqrt(half * half + 1)), odds)

        parallel_map(vote, range(len(views)))
        return Inputs(
            self.of_words(evidence, posteriors, self._neighbours_classes(evidence, posteriors)),
            traits.of_tags(words, evidence, posteriors),
            np.moveaxis(table, 0, -1),
            candidates,
            np.where(evidence.allowed, np.float32(0), np.float32(-np.inf)),
        )

    def of_words(self, evidence: Evidence, posteriors: Posteriors, more: list[Floats]) -> Floats:
        """Return words × what is known of the seed, then of the word, and then `more`."""
        words, seed = self.words, traits.of_seed(self.words, evidence, posteriors)
        own = np.column_stack([words.log_count, 1 / words.counts.clip(1)])
        parts = [np.broadcast_to(seed, (len(own), len(seed))), own, words.profiles, *more]
        return np.hstack(parts, dtype=np.float32)

    def _neighbours_classes(self, evidence: Evidence, posteriors: Posteriors) -> list[Floats]:
        words, classes = self.words, indicators(evidence.classes, NEIGHBOUR_CLASSES)
        of_words = traits.spread(posteriors.candidates, posteriors.chances, len(classes)) @ classes
        of_words = np.pad(of_words[: words.corpus.boundary], ((0, 1), (0, 0)))
        tokens = words.counts[:, None].astype(np.float32) + 0.5
        return [side @ of_words / tokens for side in words.neighbours.values()]

    def _regression(self, posteriors: Posteriors) -> Floats:
        """Estimate each word's posteriors from its vectors, by ridge regression that omits it."""
        rows, candidates, chances = self._rows, posteriors.candidates, posteriors.chances
        targets = traits.spread(candidates[rows], chances[rows], len(posteriors.overall))
        found = np.empty_like(chances)
        _dot_products(self._vectors, targets.T @ self._solver, candidates, found)
        found[rows] = (found[rows] - self._leverage * chances[rows]) / (1 - self._leverage)
        return found

    def _by_tags(self, posteriors: Posteriors) -> list[Callable[[], Sparse]]:
        """Describe words by the likeliest tags of their neighbours and of their relatives."""
        words, tags, tag_of = self.words, len(posteriors.overall), likeliest(posteriors)
        form_tag = _of_forms(tag_of, words.form_of)

        def by_frames(first: int) -> Sparse:
            beside = np.r_[tag_of[: words.corpus.boundary], tags]
            one, other = beside[words.tokens.around[first : first + 2]]
            frames = incidence(words.tokens.words, one * (tags + 1) + other, len(tag_of))
            return unit_rows(frames.sqrt(), damping=1)

        def by_relatives(kind: str) -> Sparse:
            pairs = words.relatives[kind]
            keys = pairs.rules * tags + form_tag[pairs.others]
            return unit_rows(incidence(pairs.words, keys, len(form_tag)), damping=1)[words.form_of]

        sides = [partial(grouped, side, tag_of) for side in words.neighbours.values()]
        return [
            *sides,
            *(partial(by_frames, first) for first in range(3)),
            *(partial(by_relatives, kind) for kind in words.relatives),
        ]


def likeliest(posteriors: Posteriors) -> Ints:
    best = posteriors.chances.argmax(axis=1)
    return np.asarray(posteriors.candidates[np.arange(len(best)), best])


def first_posteriors(evidence: Evidence) -> Posteriors:
    odds = np.where(evidence.allowed, FIRST_SHARPNESS * evidence.scores, -np.inf)
    return held_to_seed(evidence, softmax(odds))


def held_to_seed(evidence: Evidence, guesses: Floats) -> Posteriors:
    """Hold seed words and their twins to their tags, among which the guesses still choose."""
    labels, chances = evidence.labels, guesses.copy()

    def among(words: Ints, weights: Floats | Bools) -> Floats:
        odds = (guesses[words] + 0.03) * weights
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    twins = evidence.twins & evidence.allowed
    led = np.flatnonzero(twins.any(axis=1))
    chances[led] += TWIN_SHARE * (among(led, twins[led]) - chances[led])
    chances[labels.seed_ids] = among(labels.seed_ids, evidence.of_seed(labels.shares))
    overall = tag_shares(evidence.candidates, chances, len(labels.tags))
    return Posteriors(evidence.candidates, chances, overall, guesses)


def _of_forms(values: Ints, form_of: Ints) -> Ints:
    """Give each form the value of its most frequent spelling."""
    found = np.empty(form_of.max() + 1, int)
    found[form_of[::-1]] = values[::-1]
    return found


@compiled
def _dot_products(vectors: Floats, weights: Floats, candidates: Ints, found: Floats) -> None:
    for word in range(len(found)):
        for k in range(found.shape[1]):
            found[word, k] = np.dot(vectors[word], weights[candidates[word, k]])
