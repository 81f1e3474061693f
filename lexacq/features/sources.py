"""The table of sources of features, and the description of words that it gives."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from lexacq.features import contexts, embeddings, letters, shapes
from lexacq.features.kernel import FeatureMatrix, narrowed
from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Block, Blocks, Floats, Ints
from lexacq.support.threads import parallel_map


class Source(NamedTuple):
    """A function that makes named blocks of features, and what each block is used for."""

    # It is also given a way to get another source's block, with the rows that that source gave it.
    make: Callable[[Vocabulary, Callable[[str], Block]], Blocks]
    weights: Mapping[str, float]  # what a block adds to the kernel
    voting: tuple[str, ...] = ()  # the blocks that self-training learns from
    by_form: bool = True  # whether its rows are forms, and not words
    needs_tree: bool = True
    optional: tuple[str, ...] = ()  # dense blocks whose weights the seed chooses, in `weighing`

    @property
    def names(self) -> set[str]:
        return {*self.weights, *self.voting, *self.optional}


def optional_source(name: str, vectors: Callable[[], Floats]) -> Source:
    """Make a source of a row for each of the corpus's words. Absent words get zeros."""
    vectors = cache(vectors)

    def make(vocabulary: Vocabulary, _: object) -> Blocks:
        absent = len(vocabulary.words) - vocabulary.corpus.boundary
        own = vectors()[vocabulary.rows]
        return {name: np.pad(own, ((0, absent), (0, 0))) if absent else own}

    return Source(make, {}, by_form=False, optional=(name,))


SOURCES = (
    Source(
        letters.letters,
        {"short runs": 0.47, "long runs": 0.22, "length": 0.28, "suffix": 0.08, "prefix": 0.05},
        ("short runs", "long runs", "first letter", "length", "suffix", "prefix"),
        needs_tree=False,
    ),
    Source(
        contexts.neighbouring_words,
        {"left word": 0.17, "right word": 0.07, "frequency": 0.17},
        ("left word", "frequency"),
        needs_tree=False,
    ),
    Source(
        contexts.neighbouring_clusters,
        {"left coarse cluster": 0.13, "right coarse cluster": 0.07},
        ("left cluster", "right cluster"),
    ),
    Source(
        embeddings.embeddings,
        {"embedding": 0.16, "left embedding": 0.52, "right embedding": 0.52}
        | {"suffix use": 0.1, "suffix relatives' use": 0.25}
        | {"prefix use": 0.07, "prefix relatives' use": 0.14},
    ),
    Source(
        letters.alternations,
        {"suffix alternatives": 0.3, "suffix rules": 0.19}
        | {"prefix alternatives": 0.14, "prefix rules": 0.22},
        ("suffix alternatives", "prefix alternatives"),
        needs_tree=False,
    ),
    Source(
        shapes.shapes,
        {"pattern": 0.07, "kinds of letter": 0.23, "case": 0.13, "own capital": 0.08, "form": 0.06},
        ("pattern", "form"),
        by_form=False,
        needs_tree=False,
    ),
    Source(
        contexts.own_clusters,
        {"coarse cluster": 0.07, "cluster": 0.07},
        ("cluster",),
        by_form=False,
    ),
)


class Features:
    """The blocks of features of a vocabulary. A source is run when one of its own is first used."""

    def __init__(self, vocabulary: Vocabulary, sources: tuple[Source, ...] = SOURCES) -> None:
        self.vocabulary = vocabulary
        self.weights = {name: w for source in sources for name, w in source.weights.items()}
        self.voting = [name for source in sources for name in source.voting]
        self.optional = [name for source in sources for name in source.optional]
        self._source_of = {name: source for source in sources for name in source.names}
        self._made: Blocks = {}

    def _as_made(self, name: str) -> Block:
        if name not in self._made:
            source = self._source_of[name]
            blocks = source.make(self.vocabulary, self._as_made)
            if odd := blocks.keys() ^ source.names:
                raise LookupError(f"{sorted(odd)} must be both made and used, or neither.")
            self._made |= blocks
        return self._made[name]

    def make(self, names: Iterable[str]) -> None:
        """Run the sources of these blocks now, so that no two threads that use them do."""
        for name in names:
            self._as_made(name)

    def make_before_tree(self) -> None:
        """Run the sources that need no clusters, which can be done while those are being found."""
        self.make(name for name, source in self._source_of.items() if not source.needs_tree)

    def block(self, name: str, words: Ints | None = None) -> Block:
        """Return a block with a row for each word, or for each of `words`."""
        block, form_of = self._as_made(name), self.vocabulary.form_of
        if self._source_of[name].by_form:
            return block[form_of if words is None else form_of[words]]
        return block if words is None else block[words]

    def joined(self, weights: Mapping[str, float], training: Ints | None = None) -> FeatureMatrix:
        """Weigh blocks and join them, without the features that no `training` word has."""
        weights = {name: weight for name, weight in weights.items() if weight}
        self.make(weights)

        def weighed(name: str) -> Block:
            # Narrowed here, so that the blocks are never all held at their full size.
            return narrowed(self.block(name) * weights[name] ** 0.5, training)

        return FeatureMatrix.of(parallel_map(weighed, weights))

    @cached_property
    def matrix(self) -> FeatureMatrix:
        """Every word's features, at their usual weights."""
        return self.joined(self.weights)
