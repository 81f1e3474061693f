"""A large vocabulary, dealt out into parts that are learnt one at a time.

Learning holds some 12 kB for each word, but tens of thousands of words teach as much as millions.
So each part has the commonest words, the seed and a share of the rest, and is tagged as a text of
its own. Its words keep all their contexts, in which a like word stands in for one that it lacks.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexacq.clustering import ClusterTree
from lexacq.corpus import Corpus
from lexacq.corpus.lookalikes import Spelling
from lexacq.features.affixes import Spellings
from lexacq.features.profiles import Tokens, first_tokens
from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Bools, Ints, Sparse
from lexacq.support.spelling import shape

MOST_WORDS = 60_000  # of a text that is learnt at once
PART_WORDS = 40_000  # besides the seed; fewer, to leave room for a large text's entries
COMMON_SHARE = 1 / 3  # of a part, which is the commonest words
RUNS = 100  # of the alphabet that each part has, so that it is like the whole


class Division:
    """Gives each word a home among the parts, which depends on the text alone.

    The words are dealt out in runs of the alphabet, so that the forms of a stem stay together.
    """

    def __init__(self, corpus: Corpus, tree: ClusterTree) -> None:
        self._corpus = corpus
        common = round(COMMON_SHARE * PART_WORDS)
        forms = list(map(corpus.spelling.fold, corpus.words))
        self._step = 1 if _is_suffixing(forms[:PART_WORDS]) else -1
        keys = [form[:: self._step] for form in forms]
        alphabet = sorted(set(keys))
        self._form_of = _places(keys, alphabet)
        self._common = self._with_spellings(np.arange(common))
        self.size = -(-(corpus.boundary - common) // (PART_WORDS - common))
        runs = self.size * RUNS
        starts = np.sort(self._form_of[common:])[
            np.arange(1, runs) * (corpus.boundary - common) // runs
        ]
        self._starts = [alphabet[start] for start in starts]
        self.home_of = np.searchsorted(starts, self._form_of, side="right") % self.size
        # In this order a word is beside those most like it: by shape, cluster and inflection.
        shapes = np.array([ord(shape(word)[0]) for word in corpus.words])
        self._kind_of = shapes * tree.leaves + tree.leaf_of
        keys = [key[::-1] for key in keys]
        self._by_likeness = np.lexsort((_places(keys, sorted(set(keys))), self._kind_of))

    def is_home(self, part: int, word: str) -> bool:
        """Whether `part` answers for a word, which need not be in the text."""
        key = self._corpus.spelling.fold(word)[:: self._step]
        return bisect(self._starts, key) % self.size == part

    def excerpt(self, wanted: Ints) -> "Excerpt":
        """Take the commonest words and the `wanted` ones, each in all its spellings."""
        whole, kept = self._corpus, self._common | self._with_spellings(wanted)
        ids = np.flatnonzero(kept)
        rows = np.r_[ids, whole.boundary]
        stand_ins = np.r_[np.searchsorted(ids, self._stand_ins(kept)), len(ids)].astype(np.int32)
        return Excerpt(
            [whole.words[word] for word in ids.tolist()],
            whole.counts[ids],
            whole.bigrams[rows][:, rows],
            whole.tokenizer,
            lambda: map(stand_ins.take, whole.replay()),
            whole.sentence_ids,
            whole=whole,
            ids=ids,
            stand_ins=stand_ins,
        )

    def _with_spellings(self, ids: Ints) -> Bools:
        return np.isin(self._form_of, self._form_of[ids], kind="table")

    def _stand_ins(self, kept: Bools) -> Ints:
        """Return the kept word that is most like each word: itself, or one beside it in order."""
        order, kind_of = self._by_likeness, self._kind_of
        places = np.flatnonzero(kept[order])
        passed = np.cumsum(kept[order])
        before, after = (order[places.take(at, mode="clip")] for at in (passed - 1, passed))
        found = np.empty_like(order)
        found[order] = np.where(kind_of[before] == kind_of[order], before, after)
        return found


def _is_suffixing(forms: Sequence[str]) -> bool:
    """Whether more pairs of words differ by their endings than by their beginnings."""
    ways = Spellings.both_ways(list(dict.fromkeys(forms)))
    by_suffix, by_prefix = (way.relatives().strengths.sum() for way in ways.values())
    return bool(by_suffix >= by_prefix)


def _places(keys: Sequence[str], distinct: Sequence[str]) -> Ints:
    place_of = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.fromiter(map(place_of.__getitem__, keys), np.int32, len(keys))


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Corpus):
    """Some of a corpus's words, with their own counts. The text is replayed with stand-ins."""

    whole: Corpus
    ids: Ints  # of the words in `whole`, ascending
    stand_ins: Ints  # the id here for each id of `whole`, and last for its boundary

    @cached_property
    def spelling(self) -> Spelling:
        return self.whole.spelling


class ExcerptVocabulary(Vocabulary):
    """Takes contexts from the whole text, so that no word is credited with another's tokens."""

    def __init__(self, corpus: Excerpt, absent: Sequence[str], tree: Callable[[], ClusterTree]):
        super().__init__(corpus, absent, tree)
        self._excerpt, self.rows = corpus, corpus.ids

    @cached_property
    def neighbours(self) -> dict[str, Sparse]:
        bigrams, ids = self._excerpt.whole.bigrams, self._excerpt.ids
        shape = len(self.words), self.corpus.boundary + 1

        def with_stand_ins(counts: Sparse) -> Sparse:
            cells = counts.tocoo()
            places = cells.row, self._excerpt.stand_ins[cells.col]
            return sparse.csr_array((cells.data.astype(np.float32), places), shape)

        return {"left": with_stand_ins(bigrams[:, ids].T), "right": with_stand_ins(bigrams[ids])}

    @cached_property
    def tokens(self) -> Tokens:
        excerpt, size = self._excerpt, self._excerpt.boundary
        # Ids past the boundary have no tokens kept, but are kept as neighbours.
        marked = excerpt.stand_ins + np.int32(size + 1)
        marked[np.r_[excerpt.ids, -1]] = np.arange(size + 1)
        tokens = first_tokens(excerpt.counts, map(marked.take, excerpt.whole.replay()))
        return tokens._replace(around=tokens.around % np.int32(size + 1))
