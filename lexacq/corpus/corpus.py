"""A counted text."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lexacq.corpus.lookalikes import Spelling, name_pair
from lexacq.corpus.sentence_ids import SentenceIds
from lexacq.options import TokenizerSettings
from lexacq.support.arrays import Ints, Sparse

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Corpus:
    """A vocabulary and its bigram counts. A word's id is its place in `words`."""

    words: Sequence[str]  # most frequent first
    counts: Ints
    # A CSR array of (left, right) counts. Its last row and column are the sentence boundary.
    bigrams: Sparse
    tokenizer: TokenizerSettings
    # Replays the text as arrays of ids that hold whole sentences, each followed by `boundary`.
    replay: Callable[[], Iterator[Ints]]
    # Looked up by a sentence's number, which is how many boundaries come before it in `replay`.
    sentence_ids: SentenceIds = field(default_factory=SentenceIds)

    @property
    def boundary(self) -> int:
        """The id of the sentence boundary."""
        return len(self.words)

    @cached_property
    def spelling(self) -> Spelling:
        """Which spellings pool their evidence in this text."""
        spelling = Spelling(self.words, self.counts)
        if pairs := ", ".join(name_pair(*pair) for pair in spelling.pooled.items()):
            logger.info(f"Some words are typed with either of two like letters. Took {pairs}.")
        return spelling
