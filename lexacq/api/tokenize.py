"""`lexacq.tokenize`: text cut into sentences and tokens, as `build` would cut it."""

from collections.abc import Iterator
from itertools import chain
from typing import Unpack

from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Source
from lexacq.corpus.sources import no_words
from lexacq.errors import StrPath
from lexacq.lexicon import Lexicon
from lexacq.seeds.merging import SeedSource


def tokenize(
    corpus: Source,
    *,
    seed: SeedSource | None = None,
    lexicon: StrPath | Lexicon | None = None,
    **options: Unpack[TextOptions],
) -> Iterator[list[str]]:
    """Yield each sentence of `corpus` as a list of tokens.

    Args:
        seed: Its forms such as `il-` and `'r` become tokens.
        lexicon: Cut the text as for this lexicon's build. The other arguments are as in `build`.

    Example:
        >>> list(lexacq.tokenize(io.StringIO("Yes, go.")))
        [['Yes', ',', 'go', '.']]
    """
    reader = Reader(**options)
    settings = reader.settings(reader.lexicon(lexicon), reader.seed(seed or None))
    sentences = reader.sentences(corpus, settings)
    if (first := next(sentences, None)) is None:
        raise no_words(corpus)
    return chain([first], sentences)
