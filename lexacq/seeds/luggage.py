"""The column `record` of a download or a sheet: what a lexicon keeps in its run record.

A table has no file beside it, so each row takes its share along as JSON.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexacq.evidence import Decision, SeedEntry
from lexacq.lexicon import Origin
from lexacq.seeds.listing import Listing
from lexacq.storage.packing import pack
from lexacq.storage.run_record import FORMAT_VERSION
from lexacq.storage.versioned import refusing_damage, revive


@dataclass(frozen=True)
class _Luggage:
    format_version: int
    entry: SeedEntry | None = None
    decisions: tuple[Decision, ...] = ()
    origin: Origin | None = None


def pack_luggage(
    entry: SeedEntry | None, decisions: Sequence[Decision], origin: Origin | None
) -> str:
    """A cell with a word's evidence, some decisions, and how the build read its files."""
    brief = origin and Origin(
        category_names=origin.category_names,
        splits=origin.splits,
        column=origin.column,
        tokenizer=origin.tokenizer,
        tag_map=origin.tag_map,
        counted=origin.counted,
    )
    is_empty = not (entry or decisions or brief)
    return "" if is_empty else pack(_Luggage(FORMAT_VERSION, entry, tuple(decisions), brief))


def unpack_luggage(cell: str, listing: Listing, line: int) -> SeedEntry | None:
    """Add what a cell holds to `listing`, and return its word's evidence."""
    if not cell:
        return None
    if cell.startswith('"'):  # as a spreadsheet saves tab-separated text
        cell = cell[1:-1].replace('""', '"')
    problem = f"The cell under `record` in row {line} is damaged."
    with refusing_damage(problem, "Restore it, or empty it to do without.", listing.path):
        found = revive(json.loads(cell), _Luggage, FORMAT_VERSION, listing.path)
    listing.recorded += found.decisions
    if found.origin:
        listing.origin = replace(found.origin, decisions=listing.origin.decisions)
    return found.entry
