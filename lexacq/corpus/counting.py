"""Counting words and bigrams, in memory that follows the distinct bigrams and not the tokens."""

import logging
import threading
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

import numpy as np

from lexacq.arrays import Ints, Sparse
from lexacq.corpus.corpus import Corpus
from lexacq.corpus.sources import Source, corpus_files
from lexacq.corpus.word_ids import Vocabulary, read_ids, whole_sentences
from lexacq.errors import InputError
from lexacq.options import TokenizerSettings
from lexacq.progress import Progress, silent

_SPOOL_IN_MEMORY = 1 << 24  # bytes: four million tokens need no temporary file
_REPLAY_BYTES = 1 << 20
_SMALLEST_BATCH = 1 << 21  # bigrams sorted at once
_ID_BITS = 32
_FREQUENT_WORDS = 100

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
    stream: bool = False,
    progress: Progress = silent,
) -> Corpus:
    """Count the words and bigrams of `source`. Words of equal count keep the text's order.

    With `stream`, bigrams run across sentence boundaries, and the boundary has none.
    """
    vocabulary, spool = Vocabulary(), _Spool()
    for ids in read_ids(source, tokenizer, encoding, vocabulary):
        spool.append(ids)
        progress("Reading the text", spool.size, None)
    words, boundary = vocabulary.words, len(vocabulary.words)
    del vocabulary  # its table is as large as the words
    if not words:
        files = corpus_files(source)
        path = files[0] if len(files) == 1 else None
        raise InputError("The corpus holds no words.", "Give some running text.", path)

    counts = np.zeros(boundary + 1, np.int64)  # the boundary's id, -1, is the last place
    for ids in spool:
        np.add.at(counts, ids, 1)
    order = np.argsort(-counts[:boundary], kind="stable")
    ranks = np.full(boundary + 1, boundary, np.int32)
    ranks[order] = np.arange(boundary)

    ranked = [words[i] for i in order.tolist()]
    if tokenizer.kind == "unicode":
        _report_loose_okinas(ranked, counts[order])

    def replay() -> Iterator[Ints]:
        return map(ranks.take, whole_sentences(spool))

    def reported() -> Iterator[Ints]:
        done = 0
        for ids in replay():
            yield ids
            done += len(ids)
            progress("Counting", done, spool.size)

    bigrams = _count_bigrams(_pairs(reported(), boundary, stream), boundary + 1)
    return Corpus(ranked, counts[order], bigrams, tokenizer, replay)


def _report_loose_okinas(words: list[str], counts: Ints) -> None:
    """Say so if ‘ is frequent and seldom closed: then it is a letter, and words are losing it."""
    frequent = dict(zip(words[:_FREQUENT_WORDS], counts.tolist(), strict=False))
    opened, closed = frequent.get("‘", 0), frequent.get("’", 0) + frequent.get("'", 0)
    if opened > 3 * closed + 20:  # more than careless quoting explains
        logger.warning(
            f"‘ was cut from the start of {opened:,} words as a quotation mark, but is seldom "
            'closed. If it is a letter, give --word-chars "‘".'
        )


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
