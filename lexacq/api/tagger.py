"""`lexacq.Tagger`: a model behind NLTK's interface.

NLTK takes longer to import than a model may to load, so the class only borrows from `TaggerI`.
"""

import sys
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, Self, Unpack

from lexacq.errors import InputError, StrPath
from lexacq.storage.files import atomic, check_output
from lexacq.support.progress import Progress, silent
from lexacq.tagging import stored
from lexacq.tagging.model import Model, Token

if TYPE_CHECKING:
    from nltk.tag import HiddenMarkovModelTagger

    from lexacq.api.reading import TextOptions
    from lexacq.corpus import Source
    from lexacq.seeds.readers import LexiconSource


class Tagger:
    """A part-of-speech tagger, with the interface of NLTK's, and fit to be the backoff of one.

    `Tagger(lexicon, corpus)` trains one on raw text alone, `lexacq.train` on tagged sentences too,
    and `Tagger.load` reads a saved one. The arguments are as in `train`. It also has the scoring
    methods of NLTK's `TaggerI`, such as `accuracy` and `confusion`.

    Example:
        >>> tagger = lexacq.Tagger("lexicon.tsv", "raw.txt")
        >>> pairs = tagger.tag(["the", "dog", "runs"])
    """

    model: Model
    # The sentence that was last asked about one token at a time, with its tags.
    _last: tuple[list[str], list[str]] = [], []

    def __init__(
        self,
        lexicon: "LexiconSource",
        corpus: "Source",
        *,
        jobs: int | None = None,
        progress: Progress = silent,
        **options: "Unpack[TextOptions]",
    ) -> None:
        from lexacq.api.train import train

        self.model = train(lexicon, corpus, jobs=jobs, progress=progress, **options).model
        _interface()

    @classmethod
    def of(cls, model: Model) -> Self:
        tagger = cls.__new__(cls)
        tagger.model = model
        if "nltk" in sys.modules:
            _interface()
        return tagger

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a model that `save` or `lexacq train` wrote. A damaged one raises `InputError`."""
        return cls.of(stored.load(path))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the model as one file. Only `force` replaces a file that lexacq did not write."""
        check_output(path, force=force)
        with atomic(path, binary=True) as file:
            file.write(stored.to_bytes(self.model))

    @property
    def tags(self) -> tuple[str, ...]:
        """Every tag that it can give, in alphabetical order."""
        return self.model.tags

    def tag(self, tokens: Iterable[str], *, confidence: bool = False) -> list[Token]:
        """Return (token, tag) for each token of one sentence, or (token, tag, confidence)."""
        if isinstance(tokens, list) and not confidence:
            try:
                return list(zip(tokens, self.model.tags_of(tokens)))  # noqa: B905, as it is slower
            except TypeError:
                pass  # `tag_sents` says what is wrong
        return self.tag_sents([tokens], confidence=confidence)[0]

    def tag_sents(
        self, sentences: Iterable[Iterable[str]], *, confidence: bool = False
    ) -> list[list[Token]]:
        """Tag many sentences, which is quicker than tagging each alone."""
        texts = [one if isinstance(one, list | str) else list(one) for one in sentences]
        try:
            if all(isinstance(text, list) for text in texts):
                return self.model.tokens(texts, confidence)
        except TypeError:  # which spares a look at every token beforehand
            if all(map(_is_sentence, texts)):
                raise
        raise InputError(
            f"A sentence cannot be {next(filterfalse(_is_sentence, texts))!r:.60}.",
            "Give it as a list of strings, such as lexacq.tokenize yields.",
        )

    def analyse(self, tokens: Iterable[str]) -> list[tuple[str, str, str, str]]:
        """Return (token, tag, lemma, features) for one sentence. What is not known is empty."""
        pairs = self.tag(tokens)
        words, tags = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        lemmas, features = (cells or [""] * len(words) for cells in self.model.analyse(words, tags))
        return list(zip(words, tags, lemmas, features, strict=True))

    def choose_tag(self, tokens: Sequence[str], index: int, history: object = ()) -> str:
        """Return one token's tag in its sentence, as an NLTK tagger asks of its backoff."""
        words, tags = self._last
        if words != list(tokens):
            words, tags = self._last = list(tokens), [token[1] for token in self.tag(tokens)]
        return tags[index]

    tag_one = choose_tag

    @property
    def _taggers(self) -> list[Self]:
        """The chain that NLTK takes over from a backoff. It ends here: every word gets a tag."""
        return [self]

    def to_nltk(self) -> "HiddenMarkovModelTagger":
        """Return a start for NLTK's Baum-Welch: each corpus word emitted only by its own tags."""
        from lexacq.tagging.nltk_hmm import NltkHmm

        return NltkHmm(self.model)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or not hasattr(_interface(), name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        method = getattr(_interface(), name)
        return method.__get__(self) if callable(method) else method

    def __getstate__(self) -> bytes:
        return stored.to_bytes(self.model)

    def __setstate__(self, state: bytes) -> None:
        self.model = stored.from_bytes(state)

    def __repr__(self) -> str:
        return f"<Tagger of {len(self.model.words):,} words and {len(self.tags)} tags>"


def _interface() -> Any:
    """Import NLTK's `TaggerI`, and count `Tagger` as one."""
    from nltk.tag import TaggerI

    TaggerI.register(Tagger)
    return TaggerI


def _is_sentence(text: object) -> bool:
    return isinstance(text, list) and all(isinstance(token, str) for token in text)
