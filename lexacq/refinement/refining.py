"""Run the refiner that was asked for."""

from collections.abc import Collection
from dataclasses import dataclass

from lexacq.features.text import Text
from lexacq.options import Refine
from lexacq.refinement import auto, network
from lexacq.refinement.allowed import open_tags, restrict, with_respellings
from lexacq.refinement.marks import Marks
from lexacq.seeds.labels import Labels, Prediction
from lexacq.selection import Selection
from lexacq.support.arrays import Bools
from lexacq.support.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Refinement:
    labels: Labels  # as given, with any tag that punctuation or figures needed after the others
    prediction: Prediction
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
    """Give every word a tag set, with the chance that it is right."""
    marks, spelling = Marks.of(labels), text.corpus.spelling
    if method == "none" or len(labels.tags) == 1 or len(labels.seed_ids) == len(labels.words):
        prediction = restrict(selection.prediction, open_tags(labels, closed_tags, spelling))
        return Refinement(marks.labels, marks.applied(prediction), refined=False)
    progress("Guessing tags", 0, None)
    if method == "auto":
        prediction = _by_default(text, labels, marks, closed_tags)
    else:
        from lexacq.refinement import chained  # scikit-learn takes a second to load

        guess = chained.refine(method, text.features(labels.words), labels, selection)
        prediction = marks.applied(restrict(guess, _allowed(text, labels, closed_tags)))
    return Refinement(marks.labels, prediction, refined=True)


def first_guess(text: Text, labels: Labels, closed_tags: Collection[str] = ()) -> Prediction:
    """Refine as by default. The columns are the tags of `Marks.of(labels).labels`."""
    return _by_default(text, labels, Marks.of(labels), closed_tags)


def _by_default(text: Text, labels: Labels, marks: Marks, closed: Collection[str]) -> Prediction:
    allowed = marks.allowing(_allowed(text, labels, closed))
    guess = auto.refine(text.features(labels.words), marks.labels, allowed, network.tuned())
    return marks.applied(guess)


def _allowed(text: Text, labels: Labels, closed: Collection[str]) -> Bools:
    spelling = text.corpus.spelling
    return with_respellings(open_tags(labels, closed, spelling), labels, spelling)
