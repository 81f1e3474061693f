"""Predict each word's morphological features, as labels that depend on each other.

A regression scores each value, such as Case=Dat, from the word and its guessed tag and lemma.
A logit then revises each score by the word's other values, and by what is thought of the words
that are like it or beside it. Last, values that the seed shows to exclude each other are parted.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexacq.features import ridge
from lexacq.features.affixes import Spellings
from lexacq.features.kernel import FeatureMatrix, narrowed
from lexacq.features.sources import Features
from lexacq.features.vocabulary import Vocabulary
from lexacq.morphology.bundles import join_features, name_of, split_features
from lexacq.morphology.changes import joint
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.lemmas import Lemmas
from lexacq.morphology.revising import Estimates, revise
from lexacq.refinement import Refinement
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Block, Bools, Floats, Ints
from lexacq.support.matrices import one_hot, unit_rows

THRESHOLD = 0.4  # about half of the F1 that is reached, which is the best for F1
# Two values exclude each other if no seed word has both, where chance would give so many.
EXPECTED_TOGETHER = 3.0


@dataclass(frozen=True, eq=False)
class Examples:
    """The seed words whose features are known, be it that they have none."""

    ids: Ints
    values: list[str]
    has: Bools  # these words × values
    tags: Bools  # these words × tags
    with_tag: Floats  # tags × values: how many of the words have the value under that tag

    @classmethod
    def of(cls, labels: Labels) -> Self:
        # No features means none in a file that gives features, and not known in a dictionary.
        sources = {e.said.source for e in labels.entries if any(a.features for a in e.analyses)}
        places, analysed = [], []
        for place, entry in enumerate(labels.entries):
            own = [(a.tag, split_features(a.features)) for a in entry.analyses]
            own = [(tag, values) for tag, values in own if tag in entry.tags]
            told = entry.said.source in sources and not entry.headword
            if any(values for _, values in own) or (own and told):
                places.append(place)
                analysed.append(own)
        values = sorted({value for own in analysed for _, some in own for value in some})
        column = {value: place for place, value in enumerate(values)}
        tag_column = {tag: place for place, tag in enumerate(labels.tags)}
        cells = {
            (row, tag_column[tag], column[value])
            for row, own in enumerate(analysed)
            for tag, some in own
            for value in some
        }
        rows, tags, columns = np.array(sorted(cells), int).reshape(-1, 3).T
        has = np.zeros((len(places), len(values)), bool)
        has[rows, columns] = True
        with_tag = np.zeros((len(labels.tags), len(values)), np.float32)
        np.add.at(with_tag, (tags, columns), 1)
        return cls(labels.seed_ids[places], values, has, labels.targets[places], with_tag)

    @property
    def same_name(self) -> Bools:
        """Values × values: whether they are of one feature, as Case=Acc and Case=Nom are."""
        names = np.array([name_of(value) for value in self.values])
        return np.asarray(names[:, None] == names)

    def possible(self) -> Bools:
        """Tags × values. A tag takes the features that it has in the seed, in any likely value."""
        of_name = self.with_tag @ self.same_name
        overall = self.with_tag.sum(axis=0)
        expected = of_name * overall / (overall @ self.same_name)
        return np.asarray((self.with_tag > 0) | (of_name > 0) & (expected < EXPECTED_TOGETHER))

    def exclusive(self) -> Bools:
        """Values × values: whether the seed shows that no word has both.

        A value may also shut out a whole feature, as an infinitive does every person.
        """
        has = self.has.astype(np.float32)
        together = has.T @ has
        expected = self.with_tag.T @ (self.with_tag / self.tags.sum(axis=0).clip(1)[:, None])
        pairs = (together == 0) & (expected >= EXPECTED_TOGETHER)
        whole = (together @ self.same_name == 0) & (expected @ self.same_name >= EXPECTED_TOGETHER)
        return np.asarray(pairs | whole | whole.T)


def predict(
    features: Features, refined: Refinement, lemmas: Lemmas | None, chooser: Chooser
) -> list[str]:
    """Return the features of each word, with commas between its several values."""
    labels, words = refined.labels, features.vocabulary
    examples = Examples.of(labels)
    if not examples.values:
        return []
    chosen, shares = refined.prediction.chosen.copy(), refined.prediction.shares.copy()
    chosen[labels.seed_ids] = labels.targets
    shares[labels.seed_ids] = labels.targets / labels.targets.sum(axis=1, keepdims=True)
    matrix = describe(features, shares, lemmas, examples.ids)
    [duals] = ridge.fit(matrix[examples.ids], examples.has.astype(np.float32), [np.array([], int)])
    scores = matrix.regression(examples.ids, duals)(slice(None)).clip(0, 1)
    scores[examples.ids] = examples.has
    by_tag = examples.with_tag / examples.tags.sum(axis=0).clip(1)[:, None]
    estimates = Estimates(scores, shares, by_tag, examples.same_name, examples.ids, examples.has)
    rows, columns, chances = revise(estimates, words, lemmas, chooser, examples.values)
    likely = (chances > THRESHOLD) & (chosen @ examples.possible())[rows, columns]
    has = _consistent(rows[likely], columns[likely], chances[likely], examples.exclusive(), chosen)
    has[examples.ids] = examples.has
    patterns = [row.tobytes() for row in np.packbits(has, axis=1)]
    names, shown = np.array(examples.values), dict(zip(patterns, range(len(has)), strict=True))
    joined = {pattern: join_features(names[has[row]].tolist()) for pattern, row in shown.items()}
    return [joined[pattern] for pattern in patterns]


def describe(
    features: Features, shares: Floats, lemmas: Lemmas | None, known: Ints
) -> FeatureMatrix:
    """Add each word's guessed tag and lemma, and more of its ending, to what tags are learnt by."""
    words, tags = features.vocabulary, shares.argmax(axis=1)
    endings = [words.spellings["suffix"].ending_hashes(n)[words.form_of] for n in range(1, 6)]
    blocks: list[Block] = [shares * 0.6, *(one_hot(ending) * 0.35 for ending in endings)]
    blocks += [one_hot(joint(ending, tags)) * 0.25 for ending in endings[:3]]
    if lemmas is not None:
        blocks += _of_lemmas(lemmas, words)
    blocks += [unit_rows(counts.sqrt()) * 0.4 for counts in words.neighbours.values()]
    base = features.joined(features.weights, known)
    blocks = [base.indicators, base.vectors[:, 1:], *blocks]
    return FeatureMatrix.of([narrowed(block, known) for block in blocks])


def _of_lemmas(lemmas: Lemmas, words: Vocabulary) -> list[Block]:
    spellings, ids = Spellings(lemmas.names), lemmas.readings.lemmas
    start, end, _, outer_end, inside, _ = (change.key for change in lemmas.changes)
    keys = [(start, 0.4), (end, 0.35), (outer_end, 0.3), (inside, 0.35), (ids, 0.5)]
    keys += [(spellings.ending_hashes(size)[ids], 0.3) for size in (2, 3)]
    return [lemmas.table(len(words.forms), key)[words.form_of] * weight for key, weight in keys]


def _consistent(rows: Ints, columns: Ints, chances: Floats, exclusive: Bools, tags: Bools) -> Bools:
    """Return words × values. Each word takes its values surest first, but for excluded ones."""
    order = np.lexsort((-chances, rows))
    rows, columns = rows[order], columns[order]
    ranks = np.arange(len(rows)) - np.searchsorted(rows, rows)
    has = np.zeros((len(tags), len(exclusive)), bool)
    for rank in range(ranks.max(initial=-1) + 1):
        words, values = rows[ranks == rank], columns[ranks == rank]
        has[words, values] = ~(has[words] & exclusive[values]).any(axis=1)
    return has
