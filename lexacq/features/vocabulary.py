"""The words to be described, with the facts that several sources of features start from."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexacq.clustering import ClusterTree
from lexacq.corpus import Corpus
from lexacq.features.affixes import Relatives, Spellings
from lexacq.features.profiles import Tokens, first_tokens, profiles
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.matrices import one_hot
from lexacq.support.spelling import shape
from lexacq.support.threads import parallel_values

COARSE_CLUSTERS = 40


class Vocabulary:
    """A corpus's words, then `absent` ones that it lacks. Each fact is worked out on first use.

    Words that differ only in case, apostrophe or look-alike letters have one form.
    """

    rows: Ints | slice = slice(None)  # of the corpus's words, among those of the whole text

    def __init__(self, corpus: Corpus, absent: Sequence[str], tree: Callable[[], ClusterTree]):
        self.corpus, self._tree = corpus, tree
        self.words = [*corpus.words, *absent]
        self.counts = np.pad(corpus.counts, (0, len(absent)))
        # 0 for a word that the text lacks, as for one that it has once.
        self.log_count = np.log(self.counts.clip(1), dtype=np.float32)
        ids: dict[str, int] = {}
        forms = map(corpus.spelling.fold, self.words)
        self.form_of = np.array([ids.setdefault(form, len(ids)) for form in forms])
        self.forms = list(ids)
        self.members = one_hot(self.form_of).T.tocsr()  # forms × words
        self.shapes: NDArray[np.str_] = np.array([shape(word) for word in self.words])

    @cached_property
    def neighbours(self) -> dict[str, Sparse]:
        """By side, each word's counts of the corpus's words, and last of the sentence boundary."""
        sides = {"left": self.corpus.bigrams.T.tocsr(), "right": self.corpus.bigrams}
        for side, counts in sides.items():
            sides[side] = counts[:-1].astype(np.float32)
            sides[side].resize(len(self.words), self.corpus.boundary + 1)
        return sides

    @cached_property
    def form_neighbours(self) -> dict[str, Sparse]:
        return parallel_values(lambda counts: self.members @ counts, self.neighbours)

    @cached_property
    def tokens(self) -> Tokens:
        return first_tokens(self.corpus.counts, self.corpus.replay())

    @cached_property
    def profiles(self) -> Floats:
        return profiles(self)

    @cached_property
    def spellings(self) -> dict[str, Spellings]:
        """The forms, by kind of affix. For prefixes they are reversed."""
        return Spellings.both_ways(self.forms)

    @cached_property
    def relatives(self) -> dict[str, Relatives]:
        return parallel_values(Spellings.relatives, self.spellings)

    @cached_property
    def clusters(self) -> dict[str, Ints]:
        """The cluster of each of the corpus's words, at two depths of the tree."""
        tree = self._tree()
        coarse = tree.cut(min(COARSE_CLUSTERS, tree.leaves))
        return {"cluster": tree.leaf_of, "coarse cluster": coarse[tree.leaf_of]}

    @cached_property
    def casing(self) -> tuple[Ints, Floats]:
        """The kind of evidence on each word's case, and the chance that its capital is its own."""
        form_of, before = self.form_of, self.neighbours["left"]
        capital, small = self.shapes == "capital", self.shapes == "letter"
        punctuation = np.r_[self.shapes[: self.corpus.boundary] == "other", True]
        opens_sentence = punctuation & (before.T @ capital > before.T @ small)
        counts = before.sum(axis=1)
        # A dictionary's capital is the word's own.
        inside = counts - before @ opens_sentence + (counts == 0)
        capitals = np.bincount(form_of, inside * capital)[form_of]
        smalls = np.bincount(form_of, np.maximum(counts, 1) * ~capital)[form_of]
        seen_once = capitals + smalls == 1
        usual = (capitals[seen_once].sum() + 1) / (seen_once.sum() + 2)
        own = capital * (capitals + usual) / (capitals + smalls + 1)
        # Where it stands inside a sentence, the capital is its own whatever other spellings do.
        own += (capital - own) * inside / np.maximum(counts, 1)
        evidence = np.array([capital, small, inside > 0, smalls > 0, capitals > 0])
        return 2 ** np.arange(len(evidence)) @ evidence, own

    @property
    def own_capital(self) -> Floats:
        return self.casing[1]
