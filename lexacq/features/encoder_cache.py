"""Word vectors, kept in the user's cache folder so that a text is encoded only once."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from lexacq import __version__
from lexacq.corpus import Corpus
from lexacq.storage.files import drafting, durable
from lexacq.support.arrays import Floats

logger = logging.getLogger(__name__)

MOST_BYTES = 2**30  # beyond this, the vectors that have gone unused longest are removed


def folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("LEXACQ_CACHE") or user_cache_path("lexacq", False), "vectors")


def key(model: Path, corpus: Corpus, method: object) -> str:
    """Name all that the vectors depend on. A model's files are known by their sizes and dates."""
    files = sorted(path for path in model.iterdir() if path.is_file())
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    digest = hashlib.sha256(ascii((__version__, method, stamps, list(corpus.words))).encode())
    for ids in corpus.replay():
        digest.update(ids.astype("<i4"))
    return digest.hexdigest()


def kept(name: str, make: Callable[[], Floats]) -> Floats:
    """Return what was stored under `name`, or else make it and store it, at half precision."""
    path = folder() / f"{name}.npz"
    # The archive has a checksum. A file that is missing or damaged in any way is made again.
    with suppress(Exception), path.open("rb") as file:
        found: Floats = np.load(file)["vectors"].astype(np.float32)
        with suppress(OSError):
            path.touch()
        return found
    vectors = make().astype(np.float16)
    try:
        with drafting(path) as draft:
            with durable(draft, path, binary=True) as out:
                np.savez(out, vectors=vectors)
            draft.replace(path)
    except OSError as error:
        logger.warning(
            "The encoder's vectors cannot be kept in %s (%s), so the next run will make them "
            "again. Set LEXACQ_CACHE to another folder.",
            path.parent,
            error.strerror,
        )
    with suppress(OSError):  # another run is doing the same
        _prune(path)
    return vectors.astype(np.float32)


def _prune(newest: Path) -> None:
    total = 0
    stored = newest.parent.glob(f"{'[0-9a-f]' * len(newest.stem)}.npz")
    for path in sorted(stored, key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > MOST_BYTES and path != newest:
            path.unlink()
