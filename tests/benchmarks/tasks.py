"""The scorecard's tasks, counted and clustered once, for the scripts that work in-process."""

from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from scorecard import plain_text

from lexacq.clustering import brown_tree
from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import DEFAULT_CLUSTERS, TokenizerSettings
from lexacq.refinement.marks import Marks
from lexacq.seeds.labels import Labels, label
from lexacq.selection import select

SUITES = "random", "frequent", "first", "tiny", "extra", "headwords", "wsj"


@dataclass(eq=False)
class Case:
    """One text and seed. `uses` counts each word's gold tags."""

    suite: str
    language: str
    text: Text
    labels: Labels
    marks: Marks
    uses: np.ndarray  # words × the tags of `marks.labels`, and then those that it lacks

    @cached_property
    def features(self):
        return self.text.features(self.labels.words)

    @cached_property
    def selection(self):
        return select(self.labels, self.text.tree)

    @property
    def allowed(self):
        return self.marks.allowing(np.ones((len(self.labels.words), len(self.labels.tags)), bool))

    @cached_property
    def scored(self):
        """The words outside the seed whose tags are known."""
        return np.setdiff1d(np.flatnonzero(self.uses.any(axis=1)), self.labels.seed_ids)


@cache
def _text(plain, clusters):
    sentences = [line.split() for line in plain.splitlines()]
    corpus = read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))
    return Text(corpus, partial(brown_tree, corpus, clusters))


def prepare(suite, task, clusters=DEFAULT_CLUSTERS):
    """Turn one of the scorecard's tasks into a case."""
    text = _text(plain_text(task.gold) + task.extra_text, clusters)
    seed = Lexicon({word: Entry(tuple(sorted(tags))) for word, tags in task.seed.items()})
    labels = label(text.corpus.words, text.corpus.counts, seed)
    row = {word: place for place, word in enumerate(labels.words)}
    marks = Marks.of(labels)
    column = {tag: place for place, tag in enumerate(marks.labels.tags)}
    cells = [(row[w], column.setdefault(t, len(column))) for line in task.gold for w, t in line]
    uses = np.zeros((len(row), len(column)), np.float32)
    np.add.at(uses, tuple(np.transpose(cells)), 1)
    return Case(suite, task.name, text, labels, marks, uses)


def score(case, prediction):
    """Return the scorecard's figures."""
    uses, confidence = case.uses[case.scored], prediction.confidence[case.scored]
    gold, found = uses > 0, np.zeros(uses.shape, bool)
    found[:, : prediction.chosen.shape[1]] = prediction.chosen[case.scored]
    right = (found == gold).all(axis=1)
    shared, *sizes = (sets.sum(axis=1) for sets in (found & gold, found, gold))
    surer = np.argsort(-confidence, kind="stable")[: len(right) // 2]
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - right)
    figures = {
        "accuracy": right.mean(),
        "F1": 2 * shared.sum() / np.sum(sizes),
        "pairs": 2 * shared @ (shared - 1) / max(sum(size @ (size - 1) for size in sizes), 1),
        "coverage": uses[found].sum() / uses.sum(),
        "sure": right[surer].mean(),
        "calibration": np.abs(gaps).sum() / len(right),
        "miss": abs(
            np.delete(prediction.confidence, np.r_[case.labels.seed_ids, case.marks.ids]).mean()
            - right.mean()
        ),
    }
    return {name: 100 * float(figure) for name, figure in figures.items()}
