"""A lexicon: words and the tags that each can have."""

from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from lexacq.record import RunRecord

# The parts of speech of Universal Dependencies.
UNIVERSAL_TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"}
    | {"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}
)


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known of one word."""

    tags: tuple[str, ...]  # likeliest first, never empty
    source: Literal["seed", "inferred"] = "seed"
    count: int = 0  # occurrences in the corpus
    confidence: float = 1.0  # the chance that `tags` is exactly right
    # Each plausible tag's share of the word's tokens, starting with `tags`; empty if unknown.
    probabilities: Mapping[str, float] = field(default_factory=dict)
    cluster: str = ""  # the Brown bit string


def nested_paths(paths: Sequence[str]) -> tuple[str, str] | None:
    """Of sorted bit strings, one and another that it starts. A tree's leaves have no such pair."""
    return next(((a, b) for a, b in pairwise(paths) if b.startswith(a)), None)


@dataclass(frozen=True)
class Origin:
    """What the seed files held besides entries. A built lexicon carries its seed's along."""

    untagged: tuple[str, ...] = ()  # words that were listed, but left blank
    lift_words: tuple[str, ...] = ()  # headwords that the user's LIFT dictionary has already
    category_names: tuple[str, ...] = ()  # names with spaces, which tags spell with `_`


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon(Mapping[str, Entry]):
    """Entries by word, most frequent first. A seed is a lexicon with no record."""

    entries: Mapping[str, Entry]
    record: RunRecord | None = None
    origin: Origin = Origin()

    def __getitem__(self, word: str) -> Entry:
        return self.entries[word]

    def __contains__(self, word: object) -> bool:
        return word in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    # The inherited views would look each word up again.
    def items(self) -> ItemsView[str, Entry]:
        return self.entries.items()

    def values(self) -> ValuesView[Entry]:
        return self.entries.values()

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words and {len(self.tags)} tags>"

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Every tag that some word has, in alphabetical order."""
        return tuple(sorted(set().union(*{entry.tags for entry in self.values()})))
