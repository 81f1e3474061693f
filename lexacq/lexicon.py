"""A lexicon: words and the tags that each can have."""

from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from lexacq.dictionary import Dictionary
from lexacq.evidence import AT_RANDOM, Decision, SeedEntry
from lexacq.options import TagColumn, TokenizerSettings
from lexacq.record import RunRecord

if TYPE_CHECKING:
    import pandas as pd

# The parts of speech of Universal Dependencies.
UNIVERSAL_TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"}
    | {"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}
)


@dataclass(frozen=True, slots=True)
class Entry:
    """What a lexicon says of one word.

    Attributes:
        tags: The word's tags, likeliest first. Never empty.
        source: "seed" if a person gave them, "inferred" if they are a guess.
        count: The word's occurrences in the corpus.
        confidence: The chance that `tags` is exactly right.
        probabilities: Each plausible tag's share of the word's tokens; empty if unknown.
        cluster: The bit string of the word's Brown cluster.
        lemma: The word's headword; empty if the seed had no lemmas or headwords.
        lemma_confidence: The chance that `lemma` is right. It is 1 if a person gave it.
        features: Its morphological features in UD's syntax, as in Case=Acc,Nom|Number=Sing.
        listed: False if `tags` were only seen in tagged text, so that a tagger may give others.
    """

    tags: tuple[str, ...]
    source: Literal["seed", "inferred"] = "seed"
    count: int = 0
    confidence: float = 1.0
    probabilities: Mapping[str, float] = field(default_factory=dict)
    cluster: str = ""
    lemma: str = ""
    lemma_confidence: float = 0.0
    features: str = ""
    listed: bool = True


def nested_paths(paths: Sequence[str]) -> tuple[str, str] | None:
    """Of sorted bit strings, one and another that it starts. A tree's leaves have no such pair."""
    return next(((a, b) for a, b in pairwise(paths) if b.startswith(a)), None)


@dataclass(frozen=True)
class Origin:
    """What the seed files held besides entries. A built lexicon carries its seed's along."""

    untagged: tuple[str, ...] = ()  # words that were listed, but left blank
    category_names: tuple[str, ...] = ()  # names with spaces, which tags spell with `_`
    dictionaries: tuple[Dictionary, ...] = ()  # what an export must know to go back into them
    splits: tuple[tuple[str, ...], ...] = ()  # multiword tokens, as in ("del", "de", "el")
    column: TagColumn | None = None  # of CoNLL-U, which the tags came from
    examples: Mapping[str, str] = field(default_factory=dict)  # a sentence for each word
    decisions: tuple[Decision, ...] = ()  # all that were ever made, the earliest first
    disagreements: tuple[str, ...] = ()  # among the sources, each with both answers
    tokenizer: TokenizerSettings | None = None  # of the build that a source came from
    tag_map: Mapping[str, str] | None = None  # what has been renamed already; None if unknown
    counted: tuple[str, ...] = ()  # fingerprints of the tagged texts whose uses are included

    @property
    def sample(self) -> tuple[str, ...]:
        """The words that were drawn uniformly at random, whether or not they got an answer."""
        return tuple({one.word: None for one in self.decisions if one.chosen == AT_RANDOM})


class _Tagged(Protocol):
    @property
    def tags(self) -> tuple[str, ...]: ...


E = TypeVar("E", bound=_Tagged, covariant=True)


class TaggedWords(Mapping[str, E]):
    """A read-only mapping from words to entries that have tags."""

    entries: Mapping[str, E]

    def __getitem__(self, word: str) -> E:
        return self.entries[word]

    def __contains__(self, word: object) -> bool:
        return word in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    # The inherited views would look each word up again.
    def items(self) -> ItemsView[str, E]:
        return self.entries.items()

    def values(self) -> ValuesView[E]:
        return self.entries.values()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} words and {len(self.tags)} tags>"

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Every tag that some word has, in alphabetical order."""
        return tuple(sorted(set().union(*{entry.tags for entry in self.values()})))


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon(TaggedWords[Entry]):
    """A read-only mapping from words to their `Entry`, most frequent first.

    Attributes:
        record: How it was built, and its estimated accuracy; None for a plain dictionary.
        origin: What its seed files held besides entries, such as the reviewers' decisions.
        evidence: All that people said of each seed word, such as its uses and lemmas.

    Example:
        >>> Lexicon({"run": Entry(("VERB", "NOUN"))})["run"].tags
        ('VERB', 'NOUN')
    """

    entries: Mapping[str, Entry]
    record: RunRecord | None = None
    origin: Origin = Origin()
    evidence: Mapping[str, SeedEntry] = field(default_factory=dict)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The fields of `Entry` that this lexicon fills: lemmas and features only if it has any."""
        names = ("tags", "source", "count", "confidence", "probabilities", "cluster")
        lemmas = ("lemma", "lemma_confidence") * any(entry.lemma for entry in self.values())
        return (*names, *lemmas, *("features",) * any(entry.features for entry in self.values()))

    def seed_entries(self) -> dict[str, SeedEntry]:
        """Return the seed words, each with its tags here and all its evidence."""
        unknown = SeedEntry(())
        return {
            word: replace(self.evidence.get(word, unknown), tags=entry.tags, listed=entry.listed)
            for word, entry in self.items()
            if entry.source == "seed"
        }

    def to_pandas(self) -> "pd.DataFrame":
        """Return a pandas DataFrame with a row for each word, and the columns of lexicon.tsv.

        `tags` holds tuples and `probabilities` dictionaries. The table may be edited and given
        back as a seed, in which a guess counts only if its tags or its source changed.

        Example:
            >>> Lexicon({"run": Entry(("VERB", "NOUN"))}).to_pandas()["word"].tolist()
            ['run']
        """
        import pandas as pd

        table = {name: [getattr(entry, name) for entry in self.values()] for name in self.columns}
        table["probabilities"] = list(map(dict, table["probabilities"]))
        table["written"] = [" ".join((entry.source, *entry.tags)) for entry in self.values()]
        return pd.DataFrame({"word": list(self), **table})
