"""Gathering one source's entries, and telling the user briefly what was left out."""

import logging
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from lexacq.dictionary import untagged_headwords
from lexacq.errors import StrPath
from lexacq.evidence import Decision, Provenance, SeedEntry, timestamp
from lexacq.lexicon import Entry, Origin
from lexacq.options import TagColumn
from lexacq.record import RunRecord
from lexacq.seeds.limits import require_few_tags
from lexacq.seeds.precedence import Part
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

KEEP_A_GUESS = "To keep one as a seed, change its source to `seed`."
_MODIFIED = re.compile(rb"modified[^>]*>(2\d[-\d:.T]+)Z<")  # our own workbooks say 1980


def report_guesses(path: StrPath, ignored: int, remedy: str) -> None:
    if ignored:
        guesses = "1 guess" if ignored == 1 else f"{ignored:,} guesses"
        logger.warning("%s: ignored %s. %s", path, guesses, remedy)


@dataclass(eq=False)
class Listing:
    """What a reader finds in one source. A word that it lists twice has the tags of both."""

    path: StrPath
    encoding: str | None = None
    as_seed: bool = False  # then guesses may be left out unread
    column: TagColumn | None = None
    format: str | None = None
    writing_system: str | None = None

    entries: dict[str, Entry] = field(default_factory=dict)
    evidence: dict[str, SeedEntry] = field(default_factory=dict)  # its tags are in `entries`
    record: RunRecord | None = None
    origin: Origin = Origin()  # noqa: RUF009
    skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    # Of a file that lexacq wrote.
    is_own: bool = False
    is_log: bool = False  # its decisions are its rows, and not only their history
    stored: dict[str, SeedEntry] = field(default_factory=dict)  # the evidence in its run record
    carried: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)  # seed words that a sheet only shows
    recorded: list[Decision] = field(default_factory=list)
    edits: list[Decision] = field(default_factory=list)

    # Typed tags wait until those of all sources are known, which shows how they are written.
    cells: Counter[str] = field(default_factory=Counter)
    pending: list[Callable[[Any], None]] = field(default_factory=list)

    _untagged: list[str] = field(default_factory=list)
    _categories: dict[str, None] = field(default_factory=dict)

    def add(self, word: str, entry: Entry, line: int = 0, time: str = "", **evidence: Any) -> None:
        """Add a word. `evidence` names fields of `SeedEntry`, and adds to that of other rows."""
        if entry.tags and entry.source == "seed" and (self.as_seed or evidence):
            said = Provenance(str(self.path), line, time)
            evidence.setdefault("listed", entry.listed)
            new = SeedEntry(entry.tags, said=said, **evidence)
            self.evidence[word] = self.evidence[word].joined(new) if word in self.evidence else new
        earlier = self.entries.get(word)
        if not entry.tags:
            self._untagged.append(word)
        elif earlier is None or (earlier.source, entry.source) == ("inferred", "seed"):
            self.entries[word] = entry
        elif entry.source == "seed" and not set(entry.tags) <= set(earlier.tags):
            self.entries[word] = Entry(tuple(dict.fromkeys(earlier.tags + entry.tags)))
            require_few_tags(self.entries[word].tags, self.path)

    def carry(self, word: str, entry: Entry, evidence: SeedEntry | None, line: int = 0) -> None:
        """Add a seed word that lexacq copied from an earlier seed."""
        self.add(word, entry, line)
        if entry.tags:
            self.carried.add(word)
            if evidence:
                self.evidence[word] = evidence

    def edit(self, decision: Decision) -> None:
        """Add a decision that someone made by changing the file."""
        by = decision.by or Path(self.path).name.encode(errors="replace").decode()
        self.edits.append(replace(decision, by=by, time=self._saved))

    @cached_property
    def _saved(self) -> str:
        """When the file was last saved. A workbook says so itself, and copying keeps that."""
        if not Path(self.path).is_file():
            return timestamp()
        moment = datetime.fromtimestamp(Path(self.path).stat().st_mtime, UTC)
        with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(self.path) as book:
            if found := _MODIFIED.search(book.read("docProps/core.xml")):
                stated = datetime.fromisoformat(f"{found[1].decode()}Z")
                if (moment - stated).total_seconds() > 2:  # it states whole seconds
                    moment = stated
        return timestamp(moment)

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
        guessed = untagged_headwords(self.origin.dictionaries)
        if blank := [word for word in untagged if word in guessed]:
            logger.info("%s: entries with no category get a guess: %s.", self.path, some(blank))
        ignored = [word for word in untagged if word not in guessed]
        for reason, words in {"words with no tag": ignored, **self.skipped}.items():
            if words:
                logger.warning("%s: skipped %s: %s.", self.path, reason, some(dict.fromkeys(words)))
        names = (*self.origin.category_names, *(name for name in self._categories if " " in name))
        self.origin = replace(
            self.origin,
            untagged=(*self.origin.untagged, *untagged),
            category_names=tuple(dict.fromkeys(names)),
            decisions=(*self.origin.decisions, *self.recorded),
        )

    def part(self) -> Part:
        """What people said, without the guesses."""
        entries, said = {}, Provenance(str(self.path))
        for word, entry in self.entries.items():
            if entry.source == "seed":
                found = self.evidence.get(word) or SeedEntry((), listed=entry.listed, said=said)
                entries[word] = (
                    found if found.tags == entry.tags else replace(found, tags=entry.tags)
                )
        origin = self.origin if self.is_own else replace(self.origin, tag_map={})
        return Part(
            str(self.path).encode(errors="replace").decode(),
            Seed(entries, origin),
            self.carried,
            self.edits,
        )
