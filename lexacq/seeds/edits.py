"""A lexicon that comes back, as a table, a review sheet or JSON, and what people did to it."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Literal, NamedTuple

from lexacq.corpus import workbook
from lexacq.errors import InputError
from lexacq.evidence import Decision, Kind, renamed_shares, renamed_tags
from lexacq.lexicon import Entry, nested_paths
from lexacq.seeds.history import NOTHING
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.luggage import unpack_luggage
from lexacq.seeds.tables import answers, layout
from lexacq.seeds.tables.analyses import parse_features, parse_usual
from lexacq.seeds.tag_cells import is_known, split_tags
from lexacq.storage import version_1
from lexacq.storage.lexicon_rows import (
    format_check,
    parse_chance,
    parse_shares,
    split_shares,
    tags_check,
)
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

SOURCES: dict[str, Literal["seed", "inferred"]] = {"seed": "seed", "inferred": "inferred"}
FRACTION = re.compile(r"0[.,]\d+")
ONLY_REVIEWED = "A review sheet gives only what reviewers decided: keep the first seed too."


class Cells(NamedTuple):
    """A row, by the plain names of its columns."""

    word: str
    tags: str
    source: str = ""
    written: str = ""  # empty in a row that someone added
    check: str = ""
    count: str = ""
    confidence: str = ""
    probabilities: str = ""
    cluster: str = ""
    lemma: str = ""
    lemmaconfidence: str = ""
    features: str = ""
    confirmed: str = ""
    correction: str = ""
    usual: str = ""
    note: str = ""
    record: str = ""


def migrated(row: Cells, marked: bool, has_sources: bool = True) -> Cells:
    """A row that lacks the cells `written` and `check`, with those that it had."""
    source = row.source.lower() if has_sources else "inferred"
    if not source or (source == "seed" and marked and not row.probabilities):
        return row  # someone added it
    tags = tuple(row.tags.split())
    if not split_shares(row.probabilities).keys() >= set(tags):
        tags = split_tags(row.tags)
    is_guess = source != "seed" or bool(FRACTION.fullmatch(row.confidence))
    written, check = version_1.migrate_row(tags, is_guess, row.probabilities, marked=marked)
    is_plain = not (row.lemma or row.features)  # version 1 had neither
    return row._replace(source=source, written=written, check=row.check or check * is_plain)


def read_built(rows: Iterable[tuple[int, Cells]], listing: Listing, *, is_sheet: bool) -> None:
    """Read rows, of which most may be guesses that nobody has looked at."""
    listing.is_own = True
    kept, changes, ignored = [], Counter[tuple[str, str]](), 0
    for line, row in rows:
        if listing.as_seed and _is_untouched_guess(row):
            changes[row.written, row.tags] += 1
            unpack_luggage(row.record, listing, line)
            ignored += 1
        else:
            kept.append((line, row))
    kept = _restored(kept, {cell for cell, _ in changes})
    changes.update((row.written, row.tags) for _, row in kept)
    written = {tag for cell, _ in changes for tag in cell.split()[1:]}
    reader = _Reader(listing, written, _renamed_in_tags(changes, written), is_sheet)
    _rename_history(listing, _renamed_everywhere(kept, listing, written))
    ignored += sum(reader.read(row, line) for line, row in kept)
    _rename_history(listing, reader.names)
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


def _is_untouched_guess(row: Cells) -> bool:
    return (
        row.source == "inferred"
        and row.written == f"inferred {row.tags}"
        and not (row.confirmed or row.correction or row.usual or row.note)
        and row.check == format_check(row.tags.split(), row.probabilities, row.lemma, row.features)
    )


def _restored(rows: list[tuple[int, Cells]], untouched: set[str]) -> list[tuple[int, Cells]]:
    """Put `written` back where a tag was replaced all along a row, but not in all rows."""
    intact = untouched | {
        row.written
        for _, row in rows
        if row.check.startswith(tags_check(row.written.partition(" ")[2]))
    }
    tags_of = {tags_check(tags): tags for cell in intact if (tags := cell.partition(" ")[2])}
    restored = []
    for line, row in rows:
        source, _, tags = row.written.partition(" ")
        if (old := tags_of.get(row.check.partition("-")[0], tags)) != tags and source:
            row = row._replace(written=f"{source} {old}", probabilities="")
        restored.append((line, row))
    return restored


def _changed(row: Cells, tags: list[str]) -> list[bool]:
    """Whether the row's shares, its lemma and its features differ from those written."""
    now = format_check(tags, row.probabilities, row.lemma, row.features)
    if now == row.check or not row.check:
        return [False] * 3
    cells = row.probabilities, row.lemma, row.features
    present = [bool(cell) and cell not in workbook.SPOILED for cell in cells]
    parts = zip(f"{now}--".split("-")[1:], f"{row.check}--".split("-")[1:], present, strict=False)
    return [is_there and new != old for new, old, is_there in parts]


def _successors(pairs: Iterable[tuple[Set[str], Set[str]]]) -> dict[str, str]:
    """Of sets of tags before and after, the tags that are gone, each for one and the same other."""
    options: dict[str, list[Set[str]]] = defaultdict(list)
    for before, after in pairs:
        for tag in before:
            options[tag].append(frozenset() if tag in after else after - before or after)
    common = {tag: set.intersection(*map(set, found)) for tag, found in options.items()}
    return {tag: min(new) for tag, new in common.items() if len(new) == 1}


def _renamed_in_tags(changes: Counter[tuple[str, str]], written: Set[str]) -> dict[str, str]:
    """The tags that were replaced throughout the column `tags`, which corrects no single word."""
    pairs = [(cell.split(), set(tags.split()), n) for (cell, tags), n in changes.items() if cell]
    rows = Counter[tuple[str, str]]()
    for (source, *tags), _, count in pairs:
        rows.update({(source, tag): count for tag in tags})
    return {
        old: new
        for old, new in _successors((set(cell[1:]), now) for cell, now, _ in pairs).items()
        if rows["inferred", old]
        and (rows["seed", old] or (rows["inferred", old] > 1 and new not in written))
    }


def _renamed_everywhere(
    rows: list[tuple[int, Cells]], listing: Listing, written: Set[str]
) -> dict[str, str]:
    """The tags that were replaced in the whole file, but not in the run record beside it."""
    pairs = (
        (set(listing.stored[row.word].tags), set(row.written.split()[1:]))
        for _, row in rows
        if row.written and row.word in listing.stored
    )
    return {old: new for old, new in _successors(pairs).items() if old not in written}


def _rename_history(listing: Listing, names: Mapping[str, str]) -> None:
    if not names:
        return
    pairs = [f"{old} to {new}" for old, new in names.items()]
    logger.warning(
        "%s: took these for new names, and not for corrections: %s. Other seeds keep the old "
        "names, unless --tag-map renames them.",
        listing.path,
        some(pairs),
    )
    listing.stored = {word: entry.renamed(names) for word, entry in listing.stored.items()}
    listing.evidence = {word: entry.renamed(names) for word, entry in listing.evidence.items()}
    listing.recorded = [one.renamed(names) for one in listing.recorded]
    decisions = tuple(one.renamed(names) for one in listing.origin.decisions)
    listing.origin = replace(listing.origin, decisions=decisions)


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
        source, *old = row.written.split() or [""]
        before = renamed_tags(tuple(old), self.names)
        tags, kind = self._verdict(row, source, before, line)
        entry = self._entry(row, tags, line)
        new_shares, new_lemma, new_features = _changed(row, old) if source else [True] * 3
        if not kind and (row.note or row.usual or new_shares or new_lemma or new_features):
            kind = "amended"
        if kind:
            features = row.features if new_features else ""
            decision = Decision(
                word,
                () if kind == "amended" else tags,
                kind,
                before if source == "seed" else (),
                usual=parse_usual(row.usual, tags, listing.path, line),
                lemma=row.lemma if new_lemma else "",
                features=features
                if features == NOTHING
                else parse_features(features, word, listing),
                shares=tuple(entry.probabilities.items()) if new_shares else (),
                note=row.note,
            )
            listing.edit(decision)
        if kind in ("accepted", "corrected") or (source == "seed" and tags):
            layout.check_cells(word, " ".join(tags), listing.path, line)
            if self.carries or kind in ("accepted", "corrected"):
                shares = entry.probabilities
                if kind in ("accepted", "corrected"):
                    stale = kind == "corrected" and not new_shares
                    shares = {tag: shares[tag] for tag in tags if tag in shares and not stale}
                entry = replace(entry, source="seed", confidence=1.0, probabilities=shares)
                listing.carry(word, entry, evidence, line)
            else:
                listing.unread.append(word)
            return False
        if not listing.as_seed and kind != "rejected":
            self._add_guess(word, replace(entry, tags=tags or before), line)
        return kind in (None, "amended")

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
