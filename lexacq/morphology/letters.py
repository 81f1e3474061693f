"""The inner loops over letters: aligning a form with a lemma, and how likely a spelling is."""

from typing import NamedTuple

import numpy as np

from lexacq.features.affixes import Spellings
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.compiling import compiled

LONGEST_WORD = 60  # a longer token is compared by so many letters; aligning is quadratic
WIDEST_GAP = 3  # letters on either side of a change inside a word
GAP_COST = 0.4  # of each such letter, against 1 for each letter that then matches
ORDER = 4  # of the letter model
SMOOTHING = 4.0
_CELLS = 2**20  # of the hashed table of counts
_PRIME = 1_000_003


class Change(NamedTuple):
    """What becomes of one part of a lemma, for each pair of form and lemma."""

    key: Ints  # names the letters on both sides; 0 if nothing changes
    in_form: Ints  # how many letters the form has there
    in_lemma: Ints


class Alignment(NamedTuple):
    """Two accounts of how forms differ from their lemmas.

    `start` and `end` are all that lies beside the longest shared run: cloinne is clann with
    "ann" changed to "oinne". The other account goes on matching past up to two changes inside
    the word: "a" to "oi", and then "e" is added.
    """

    start: Change
    end: Change
    outer_start: Change
    outer_end: Change
    first_inside: Change
    second_inside: Change


def align(forms: Spellings, lemmas: Spellings, form_ids: Ints, lemma_ids: Ints) -> Alignment:
    """Align each of the forms with its lemma."""
    found = np.zeros((len(Alignment._fields), 3, len(form_ids)), np.int64)
    _align_all(_parts(forms, form_ids), _parts(lemmas, lemma_ids), found)
    return Alignment(*(Change(*part) for part in found))


def _parts(words: Spellings, ids: Ints) -> tuple[Ints, Ints, Ints]:
    starts = words.starts[ids].astype(np.int64)
    return words.letters.astype(np.int32), starts, starts + words.lengths[ids]


@compiled
def _align_all(forms: tuple[Ints, Ints, Ints], lemmas: tuple[Ints, Ints, Ints], out: Ints) -> None:
    for pair in range(out.shape[2]):
        form = forms[0][forms[1][pair] : forms[2][pair]]
        lemma = lemmas[0][lemmas[1][pair] : lemmas[2][pair]]
        found = out[:, :, pair]
        f, m, run = _longest_shared_run(form, lemma)
        # The starts are reversed, so that both sides are read outward from the shared run.
        sides = (form[f + run :], lemma[m + run :]), (form[:f][::-1], lemma[:m][::-1])
        gaps = 0
        for side in range(2):
            ours, theirs = sides[0] if side == 0 else sides[1]
            _name(ours, theirs, found[1 - side])
            while gaps < 2:
                i, j, run = _best_gap(ours, theirs)
                if not run:
                    break
                _name(ours[:i], theirs[:j], found[4 + gaps])
                ours, theirs, gaps = ours[i + run :], theirs[j + run :], gaps + 1
            _name(ours, theirs, found[3 - side])


@compiled
def _shared(form: Ints, lemma: Ints, i: int, j: int) -> int:
    run = 0
    while i + run < len(form) and j + run < len(lemma) and form[i + run] == lemma[j + run]:
        run += 1
    return run


@compiled
def _longest_shared_run(form: Ints, lemma: Ints) -> tuple[int, int, int]:
    best = 0, 0, 0
    for i in range(min(len(form), LONGEST_WORD)):
        for j in range(min(len(lemma), LONGEST_WORD)):
            run = _shared(form, lemma, i, j)
            if run > best[2]:
                best = i, j, run
    return best


@compiled
def _best_gap(form: Ints, lemma: Ints) -> tuple[int, int, int]:
    """Return how many letters of each to pass over, and how many match after that."""
    best, most = (0, 0, 0), -0.5
    for i in range(min(WIDEST_GAP + 1, len(form))):
        for j in range(min(WIDEST_GAP + 1, len(lemma))):
            run = _shared(form, lemma, i, j)
            if run and run - GAP_COST * (i + j) > most:
                best, most = (i, j, run), run - GAP_COST * (i + j)
    return best


@compiled
def _name(in_form: Ints, in_lemma: Ints, change: Ints) -> None:
    key = 0
    for letter in in_form:
        key = key * _PRIME + letter + 1
    for letter in in_lemma:
        key = key * _PRIME - letter - 1
    change[0], change[1], change[2] = key, len(in_form), len(in_lemma)


def log_likelihoods(words: Spellings, ids: Ints, groups: Ints, weights: Floats | Bools) -> Floats:
    """Score each word by a letter n-gram model of the others, as weighted, and of its group."""
    found = np.zeros(len(ids))
    _log_likelihoods(_parts(words, ids), groups.astype(np.int64), weights.astype(float), found)
    return found


@compiled
def _log_likelihoods(
    words: tuple[Ints, Ints, Ints], groups: Ints, weights: Floats, found: Floats
) -> None:
    letters, starts, stops = words
    counts = np.zeros(_CELLS, np.float32)
    for scoring in range(2):
        for word in range(len(starts)):
            own, start, stop = weights[word], starts[word], stops[word]
            if not (scoring or own):
                continue
            # From the end back, since a word's class shows most in its ending.
            for place in range(stop - 1, start - 2, -1):
                letter, chance, context = letters[place] if place >= start else 0, 0.02, 1
                for order in range(ORDER):
                    if order:
                        after = letters[place + order] if place + order < stop else 0
                        context = context * _PRIME + after + 1
                    if order == 2:
                        context = context * _PRIME + groups[word]
                    seen, then = _cell(context), _cell(context * _PRIME - letter - 1)
                    if scoring:
                        hits, tries = max(counts[then] - own, 0), max(counts[seen] - own, 0)
                        chance = min((hits + SMOOTHING * chance) / (tries + SMOOTHING), 1)
                    else:
                        counts[seen] += own
                        counts[then] += own
                found[word] += scoring * np.log(chance)


@compiled
def _cell(key: int) -> int:
    return (key * 0x1E3779B97F4A7C15 >> 40) & (_CELLS - 1)
