"""What a related language's lexicon would make of each word.

The two texts are described as one, so that the words and endings that they share tie their other
words together, and that text is tagged with the related lexicon as its seed. A word's chances of
those tags are then features, so the tags need not be the ones of the real seed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.clustering import ClusterTree
from lexacq.corpus import Corpus
from lexacq.errors import InputError
from lexacq.features.sources import Source, optional_source
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.seeds.labels import Labels, Prediction, label
from lexacq.support.arrays import Floats, Ints

MOST_WORDS = 15_000  # of the related lexicon that are learnt from

Guess = Callable[[Text, Labels], Prediction]


@dataclass(frozen=True, eq=False)
class Related:
    """Another language's lexicon, and its text if there is one."""

    lexicon: Lexicon
    corpus: Corpus | None = None

    def __post_init__(self) -> None:
        if self.corpus and not any(word in self.lexicon for word in self.corpus.words):
            remedy = "Give a text in that lexicon's language and spelling."
            raise InputError("No word of --prior-corpus is in the --prior-from lexicon.", remedy)

    def source(self, corpus: Corpus, tree: Callable[[], ClusterTree], guess: Guess) -> Source:
        return optional_source("related", lambda: self.vectors(Text(corpus, tree), guess))

    def vectors(self, text: Text, guess: Guess) -> Floats:
        """Return the roots of each word's chances, which make a row of length 1."""
        own = text.corpus
        ids: Ints = np.arange(own.boundary)
        if self.corpus:
            both, ids = joined(own, self.corpus)
            text = Text(both)
        seed = self._most_telling(text.corpus, own)
        if len(seed.tags) < 2 or not any(word in seed for word in text.corpus.words):
            return np.zeros((len(ids), 1), np.float32)  # nothing ties the languages together
        # The rule for marks and figures may add two tags to the seed's.
        found, width = np.zeros((text.corpus.boundary, len(seed.tags) + 2), np.float32), 0
        for part in text.parts(seed):
            corpus = part.text.corpus
            labels = label(corpus.words, corpus.counts, seed)
            chances = guess(part.text, labels).shares
            chances[labels.seed_ids] = 0
            chances[labels.seed_ids, : len(labels.tags)] = labels.shares
            rows = np.flatnonzero(list(map(part.answers_for, corpus.words)))
            found[part.ids[rows], : chances.shape[1]] = np.sqrt(chances[rows], dtype=np.float32)
            width = max(width, chances.shape[1])
        return found[ids, :width]

    def _most_telling(self, both: Corpus, own: Corpus) -> Lexicon:
        """Prefer the words of this language's text, then of the other's, then those of people."""
        lexicon, ours, either = self.lexicon, set(own.words), set(both.words)

        def rank(word: str) -> tuple[bool, bool, float]:
            return word not in ours, word not in either, -lexicon[word].confidence

        return Lexicon({word: lexicon[word] for word in sorted(lexicon, key=rank)[:MOST_WORDS]})


def joined(own: Corpus, other: Corpus) -> tuple[Corpus, Ints]:
    """Return one corpus of both texts, and the ids in it of the first one's words."""
    totals = dict(zip(own.words, own.counts.tolist(), strict=True))
    for word, count in zip(other.words, other.counts.tolist(), strict=True):
        totals[word] = totals.get(word, 0) + count
    words = sorted(totals, key=lambda word: -totals[word])
    id_of = {word: place for place, word in enumerate(words)}
    size = len(words) + 1
    new_ids = {
        part: np.array([*map(id_of.__getitem__, part.words), len(words)], np.int32)
        for part in (own, other)
    }

    def bigrams(part: Corpus) -> sparse.csr_array:
        pairs, ids = part.bigrams.tocoo(), new_ids[part]
        return sparse.csr_array((pairs.data, (ids[pairs.row], ids[pairs.col])), (size, size))

    def replay() -> Iterator[Ints]:
        for part, ids in new_ids.items():
            yield from (ids[chunk] for chunk in part.replay())

    counts = np.array([totals[word] for word in words])
    both = Corpus(words, counts, bigrams(own) + bigrams(other), own.tokenizer, replay)
    return both, new_ids[own][:-1]
