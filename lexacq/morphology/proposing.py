"""Propose lemmas for any form, by undoing the changes that forms like it show."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lexacq.morphology.changes import Changes
from lexacq.morphology.choosing import best_of_rows
from lexacq.morphology.letters import WIDEST_GAP, Change
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import one_hot

ENDS, STARTS = 10, 3  # changes that are tried on each form
PROPOSALS = 10  # of their combinations
LONGEST_EDGE = 8  # letters that a change may take off
STEMS = 3  # of each form, to which a change inside is then tried
INSIDE_PROPOSALS = 4
DEEPEST = 4  # letters from the end of a stem at which such a change may start
SAME_NEXT_LETTER = 5  # how much more an example counts if its change is before the same letter
_NONE: dict[str, float] = {}


class Ranked(NamedTuple):
    """The best rewrites of one edge, for each asked form."""

    rewrites: list[tuple[int, str]]  # so many letters go, and these come
    ids: Ints  # forms × their best
    scores: Floats


@dataclass(frozen=True, eq=False)
class Proposer:
    forms: list[str]
    lemmas: list[str]
    examples: Changes
    weights: Floats  # of the examples

    def propose(self, asked: Ints) -> list[tuple[int, str]]:
        """Return pairs of an `asked` form and a lemma for it."""
        starts = self._rank(self.examples.parts.start, "prefix", asked, STARTS)
        return [*self._at_edges(asked, starts), *self._inside(asked, starts)]

    def _at_edges(self, asked: Ints, starts: Ranked) -> Iterator[tuple[int, str]]:
        ends = self._rank(self.examples.parts.end, "suffix", asked, ENDS)
        scores = (starts.scores[:, :, None] * ends.scores[:, None]).reshape(-1, STARTS * ENDS)
        order = np.argsort(-scores, axis=1, kind="stable")[:, :PROPOSALS]
        rows, places = np.nonzero(np.take_along_axis(scores, order, axis=1) > 0)
        first, last = np.divmod(order[rows, places], ENDS)
        for form, i, j in _rows(asked[rows], starts.ids[rows, first], ends.ids[rows, last]):
            word = self.forms[form]
            (skipped, before), (cut, after) = starts.rewrites[i], ends.rewrites[j]
            if skipped + cut < len(word):
                yield form, before + word[skipped : len(word) - cut] + after

    def _inside(self, asked: Ints, starts: Ranked) -> Iterator[tuple[int, str]]:
        """Join an ending with a change near the end of the stem, though no example has both."""
        changed = cache(partial(_changed_inside, self._inside_rules()))
        ends = self._rank(self.examples.parts.outer_end, "suffix", asked, STEMS)
        for form, start, ids, scores in _rows(asked, starts.ids[:, 0], ends.ids, ends.scores):
            (skipped, before), found = starts.rewrites[start], []
            word = before + self.forms[form][skipped:]
            for end, score in zip(ids, scores, strict=True):
                cut, after = ends.rewrites[end]
                if score and cut < len(word):
                    stem = word[: len(word) - cut]
                    head, tails = stem[: -DEEPEST - 1], changed(stem[-DEEPEST - 1 :])
                    found += [(score * uses, head + tail + after) for uses, tail in tails]
            yield from ((form, lemma) for _, lemma in sorted(found)[-INSIDE_PROPOSALS:])

    def _inside_rules(self) -> dict[str, dict[str, float]]:
        """Map a form's letters, with the one before, to a lemma's, with the one after."""
        (forms, lemmas, _), parts = self.examples.readings, self.examples.parts
        shown = (parts.first_inside.key != 0) & (parts.second_inside.key == 0)
        at_end = parts.end.key != parts.outer_end.key
        sizes = *parts.first_inside[1:], *parts.start[1:], *parts.end[1:]
        columns: list[Any] = [forms, lemmas, self.weights, at_end, *sizes]
        rules: dict[str, Counter[str]] = defaultdict(Counter)
        for form, lemma, weight, after, n, m, *edges in _rows(*(one[shown] for one in columns)):
            word, name = self.forms[form], self.lemmas[lemma]
            i, j = (
                (len(word) - edges[2], len(name) - edges[3])
                if after
                else (edges[0] - n, edges[1] - m)
            )
            rules[word[i - 1 : i + n]][name[j : j + m + 1]] += weight
        return {
            letters: dict(uses.most_common(INSIDE_PROPOSALS)) for letters, uses in rules.items()
        }

    def _rank(self, change: Change, kind: str, asked: Ints, most: int) -> Ranked:
        """Score the rewrites of one edge by the examples that share more and more of that edge."""
        (shown, lemmas, _), ids = self.examples.readings, {(0, ""): 0}
        columns = np.zeros(len(shown), int)
        for row, (lemma, cut, size) in enumerate(_rows(lemmas, *change[1:])):
            name = self.lemmas[lemma]
            added = name[:size] if kind == "prefix" else name[len(name) - size :]
            columns[row] = ids.setdefault((cut, added), len(ids))
        unchanged = np.full(len(asked), 1e-3), (np.arange(len(asked)), 0 * asked)
        scores = sparse.csr_array(unchanged, (len(asked), len(ids)))
        for size in range(1, LONGEST_EDGE + 1):
            edges = one_hot(self.examples.forms[kind].ending_hashes(size))
            cells = self.weights * (change.in_form <= size), (np.arange(len(shown)), columns)
            counts = edges[shown].T @ sparse.csr_array(cells, (len(shown), len(ids)))
            tries = edges[shown].T @ self.weights
            scores += edges[asked] @ (sparse.diags_array(1.5**size / (tries + 2)) @ counts)
        scores = scores.tocsr()
        places = best_of_rows(scores, most)
        found = places >= 0
        return Ranked(list(ids), scores.indices[places] * found, scores.data[places] * found)


def _changed_inside(rules: dict[str, dict[str, float]], tail: str) -> list[tuple[float, str]]:
    """Return the likeliest results of one change between the first and the last letter."""
    found = []
    for place in range(1, len(tail)):
        for stop in range(place, min(place + WIDEST_GAP + 1, len(tail))):
            for letters, uses in rules.get(tail[place - 1 : stop], _NONE).items():
                fit = SAME_NEXT_LETTER if letters[-1] == tail[stop] else 1
                found.append((uses * fit, tail[:place] + letters[:-1] + tail[stop:]))
    return sorted(found)[-INSIDE_PROPOSALS:]


def _rows(*columns: Ints | Floats | Bools) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)
