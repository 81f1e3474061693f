"""The options that say how the user's files are read, which most commands share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from lexacq import corpus
from lexacq.corpus.conllu import Sentence
from lexacq.corpus.written import Written
from lexacq.lexicon import Lexicon, Origin
from lexacq.options import TagColumn, TokenizerKind, TokenizerSettings
from lexacq.seeds.merging import SeedSource, read_seed, seed_files
from lexacq.seeds.readers import LexiconSource, load
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_map import TagMap
from lexacq.storage.lexicons import lexicon_files
from lexacq.support.progress import Progress


class TextOptions(TypedDict, total=False):
    """How text is read.

    Attributes:
        tokenizer: "unicode", or "whitespace" for text that is tokenised already.
        word_chars: Further characters to count as letters.
        encoding: That of the user's files, if it is not UTF-8.
        corpus_format: The corpus's format, such as "text" or "csv", if it is not to be recognised.
        text_field: The field, column, tier or marker that holds the text.
        unwrap: Whether sentences run on over line ends, if that is not to be judged for each file.
    """

    tokenizer: TokenizerKind | None
    word_chars: str
    encoding: str | None
    corpus_format: str | None
    text_field: str | None
    unwrap: bool | None


class SeedOptions(TextOptions, total=False):
    """How text and seeds are read.

    Attributes:
        tag_map: A file or mapping that renames the seed's tags.
        seed_format: The seeds' format, if it is not to be recognised. "plain" guesses at nothing.
        column: Which tags to read from CoNLL-U, "upos" or "xpos".
        writing_system: The one to read from a LIFT dictionary that has several.
    """

    tag_map: TagMap | None
    seed_format: str | None
    column: TagColumn | None
    writing_system: str | None


@dataclass(frozen=True)
class Reader:
    """Reads each kind of input as the `SeedOptions` say."""

    tokenizer: TokenizerKind | None = None
    word_chars: str = ""
    encoding: str | None = None
    corpus_format: str | None = None
    text_field: str | None = None
    unwrap: bool | None = None
    tag_map: TagMap | None = None
    seed_format: str | None = None
    column: TagColumn | None = None
    writing_system: str | None = None
    # The seeds and lexicons that it has read, which are no part of a folder's text.
    _beside: set[Path] = field(default_factory=set, init=False)

    def seed(self, source: SeedSource | None, *, allow_empty: bool = False) -> Seed:
        if source is None:
            return Seed({})
        self._beside.update(seed_files(source) + lexicon_files(self.tag_map))
        return read_seed(
            source,
            encoding=self.encoding,
            tag_map=self.tag_map,
            seed_format=self.seed_format,
            column=self.column,
            writing_system=self.writing_system,
            allow_empty=allow_empty,
        )

    def lexicon(self, source: LexiconSource | None) -> Lexicon:
        self._beside.update(lexicon_files(source))
        return (
            Lexicon({})
            if source is None
            else load(
                source,
                encoding=self.encoding,
                column=self.column,
                writing_system=self.writing_system,
            )
        )

    def settings(
        self, built: Lexicon | TokenizerSettings | None = None, seed: Seed | None = None
    ) -> TokenizerSettings:
        """Cut text as for what was `built` earlier, or else as the options and the seed say."""
        origin = Origin() if seed is None else seed.origin
        # A lexicon or a download, given as the seed, knows what its build was asked for.
        earlier = None if built else origin.tokenizer
        kind = self.tokenizer or (earlier.kind if earlier else None)
        letters = self.word_chars or (earlier.word_chars if earlier else "")
        words, splits = seed or (), origin.splits
        if isinstance(built, Lexicon):
            return corpus.lexicon_tokenizer(built, kind, letters, seed_words=words, splits=splits)
        return corpus.tokenizer_settings(
            kind, letters, seed_words=words, splits=splits, stored=built
        )

    def count(
        self, text: corpus.Source, cut: TokenizerSettings, progress: Progress, stream: bool = False
    ) -> corpus.Corpus:
        return corpus.read_corpus(text, **self._how(cut), stream=stream, progress=progress)

    def sentences(self, text: corpus.Source, cut: TokenizerSettings) -> Iterator[list[str]]:
        return corpus.read_sentences(text, **self._how(cut))

    def files(self, text: corpus.Source) -> list[Path]:
        """The files of `text` that are read. It leaves out the seeds that have been read so far."""
        return corpus.corpus_files(text, self.encoding, self._layout)

    def written(self, text: corpus.Source, cut: TokenizerSettings) -> Iterator[Written | Sentence]:
        return corpus.read_written(text, **self._how(cut))

    @property
    def _layout(self) -> corpus.Layout:
        beside = tuple(sorted(self._beside))
        return corpus.Layout(self.corpus_format, self.text_field, self.unwrap, beside)

    def _how(self, cut: TokenizerSettings) -> dict[str, Any]:
        return {"tokenizer": cut, "encoding": self.encoding, "layout": self._layout}
