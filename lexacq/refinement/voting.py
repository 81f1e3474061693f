"""Each tag's share of a word, by the regression and the votes of all the other words.

A seed is a few hundred words, but once every word has a guess, thousands show what an ending
or a neighbour goes with. That also frees the result from the seed's own mix of tags.
"""

import numpy as np
from scipy import sparse

from lexacq.arrays import Bools, Floats, Ints, Sparse
from lexacq.matrices import incidence, softmax, unit_rows
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.features import Features, grouped
from lexacq.refinement.logit import Cues
from lexacq.refinement.polls import Opinions, poll

FIRST_SHARPNESS = 10  # turns the regression's scores into the first opinions
POLLED = (
    "short runs",
    "long runs",
    "suffix",
    "prefix",
    "length",
    "pattern",
    "case",
    "frequency",
    "form",
    "cluster",
    "left word",
    "right word",
    "left cluster",
    "right cluster",
    "suffix alternatives",
    "prefix alternatives",
)


def standing_views(features: Features) -> dict[str, Sparse]:
    """Return the features to poll that do not change with opinions."""
    return {name: sparse.csc_array(features.blocks[name], dtype=np.float32) for name in POLLED}


def first_opinions(evidence: Evidence) -> Opinions:
    return opinions_from(evidence, FIRST_SHARPNESS * evidence.scores)


def opinions_from(evidence: Evidence, odds: Floats) -> Opinions:
    """Hold the teachers to their tags, and count how common each tag is."""
    candidates, tags = evidence.candidates, evidence.taught.shape[1]
    known = np.take_along_axis(evidence.taught, candidates[evidence.teachers], axis=1)
    chances = softmax(np.where(evidence.allowed, odds, -np.inf).astype(np.float32))
    chances[evidence.teachers] = known / known.sum(axis=1, keepdims=True)
    overall = np.bincount(candidates.ravel(), chances.ravel(), tags) + 1
    return Opinions(candidates, chances, (overall / overall.sum()).astype(np.float32))


def likeliest(opinions: Opinions) -> Ints:
    return opinions.candidates[np.arange(len(opinions.chances)), opinions.chances.argmax(axis=1)]


def cues(
    features: Features,
    views: dict[str, Sparse],
    evidence: Evidence,
    opinions: Opinions,
    asking: Bools,
) -> Cues:
    """Yield each sign, for the `asking` words × their candidates, that a word has a tag."""
    candidates, scores = evidence.candidates[asking], evidence.scores[asking].clip(-1)
    in_seed = evidence.taught.sum(axis=0, dtype=np.float32) + 0.5
    log_count = features.log_count[asking, None]
    yield "regression", scores
    yield "root of regression", np.sqrt(scores.clip(0))
    yield "regression, by count", scores * log_count
    yield "twin", evidence.twins[asking]
    yield "common in seed", np.log(in_seed)[candidates]
    yield "common in seed, by count", np.log(in_seed)[candidates] * log_count
    yield "common in text", np.log(opinions.overall)[candidates]
    yield "common in text, by count", np.log(opinions.overall)[candidates] * log_count
    for name, view in views.items():
        yield name, poll(view, opinions, asking)
    tag_of = likeliest(opinions)
    for side, neighbours in features.neighbours.items():
        yield f"{side} tags", poll(grouped(neighbours, tag_of).tocsc(), opinions, asking)
    form_tag = np.empty(features.form_of.max() + 1, int)
    form_tag[features.form_of[::-1]] = tag_of[::-1]  # the most frequent spelling's
    for kind, pairs in features.relatives.items():
        keys = pairs.rules * len(opinions.overall) + form_tag[pairs.others]
        view = unit_rows(incidence(pairs.words, keys, len(form_tag)), damping=1)
        yield f"{kind} relatives' tags", poll(view[features.form_of].tocsc(), opinions, asking)
