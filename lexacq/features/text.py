"""All that depends on the text alone, as one value that every command shares."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import NamedTuple, Protocol, Self

import numpy as np

from lexacq.clustering import MAX_CLUSTERS, ClusterTree, brown_tree, given_tree
from lexacq.corpus import Corpus
from lexacq.features import parts
from lexacq.features.kernel import FeatureMatrix
from lexacq.features.parts import Division, Excerpt, ExcerptVocabulary
from lexacq.features.sources import SOURCES, Features, Source
from lexacq.features.vocabulary import Vocabulary
from lexacq.lexicon import Lexicon, nested_paths
from lexacq.options import DEFAULT_CLUSTERS
from lexacq.support import threads
from lexacq.support.arrays import Ints
from lexacq.support.progress import Progress, silent


class Part(NamedTuple):
    """As much of a text as can be learnt at once."""

    text: "Text"
    ids: Ints  # of its corpus's words, in the whole corpus
    answers_for: Callable[[str], bool]  # each word, in the text or not, is one part's to answer for


class Vectors(Protocol):
    """Gives words' features by their ids. Only rows that were taken together can be compared."""

    def __getitem__(self, words: Ints) -> FeatureMatrix: ...


class Text:
    """A corpus with its cluster tree and features, which are made on first use and then kept.

    `outside` are further sources of features, such as an encoder.
    """

    def __init__(
        self,
        corpus: Corpus,
        tree: Callable[[], ClusterTree] | None = None,
        outside: Sequence[Source] = (),
    ) -> None:
        self.corpus, self._outside = corpus, outside
        self._tree = cache(tree or partial(brown_tree, corpus, DEFAULT_CLUSTERS))
        self._features: Features | None = None

    @classmethod
    def of_lexicon(cls, lexicon: Lexicon, corpus: Corpus, progress: Progress = silent) -> Self:
        """Use the lexicon's cluster tree or, if its bit strings make none, a new one."""

        def tree() -> ClusterTree:
            bits = [lexicon[w].cluster or None if w in lexicon else None for w in corpus.words]
            paths = sorted(set(filter(None, bits)))
            if 1 < len(paths) <= MAX_CLUSTERS and not nested_paths(paths):
                return given_tree(corpus, bits, None)
            return brown_tree(corpus, DEFAULT_CLUSTERS, progress=progress)

        return cls(corpus, tree)

    @property
    def tree(self) -> ClusterTree:
        return self._tree()

    def features(self, words: Sequence[str] = ()) -> Features:
        """Describe the corpus's words, and any that follow them in `words`, as in `Labels.words`.

        The work is done again only if a seed brings other words that the text lacks.
        """
        size = self.corpus.boundary
        absent = list(words[size:])
        if self._features is None or self._features.vocabulary.words[size:] != absent:
            vocabulary = (
                ExcerptVocabulary(self.corpus, absent, self._tree)
                if isinstance(self.corpus, Excerpt)
                else Vocabulary(self.corpus, absent, self._tree)
            )
            self._features = Features(vocabulary, (*SOURCES, *self._outside))
        return self._features

    def prepare(self, words: Sequence[str] = ()) -> None:
        """Find the clusters and, meanwhile, the `features` that do not wait for them."""
        if not self.is_divided:
            threads.both(self._tree, lambda: self.features(words).make_before_tree())

    def vectors(self, words: Sequence[str] = ()) -> Vectors:
        """Describe the same words as `features`, in a large text only as they are asked for."""
        if self.is_divided:
            return _VectorsOnDemand(self, words[self.corpus.boundary :])
        return self.features(words).matrix

    @property
    def is_divided(self) -> bool:
        """Whether it has too many words to describe at once, so that it is taken in `parts`."""
        return self.corpus.boundary > parts.MOST_WORDS and not isinstance(self.corpus, Excerpt)

    def parts(
        self, seed: Container[str], stage: str = "", progress: Progress = silent
    ) -> Iterator[Part]:
        """Yield parts that each have all the `seed` words. Most texts are their own only part."""
        if not self.is_divided:
            yield self.part(np.arange(self.corpus.boundary))
            return
        division = self._division
        known = np.array([word in seed for word in self.corpus.words])
        for number in range(division.size):
            progress(stage, number, division.size)
            part = self.part(np.flatnonzero(known | (division.home_of == number)))
            yield part._replace(answers_for=partial(division.is_home, number))
            part.text._features = None  # the caller may still hold this part as the next is made
        progress(stage, division.size, division.size)

    def part(self, wanted: Ints) -> Part:
        """Return a part that has the words with these ids, and answers for all."""
        if not self.is_divided:
            return Part(self, np.arange(self.corpus.boundary), lambda _: True)
        excerpt = self._division.excerpt(wanted)
        tree = replace(self.tree, leaf_of=self.tree.leaf_of[excerpt.ids])
        return Part(Text(excerpt, lambda: tree, self._outside), excerpt.ids, lambda _: True)

    @cached_property
    def _division(self) -> Division:
        return Division(self.corpus, self.tree)


@dataclass(frozen=True, eq=False)
class _VectorsOnDemand:
    text: Text
    absent: Sequence[str]

    def __getitem__(self, words: Ints) -> FeatureMatrix:
        size = self.text.corpus.boundary
        text, ids, _ = self.text.part(words[words < size])
        rows = np.searchsorted(np.r_[ids, size : size + len(self.absent)], words)
        return text.features([*text.corpus.words, *self.absent]).matrix[rows]
