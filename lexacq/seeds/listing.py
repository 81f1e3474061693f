"""Gathering one source's entries, and telling the user briefly what was left out."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lexacq.errors import StrPath
from lexacq.lexicon import Entry, Origin
from lexacq.record import RunRecord
from lexacq.seeds.limits import require_few_tags
from lexacq.seeds.seed import Provenance, Seed, SeedEntry
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

KEEP_A_GUESS = "To keep one as a seed, change its source to `seed`."


def report_guesses(path: StrPath, ignored: int, remedy: str) -> None:
    if ignored:
        guesses = "1 guess" if ignored == 1 else f"{ignored:,} guesses"
        logger.warning("%s: ignored %s. %s", path, guesses, remedy)


class Listing:
    """What a reader finds in one source. A word that it lists twice has the tags of both."""

    def __init__(self, path: StrPath, encoding: str | None = None, as_seed: bool = False) -> None:
        self.path, self.encoding = path, encoding
        self.as_seed = as_seed  # then guesses may be left out unread
        self.entries: dict[str, Entry] = {}
        self.evidence: dict[str, SeedEntry] = {}  # all else that was said; tags are in `entries`
        self.record: RunRecord | None = None
        self.origin = Origin()
        self.skipped: defaultdict[str, list[str]] = defaultdict(list)  # by the reason why
        self._untagged: list[str] = []
        self._categories: dict[str, None] = {}

    def add(self, word: str, entry: Entry, line: int = 0, time: str = "", **evidence: Any) -> None:
        """Add a word. `evidence` names fields of `SeedEntry`; that of its first mention is kept."""
        if self.as_seed and entry.tags and word not in self.evidence:
            said = Provenance(str(self.path), line, time)
            self.evidence[word] = SeedEntry(entry.tags, said=said, **evidence)
        earlier = self.entries.get(word)
        if not entry.tags:
            self._untagged.append(word)
        elif earlier is None or (earlier.source, entry.source) == ("inferred", "seed"):
            self.entries[word] = entry
        elif entry.source == "seed" and not set(entry.tags) <= set(earlier.tags):
            self.entries[word] = Entry(tuple(dict.fromkeys(earlier.tags + entry.tags)))
            require_few_tags(self.entries[word].tags, self.path)

    def category(self, name: str) -> str:
        """Return the tag for a category's name, and remember any spaces that the name holds."""
        self._categories[" ".join(name.split())] = None
        require_few_tags(self._categories, self.path)
        return tag_of_name(name)

    def add_categories(self, word: str, names: Iterable[str], **evidence: Any) -> None:
        """Add a word by the names of its categories."""
        tags = (self.category(name) for name in names if name.strip())
        self.add(word, Entry(tuple(dict.fromkeys(tags))), **evidence)

    def finish(self) -> None:
        """Report what was left out."""
        untagged = [word for word in dict.fromkeys(self._untagged) if word not in self.entries]
        for reason, words in {"words with no tag": untagged, **self.skipped}.items():
            if words:
                logger.warning("%s: skipped %s: %s.", self.path, reason, some(dict.fromkeys(words)))
        spaced = tuple(name for name in self._categories if " " in name)
        self.origin = replace(self.origin, untagged=tuple(untagged), category_names=spaced)

    def seed(self) -> Seed:
        """What people said, without the guesses."""
        entries, said = {}, Provenance(str(self.path))
        for word, entry in self.entries.items():
            if entry.source == "seed":
                found = self.evidence.get(word) or SeedEntry(entry.tags, said=said)
                entries[word] = (
                    found if found.tags == entry.tags else replace(found, tags=entry.tags)
                )
        report_guesses("the seed", len(self.entries) - len(entries), KEEP_A_GUESS)
        return Seed(entries, self.origin)
