"""From a tagged corpus to a task whose answers are known."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from heapq import nsmallest

from lexacq.errors import InputError
from lexacq.evaluation.metrics import feature_set
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.tagged_blocks import Block, TokenCounts

_FEW_TAGS = 20  # a very short text may have this many, and yet fewer words


class Tally:
    """What tagged text says of each word. Its blocks share a table, and `names` renames tags."""

    def __init__(self, blocks: Iterable[Block], names: Mapping[str, str] | None = None) -> None:
        tokens, counts = [], TokenCounts()
        for block in blocks:
            tokens = block.table.tokens
            counts.add(block.ids)
        self.tags = Counter[tuple[str, str]]()
        self._lemmas = Counter[tuple[str, str]]()
        self._features: set[tuple[str, str]] = set()
        for (word, tag, lemma, features), count in zip(tokens, counts.tolist(), strict=False):
            self.tags[word, names.get(tag, tag) if names else tag] += count
            if lemma:
                self._lemmas[word, lemma] += count
            if features:
                self._features.add((word, features))

    def lemmas(self) -> dict[str, list[str]]:
        """Each word's lemmas, the commonest first."""
        return _grouped(pair for pair, _ in self._lemmas.most_common())

    def lexicon(self) -> Lexicon:
        """Every tagged word, with its commonest lemma and all its features."""
        entries = dict(gold_lexicon(self.tags).items())
        lemmas, features = self.lemmas(), _grouped(self._features)
        for word in entries.keys() & {*lemmas, *features}:
            entries[word] = replace(
                entries[word],
                lemma=lemmas.get(word, [""])[0],
                features="|".join(sorted(feature_set("|".join(features.get(word, ()))))),
            )
        return Lexicon(entries)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word, value in pairs:
        groups[word].append(value)
    return dict(groups)


def gold_lexicon(tokens: Counter[tuple[str, str]]) -> Lexicon:
    """Every word's tags, and their shares, from the counts of (word, tag)."""
    uses: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (word, tag), count in tokens.most_common():
        if tag:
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

    chosen = set(nsmallest(size, gold, key=rank))
    # Sorted, so that a seed says nothing of which tag is likeliest.
    return Lexicon({word: Entry(tuple(sorted(gold[word].tags))) for word in gold if word in chosen})
