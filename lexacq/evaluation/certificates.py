"""Certify a finished lexicon from words that were drawn at random and tagged afterwards."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from lexacq.errors import InputError
from lexacq.lexicon import Lexicon
from lexacq.seeds.sample import FRESH_SAMPLE

logger = logging.getLogger(__name__)

# An overlap with the seed that is less likely than this did not come about by chance.
_LEAST_CHANCE = 1e-3
# Retyping or a spreadsheet may spoil a few of a sample's rows, but not more than this share.
_MOST_STRAYS = 0.05


@dataclass(frozen=True)
class Certificate:
    """With chance 1 - `delta`, at least `accuracy_at_least` of the inferred words are right."""

    accuracy_at_least: float
    delta: float
    inferred_words: int
    sample_words: int
    errors: int  # of every kind, these two included
    blank_words: int
    seed_words: int


def certify(
    lexicon: Lexicon, sample: Mapping[str, Collection[str]], *, counts: Mapping[str, int]
) -> Certificate:
    """Bound the lexicon's accuracy, given the tags of a uniform sample of its corpus's words.

    `counts` are the sampled words' occurrences in the corpus that they were drawn from.
    """
    from lexacq.selection.bounds import DELTA, exact_bound

    inferred = {word for word, entry in lexicon.items() if entry.source == "inferred"}
    if not inferred:
        raise InputError("The lexicon has no guessed word.", "Give one that `build` wrote.")
    _require_same_corpus(lexicon, sample, counts)
    seed = {word for word, entry in lexicon.items() if entry.count and word not in inferred}
    overlap = len(seed & sample.keys())
    if overlap:
        _require_chance_overlap(overlap, len(sample), len(seed), len(inferred))
    # A seed word is an error too. Were it passed over, moving the sample's mistakes into the
    # seed would raise the certified accuracy of words that are no better than they were.
    right = sum(w in inferred and set(lexicon[w].tags) == set(tags) for w, tags in sample.items())
    errors, unseen = len(sample) - right, len(inferred - sample.keys())
    unseen_errors = unseen * exact_bound(errors, seen=len(sample), unseen=unseen)
    return Certificate(
        accuracy_at_least=(right + unseen - round(unseen_errors)) / len(inferred),
        delta=DELTA,
        inferred_words=len(inferred),
        sample_words=len(sample),
        errors=errors,
        blank_words=sum(not tags for word, tags in sample.items() if word not in seed),
        seed_words=overlap,
    )


def _require_same_corpus(
    lexicon: Lexicon, words: Collection[str], counts: Mapping[str, int]
) -> None:
    """A sample of another text says nothing of the words that only this one has."""
    absent = [word for word in words if word not in lexicon]
    recounted = [w for w, count in counts.items() if w in lexicon and lexicon[w].count != count]
    if len(strays := absent + recounted) > _MOST_STRAYS * len(words):
        raise InputError(
            f"The sample is not from the lexicon's corpus: the lexicon lacks {len(strays):,} of "
            f"its words, such as “{strays[0]}”, or counts them differently.",
            FRESH_SAMPLE,
        )
    if absent:
        logger.warning(f"Words that the lexicon lacks, such as “{absent[0]}”, count as errors.")


def _require_chance_overlap(overlap: int, sample: int, seed: int, inferred: int) -> None:
    """A sample that was drawn without the seed holds some seed words, but not many."""
    from scipy.stats import hypergeom

    shared = f"{overlap:,} of the sample's {sample:,} words are in the lexicon's seed"
    chance = hypergeom.sf(overlap - 1, max(seed + inferred, sample), seed, sample)
    if overlap == sample or chance < _LEAST_CHANCE:
        problem = f"{shared}, and a lexicon built from a sample cannot be tested by it."
        raise InputError(problem, FRESH_SAMPLE)
    logger.warning(f"{shared}, so they count as errors. {FRESH_SAMPLE} It will guarantee more.")
