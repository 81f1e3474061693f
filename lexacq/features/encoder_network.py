"""Running a Hugging Face encoder over sentences of words. Only this module loads torch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy import sparse
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging as their_logging

from lexacq.errors import InputError
from lexacq.support import threads
from lexacq.support.arrays import Floats, Ints

# The layers that are read, as shares of the depth. The upper ones say less of a word's class.
DEPTHS = 1 / 3, 1 / 2
LONGEST = 256  # pieces that are read at once; a longer sentence is read in parts
BATCH = {"cpu": 768, "cuda": 16_384, "mps": 4096}  # in pieces
_SORTED = 4096  # sentences that are cut into pieces and sorted by length at a time
_SAFELY: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}


class Network:
    """An encoder's tokenizer and its layers, up to the last that is read."""

    def __init__(self, folder: Path, name: str) -> None:
        try:
            with _quietly():
                self._load(folder)
                [(_, trial)] = self.encode([["a"]])
        # Each kind of model fails in its own way, and the Rust libraries raise plain Exceptions.
        except Exception as error:
            reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
            remedy = "Give a text encoder, such as FacebookAI/xlm-roberta-base."
            raise InputError(f"The encoder {name} cannot be used: {reason}.", remedy) from error
        self.dimensions: int = trial.shape[1]

    def _load(self, folder: Path) -> None:
        # Byte-level tokenizers must be told that each word follows a space.
        self._tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True, **_SAFELY)
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids) + 1:
            raise ValueError("it has no tokenizer")
        config = AutoConfig.from_pretrained(folder, **_SAFELY)
        self._layers = [max(round(depth * config.num_hidden_layers), 1) for depth in DEPTHS]
        config.num_hidden_layers = max(self._layers)
        model, loading = AutoModel.from_pretrained(
            folder,
            config=config,
            use_safetensors=True,
            dtype=torch.float32,
            output_loading_info=True,
            **_SAFELY,
        )
        unread = "pooler", "decoder"
        if lacking := [k for k in loading["missing_keys"] if not any(part in k for part in unread)]:
            raise ValueError(f"its weights lack {min(lacking)}")  # and would be left random
        gpu = torch.accelerator.current_accelerator(check_available=True)
        self._device = gpu.type if gpu and gpu.type in BATCH else "cpu"
        self._model = (model.get_encoder() if config.is_encoder_decoder else model).to(self._device)
        positions = getattr(config, "max_position_embeddings", None) or LONGEST
        # RoBERTa's positions start from 2.
        self._longest = min(LONGEST, self._tokenizer.model_max_length, positions - 2)

    def encode(self, sentences: Sequence[Sequence[str]]) -> Iterator[tuple[Ints, Floats]]:
        """Yield tokens' places in the whole text, and their vectors, in no set order.

        A token comes at most once. One that the tokenizer drops, such as a soft hyphen, never does.
        """
        starts = np.cumsum([0, *map(len, sentences)])
        # With a thread for each batch, no thread waits, and --jobs does not change the rounding.
        together = threads.allowed() if self._device == "cpu" else 1
        for first in range(0, len(sentences), _SORTED):
            batches = self._batches(sentences[first : first + _SORTED], starts[first:])
            while some := list(islice(batches, 4 * together)):
                with _one_thread():
                    found = list((threads.parallel_map if together > 1 else map)(self._run, some))
                yield from found

    def _batches(
        self, sentences: Sequence[Sequence[str]], starts: Ints
    ) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Yield rows of like length: the pieces, which are no padding, and each one's token."""
        cut = self._tokenizer(
            [list(words) for words in sentences],
            is_split_into_words=True,
            split_special_tokens=True,  # <s> in the user's text is text
            truncation=True,
            max_length=self._longest,
            return_overflowing_tokens=True,
        )
        rows, last = [], -1
        for row, sentence in enumerate(cut["overflow_to_sample_mapping"]):
            places = np.array(
                [-1 if w is None else starts[sentence] + w for w in cut.word_ids(row)]
            )
            places[places == last] = -1  # the rest of a word that the row before began
            if len(places) and places.max() >= 0:
                rows.append((cut["input_ids"][row], places))
                last = places.max()
        rows.sort(key=lambda row: len(row[1]))
        while rows:
            width = len(rows[-1][1])
            batch = [
                rows.pop() for _ in range(min(max(BATCH[self._device] // width, 1), len(rows)))
            ]
            real = np.arange(width) < np.array([[len(ids)] for ids, _ in batch])
            pieces = np.full(real.shape, self._tokenizer.pad_token_id or 0, np.int64)
            tokens = np.full(real.shape, -1)
            pieces[real], tokens[real] = map(np.concatenate, zip(*batch, strict=True))
            yield pieces, real.astype(np.int64), tokens.ravel()

    def _run(self, batch: tuple[Ints, Ints, Ints]) -> tuple[Ints, Floats]:
        *given, tokens = batch
        pieces, mask = (torch.from_numpy(array).to(self._device) for array in given)
        with torch.inference_mode():
            states = self._model(pieces, attention_mask=mask, output_hidden_states=True)
            mean = torch.stack([states.hidden_states[layer] for layer in self._layers]).mean(dim=0)
        own = np.flatnonzero(tokens >= 0)
        places, rows, sizes = np.unique(tokens[own], return_inverse=True, return_counts=True)
        shares = 1 / sizes[rows].astype(np.float32), (rows, own)
        pooling = sparse.csr_array(shares, (len(places), len(tokens)))
        return places, pooling @ mean.flatten(end_dim=1).cpu().numpy()


@contextmanager
def _one_thread() -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide transformers' own bar, and its table of the layers that were left out on purpose."""
    level, bar = their_logging.get_verbosity(), their_logging.is_progress_bar_enabled()
    their_logging.set_verbosity(their_logging.CRITICAL)
    their_logging.disable_progress_bar()
    try:
        yield
    finally:
        their_logging.set_verbosity(level)
        if bar:
            their_logging.enable_progress_bar()
