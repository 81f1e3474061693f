"""A lexicon that comes back, as a table, a review sheet or JSON, and what people did to it."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import Any, Literal

from lexacq.corpus import workbook
from lexacq.errors import InputError
from lexacq.evidence import Decision, Kind, renamed_shares, renamed_tags
from lexacq.lexicon import Entry, nested_paths
from lexacq.seeds.built_rows import Cells, changed, is_untouched_guess, migrated, restored
from lexacq.seeds.history import NOTHING
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.luggage import unpack_luggage
from lexacq.seeds.renaming import rename_history, renamed_everywhere, renamed_in_tags
from lexacq.seeds.tables import answers, layout
from lexacq.seeds.tables.analyses import parse_features, parse_usual
from lexacq.seeds.tag_cells import is_known
from lexacq.storage import version_1
from lexacq.storage.lexicon_rows import (
    parse_chance,
    parse_shares,
)
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

SOURCES: dict[str, Literal["seed", "inferred"]] = {"seed": "seed", "inferred": "inferred"}
_CHECK = re.compile("t[0-9a-f]*-")
ONLY_REVIEWED = "A review sheet gives only what reviewers decided: keep the first seed too."


def read_built(rows: Iterable[tuple[int, Cells]], listing: Listing, *, is_sheet: bool) -> None:
    """Read rows, of which most may be guesses that nobody has looked at."""
    listing.is_own = True
    kept, changes, ignored = [], Counter[tuple[str, str]](), 0
    for line, row in rows:
        if row.check and not _CHECK.match(row.check):
            problem = "The cells of this row have shifted, or its cell under `check` was changed."
            raise InputError(problem, "Put each cell back in its column.", listing.path, line)
        if not row.written and row.source.lower() == "inferred":
            row = migrated(row, version_1.has_decimal_marks(row.probabilities))
        if listing.as_seed and is_untouched_guess(row):
            changes[row.written, row.tags] += 1
            unpack_luggage(row.record, listing, line)
            ignored += 1
        else:
            kept.append((line, row))
    kept = restored(kept, {cell for cell, _ in changes})
    changes.update((row.written, row.tags) for _, row in kept)
    written = {tag for cell, _ in changes for tag in cell.split()[1:]}
    reader = _Reader(listing, written, renamed_in_tags(changes, written), is_sheet)
    rename_history(listing, renamed_everywhere(kept, listing, written))
    ignored += sum(reader.read(row, line) for line, row in kept)
    rename_history(listing, reader.names)
    # A word on several rows has the tags of all.
    listing.edits = [
        replace(one, tags=listing.entries[one.word].tags) if one.tags else one
        for one in listing.edits
    ]
    reader.report()
    if listing.as_seed:
        report_guesses(listing.path, ignored, ONLY_REVIEWED if is_sheet else KEEP_A_GUESS)
    else:
        _drop_spoiled_clusters(listing)


class _Reader:
    def __init__(
        self, listing: Listing, written: Set[str], names: dict[str, str], is_sheet: bool
    ) -> None:
        self.listing, self.names = listing, names
        self.known = {names.get(tag, tag) for tag in written}
        # A sheet's old seed rows would undo the corrections of any seed given before it.
        self.carries = not (is_sheet and listing.as_seed)

    def read(self, row: Cells, line: int) -> bool:
        """Add a row's entry, and any decision that it shows. Return whether it is a guess."""
        listing, word = self.listing, row.word
        evidence = unpack_luggage(row.record, listing, line) or listing.stored.get(word)
        if not self.names and is_untouched_guess(row):
            self._add_guess(word, self._entry(row, tuple(row.tags.split()), line), line)
            return True
        source, *old = row.written.split() or [""]
        before = renamed_tags(tuple(old), self.names)
        tags, kind = self._verdict(row, source, before, line)
        entry = self._entry(row, tags, line)
        amendments = self._amendments(row, entry, line)
        was = before if source == "seed" else ()
        if kind or any(amendments.values()):
            listing.edit(Decision(word, tags if kind else (), kind or "amended", was, **amendments))
        if not (tags and (kind or source == "seed")):
            if not listing.as_seed and kind != "rejected":
                self._add_guess(word, replace(entry, tags=tags or before), line)
            return not kind
        layout.check_cells(word, " ".join(tags), listing.path, line)
        if kind:
            shares = entry.probabilities if kind == "accepted" or amendments["shares"] else {}
            entry = replace(entry, probabilities={t: shares[t] for t in tags if t in shares})
        if kind or self.carries:
            listing.carry(word, replace(entry, source="seed", confidence=1.0), evidence, line)
        else:
            listing.unread.append(word)
        return False

    def _amendments(self, row: Cells, entry: Entry, line: int) -> dict[str, Any]:
        """The fields of a `Decision` for what was changed in a row besides its tags."""
        has_shares, has_lemma, has_features = changed(row)
        features = row.features if has_features else ""
        if features != NOTHING:
            features = parse_features(features, row.word, self.listing)
        return {
            "usual": parse_usual(row.usual, entry.tags, self.listing.path, line),
            "lemma": row.lemma if has_lemma else "",
            "features": features,
            "shares": tuple(entry.probabilities.items()) if has_shares else (),
            "note": row.note,
        }

    def _verdict(
        self, row: Cells, source: str, before: tuple[str, ...], line: int
    ) -> tuple[tuple[str, ...], Kind | None]:
        """The row's tags now, and what someone has decided about them."""
        path, now = self.listing.path, row.source.lower() or source
        if now not in (*SOURCES, "rejected", "") or source not in (*SOURCES, ""):
            remedy = "Write seed to confirm the word's tags, inferred or rejected."
            raise InputError(f"It is not clear what {some([now])} asks for.", remedy, path, line)
        confirmed, correction = answers.verdict(
            row.confirmed, row.correction, self.known, path, line
        )
        if now == "rejected" or correction.lower() in answers.REJECTED:
            layout.check_cells(row.word, "", path, line)
            return (), "rejected"
        tags = tuple(dict.fromkeys((correction or row.tags).split()))
        if tags and set(tags) != set(before):
            tags = answers.typed_tags(row.word, correction or row.tags, self.known, path, line)
        if tags and set(tags) != set(before):
            return tags, "corrected"
        if tags and (confirmed or correction or (source, now) == ("inferred", "seed")):
            return tags, "accepted"
        if source == "seed" and (now == "inferred" or not tags):
            return (), "withdrawn"
        return tags, None

    def _entry(self, row: Cells, tags: tuple[str, ...], line: int) -> Entry:
        try:
            shares = parse_shares(row.probabilities)
            numbers = answers.parse_count(row.count), parse_chance(row.confidence or "1")
            lemma = row.lemma, parse_chance(row.lemmaconfidence or "0")
        except ValueError:
            problem = "The count, confidence or probabilities of this row cannot be read."
            remedy = "Restore or empty those cells, or delete the row if it is no word's."
            raise InputError(problem, remedy, self.listing.path, line) from None
        shares = renamed_shares(shares, self.names) if self.names else shares
        return Entry(tags, "inferred", *numbers, shares, row.cluster, *lemma, row.features)

    def _add_guess(self, word: str, entry: Entry, line: int) -> None:
        listing = self.listing
        if word in workbook.CONVERTED:
            listing.skipped["guesses that became dates or truth values"].append(f"row {line}")
            return
        # A corpus may hold the token #N/A, but a lexicon lists it only once.
        if word in listing.entries or not word.isprintable() or not word:
            layout.check_cells(word, " ".join(entry.tags), listing.path, line)
        listing.add(word, entry)

    def report(self) -> None:
        path = self.listing.path
        corrected = [one for one in self.listing.edits if one.decision == "corrected"]
        if words := [one.word for one in corrected]:
            logger.warning("%s: took the corrections as seeds: %s.", path, some(words))
        if new := {
            tag: None for one in corrected for tag in one.tags if not is_known(tag, self.known)
        }:
            logger.warning("%s: the corrections bring new tags: %s.", path, some(new))


def _drop_spoiled_clusters(listing: Listing) -> None:
    """A spreadsheet takes bit strings for numbers. Short of zeros, they are no tree's leaves."""
    paths = sorted({entry.cluster for entry in listing.entries.values()} - {""})
    if any(path.strip("01") for path in paths) or nested_paths(paths):
        logger.warning("%s: ignored the clusters, which have become numbers.", listing.path)
        listing.entries = {w: replace(entry, cluster="") for w, entry in listing.entries.items()}
