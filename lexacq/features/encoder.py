"""A pretrained encoder: a vector for each token of a sentence, and for each word of a text."""

import logging
import os
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexacq.corpus import Corpus
from lexacq.errors import InputError, StrPath
from lexacq.features import encoder_cache
from lexacq.features.sources import Source, optional_source
from lexacq.support.arrays import Floats, Ints
from lexacq.support.progress import Progress, silent

if TYPE_CHECKING:
    from lexacq.features.encoder_network import Network

logger = logging.getLogger(__name__)

STAGE = "Encoding the text"
OCCURRENCES = 2  # of each word that are encoded, if it has so many; those near them come free
DIMENSIONS = 256  # principal components that are kept
_SAMPLE = 20_000  # words that the components are found from
_NEEDED = "torch", "transformers", "huggingface_hub", "platformdirs"
_FILES = ["*.json", "*.safetensors", "*.model", "*.txt"]  # none of which can hold code


class Encoder:
    """A Hugging Face model, by name or folder. Its weights are loaded only when they are needed."""

    def __init__(self, source: StrPath, progress: Progress = silent) -> None:
        if not all(map(find_spec, _NEEDED)):
            remedy = 'Install them with: pip install "lexacq[encoder]"'
            raise InputError("An encoder needs packages that are not installed.", remedy)
        is_folder = bool(os.fspath(source)) and Path(source).is_dir()
        # What opens it again from any folder.
        self.name = str(Path(source).absolute()) if is_folder else os.fspath(source)
        self.title = Path(self.name).name if is_folder else self.name  # for records that are shared
        self._folder = Path(self.name) if is_folder else _downloaded(self.name)
        if not _is_model(self._folder):
            problem = f"The encoder {source} lacks config.json or weights in .safetensors files."
            raise InputError(problem, "Other weights can run code, so lexacq does not load them.")
        self._progress = progress

    @cached_property
    def _network(self) -> "Network":
        from lexacq.features.encoder_network import Network  # torch takes seconds to load

        return Network(self._folder, self.name)

    def _encode(
        self, sentences: Sequence[Sequence[str]], progress: Progress
    ) -> Iterator[tuple[Ints, Floats]]:
        done, total = 0, sum(map(len, sentences))
        for places, vectors in self._network.encode(sentences):
            progress(STAGE, done := done + len(places), total)
            yield places, vectors
        progress(STAGE, total, total)

    def token_vectors(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """Return a row for each token of each sentence: the mean over its pieces."""
        found = np.zeros((sum(map(len, sentences)), self._network.dimensions), np.float32)
        for places, vectors in self._encode(
            [words for words in sentences if words], self._progress
        ):
            found[places] = vectors
        return found

    def source(self, corpus: Corpus, progress: Progress = silent) -> Source:
        return optional_source("encoder", partial(self.word_vectors, corpus, progress))

    def word_vectors(self, corpus: Corpus, progress: Progress = silent) -> Floats:
        """Return a row for each word, from the cache if this model has read this text before."""
        method = OCCURRENCES, DIMENSIONS
        key = encoder_cache.key(self._folder, corpus, method)
        return encoder_cache.kept(key, lambda: principal(self._mean_vectors(corpus, progress)))

    def _mean_vectors(self, corpus: Corpus, progress: Progress) -> Floats:
        progress(STAGE, 0, None)
        chosen = covering(corpus)
        ids = np.concatenate(chosen)
        sums = np.zeros((corpus.boundary, self._network.dimensions), np.float32)
        sentences = [[corpus.words[i] for i in one] for one in chosen]
        for places, vectors in self._encode(sentences, progress):
            np.add.at(sums, ids[places], vectors)
        sums /= np.bincount(ids, minlength=len(sums)).clip(1)[:, None]
        return sums


def covering(corpus: Corpus) -> list[Ints]:
    """Choose few sentences that have each word `OCCURRENCES` times, or as often as it occurs."""
    lacking = np.append(corpus.counts.clip(max=OCCURRENCES), 0)
    rare = np.append(corpus.counts <= OCCURRENCES, False)
    chosen = []
    # Every token of a rare word must be read, and those sentences have most other words too.
    for first_pass in True, False:
        for ids in corpus.replay():
            if not len(stops := np.flatnonzero(ids == corpus.boundary)):
                continue
            starts = np.r_[0, stops[:-1] + 1]
            with_rare = np.logical_or.reduceat(rare[ids], starts)
            wanted = np.logical_or.reduceat(lacking[ids] > 0, starts) & (with_rare == first_pass)
            for start, stop in zip(starts[wanted], stops[wanted], strict=True):
                if lacking[sentence := ids[start:stop]].max() > 0:
                    np.subtract.at(lacking, sentence, 1)
                    chosen.append(sentence.copy())
    return chosen


def principal(vectors: Floats) -> Floats:
    """Standardise in place, and return the principal components as rows of length 1."""
    sample = vectors[:: -(-len(vectors) // _SAMPLE)]
    vectors -= sample.mean(axis=0)
    vectors /= sample.std(axis=0) + 1e-6
    axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :DIMENSIONS]
    found = vectors @ axes
    found /= np.linalg.norm(found, axis=1, keepdims=True) + 1e-6
    return np.asarray(found)


def _is_model(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(folder.glob("*.safetensors"))


def _downloaded(name: str) -> Path:
    """Return a model's folder. The network is used only if it is not on this machine yet."""
    from huggingface_hub import snapshot_download

    def snapshot(offline: bool) -> Path | None:
        try:
            files = {"allow_patterns": _FILES, "ignore_patterns": ["*/*"]}
            return Path(snapshot_download(name, local_files_only=offline, **files))
        except Exception:  # of the hub, of its HTTP library or of the disk
            logger.debug("No snapshot of %s.", name, exc_info=True)
            return None

    if (folder := snapshot(offline=True)) and _is_model(folder):
        return folder
    if folder := snapshot(offline=False):
        return folder
    problem = f"The encoder {name} is not a folder, and it could not be fetched from Hugging Face."
    raise InputError(
        problem, "Check its name, such as FacebookAI/xlm-roberta-base, and the network."
    )
