"""Text as a stream of sentences."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lexacq.corpus.conllu import Sentence
from lexacq.corpus.sources import Source, Text, read_texts
from lexacq.corpus.word_ids import BOUNDARY, IdReader, whole_sentences
from lexacq.options import TokenizerSettings


def read_sentences(
    source: Source, *, tokenizer: TokenizerSettings, encoding: str | None = None
) -> Iterator[list[str]]:
    """Yield each sentence of `source` as a list of tokens."""
    reader = _SentenceReader(tokenizer)
    for text in read_texts(source, encoding):
        yield from reader.read(text)


def read_passages(
    source: Source, *, tokenizer: TokenizerSettings, encoding: str | None = None
) -> Iterator[list[str] | Sentence]:
    """Yield what `read_sentences` does, except that a sentence of CoNLL-U comes as written."""
    reader = _SentenceReader(tokenizer)
    for text in read_texts(source, encoding):
        yield from reader.read(text) if text.conllu is None else text.conllu


class _SentenceReader:
    def __init__(self, tokenizer: TokenizerSettings) -> None:
        self._ids = IdReader(tokenizer)
        self._words: list[str] = []

    def read(self, text: Text) -> Iterator[list[str]]:
        vocabulary = self._ids.vocabulary
        for ids in whole_sentences(self._ids.read(text)):
            self._words += vocabulary.spell(np.arange(len(self._words), len(vocabulary)))
            tokens = list(map(self._words.__getitem__, ids.tolist()))
            for before, end in pairwise([-1, *np.flatnonzero(ids == BOUNDARY).tolist()]):
                yield tokens[before + 1 : end]
