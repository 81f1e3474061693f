"""The spaCy component `lexacq`, which tags with a saved model. It needs the extra `spacy`.

Example:
    >>> nlp = spacy.blank("xx")
    >>> tagger = nlp.add_pipe("lexacq", config={"model": "tagger.model"})
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc, MorphAnalysis, Token

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.tagging import stored
from lexacq.tagging.model import Model

_FILE = "tagger.model"


class Component:
    """Sets `tag_`, `pos_` for a universal tag, and `_.tag_confidence`. White space is left alone.

    It sets `lemma_` and `morph` too, if the model's lexicon had them.
    A pipeline that is saved holds the model itself, and needs the model's file no more.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        self._path = path
        self._model: Model | None = None
        if not Token.has_extension("tag_confidence"):
            Token.set_extension("tag_confidence", default=None)

    @property
    def model(self) -> Model:
        """Read on first use, since a saved pipeline is made before it is given its own copy."""
        if self._model is None:
            if self._path is None:
                remedy = 'Add it with config={"model": "tagger.model"}.'
                raise InputError("The lexacq component has no model.", remedy)
            self._model = stored.load(self._path)
        return self._model

    def __call__(self, doc: Doc) -> Doc:
        self._tag([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        remaining = iter(docs)
        while batch := list(islice(remaining, batch_size)):
            self._tag(batch)
            yield from batch

    def _tag(self, docs: Iterable[Doc]) -> None:
        sentences = [
            [token for token in span if not token.is_space]
            for doc in docs
            for span in (doc.sents if doc.has_annotation("SENT_START") else [doc])
        ]
        words = [[token.text for token in sentence] for sentence in sentences]
        for sentence, own, found in zip(sentences, words, self.model.tag(words), strict=True):
            lemmas, features = self.model.analyse(own, found.tags)
            for token, lemma in zip(sentence, lemmas, strict=False):
                token.lemma_ = lemma
            for token, values in zip(sentence, features, strict=False):
                token.morph = MorphAnalysis(token.vocab, values)
            for token, tag, confidence in zip(sentence, *found, strict=True):
                token.tag_, token._.tag_confidence = tag, confidence
                if tag in UNIVERSAL_TAGS:
                    token.pos_ = tag

    def to_bytes(self, **_: Any) -> bytes:
        return stored.to_bytes(self.model)

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self._model = stored.from_bytes(data)
        return self

    def to_disk(self, path: StrPath, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: StrPath, **_: Any) -> Self:
        self._model = stored.load(Path(path, _FILE))
        return self


@Language.factory("lexacq", default_config={"model": None}, assigns=["token.tag", "token.pos"])
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    return Component(model)
