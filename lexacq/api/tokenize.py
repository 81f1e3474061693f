"""`lexacq.tokenize`: text cut into sentences and tokens, as `build` would cut it."""

from collections.abc import Iterator
from itertools import chain

from lexacq.corpus import Source, lexicon_tokenizer, read_sentences
from lexacq.corpus.sources import no_words
from lexacq.errors import StrPath
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerKind
from lexacq.seeds.merging import SeedSource, read_seed
from lexacq.seeds.readers import load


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

    Args:
        seed: Its forms such as `il-` and `'r` become tokens.
        lexicon: Cut the text as for this lexicon's build. The other arguments are as in `build`.

    Example:
        >>> list(lexacq.tokenize(io.StringIO("Yes, go.")))
        [['Yes', ',', 'go', '.']]
    """
    words = list(read_seed(seed, encoding=encoding)) if seed else []
    built = Lexicon({}) if lexicon is None else load(lexicon, encoding=encoding)
    settings = lexicon_tokenizer(built, tokenizer, word_chars, seed_words=words)
    sentences = read_sentences(corpus, tokenizer=settings, encoding=encoding)
    if (first := next(sentences, None)) is None:
        raise no_words(corpus)
    return chain([first], sentences)
