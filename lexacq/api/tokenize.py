"""Showing how text is cut into sentences and tokens."""

from collections.abc import Iterator
from typing import Any

from lexacq.corpus import Source, read_sentences, tokenizer_settings
from lexacq.options import TokenizerKind


def tokenize(
    corpus: Source,
    *,
    seed: Any = None,
    lexicon: Any = None,
    tokenizer: TokenizerKind | None = None,
    word_chars: str = "",
    encoding: str | None = None,
) -> Iterator[list[str]]:
    """Yield each sentence of `corpus` as a list of tokens."""
    settings = tokenizer_settings(tokenizer, word_chars)
    return read_sentences(corpus, tokenizer=settings, encoding=encoding)
