"""A model's emissions as NLTK's hidden Markov model, for its Baum-Welch training."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
from nltk.probability import DictionaryConditionalProbDist, DictionaryProbDist, UniformProbDist
from nltk.tag import HiddenMarkovModelTagger

from lexacq.tagging.model import Model


class NltkHmm(HiddenMarkovModelTagger):  # type: ignore[misc]
    """Has uniform transitions, and no emission outside the model's own."""

    def __init__(self, model: Model) -> None:
        size = int(np.count_nonzero(model.counts))
        words = list(model.words[:size])
        uses = (model.shares[:size] * model.counts[:size, None]).T.tocsr()
        outputs = {
            tag: DictionaryProbDist(
                {words[i]: use for i, use in zip(ids.tolist(), row.tolist(), strict=True)},
                normalize=True,
            )
            for tag, ids, row in zip(
                model.tags,
                np.split(uses.indices, uses.indptr[1:-1]),
                np.split(uses.data, uses.indptr[1:-1]),
                strict=True,
            )
            if len(ids)  # a state that emits nothing would turn NLTK's sums into NaN
        }
        tags = list(outputs)
        transitions = DictionaryConditionalProbDist(dict.fromkeys(tags, UniformProbDist(tags)))
        emissions = DictionaryConditionalProbDist(outputs)
        super().__init__(words, tags, transitions, emissions, UniformProbDist(tags))
        self.model, self.vocabulary = model, frozenset(words)

    def tag(self, unlabeled_sequence: Iterable[str]) -> list[tuple[str, str]]:
        """Tag a sentence. lexacq tags a word that no state emits, which would leave no path."""
        tokens = list(unlabeled_sequence)
        [(tags, _)], start = self.model.tag([tokens]), 0
        for is_known, group in groupby(tokens, self.vocabulary.__contains__):
            stretch = list(group)
            if is_known:
                tags[start : start + len(stretch)] = [tag for _, tag in super().tag(stretch)]
            start += len(stretch)
        return list(zip(tokens, tags, strict=True))
