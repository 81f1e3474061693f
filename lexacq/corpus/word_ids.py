"""Text as a stream of word ids."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from lexacq.corpus.chunks import LINE_END, RECORD_START, ChunkTable, with_room
from lexacq.corpus.contractions import Contractions
from lexacq.corpus.limits import Inspector, check_vocabulary
from lexacq.corpus.sentence_ids import RECORD, SentenceIds
from lexacq.corpus.shortcut import cut_quickly
from lexacq.corpus.texts import Text
from lexacq.corpus.tokenizers import (
    CHUNK_END,
    CLOSING,
    LINE_ENDS,
    STOP,
    ReadyTokens,
    Tokenizer,
    UnicodeTokenizer,
    make_tokenizer,
)
from lexacq.options import TokenizerSettings
from lexacq.support.arrays import Ints
from lexacq.support.compiling import compiled

# A longer sentence is cut here, so that no stage ever holds a line of any length.
MAX_SENTENCE_LENGTH = 10_000
# Punctuation can vary a few words without end, so chunks are forgotten past this many characters.
_REMEMBERED = 30_000_000

Watch = Callable[[Iterator[str]], Iterator[str]]  # sees a text's blocks, and passes them on

BOUNDARY = -1
# A vocabulary's table begins with the marks, and its words follow.
_MARKS = f"{STOP} {CLOSING} "
_STOP, _CLOSING, _FIRST_WORD = range(3)


class Vocabulary:
    """Numbers words in order of first appearance."""

    def __init__(self) -> None:
        self._table = ChunkTable(" ", CHUNK_END)
        self._table.number(_MARKS)

    def __len__(self) -> int:
        return self._table.size - _FIRST_WORD

    @property
    def characters(self) -> int:
        return self._table.filled - len(_MARKS) - len(self)

    def spell(self, ids: Ints) -> list[str]:
        return self._table.spell(ids + _FIRST_WORD).split(CHUNK_END)[:-1]

    def number(self, tokens: str) -> Ints:
        """Number what a tokenizer has cut, with LINE_END for the end of each chunk."""
        return self._table.number(tokens)[0]


class IdReader:
    """Reads texts as the ids of one vocabulary."""

    def __init__(self, settings: TokenizerSettings) -> None:
        self.vocabulary = Vocabulary()
        self.sentence_ids = SentenceIds()
        self._sentences = 0
        tokenizer = make_tokenizer(settings)
        self._raw = _ChunkReader(tokenizer, self.vocabulary, Contractions(settings.splits))
        self._ready = _ChunkReader(ReadyTokens(tokenizer), self.vocabulary, Contractions(()))

    def read(self, text: Text, watch: Watch = iter) -> Iterator[Ints]:
        """Yield the words of `text` as ids, with BOUNDARY after each sentence."""
        self.sentence_ids.begin_text(self._sentences, Path(text.name or "").name)
        for ids, records in (self._ready if text.tokenised else self._raw).read(text, watch):
            if text.records:
                for start in (self._sentences + records).tolist():
                    self.sentence_ids.begin_record(start, text.records.popleft())
            self._sentences += int(np.count_nonzero(ids == BOUNDARY))
            yield ids


class _ChunkReader:
    """Remembers the ids of every chunk, so as to tokenise it once."""

    def __init__(
        self, tokenizer: Tokenizer, vocabulary: Vocabulary, contractions: Contractions
    ) -> None:
        self._contractions = contractions
        self._tokenizer = tokenizer
        self._vocabulary = vocabulary
        self._forget()

    def read(self, text: Text, watch: Watch) -> Iterator[tuple[Ints, Ints]]:
        """Yield each block's ids, and how many of its sentences come before each record."""
        inspector = Inspector(text, self._tokenizer.spaces)
        unfinished, length, stopped = "", 0, False
        for more in _ended(watch(inspector.blocks())):
            if self._chunks.filled > _REMEMBERED:
                self._forget()
            block, known = self._tokenizer.prepare(unfinished + more), self._chunks.size
            chunks, unfinished = self._chunks.number(block)
            new = self._chunks.since(known)
            inspector.check(block, new)
            if new:
                self._learn(new, known)
            check_vocabulary(len(self._vocabulary), self._vocabulary.characters, text.name)
            ids = np.empty(2 * len(block), np.int32)  # a token and a boundary for each character
            records = np.empty(np.count_nonzero(chunks == RECORD_START), np.int64)
            found, length, stopped = _spell(
                chunks, self._starts, self._ids, length, stopped, ids, records
            )
            yield ids[:found], records

    def _forget(self) -> None:
        self._chunks = ChunkTable(self._tokenizer.spaces, LINE_ENDS, RECORD)
        self._ids = np.empty(0, np.int32)  # the words and marks of each chunk in turn
        self._starts = np.zeros(1, np.int64)

    def _learn(self, new_chunks: str, known: int) -> None:
        if isinstance(self._tokenizer, UnicodeTokenizer):
            tokens = cut_quickly(self._tokenizer, new_chunks)
        else:
            tokens = self._tokenizer.cut(new_chunks)
        ids = self._vocabulary.number(self._contractions.split_all(tokens))
        filled, size = self._starts[known], self._chunks.size
        self._ids = with_room(self._ids, filled + len(ids))
        self._ids[filled : filled + len(ids)] = ids
        self._starts = with_room(self._starts, size + 1)
        self._starts[known + 1 : size + 1] = filled + np.flatnonzero(ids == LINE_END) + 1


def _ended(blocks: Iterator[str]) -> Iterator[str]:
    """End a text's last line, unless it has ended, which spares a short text a second block."""
    last = ""
    for last in blocks:
        yield last
    if not last.endswith("\n"):
        yield "\n"


@compiled
def _spell(
    chunks: Ints,
    starts: Ints,
    chunk_ids: Ints,
    length: int,
    stopped: bool,
    ids: Ints,
    records: Ints,
) -> tuple[int, int, bool]:
    """Fill `ids` with the words of `chunks` and the boundaries; return how many there are.

    The `length` of the open sentence, and whether it has `stopped`, pass from block to block.
    """
    found = sentences = begun = 0
    for chunk in chunks:
        if chunk == RECORD_START:
            records[begun] = sentences + (length > 0)  # a sentence belongs where it begins
            begun += 1
            continue
        if chunk == LINE_END:
            if length:
                ids[found] = BOUNDARY
                found += 1
                sentences += 1
            length, stopped = 0, False
            continue
        closing = False
        for place in range(starts[chunk], starts[chunk + 1] - 1):
            word = chunk_ids[place]
            if word == _STOP:
                stopped = True
            elif word == _CLOSING:
                closing = True
            else:
                if (stopped and not closing) or length == MAX_SENTENCE_LENGTH:
                    ids[found] = BOUNDARY
                    found += 1
                    sentences += 1
                    length, stopped = 0, False
                ids[found] = word - _FIRST_WORD
                found += 1
                length += 1
    return found, length, stopped


def whole_sentences(blocks: Iterable[Ints]) -> Iterator[Ints]:
    """Cut a stream of ids afresh, so that each block ends with BOUNDARY."""
    held: Ints = np.empty(0, np.int32)
    for block in blocks:
        held = np.concatenate([held, block])
        ends = np.flatnonzero(held == BOUNDARY)
        if len(ends):
            yield held[: ends[-1] + 1]
            held = held[ends[-1] + 1 :]
