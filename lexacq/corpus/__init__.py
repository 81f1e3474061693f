"""Reading text, cutting it into tokens, and counting them."""

from lexacq.corpus.corpus import Corpus
from lexacq.corpus.counting import read_corpus
from lexacq.corpus.settings import can_be_token, clean_word, tokenizer_settings
from lexacq.corpus.sources import Source, corpus_files
from lexacq.corpus.word_ids import read_sentences

__all__ = [
    "Corpus",
    "Source",
    "can_be_token",
    "clean_word",
    "corpus_files",
    "read_corpus",
    "read_sentences",
    "tokenizer_settings",
]
