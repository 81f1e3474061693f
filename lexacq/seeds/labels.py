"""A seed laid against a corpus, as the arrays that selection and refinement learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lexacq.lexicon import Lexicon
from lexacq.seeds.seed import Seed, SeedEntry, seed_entry
from lexacq.support.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Labels:
    """The seed's tag sets, by word id."""

    words: Sequence[str]  # the corpus's words, then the seed words that it lacks
    counts: Ints  # of `words` in the corpus
    tags: tuple[str, ...]
    sets: Bools  # the seed's distinct tag sets × tags
    seed_ids: Ints  # the seed words' ids, ascending
    seed_sets: Ints  # each seed word's row in `sets`
    entries: Sequence[SeedEntry] = ()  # each seed word's, with its lemmas and features

    @property
    def targets(self) -> Bools:
        """The seed words × their tags."""
        return self.sets[self.seed_sets]

    def among(self, ids: Ints) -> "Labels":
        """Keep the words with these ascending ids, which include every seed word's."""
        if len(ids) == len(self.words):
            return self
        words, seed_ids = [self.words[i] for i in ids.tolist()], np.searchsorted(ids, self.seed_ids)
        return replace(self, words=words, counts=self.counts[ids], seed_ids=seed_ids)

    @cached_property
    def uses(self) -> Ints:
        """The seed words × their tags' tokens in tagged text."""
        uses = np.zeros((len(self.seed_ids), len(self.tags)), dtype=np.int64)
        for row, column in zip(*self.sets[self.seed_sets].nonzero(), strict=True):
            uses[row, column] = self.entries[row].uses.get(self.tags[column], 0)
        return uses

    @cached_property
    def shares(self) -> Floats:
        """The seed words × each tag's share of their tokens, as far as the seed tells."""
        weights = self.uses + self.targets * np.float32(0.5)
        for row, entry in enumerate(self.entries):
            if entry.usual in entry.tags:
                weights[row, self.tags.index(entry.usual)] += weights[row].sum()
        return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


@dataclass(frozen=True, eq=False)
class Prediction:
    """A guess for each of `Labels.words`. A seed word's row is never shown as its tags."""

    chosen: Bools  # words × tags, with no empty row
    shares: Floats  # words × tags: each tag's share of the word's tokens
    confidence: Floats  # the chance that a row of `chosen` is exactly right


def label(words: Sequence[str], counts: Ints, seed: Seed | Lexicon) -> Labels:
    """Lay `seed` against a corpus's words and their counts."""
    known = set(words)
    absent = sorted(word for word in seed if word not in known)
    words = [*words, *absent]
    tags = seed.tags
    column = {tag: place for place, tag in enumerate(tags)}
    seed_ids = np.array([place for place, word in enumerate(words) if word in seed.entries])
    entries = [seed_entry(seed[words[i]]) for i in seed_ids]
    listed = [tuple(sorted(column[tag] for tag in entry.tags)) for entry in entries]
    rows = {columns: row for row, columns in enumerate(sorted(set(listed)))}
    sets = np.zeros((len(rows), len(tags)), dtype=bool)
    for columns, row in rows.items():
        sets[row, columns] = True
    seed_sets = np.array([rows[columns] for columns in listed])
    return Labels(words, np.pad(counts, (0, len(absent))), tags, sets, seed_ids, seed_sets, entries)
