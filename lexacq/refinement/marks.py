"""Tags by rule for punctuation and figures, where the seed has none of them to learn from."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexacq.refinement.classes import CLASSES, named_classes
from lexacq.seeds.labels import Labels, Prediction
from lexacq.support.arrays import Bools, Ints
from lexacq.support.spelling import shape

CONFIDENCE = 0.9  # treebanks call some marks symbols, and some figures adjectives


@dataclass(frozen=True, eq=False)
class Marks:
    """The words that the rule tags."""

    labels: Labels  # with PUNCT and NUM after the seed's tags, if they are needed
    ids: Ints
    tag_of: Ints

    @classmethod
    def of(cls, labels: Labels) -> Self:
        """Give a kind that the seed lacks the seed's tag of that name, or else PUNCT or NUM."""
        letterless = [n for n, word in enumerate(labels.words) if not _has_letter(word)]
        figures = [n for n in letterless if shape(labels.words[n]) == "digit"]
        kinds = {"PUNCT": np.setdiff1d(letterless, figures).astype(int), "NUM": np.array(figures)}
        tags, tag_of = list(labels.tags), np.full(len(labels.words), -1)
        classes, holders = named_classes(tags), labels.targets.sum(axis=0) + 1
        for kind, members in kinds.items():
            if len(members) and not np.isin(members, labels.seed_ids).any():
                own = classes == CLASSES.index(kind)
                if not own.any():
                    tags.append(kind)
                tag_of[members] = (holders * own).argmax() if own.any() else len(tags) - 1
        ids = np.flatnonzero(tag_of >= 0)
        wider = replace(labels, tags=tuple(tags), sets=_widened(labels.sets, len(tags)))
        return cls(wider, ids, tag_of[ids])

    def allowing(self, allowed: Bools) -> Bools:
        """Hold these words to their tags, and keep a tag that no seed word has from the others."""
        held = _widened(allowed, len(self.labels.tags)) & self.labels.sets.any(axis=0)
        held[self.ids] = False
        held[self.ids, self.tag_of] = True
        return held

    def applied(self, prediction: Prediction) -> Prediction:
        """Put the rule's tags in place of the guesses for these words."""
        chosen, shares = self.allowing(prediction.chosen), prediction.shares
        shares = np.pad(shares, ((0, 0), (0, chosen.shape[1] - shares.shape[1])))
        shares[self.ids] = chosen[self.ids]
        confidence = prediction.confidence.copy()
        confidence[self.ids] = CONFIDENCE
        return Prediction(chosen, shares, confidence)


def _has_letter(word: str) -> bool:
    return word.isalpha() or any(map(str.isalpha, word))


def _widened(table: Bools, width: int) -> Bools:
    return np.pad(table, ((0, 0), (0, width - table.shape[1])))
