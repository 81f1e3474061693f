"""Guess every word's entry, taking a large text part by part so that memory stays bounded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from lexacq.dictionary import untagged_headwords
from lexacq.features.text import Text
from lexacq.features.weighing import weigh
from lexacq.lexicon import Entry
from lexacq.options import Refine
from lexacq.record import Aid, Quality
from lexacq.refinement import Refinement, first_guess, refine
from lexacq.refinement.entries import entries
from lexacq.refinement.marks import Marks
from lexacq.refinement.missing import missing_classes
from lexacq.refinement.skew import Skew
from lexacq.refinement.validation import quality
from lexacq.seeds.labels import Labels, label
from lexacq.seeds.seed import Seed
from lexacq.selection import Selection
from lexacq.support import threads
from lexacq.support.progress import Progress, silent

if TYPE_CHECKING:
    from lexacq.morphology.learning import Morphology

First = TypeVar("First")
Second = TypeVar("Second")


@dataclass(frozen=True, eq=False)
class Guesses:
    entries: dict[str, Entry]  # of the text's words, and then of the seed's that it lacks
    quality: Quality
    refined: bool  # False when the tags are the hypothesis's own
    aids: tuple[Aid, ...]
    notices: tuple[str, ...]  # of classes that the seed lacks


def guess_entries(
    text: Text,
    seed: Seed,
    labels: Labels,
    selection: Selection,
    *,
    method: Refine = "auto",
    closed_tags: Sequence[str] = (),
    progress: Progress = silent,
) -> Guesses:
    """Give each word its tags, their shares and, if the seed teaches them, lemma and features."""
    found: dict[str, Entry] = dict.fromkeys(labels.words, Entry(()))  # sets the order
    confidence = np.ones(len(labels.words), np.float32)
    stages = silent if text.is_divided else progress
    for number, part in enumerate(text.parts(seed, "Guessing tags", progress)):
        ids = np.r_[part.ids, text.corpus.boundary : len(labels.words)]
        result = refine(
            part.text,
            own := labels.among(ids),
            selection.among(ids),
            method=method,
            closed_tags=closed_tags,
            progress=stages,
        )
        if not number:  # any part is like the rest
            notices = _notices(part.text, own, result)
            aids = _aids(part.text, result.labels) if method == "auto" and result.refined else ()
        if learnt := _morphology(part.text, seed, result, closed_tags, stages):
            result = learnt.refinement
        made = entries(part.text, result.labels, result.prediction)
        made = learnt.added_to(made) if learnt else made
        answered = list(map(part.answers_for, made))
        found.update(compress(made.items(), answered))
        places = np.flatnonzero(answered[: len(ids)])
        confidence[ids[places]] = result.prediction.confidence[places]
        refined = result.refined
        del result, learnt, made  # before the next part takes as much again
    estimate = quality(confidence, labels, Skew.of(labels)) if refined else selection.quality
    return Guesses(found, estimate, refined, aids, notices)


def guess_tag_sets(
    text: Text, seed: Seed, closed_tags: Sequence[str] = (), progress: Progress = silent
) -> dict[str, frozenset[str]]:
    """Give each word nearly the tags that `guess_entries` would by default, and nothing else."""
    found: dict[str, frozenset[str]] = {}
    if seed.keys().isdisjoint(text.corpus.words):
        return found
    whole = label(text.corpus.words, text.corpus.counts, seed)
    for part in text.parts(seed, "Checking against the sample", progress):
        labels = whole.among(np.r_[part.ids, text.corpus.boundary : len(whole.words)])
        guess = first_guess(part.text, labels, closed_tags)
        result = Refinement(Marks.of(labels).labels, guess, refined=True)
        # Links to headwords change many tags. Lemmas alone change too few to pay for the time.
        if any(entry.headword for entry in seed.values()):
            learnt = _morphology(part.text, seed, result, closed_tags)
            result = learnt.refinement if learnt else result
            del learnt
        chosen = result.prediction.chosen
        tags = map(result.labels.tags.__getitem__, chosen.nonzero()[1].tolist())
        shared: dict[frozenset[str], frozenset[str]] = {}
        for word, size in zip(labels.words, chosen.sum(axis=1).tolist(), strict=True):
            tag_set = frozenset(islice(tags, size))
            if part.answers_for(word):
                found[word] = shared.setdefault(tag_set, tag_set)
        del guess, result, chosen
    return found


def side_by_side(
    text: Text, seeds: tuple[Seed, Seed], first: Callable[[], First], second: Callable[[], Second]
) -> tuple[First, Second]:
    """Learn from two seeds, at the same time if they can share one description of the words."""
    words = set(text.corpus.words)
    if text.is_divided or any(not words.issuperset(seed) for seed in seeds):
        return first(), second()
    features = text.features()
    features.make([*features.weights, *features.voting, *features.optional])
    return threads.both(first, second)


def _morphology(
    text: Text, seed: Seed, result: Refinement, closed: Sequence[str], progress: Progress = silent
) -> "Morphology | None":
    if not any(entry.headword or entry.analyses for entry in seed.values()):
        return None
    from lexacq.morphology.learning import learn  # a seed of tags alone needs none of it

    untagged = untagged_headwords(seed.origin.dictionaries)
    return learn(text, result, untagged=untagged, closed_tags=closed, progress=progress)


def _notices(text: Text, labels: Labels, result: Refinement) -> tuple[str, ...]:
    if not result.refined:
        return ()
    words = text.features(labels.words).vocabulary
    return tuple(missing_classes(words, labels, result.prediction.confidence))


def _aids(text: Text, labels: Labels) -> tuple[Aid, ...]:
    weighed = weigh(text.features(labels.words), labels, Skew.of(labels).relevance)
    return tuple(Aid(kind, w, round(weighed.gains[kind], 3)) for kind, w in weighed.weights.items())
