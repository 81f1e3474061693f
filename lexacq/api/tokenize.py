"""`lexacq.tokenize`: text cut into sentences and tokens, as `build` would cut it."""

from collections.abc import Iterator
from itertools import chain

from lexacq.corpus import Source, read_sentences, tokenizer_settings
from lexacq.corpus.sources import no_words
from lexacq.errors import StrPath
from lexacq.formats.seeds import SeedSource, read_seed
from lexacq.formats.stored import load
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerKind


def tokenize(
    corpus: Source,
    *,
    seed: SeedSource | None = None,
    lexicon: StrPath | Lexicon | None = None,
    tokenizer: TokenizerKind | None = None,
    word_chars: str = "",
    encoding: str | None = None,
) -> Iterator[list[str]]:
    """Yield each sentence of `corpus` as a list of tokens.

    With a `seed`, its forms such as `il-` and `'r` are tokens. With a `lexicon`, the text is cut
    as it was for that lexicon's build.
    """
    words = list(read_seed(seed, encoding=encoding)) if seed else []
    stored = None
    if lexicon is not None:
        built = load(lexicon, encoding=encoding)
        stored = built.record.settings.tokenizer if built.record else None
        words += [word for word, entry in built.items() if entry.source == "seed"]
    settings = tokenizer_settings(tokenizer, word_chars, seed_words=words, stored=stored)
    sentences = read_sentences(corpus, tokenizer=settings, encoding=encoding)
    if (first := next(sentences, None)) is None:
        raise no_words(corpus)
    return chain([first], sentences)
