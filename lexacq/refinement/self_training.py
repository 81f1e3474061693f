"""Each tag's share of a word, by naive Bayes self-training that starts from the regression.

A seed is a few hundred words, but once every word has a guess, thousands show what an ending
or a neighbour goes with. That also frees the result from the seed's own mix of tags.
"""

from itertools import chain

import numpy as np
from scipy import sparse

from lexacq.features.contexts import grouped
from lexacq.features.sources import Features
from lexacq.features.vocabulary import Vocabulary
from lexacq.refinement import logit
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.logit import NamedFeatures, Weights
from lexacq.refinement.naive_bayes import Posteriors, log_odds, tag_shares, weigh
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import incidence, softmax, unit_rows

FIRST_SHARPNESS = 10  # turns the regression's scores into the first posteriors
# The seed's tags for the same word keep this share, so that an exception there is not outvoted.
TWIN_SHARE = 0.7
# These count for more, or for less, in a word that the text has often.
BY_COUNT = ("regression", "common in text", "short runs", "suffix", "left cluster", "left tags")


class SelfTraining:
    """Rounds in which each word is classified by the posteriors of all the others."""

    def __init__(self, features: Features) -> None:
        self._words = features.vocabulary
        self._views = {
            name: sparse.csc_array(features.block(name), dtype=np.float32)
            for name in features.voting
        }

    def run(self, evidence: Evidence, weights: Weights, asking: Bools, rounds: int) -> Posteriors:
        """Classify every word, and in the last round only the `asking` ones."""
        posteriors = first_posteriors(evidence)
        odds = np.empty_like(evidence.scores)
        for subjects in [np.ones_like(asking)] * (rounds - 1) + [asking]:
            odds[subjects] = logit.scores(self.features(evidence, posteriors, subjects), weights)
            posteriors = posteriors_from(evidence, odds)
        return posteriors

    def features(self, evidence: Evidence, posteriors: Posteriors, asking: Bools) -> NamedFeatures:
        """Yield each sign, for the `asking` words × their candidates, that a word has a tag."""
        log_count = self._words.log_count[asking, None]
        from_seed = _from_seed(self._words, evidence, posteriors, asking)
        for name, feature in chain(from_seed, self._naive_bayes(posteriors, asking)):
            yield name, feature
            if name in BY_COUNT:
                yield f"{name}, by count", feature * log_count

    def _naive_bayes(self, posteriors: Posteriors, asking: Bools) -> NamedFeatures:
        words = self._words
        counts = weigh(posteriors, 1 + words.log_count)  # a word with more tokens is surer
        for name, view in self._views.items():
            yield name, log_odds(view, counts, asking)
        tag_of = posteriors.candidates[np.arange(len(asking)), posteriors.chances.argmax(axis=1)]
        for side, neighbours in words.neighbours.items():
            yield f"{side} tags", log_odds(grouped(neighbours, tag_of).tocsc(), counts, asking)
        form_tag = _of_forms(tag_of, words.form_of)
        for kind, pairs in words.relatives.items():
            keys = pairs.rules * len(posteriors.overall) + form_tag[pairs.others]
            view = unit_rows(incidence(pairs.words, keys, len(form_tag)), damping=1)
            yield f"{kind} relatives' tags", log_odds(view[words.form_of].tocsc(), counts, asking)


def first_posteriors(evidence: Evidence) -> Posteriors:
    return posteriors_from(evidence, FIRST_SHARPNESS * evidence.scores)


def posteriors_from(evidence: Evidence, odds: Floats) -> Posteriors:
    """Turn odds into chances, with the seed words and their twins held to their tags."""
    candidates, tags = evidence.candidates, evidence.targets.shape[1]
    known = np.take_along_axis(evidence.targets, candidates[evidence.training], axis=1)
    chances = softmax(np.where(evidence.allowed, odds, -np.inf).astype(np.float32))
    twins = evidence.twins & evidence.allowed
    led = twins.any(axis=1)
    chances[led] *= 1 - TWIN_SHARE
    chances[led] += TWIN_SHARE * softmax(np.where(twins[led], odds[led], -np.inf))
    chances[evidence.training] = known / known.sum(axis=1, keepdims=True)
    return Posteriors(candidates, chances, tag_shares(candidates, chances, tags))


def _from_seed(
    words: Vocabulary, evidence: Evidence, posteriors: Posteriors, asking: Bools
) -> NamedFeatures:
    candidates = evidence.candidates[asking]
    yield "regression", np.sqrt(evidence.scores[asking].clip(0))
    yield "twin", evidence.twins[asking]
    is_mark = words.shapes == "other"
    letterless = _among_holders(evidence, is_mark[evidence.training], doubt=0.3)
    yield "punctuation or not", (is_mark[asking, None] - letterless[candidates]) ** 2
    for name, trait in _traits(words, evidence, posteriors).items():
        yield name, trait.astype(np.float32)[candidates]


def _traits(words: Vocabulary, evidence: Evidence, posteriors: Posteriors) -> dict[str, Floats]:
    """Describe each tag. These tell an open class from a closed one, and undo a seed's skew."""
    targets, log_count = evidence.targets, words.log_count
    holders = targets.sum(axis=0)
    training_counts = log_count[evidence.training]
    guessed = posteriors.candidates.ravel(), (posteriors.chances * log_count[:, None]).ravel()
    return {
        "common in seed": np.log(holders + 0.5),
        "scarce in seed": 1 / (holders + 0.5),
        "frequent in seed": _among_holders(evidence, training_counts) - training_counts.mean(),
        "ambiguous in seed": _among_holders(evidence, targets.sum(axis=1) > 1),
        "found in text": np.log(
            _among_holders(evidence, evidence.training < words.corpus.boundary) + 1e-3
        ),
        "common in text": np.log(posteriors.overall),
        "frequent in text": np.bincount(*guessed, len(holders))
        / (posteriors.overall * (len(log_count) + len(holders))),
    }


def _among_holders(evidence: Evidence, values: Floats | Bools, doubt: float = 1) -> Floats:
    """Return each tag's mean over its seed words, as if it had `doubt` average ones besides."""
    total = values.astype(np.float32) @ evidence.targets + doubt * values.mean()
    return np.asarray(total / (evidence.targets.sum(axis=0) + doubt), np.float32)


def _of_forms(values: Ints, form_of: Ints) -> Ints:
    """Give each form the value of its most frequent spelling."""
    found = np.empty(form_of.max() + 1, int)
    found[form_of[::-1]] = values[::-1]
    return found
