"""Run the refiner that was asked for, and decide whether to keep its result."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from lexacq.features.text import Text
from lexacq.options import Refine
from lexacq.record import Quality
from lexacq.refinement import auto
from lexacq.refinement.allowed import open_tags, restrict, with_respellings
from lexacq.refinement.marks import Marks
from lexacq.refinement.skew import Skew
from lexacq.refinement.validation import hypothesis_sets, is_worse, quality
from lexacq.refinement.weights import Table
from lexacq.seeds.labels import Labels, Prediction
from lexacq.selection import Selection
from lexacq.support.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Refinement:
    labels: Labels  # as given, with any tag that punctuation or figures needed after the others
    prediction: Prediction
    quality: Quality
    refined: bool  # False when the tags are the hypothesis's own


def refine(
    text: Text,
    labels: Labels,
    selection: Selection,
    *,
    method: Refine = "auto",
    closed_tags: Collection[str] = (),
    progress: Progress = silent,
) -> Refinement:
    """Refine the selection. Under "auto" it stands if the seed shows that it is the better."""
    allowed, marks = open_tags(labels, closed_tags), Marks.of(labels)
    if method != "none" and len(labels.tags) > 1 and len(labels.seed_ids) < len(labels.words):
        features, skew = text.features(labels.words), Skew.of(labels)
        selected, narrowed = hypothesis_sets(labels, selection), with_respellings(allowed, labels)
        progress("Refining tags", 0, None)
        if method == "auto":
            outcome = auto.refine(features, labels, skew, selected, narrowed, Table.tuned())
        else:
            from lexacq.refinement import chained  # scikit-learn takes a second to load

            outcome = chained.refine(method, features, labels, skew, selected)
        if method != "auto" or not is_worse(outcome, labels, skew, selection):
            prediction = restrict(outcome.prediction, narrowed)
            estimate = quality(prediction.confidence, labels, skew, marks.ids)
            return Refinement(labels, prediction, estimate, True)
    prediction = restrict(selection.prediction, allowed)
    return Refinement(labels, prediction, selection.quality, False)


def first_guess(text: Text, labels: Labels, closed_tags: Collection[str] = ()) -> Prediction:
    """Refine as by default, from the text and the seed alone. Columns are `labels.tags`."""
    allowed = with_respellings(open_tags(labels, closed_tags), labels)
    features, skew = text.features(labels.words), Skew.of(labels)
    outcome = auto.refine(features, labels, skew, np.zeros_like(allowed), allowed, Table.tuned())
    return restrict(outcome.prediction, allowed)
