"""Refusing, as soon as its text is counted, a job that the memory cannot hold."""

from math import ceil

from lexacq.corpus import Corpus
from lexacq.errors import InputError
from lexacq.features import parts
from lexacq.seeds.seed import Seed

# Bytes beyond those held after counting, as tests/benchmarks/memory.py measures them.
FIXED = 100e6
AT_ONCE, AT_ONCE_BY_TAG = 11_000, 20  # for each word that is learnt at one time
BY_WORD, BY_BIGRAM = 700, 10  # for the whole text
TRIFLE = 200e6  # is not worth asking about


def require_memory(corpus: Corpus, seed: Seed) -> None:
    """Raise an InputError that says what would fit, if learning from `seed` would not."""
    words = corpus.boundary
    by_word = BY_WORD + BY_BIGRAM * corpus.bigrams.nnz / words
    at_once = AT_ONCE + AT_ONCE_BY_TAG * len(seed.tags)

    def needed(size: int) -> float:
        held = size if size <= parts.MOST_WORDS else min(size, parts.PART_WORDS + len(seed))
        return float(FIXED + at_once * held + by_word * size)

    if needed(words) < TRIFLE or needed(words) <= (free := available()):
        return
    fitting = max((size for size in range(0, words, 1000) if needed(size) <= free), default=0)
    smaller = f", or use a part of the text with at most {fitting:,} different words" * bool(
        fitting
    )
    raise InputError(
        f"The text's {words:,} different words need about {needed(words) / 1e9:.1f} GB more "
        f"memory, and {free / 1e9:.1f} GB is free.",
        f"Free another {ceil((needed(words) - free) / 1e8) / 10} GB{smaller}.",
    )


def available() -> int:
    """Return the bytes that this process may yet take, by the machine and by `ulimit -v`."""
    import psutil

    free, process = psutil.virtual_memory().available + psutil.swap_memory().free, psutil.Process()
    if hasattr(process, "rlimit") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) >= 0:
        return max(0, min(free, cap - process.memory_info().vms))
    return free
