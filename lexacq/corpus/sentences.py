"""Text as a stream of sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lexacq.corpus.conllu import Sentence
from lexacq.corpus.contractions import Contractions
from lexacq.corpus.sources import Source, read_texts
from lexacq.corpus.texts import USUAL, Layout, Text
from lexacq.corpus.word_ids import BOUNDARY, IdReader, Watch, whole_sentences
from lexacq.corpus.written import Aligner, Written
from lexacq.options import TokenizerSettings


def read_sentences(
    source: Source,
    *,
    tokenizer: TokenizerSettings,
    encoding: str | None = None,
    layout: Layout = USUAL,
) -> Iterator[list[str]]:
    """Yield each sentence of `source` as a list of tokens."""
    reader = _SentenceReader(tokenizer)
    for text in read_texts(source, encoding, layout.cut_by(tokenizer)):
        yield from reader.read(text)


def read_written(
    source: Source,
    *,
    tokenizer: TokenizerSettings,
    encoding: str | None = None,
    layout: Layout = USUAL,
) -> Iterator[Written | Sentence]:
    """Yield each sentence of `source` as it is written, with its id. CoNLL-U keeps its rows."""
    reader = _SentenceReader(replace(tokenizer, splits=()))
    contractions, number = Contractions(tokenizer.splits), 0
    for text in read_texts(source, encoding, layout.cut_by(tokenizer)):
        if text.conllu is not None:
            yield from text.conllu
            continue
        aligner = Aligner(tokenizer)
        sentences = reader.read(text, aligner.watch)
        for tokens, forms, spaces in aligner.align(sentences):
            words, sizes = (tokens, {}) if text.tokenised else contractions.split(tokens)
            yield Written(reader.sentence_ids[number], words, forms, spaces, sizes)
            number += 1


class _SentenceReader:
    def __init__(self, tokenizer: TokenizerSettings) -> None:
        self._ids = IdReader(tokenizer)
        self._words: list[str] = []
        self.sentence_ids = self._ids.sentence_ids

    def read(self, text: Text, watch: Watch = iter) -> Iterator[list[str]]:
        vocabulary = self._ids.vocabulary
        for ids in whole_sentences(self._ids.read(text, watch)):
            self._words += vocabulary.spell(np.arange(len(self._words), len(vocabulary)))
            tokens = list(map(self._words.__getitem__, ids.tolist()))
            for before, end in pairwise([-1, *np.flatnonzero(ids == BOUNDARY).tolist()]):
                yield tokens[before + 1 : end]
