"""Counting words and bigrams, in memory that follows the distinct bigrams and not the tokens."""

import logging
import threading
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

import numpy as np

from lexacq.corpus.advice import advise
from lexacq.corpus.corpus import Corpus
from lexacq.corpus.sentence_ids import SentenceIds
from lexacq.corpus.sources import Source, no_words, read_texts
from lexacq.corpus.texts import USUAL, Layout
from lexacq.corpus.word_ids import IdReader, Vocabulary, whole_sentences
from lexacq.errors import InputError
from lexacq.options import TokenizerSettings
from lexacq.support.arrays import Ints, Sparse
from lexacq.support.progress import Progress, silent

_SPOOL_IN_MEMORY = 1 << 24  # bytes: four million tokens need no temporary file
_REPLAY_BYTES = 1 << 20
_SMALLEST_BATCH = 1 << 21  # bigrams sorted at once
_ID_BITS = 32

logger = logging.getLogger(__name__)


class _Spool:
    """Word ids in an anonymous temporary file, so that even a pipe can be read again."""

    def __init__(self) -> None:
        self.size = 0
        self._file = SpooledTemporaryFile(_SPOOL_IN_MEMORY)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def append(self, ids: Ints) -> None:
        try:
            self._file.write(ids.tobytes())
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"The temporary folder cannot hold the counted text: {error.strerror}.",
                "Free 4 bytes for each token, or set TMPDIR to a folder with room.",
            ) from error
        self.size += len(ids)

    def __iter__(self) -> Iterator[Ints]:
        for offset in range(0, self.size * np.int32().itemsize, _REPLAY_BYTES):
            with self._lock:
                self._file.seek(offset)
                block = self._file.read(_REPLAY_BYTES)
            yield np.frombuffer(block, np.int32)


def read_corpus(
    source: Source,
    *,
    tokenizer: TokenizerSettings,
    encoding: str | None = None,
    layout: Layout = USUAL,
    stream: bool = False,
    progress: Progress = silent,
) -> Corpus:
    """Count the words and bigrams of `source`. Words of equal count keep the text's order.

    With `stream`, bigrams run across sentence boundaries, and the boundary has none.
    """
    vocabulary, sentence_ids, spool = _read(source, tokenizer, encoding, layout, progress)
    boundary = len(vocabulary)
    counts = np.zeros(boundary + 1, np.int64)  # the boundary's id, -1, is the last place
    for ids in spool:
        np.add.at(counts, ids, 1)
    order = np.argsort(-counts[:boundary], kind="stable")
    ranks = np.full(boundary + 1, boundary, np.int32)
    ranks[order] = np.arange(boundary)
    words = vocabulary.spell(order)
    del vocabulary  # its table is as large as the words

    def replay() -> Iterator[Ints]:
        return map(ranks.take, whole_sentences(spool))

    def reported() -> Iterator[Ints]:
        done = 0
        for ids in replay():
            yield ids
            done += len(ids)
            progress("Counting", done, spool.size)

    bigrams = _count_bigrams(_pairs(reported(), boundary, stream), boundary + 1)
    corpus = Corpus(words, counts[order], bigrams, tokenizer, replay, sentence_ids)
    if tokenizer.kind == "unicode":
        advise(corpus)
    return corpus


def _read(
    source: Source,
    tokenizer: TokenizerSettings,
    encoding: str | None,
    layout: Layout,
    progress: Progress,
) -> tuple[Vocabulary, SentenceIds, _Spool]:
    reader, spool = IdReader(tokenizer), _Spool()
    empty = []
    for text in read_texts(source, encoding, layout.cut_by(tokenizer)):
        before = spool.size
        for ids in reader.read(text):
            spool.append(ids)
            progress("Reading the text", spool.size, None)
        if text.name and spool.size == before:
            empty.append(text.name)
    if not spool.size:
        raise no_words(source)
    if empty:
        more = f" and {len(empty) - 1:,} more" if empty[1:] else ""
        logger.warning(f"Found no words in {empty[0]}{more}.")
    return reader.vocabulary, reader.sentence_ids, spool


def _pairs(blocks: Iterable[Ints], boundary: int, stream: bool) -> Iterator[Ints]:
    """Yield each pair of neighbours as one number, with the left id in its high bits."""
    last: Ints = np.array([] if stream else [boundary], np.int64)
    for block in blocks:
        ids = np.concatenate([last, block[block != boundary] if stream else block])
        yield ids[:-1] << _ID_BITS | ids[1:]
        last = ids[-1:]


def _count_bigrams(pairs: Iterable[Ints], size: int) -> Sparse:
    from scipy.sparse import csr_array  # here, so that merely tokenising does not wait for it

    def tally(batch: list[Ints]) -> Sparse:
        distinct, counts = np.unique(np.concatenate(batch), return_counts=True)
        starts = np.searchsorted(distinct, np.arange(size + 1) << _ID_BITS).astype(np.int32)
        return csr_array((counts, distinct.astype(np.int32), starts), shape=(size, size))

    total = csr_array((size, size), dtype=np.int64)
    batch: list[Ints] = []
    for block in pairs:
        # Batches grow with the total, so that adding them to it takes linear time in all.
        if sum(map(len, batch)) > max(_SMALLEST_BATCH, total.nnz // 4):
            total, batch = total + tally(batch), []
        batch.append(block)
    return total + tally(batch)
