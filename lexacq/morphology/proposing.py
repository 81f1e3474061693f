"""Propose lemmas for any form, by undoing the changes that forms like it show."""

import numpy as np
from scipy import sparse

from lexacq.features.affixes import Spellings
from lexacq.morphology.changes import Changes
from lexacq.morphology.choosing import best
from lexacq.support.arrays import Floats, Ints
from lexacq.support.matrices import one_hot

ENDS, STARTS = 10, 3  # changes that are tried on each form
PROPOSALS = 10  # of their combinations
LONGEST_EDGE = 8  # letters that a change may take off

Rewrite = tuple[int, str]  # so many letters go, and these come


def propose(
    forms: list[str], asked: Ints, examples: Changes, lemmas: list[str], weights: Floats
) -> list[tuple[int, str]]:
    """Return pairs of an `asked` form and a lemma for it. `lemmas` are those of the examples."""
    texts = [lemmas[lemma] for lemma in examples.readings.lemmas.tolist()]
    start, end = examples.parts[:2]
    starts = [(n, text[:m]) for text, n, m in zip(texts, *_sizes(start[1:]), strict=True)]
    ends = [(n, text[len(text) - m :]) for text, n, m in zip(texts, *_sizes(end[1:]), strict=True)]
    sides = (starts, "prefix", STARTS), (ends, "suffix", ENDS)
    (starts, start_ids, start_scores), (ends, end_ids, end_scores) = (
        _likeliest(rewrites, examples.readings.forms, weights, examples.forms[kind], asked, most)
        for rewrites, kind, most in sides
    )
    scores = (start_scores[:, :, None] * end_scores[:, None]).reshape(len(asked), STARTS * ENDS)
    order = np.argsort(-scores, axis=1, kind="stable")[:, :PROPOSALS]
    rows, places = np.nonzero(np.take_along_axis(scores, order, axis=1) > 0)
    first, last = np.divmod(order[rows, places], ENDS)
    found = []
    for form, i, j in zip(
        *_sizes((asked[rows], start_ids[rows, first], end_ids[rows, last])), strict=True
    ):
        word, (skipped, before), (cut, after) = forms[form], starts[i], ends[j]
        if skipped + cut < len(word):
            found.append((form, before + word[skipped : len(word) - cut] + after))
    return found


def _sizes(arrays: tuple[Ints, ...]) -> list[list[int]]:
    return [array.tolist() for array in arrays]


def _likeliest(
    rewrites: list[Rewrite], shown: Ints, weights: Floats, forms: Spellings, asked: Ints, most: int
) -> tuple[list[Rewrite], Ints, Floats]:
    """Return the distinct rewrites of one edge, and asked forms × the best, and their scores."""
    ids = {(0, ""): 0}
    columns = np.array([ids.setdefault(rewrite, len(ids)) for rewrite in rewrites], int)
    cuts = np.array([cut for cut, _ in rewrites], int)
    scores = sparse.csr_array(
        (np.full(len(asked), 1e-3), (np.arange(len(asked)), 0 * asked)), (len(asked), len(ids))
    )
    for size in range(1, LONGEST_EDGE + 1):
        edges = one_hot(forms.ending_hashes(size))
        cells = weights * (cuts <= size), (np.arange(len(shown)), columns)
        counts = edges[shown].T @ sparse.csr_array(cells, (len(shown), len(ids)))
        tries = edges[shown].T @ weights
        # A longer shared edge says more.
        scores += edges[asked] @ (sparse.diags_array(1.5**size / (tries + 2)) @ counts)
    cells = scores.tocoo()
    kept = best(cells.row, cells.data, most)
    rows = cells.row[kept]
    places = np.arange(len(kept)) - np.searchsorted(rows, rows)
    found, chances = np.zeros((len(asked), most), int), np.zeros((len(asked), most))
    found[rows, places], chances[rows, places] = cells.col[kept], cells.data[kept]
    return list(ids), found, chances
