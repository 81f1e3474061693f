"""A seed's lemmas and headwords, laid against the forms of a text."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexacq.features.vocabulary import Vocabulary
from lexacq.seeds.labels import Labels
from lexacq.seeds.seed import SeedEntry
from lexacq.support.arrays import Bools, Floats, Ints


class Readings(NamedTuple):
    """Rows that each give a form a lemma and a tag."""

    forms: Ints
    lemmas: Ints
    tags: Ints

    def take(self, rows: Ints | Bools) -> "Readings":
        return Readings(*(column[rows] for column in self))

    def followed_by(self, others: "Readings") -> "Readings":
        return Readings(*map(np.concatenate, zip(self, others, strict=True)))


def given_lemmas(word: str, entry: SeedEntry) -> list[tuple[str, str]]:
    """Return the pairs of lemma and tag that a person gave a word. A headword is its own lemma."""
    said = [(one.lemma, one.tag) for one in entry.analyses if one.lemma and one.tag in entry.tags]
    if entry.headword:
        inflected = {tag for _, tag in said}
        own = [tag for tag in entry.tags if tag not in inflected] or entry.tags
        said = [(word, tag) for tag in own] + said
    # A reviewer who changes a word's tag has not withdrawn its lemma.
    said = said or [(one.lemma, entry.tags[0]) for one in entry.analyses if one.lemma]
    return list(dict.fromkeys(said))


@dataclass(frozen=True, eq=False)
class Listing:
    """Forms and listed lemmas, both without letter case, and what the seed says of them."""

    forms: list[str]
    counts: Ints  # of each form in the text
    lettered: Bools  # the forms that can inflect: no marks or figures
    capital: Floats  # the share of each form's tokens that have a capital of their own
    headwords: Bools  # the forms that are headwords
    lemmas: list[str]
    spellings: list[list[str]]  # each lemma as it was listed
    lemma_tags: Bools  # lemmas × tags; the row of an untagged headword is empty
    given: Readings

    @classmethod
    def of(cls, vocabulary: Vocabulary, labels: Labels, untagged: Collection[str] = ()) -> Self:
        """Gather the seed's lemmas. `untagged` are headwords that have no tag."""
        column = {tag: place for place, tag in enumerate(labels.tags)}
        ids: dict[str, int] = {}
        spellings: dict[int, dict[str, None]] = {}

        def listed(lemma: str) -> int:
            place = ids.setdefault(vocabulary.corpus.spelling.fold(lemma), len(ids))
            spellings.setdefault(place, {})[lemma] = None
            return place

        forms = vocabulary.form_of[labels.seed_ids].tolist()
        rows = {
            (form, listed(lemma), column[tag]): None
            for word, form, entry in zip(labels.seed_ids, forms, labels.entries, strict=True)
            for lemma, tag in given_lemmas(labels.words[word], entry)
        }
        given = Readings(*np.array([*rows], int).reshape(-1, 3).T)
        for word in untagged:
            listed(word)
        lemma_tags = np.zeros((len(ids), len(column)), bool)
        lemma_tags[given.lemmas, given.tags] = True
        headwords = np.zeros(len(vocabulary.forms), bool)
        headwords[[f for f, entry in zip(forms, labels.entries, strict=True) if entry.headword]] = 1
        counts = np.bincount(vocabulary.form_of, vocabulary.counts).astype(int)
        capitals = np.bincount(vocabulary.form_of, vocabulary.counts * vocabulary.own_capital)
        return cls(
            vocabulary.forms,
            counts,
            np.array([any(map(str.isalpha, form)) for form in vocabulary.forms]),
            capitals / counts.clip(1),
            headwords,
            list(ids),
            [list(names) for names in spellings.values()],
            lemma_tags,
            given,
        )

    @property
    def settled(self) -> Bools:
        """The forms whose lemma a person gave."""
        return np.bincount(self.given.forms, minlength=len(self.forms)) > 0

    @property
    def examples(self) -> Readings:
        """The given readings that show how lemmas turn up in text. An unused headword does not."""
        forms = self.given.forms
        unused = self.headwords[forms] & (self.counts[forms] == 0)
        return self.given.take(self.lettered[forms] & ~unused)

    @property
    def dictionary_share(self) -> float:
        """How far the seed is a dictionary, and not a list of analysed forms: 0 to 1."""
        headwords = int(self.headwords.sum())
        return headwords / max(len(self.lemmas), headwords, 1)

    def lemma_counts(self, lemmas: list[str]) -> Ints:
        """Return how often the text has each lemma as a word."""
        counts = dict(zip(self.forms, self.counts.tolist(), strict=True))
        return np.array([counts.get(lemma, 0) for lemma in lemmas], int)
