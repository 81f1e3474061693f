"""`lexacq.Tagger`: the tagger behind NLTK's interface. Commands never import this, or nltk."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np
from nltk.probability import DictionaryConditionalProbDist, DictionaryProbDist, UniformProbDist
from nltk.tag import HiddenMarkovModelTagger, TaggerI

from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Source
from lexacq.errors import InputError
from lexacq.seeds.readers import LexiconSource
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.tagging.model import train


class Tagger(TaggerI):  # type: ignore[misc]
    """An NLTK tagger, trained on the raw `corpus` and held to the tag sets of `lexicon`.

    The arguments are as in `tag`.

    Example:
        >>> pairs = lexacq.Tagger("lexicon.tsv", "raw.txt").tag(["the", "dog", "runs"])
    """

    def __init__(
        self,
        lexicon: LexiconSource,
        corpus: Source,
        *,
        jobs: int | None = None,
        progress: Progress = silent,
        **options: Unpack[TextOptions],
    ) -> None:
        reader = Reader(**options)
        known = reader.lexicon(lexicon)
        settings = reader.settings(known)
        with threads.limit(jobs):
            text = reader.count(corpus, settings, progress)
            self._model = train(known, text, progress=progress)
        self._counts = text.counts

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        """Return (token, tag) for each token of one sentence."""
        return self.tag_sents([tokens])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, str]]]:
        """Tag many sentences, which is much quicker than tagging each alone."""
        texts = [_tokens(sentence) for sentence in sentences]
        tagged = zip(texts, self._model.tag(texts), strict=True)
        return [list(zip(tokens, tags, strict=True)) for tokens, tags in tagged]

    def to_nltk(self) -> HiddenMarkovModelTagger:
        """Return a start for NLTK's Baum-Welch: each corpus word emitted only by its own tags."""
        words = list(self._model.ids)
        uses = (self._model.shares * self._counts[:, None]).T.tocsr()
        outputs = {
            tag: DictionaryProbDist(
                {words[i]: use for i, use in zip(ids.tolist(), row.tolist(), strict=True)},
                normalize=True,
            )
            for tag, ids, row in zip(
                self._model.lookup.tags,
                np.split(uses.indices, uses.indptr[1:-1]),
                np.split(uses.data, uses.indptr[1:-1]),
                strict=True,
            )
            if len(ids)  # a state that emits nothing would turn NLTK's sums into NaN
        }
        tags = list(outputs)
        transitions = DictionaryConditionalProbDist(dict.fromkeys(tags, UniformProbDist(tags)))
        emissions = DictionaryConditionalProbDist(outputs)
        return HiddenMarkovModelTagger(words, tags, transitions, emissions, UniformProbDist(tags))


def _tokens(sentence: Iterable[str]) -> list[str]:
    tokens = list(sentence)
    if isinstance(sentence, str) or not all(isinstance(token, str) for token in tokens):
        raise InputError(
            f"A sentence cannot be {sentence!r:.60}.",
            "Give it as a list of strings, such as lexacq.tokenize yields.",
        )
    return tokens
