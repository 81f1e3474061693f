"""All that depends on the text alone, as one value that every command shares."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Self

from lexacq.clustering import MAX_CLUSTERS, ClusterTree, brown_tree, given_tree
from lexacq.corpus import Corpus
from lexacq.features.sources import SOURCES, Features, Source
from lexacq.features.vocabulary import Vocabulary
from lexacq.lexicon import Lexicon, nested_paths
from lexacq.options import DEFAULT_CLUSTERS
from lexacq.support.progress import Progress, silent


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
        self.corpus, self._sources = corpus, (*SOURCES, *outside)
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
            self._features = Features(Vocabulary(self.corpus, absent, self._tree), self._sources)
        return self._features
