"""Reading text, cutting it into tokens, and counting them."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexacq.corpus.corpus import Corpus
from lexacq.corpus.settings import can_be_token, clean_word, lexicon_tokenizer, tokenizer_settings
from lexacq.corpus.sources import Source, corpus_files
from lexacq.corpus.texts import Layout

if TYPE_CHECKING:
    from lexacq.corpus.counting import read_corpus
    from lexacq.corpus.sentences import read_sentences, read_written
else:

    def __getattr__(name):
        # Loaded on first use, so that a command that only decodes files does not wait for numba.
        homes = {
            "read_corpus": "counting",
            "read_sentences": "sentences",
            "read_written": "sentences",
        }
        if name not in homes:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{homes[name]}"), name)


__all__ = [
    "Corpus",
    "Layout",
    "Source",
    "can_be_token",
    "clean_word",
    "corpus_files",
    "lexicon_tokenizer",
    "read_corpus",
    "read_sentences",
    "read_written",
    "tokenizer_settings",
]
