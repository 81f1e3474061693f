"""The seed: all that people have said of words."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lexacq.lexicon import Entry, Origin, TaggedWords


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
        return replace(self, tags=tags, listed=self.listed or other.listed).replacing(other)

    def renamed(self, names: Mapping[str, str]) -> "SeedEntry":
        """The entry with new names for some tags. Tags that become one add their uses."""
        uses = Counter[str]()
        for tag, count in self.uses.items():
            uses[names.get(tag, tag)] += count
        analyses = (one._replace(tag=names.get(one.tag, one.tag)) for one in self.analyses)
        return replace(
            self,
            tags=tuple(dict.fromkeys(names.get(tag, tag) for tag in self.tags)),
            uses=dict(uses),
            usual=names.get(self.usual, self.usual),
            analyses=tuple(dict.fromkeys(analyses)),
        )


@dataclass(frozen=True, eq=False, repr=False)
class Seed(TaggedWords[SeedEntry]):
    """A read-only mapping from words to what people said of them. It holds no guess."""

    entries: Mapping[str, SeedEntry]
    origin: Origin = Origin()  # noqa: RUF009


def seed_entry(entry: Entry | SeedEntry) -> SeedEntry:
    """Take a lexicon's entry as something that a person said."""
    return entry if isinstance(entry, SeedEntry) else SeedEntry(entry.tags)
