"""Tags that someone renamed throughout a lexicon, which corrects no single word."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace

from lexacq.seeds.built_rows import Cells
from lexacq.seeds.listing import Listing
from lexacq.support.wording import some

logger = logging.getLogger(__name__)


def _successors(changes: Iterable[tuple[Set[str], Set[str], int]]) -> dict[str, str]:
    """The tags that no row has any more, each with the one that most of its rows have instead.

    A change is a set of tags before, the set after, and the number of such rows.
    """
    rows, instead, kept = Counter[str](), defaultdict[str, Counter[str]](Counter), set[str]()
    for before, after, count in changes:
        kept |= after & before
        for tag in before:
            rows[tag] += count
            instead[tag].update(dict.fromkeys(sorted(after - before or after), count))
    likeliest = ((old, *one) for old in sorted(rows) for one in instead[old].most_common(1))
    return {old: new for old, new, count in likeliest if old not in kept and 2 * count > rows[old]}


def renamed_in_tags(changes: Counter[tuple[str, str]], written: Set[str]) -> dict[str, str]:
    """The tags replaced throughout the column `tags`, given the rows by `written` and `tags`."""
    pairs = [(cell.split(), set(tags.split()), n) for (cell, tags), n in changes.items() if cell]
    rows = Counter[tuple[str, str]]()
    for (source, *tags), _, count in pairs:
        rows.update({(source, tag): count for tag in tags})
    return {
        old: new
        for old, new in _successors((set(cell[1:]), now, n) for cell, now, n in pairs).items()
        if rows["inferred", old]
        and (rows["seed", old] or (rows["inferred", old] > 1 and new not in written))
    }


def renamed_everywhere(
    rows: list[tuple[int, Cells]], listing: Listing, written: Set[str]
) -> dict[str, str]:
    """The tags that were replaced in the whole file, but not in the run record beside it."""
    pairs = (
        (set(listing.stored[row.word].tags), set(row.written.split()[1:]), 1)
        for _, row in rows
        if row.written and row.word in listing.stored
    )
    return {old: new for old, new in _successors(pairs).items() if old not in written}


def rename_history(listing: Listing, names: Mapping[str, str]) -> None:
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
