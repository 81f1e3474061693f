"""The bound on the lexicon itself, although all of the sample went into building it.

A second lexicon is built without part of the sample, which therefore tests it fairly, and the exact
hypergeometric tail bounds its errors on the words that were not drawn. The real lexicon can have
further errors only where the two differ, and those words are counted.
"""

from collections.abc import Mapping

from lexacq.corpus import Corpus
from lexacq.guarantee.draws import Draw
from lexacq.lexicon import Entry
from lexacq.record import Guarantee
from lexacq.seeds.seed import Seed
from lexacq.selection.bounds import DELTA, exact_bound

# The bound's slack falls as the root of the words held out, and the lexicons part in proportion.
HELD_OUT_FACTOR, HELD_OUT_POWER = 1.8, 2 / 3


def _held_out(draw: Draw) -> list[str]:
    size = HELD_OUT_FACTOR * (len(draw.words) + len(draw.earlier)) ** HELD_OUT_POWER
    return draw.words[: round(size)]


def training_seed(seed: Seed, draw: Draw) -> Seed:
    """Return the seed of the second lexicon."""
    rest = draw.words[len(_held_out(draw)) :]
    return Seed({**draw.earlier, **{word: seed[word] for word in rest if word in seed}})


def guarantee(
    corpus: Corpus,
    seed: Seed,
    draw: Draw,
    entries: Mapping[str, Entry],
    guesses: Mapping[str, frozenset[str]],
) -> Guarantee | None:
    """Bound the share of the inferred `entries` that are exactly right, if that is above 0.

    `guesses` are the second lexicon's tag sets, which are none if it had nothing to learn from.
    """
    held = _held_out(draw)
    inferred = [word for word, entry in entries.items() if entry.source == "inferred"]
    if not inferred or not guesses:
        return None

    def is_wrong(word: str) -> bool:  # as a word that was left blank must be taken to be
        return word not in seed or guesses[word] != set(seed[word].tags)

    unseen = set(corpus.words).difference(draw.earlier, draw.words)
    share = exact_bound(sum(map(is_wrong, held)), seen=len(held), unseen=len(unseen))
    # Words that were tagged after the draw use up some of the errors.
    errors = max(0, round(share * len(unseen)) - sum(map(is_wrong, unseen.intersection(seed))))
    errors += sum(w not in unseen or guesses[w] != set(entries[w].tags) for w in inferred)
    if errors >= len(inferred):
        return None
    return Guarantee(1 - errors / len(inferred), DELTA, len(draw.words), draw.verified)
