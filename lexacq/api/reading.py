"""The options that say how the user's files are read, which most commands share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypedDict

from lexacq import corpus
from lexacq.corpus.conllu import Sentence
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerKind, TokenizerSettings
from lexacq.seeds.merging import SeedSource, read_seed
from lexacq.seeds.readers import LexiconSource, load
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_map import TagMap
from lexacq.support.progress import Progress


class TextOptions(TypedDict, total=False):
    """How text is read.

    Attributes:
        tokenizer: "unicode", or "whitespace" for text that is tokenised already.
        word_chars: Further characters to count as letters.
        encoding: That of the user's files, if it is not UTF-8.
    """

    tokenizer: TokenizerKind | None
    word_chars: str
    encoding: str | None


class SeedOptions(TextOptions, total=False):
    """How text and seeds are read.

    Attributes:
        tag_map: A file or mapping that renames the seed's tags.
    """

    tag_map: TagMap | None


@dataclass(frozen=True)
class Reader:
    """Reads each kind of input as the `SeedOptions` say."""

    tokenizer: TokenizerKind | None = None
    word_chars: str = ""
    encoding: str | None = None
    tag_map: TagMap | None = None

    def seed(self, source: SeedSource | None) -> Seed:
        if source is None:
            return Seed({})
        return read_seed(source, encoding=self.encoding, tag_map=self.tag_map)

    def lexicon(self, source: LexiconSource | None) -> Lexicon:
        return Lexicon({}) if source is None else load(source, encoding=self.encoding)

    def settings(
        self, built: Lexicon | TokenizerSettings | None = None, seed: Iterable[str] = ()
    ) -> TokenizerSettings:
        """Cut text as for what was `built` earlier, or else as the options and the seed say."""
        asked = self.tokenizer, self.word_chars
        if isinstance(built, Lexicon):
            return corpus.lexicon_tokenizer(built, *asked, seed_words=seed)
        return corpus.tokenizer_settings(*asked, seed_words=seed, stored=built)

    def count(
        self, text: corpus.Source, cut: TokenizerSettings, progress: Progress, stream: bool = False
    ) -> corpus.Corpus:
        return corpus.read_corpus(
            text, tokenizer=cut, encoding=self.encoding, stream=stream, progress=progress
        )

    def sentences(self, text: corpus.Source, cut: TokenizerSettings) -> Iterator[list[str]]:
        return corpus.read_sentences(text, tokenizer=cut, encoding=self.encoding)

    def passages(
        self, text: corpus.Source, cut: TokenizerSettings
    ) -> Iterator[list[str] | Sentence]:
        return corpus.read_passages(text, tokenizer=cut, encoding=self.encoding)
