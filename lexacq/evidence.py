"""What people say of words: the entries of a seed, and the decisions of reviewers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

AT_RANDOM = "at random"  # under `chosen`, for a word that was drawn uniformly

Kind = Literal[
    "accepted", "corrected", "rejected", "withdrawn", "carried", "skipped", "example", "amended"
]
# The kinds that settle a word's tags.
VERDICTS = frozenset(("accepted", "corrected", "rejected", "withdrawn"))


class Analysis(NamedTuple):
    """One reading of a word. What was not given is empty."""

    tag: str
    lemma: str = ""
    features: str = ""  # as in CoNLL-U: Case=Nom|Number=Sing


class Provenance(NamedTuple):
    """Where, when and by whom something was said. What is not known is empty or 0."""

    source: str = ""
    line: int = 0
    time: str = ""  # UTC, as 2027-01-04T10:00:00Z
    by: str = ""


@dataclass(frozen=True, slots=True)
class SeedEntry:
    """What people said of one word. `uses` and `analyses` may name tags since overruled."""

    tags: tuple[str, ...]
    uses: Mapping[str, int] = field(default_factory=dict)  # tokens of each tag in tagged text
    usual: str = ""  # the tag that someone marked as the usual one
    analyses: tuple[Analysis, ...] = ()
    headword: bool = False
    listed: bool = True  # False if the tags were only seen in text, and so may not be all
    said: Provenance = field(default=Provenance(), compare=False)

    def replacing(self, earlier: "SeedEntry") -> "SeedEntry":
        """These tags, with the evidence of both entries."""
        return replace(
            self,
            uses=dict(Counter(earlier.uses) + Counter(self.uses)),
            usual=self.usual or (earlier.usual if earlier.usual in self.tags else ""),
            analyses=tuple(dict.fromkeys(earlier.analyses + self.analyses)),
            headword=self.headword or earlier.headword,
        )

    def joined(self, other: "SeedEntry") -> "SeedEntry":
        """The tags and the evidence of both entries, as for two spellings of one word."""
        tags = tuple(dict.fromkeys(self.tags + other.tags))
        both = replace(self, tags=tags, listed=self.listed or other.listed).replacing(other)
        return replace(both, analyses=tuple(dict.fromkeys(self.analyses + other.analyses)))

    def renamed(self, names: Mapping[str, str]) -> "SeedEntry":
        """The entry with new names for some tags. Tags that become one add their uses."""
        uses = Counter[str]()
        for tag, count in self.uses.items():
            uses[names.get(tag, tag)] += count
        analyses = (one._replace(tag=names.get(one.tag, one.tag)) for one in self.analyses)
        return replace(
            self,
            tags=renamed_tags(self.tags, names),
            uses=dict(uses),
            usual=names.get(self.usual, self.usual),
            analyses=tuple(dict.fromkeys(analyses)),
        )


@dataclass(frozen=True, slots=True)
class Decision:
    """One thing that a reviewer did with one word.

    Attributes:
        tags: The word's tags, or an example's one tag. No tag takes an example's back.
        decision: "accepted" or "corrected" give the tags; "rejected" drops the word;
            "withdrawn" makes it a guess again. These four are verdicts. "example" tags one
            token, "amended" changes only the fields after `time`, and "skipped" nothing.
        was: The tags that the word had until now, from the seed or an earlier decision.
        by, time: Who decided, and when, in UTC, as `timestamp` writes it.
        usual, lemma, features: What was said of these. `_` stands for none.
        shares: Each tag's share of the word's tokens, if a person gave them.
        chosen: Why the word was asked about; `AT_RANDOM` if it was drawn uniformly.
        example, place: The sentence of an example, with the word in square brackets, and where
            it is in the text.
    """

    word: str
    tags: tuple[str, ...] = ()
    decision: Kind = "corrected"
    was: tuple[str, ...] = ()
    by: str = ""
    time: str = ""
    usual: str = ""
    lemma: str = ""
    features: str = ""
    shares: tuple[tuple[str, float], ...] = ()
    note: str = ""
    chosen: str = ""
    example: str = ""
    place: str = ""

    def __post_init__(self) -> None:
        if self.time and not datetime.min.year < self.moment.year < datetime.max.year:
            raise ValueError(f"{self.time} is not the time of a decision")

    @property
    def moment(self) -> datetime:
        """The time, for comparing. A decision that has none comes before all others."""
        found = datetime.fromisoformat(self.time) if self.time else datetime.min
        return found if found.tzinfo else found.replace(tzinfo=UTC)

    def renamed(self, names: Mapping[str, str]) -> "Decision":
        """The decision with new names for some tags."""
        return replace(
            self,
            tags=renamed_tags(self.tags, names),
            was=renamed_tags(self.was, names),
            usual=names.get(self.usual, self.usual),
            shares=tuple(renamed_shares(dict(self.shares), names).items()),
        )


def timestamp(moment: datetime | None = None) -> str:
    """A moment, by default this one, as a decision's time: 2027-01-04T10:00:00.250Z."""
    in_utc = (moment or datetime.now(UTC)).astimezone(UTC)
    return in_utc.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def renamed_tags(tags: tuple[str, ...], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names.get(tag, tag) for tag in tags))


def renamed_shares(shares: Mapping[str, float], names: Mapping[str, str]) -> dict[str, float]:
    """Tags that become one add their shares."""
    added: dict[str, float] = {}
    for old, share in shares.items():
        new = names.get(old, old)
        added[new] = min(1.0, added.get(new, 0.0) + share)
    return added
