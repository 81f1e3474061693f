"""Each tag's share of a word, by the regression and the votes of all the other words.

A seed is a few hundred words, but once every word has a guess, thousands show what an ending
or a neighbour goes with. That also frees the result from the seed's own mix of tags.
"""

from itertools import chain

import numpy as np
from scipy import sparse

from lexacq.refinement import logit
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.features import Features, grouped
from lexacq.refinement.logit import Cues, Weights
from lexacq.refinement.polls import Opinions, cast, poll, tag_shares
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import incidence, softmax, unit_rows

FIRST_SHARPNESS = 10  # turns the regression's scores into the first opinions
# The seed's tags for the same word keep this share, so that an exception there is not outvoted.
TWIN_SHARE = 0.7
POLLED = (
    "short runs",
    "long runs",
    "suffix",
    "prefix",
    "first letter",
    "length",
    "pattern",
    "frequency",
    "form",
    "cluster",
    "left word",
    "left cluster",
    "right cluster",
    "suffix alternatives",
    "prefix alternatives",
)
# These count for more, or for less, in a word that the text has often.
BY_COUNT = ("regression", "common in text", "short runs", "suffix", "left cluster", "left tags")


class Election:
    """The words of a text, ready to vote on each other's tags."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._views = {
            name: sparse.csc_array(block, dtype=np.float32)
            for name, block in features.blocks.items()
            if name in POLLED
        }

    def hold(self, evidence: Evidence, weights: Weights, asking: Bools, rounds: int) -> Opinions:
        """Vote on every word, and in the last round only on the `asking` ones."""
        opinions = first_opinions(evidence)
        odds = np.empty_like(evidence.scores)
        for subjects in [np.ones_like(asking)] * (rounds - 1) + [asking]:
            odds[subjects] = logit.scores(self.cues(evidence, opinions, subjects), weights)
            opinions = opinions_from(evidence, odds)
        return opinions

    def cues(self, evidence: Evidence, opinions: Opinions, asking: Bools) -> Cues:
        """Yield each sign, for the `asking` words × their candidates, that a word has a tag."""
        log_count = self._features.log_count[asking, None]
        from_seed = _seed_cues(self._features, evidence, opinions, asking)
        for name, cue in chain(from_seed, self._polls(opinions, asking)):
            yield name, cue
            if name in BY_COUNT:
                yield f"{name}, by count", cue * log_count

    def _polls(self, opinions: Opinions, asking: Bools) -> Cues:
        features = self._features
        ballots = cast(opinions, say=1 + features.log_count)  # more tokens make a surer voter
        for name, view in self._views.items():
            yield name, poll(view, ballots, asking)
        tag_of = opinions.candidates[np.arange(len(asking)), opinions.chances.argmax(axis=1)]
        for side, neighbours in features.neighbours.items():
            yield f"{side} tags", poll(grouped(neighbours, tag_of).tocsc(), ballots, asking)
        form_tag = _of_forms(tag_of, features.form_of)
        for kind, pairs in features.relatives.items():
            keys = pairs.rules * len(opinions.overall) + form_tag[pairs.others]
            view = unit_rows(incidence(pairs.words, keys, len(form_tag)), damping=1)
            yield f"{kind} relatives' tags", poll(view[features.form_of].tocsc(), ballots, asking)


def first_opinions(evidence: Evidence) -> Opinions:
    return opinions_from(evidence, FIRST_SHARPNESS * evidence.scores)


def opinions_from(evidence: Evidence, odds: Floats) -> Opinions:
    """Turn odds into chances, with the teachers and their twins held to the seed's tags."""
    candidates, tags = evidence.candidates, evidence.taught.shape[1]
    known = np.take_along_axis(evidence.taught, candidates[evidence.teachers], axis=1)
    chances = softmax(np.where(evidence.allowed, odds, -np.inf).astype(np.float32))
    twins = evidence.twins & evidence.allowed
    led = twins.any(axis=1)
    chances[led] *= 1 - TWIN_SHARE
    chances[led] += TWIN_SHARE * softmax(np.where(twins[led], odds[led], -np.inf))
    chances[evidence.teachers] = known / known.sum(axis=1, keepdims=True)
    return Opinions(candidates, chances, tag_shares(candidates, chances, tags))


def _seed_cues(features: Features, evidence: Evidence, opinions: Opinions, asking: Bools) -> Cues:
    candidates = evidence.candidates[asking]
    yield "regression", np.sqrt(evidence.scores[asking].clip(0))
    yield "twin", evidence.twins[asking]
    letterless = _among_holders(evidence, features.letterless[evidence.teachers], doubt=0.3)
    yield "punctuation or not", (features.letterless[asking, None] - letterless[candidates]) ** 2
    for name, trait in _traits(features, evidence, opinions).items():
        yield name, trait.astype(np.float32)[candidates]


def _traits(features: Features, evidence: Evidence, opinions: Opinions) -> dict[str, Floats]:
    """Describe each tag. These tell an open class from a closed one, and undo a seed's skew."""
    taught, log_count = evidence.taught, features.log_count
    holders = taught.sum(axis=0)
    taught_counts = log_count[evidence.teachers]
    guessed = opinions.candidates.ravel(), (opinions.chances * log_count[:, None]).ravel()
    return {
        "common in seed": np.log(holders + 0.5),
        "scarce in seed": 1 / (holders + 0.5),
        "frequent in seed": _among_holders(evidence, taught_counts) - taught_counts.mean(),
        "ambiguous in seed": _among_holders(evidence, taught.sum(axis=1) > 1),
        "found in text": np.log(
            _among_holders(evidence, evidence.teachers < features.in_text) + 1e-3
        ),
        "common in text": np.log(opinions.overall),
        "frequent in text": np.bincount(*guessed, len(holders))
        / (opinions.overall * (len(log_count) + len(holders))),
    }


def _among_holders(evidence: Evidence, values: Floats | Bools, doubt: float = 1) -> Floats:
    """Return each tag's mean over its teachers, as if it had `doubt` average ones besides."""
    total = values.astype(np.float32) @ evidence.taught + doubt * values.mean()
    return np.asarray(total / (evidence.taught.sum(axis=0) + doubt), np.float32)


def _of_forms(values: Ints, form_of: Ints) -> Ints:
    """Give each form the value of its most frequent spelling."""
    found = np.empty(form_of.max() + 1, int)
    found[form_of[::-1]] = values[::-1]
    return found
