"""What a history of decisions comes to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from lexacq.evidence import VERDICTS, Decision

NOTHING = "_"  # as a lemma or features: the word has none


@dataclass
class Standing:
    """The decisions on one word that hold now."""

    verdicts: list[Decision] = field(default_factory=list)  # the last counts
    examples: dict[tuple[str, str], Decision] = field(default_factory=dict)
    usual: str = ""
    lemma: str = ""
    features: str = ""
    shares: tuple[tuple[str, float], ...] = ()

    @property
    def is_rejected(self) -> bool:
        return bool(self.verdicts) and self.verdicts[-1].decision == "rejected"

    @property
    def uses(self) -> Counter[str]:
        """How many examples have each tag."""
        return Counter(tag for one in self.examples.values() for tag in one.tags)

    def add(self, later: Decision) -> None:
        if later.decision == "example":
            self.examples[later.example, later.place] = later
            return
        if later.decision in VERDICTS:
            if not later.tags:
                self.examples, self.usual, self.lemma, self.features = {}, "", "", ""
            if later.decision != "accepted":
                self.shares = ()  # they were shares of other tags
            self.verdicts.append(later)
        self.shares = later.shares or (() if later.usual else self.shares)
        self.usual = later.usual or self.usual
        self.lemma = later.lemma or self.lemma
        self.features = later.features or self.features


def in_order(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """Each decision once, the earliest first. One reviewer's at one moment keep their order."""
    return tuple(sorted(dict.fromkeys(decisions), key=lambda one: (one.moment, one.by)))


def standings(decisions: Iterable[Decision]) -> dict[str, Standing]:
    """Each word's standing after `decisions`, which are in order."""
    found: dict[str, Standing] = {}
    for one in decisions:
        if one.decision != "skipped":
            found.setdefault(one.word, Standing()).add(one)
    return found
