"""From a tagged corpus to a task whose answers are known."""

import hashlib
from collections import Counter, defaultdict

from lexacq.errors import InputError
from lexacq.lexicon import Entry, Lexicon

_FEW_TAGS = 20  # a very short text may have this many, and yet fewer words


def gold_lexicon(tokens: Counter[tuple[str, str]]) -> Lexicon:
    """Every word's tags, and their shares, from the counts of (word, tag)."""
    uses: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (word, tag), count in tokens.most_common():
        uses[word][tag] = count
    tags = {tag for counts in uses.values() for tag in counts}
    if len(tags) > max(len(uses), _FEW_TAGS):
        raise InputError(
            f"There are {len(tags):,} tags for {len(uses):,} words, so they look swapped.",
            "Put each word before its tag.",
        )
    totals = {word: sum(counts.values()) for word, counts in uses.items()}
    entries = {}
    for word in sorted(uses, key=lambda word: (-totals[word], word)):
        shares = {tag: count / totals[word] for tag, count in uses[word].items()}
        entries[word] = Entry(tuple(shares), count=totals[word], probabilities=shares)
    return Lexicon(entries)


def draw_seed(gold: Lexicon, size: int, *, frequent: bool = False, draw: int = 0) -> Lexicon:
    """Reveal the tag sets of `size` words: a uniform sample, or the most frequent."""
    if not 0 < size < len(gold):
        raise InputError(
            f"--seed-size cannot be {size:,}, for a corpus of {len(gold):,} different words.",
            "Reveal at least one word, and leave at least one to score.",
        )

    # A hash gives the same order on every machine, and a larger seed contains a smaller one.
    def rank(word: str) -> tuple[int, bytes]:
        lot = hashlib.sha256(f"{draw}:{word}".encode()).digest()
        return -gold[word].count if frequent else 0, lot

    chosen = set(sorted(gold, key=rank)[:size])
    # Sorted, so that a seed says nothing of which tag is likeliest.
    return Lexicon({word: Entry(tuple(sorted(gold[word].tags))) for word in gold if word in chosen})
