"""Files of decisions: the page's download, and the log that `annotate` appends to."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args
from unicodedata import normalize

from lexacq.errors import InputError, StrPath
from lexacq.evidence import Decision, Kind, SeedEntry
from lexacq.lexicon import Entry
from lexacq.seeds.history import standings
from lexacq.seeds.limits import MAX_LIST_CHARACTERS, require_few_rows
from lexacq.seeds.listing import Listing
from lexacq.seeds.luggage import pack_luggage, unpack_luggage
from lexacq.seeds.seed import Seed
from lexacq.seeds.tables import layout
from lexacq.seeds.tables.header import Header, read_header
from lexacq.seeds.tables.rows import Row
from lexacq.seeds.tag_cells import split_tags
from lexacq.storage.files import atomic
from lexacq.storage.lexicon_rows import exact_shares, parse_shares

logger = logging.getLogger(__name__)

FIELDS = tuple(one.name for one in fields(Decision))
# A decision leaves the last column empty, so a row that has all its tabs is whole.
COLUMNS = (*FIELDS, "record")
HEADER = "\t".join(COLUMNS) + "\n"
KINDS = get_args(Kind)
_TYPED_LIST = re.compile(r"\w[,;] \w")  # as in `NOUN, VERB`


def cells_of(decision: Decision) -> dict[str, str]:
    """A decision's row, by column. No cell holds a tab or a line break."""
    cells = {name: getattr(decision, name) for name in FIELDS}
    cells |= {"tags": " ".join(decision.tags), "was": " ".join(decision.was)}
    cells["shares"] = exact_shares(dict(decision.shares))
    return {name: " ".join(cell.split()) for name, cell in cells.items()}


def _line(cells: dict[str, str], columns: Sequence[str] = COLUMNS) -> str:
    return "\t".join(cells.get(name, "") for name in columns) + "\n"


def format_download(seed: Seed) -> str:
    """A file that can stand for `seed`: its rows, carried, and then all its decisions."""
    decided = {word for word, one in standings(seed.origin.decisions).items() if one.verdicts}
    rows = []
    for word, entry in seed.items():
        has_evidence = entry != SeedEntry(entry.tags)
        if has_evidence or word not in decided:
            carried = Decision(word, entry.tags, "carried", usual=entry.usual)
            rows.append((carried, entry if has_evidence else None))
    rows += [(one, None) for one in seed.origin.decisions]
    return HEADER + "".join(
        _line(cells_of(one) | {"record": pack_luggage(entry, (), None if place else seed.origin)})
        for place, (one, entry) in enumerate(rows)
    )


def append_decisions(path: StrPath, decisions: Iterable[Decision]) -> None:
    """Add decisions to a log, which is made if need be, and see them onto the disk."""
    path = Path(path)
    stored = path.read_bytes() if path.exists() else b""
    whole = _whole_rows(stored)
    if whole.strip() and not is_log(whole):
        raise InputError("This is not a file of decisions.", "Name another file.", path)
    head, _, body = whole.partition(b"\n")
    columns = _columns(head)
    missing = [name for name in COLUMNS if name not in columns]
    if missing or whole != stored:
        head = "\t".join(filter(None, [head.decode().strip(), *missing])).encode()
        with atomic(path, binary=True) as mended:
            mended.write(head + b"\n" + body)
    with path.open("ab") as file:
        file.write("".join(_line(cells_of(one), columns + missing) for one in decisions).encode())
        file.flush()
        os.fsync(file.fileno())


def _columns(head: bytes) -> list[str]:
    return head.decode("utf-8-sig", "replace").lower().strip().split("\t") if head.strip() else []


def is_log(start: bytes) -> bool:
    """Whether a file that starts so is tab-separated decisions."""
    return {"word", "tags", "decision", "time"} <= set(_columns(b"".join(start.splitlines()[:1])))


def _whole_rows(text: bytes) -> bytes:
    """The text with a line end after its last row, or without that row if it was cut off."""
    if b"\n" not in text:
        text = text.replace(b"\r", b"\n")
    before, end, last = text.rpartition(b"\n")
    if not last or not end:
        return text + b"\n" * bool(last)
    columns, cells = _columns(text.partition(b"\n")[0]), last.split(b"\t")
    # Another program's log may end in the time.
    is_cut = columns[-1:] == ["time"] and b"carried" not in cells and b"Z" not in cells[-1]
    return before + end if is_cut or len(cells) < len(columns) else text + b"\n"


def read_log(listing: Listing) -> bool:
    """Read a log, whose last row a kill may have cut short. Return False if it is not UTF-8."""
    with Path(listing.path).open("rb") as file:
        stored = file.read(MAX_LIST_CHARACTERS + 1)
    whole = _whole_rows(stored)
    try:
        text = whole.decode("utf-8-sig")
    except UnicodeDecodeError:
        return False
    header = read_header(_columns(whole.partition(b"\n")[0]))
    if not header or len(stored) > MAX_LIST_CHARACTERS:
        return False
    require_few_rows(text.count("\n"), listing.path)
    if len(whole) < len(stored):
        logger.warning("%s: skipped the last row, which is cut off.", listing.path)
    lines = enumerate(normalize("NFC", text).split("\n")[1:], 2)
    rows = ((n, [cell.strip() for cell in line.split("\t")]) for n, line in lines if line.strip())
    read_rows(rows, header, listing)
    return True


def holds_decisions(header: Header) -> bool:
    return {"decision", "time"} <= set(header.names)


def read_rows(rows: Iterator[Row], header: Header, listing: Listing) -> None:
    """Read the rows of a table that `holds_decisions`."""
    path = listing.path
    listing.is_log = listing.is_log or not listing.is_own
    listing.is_own = True
    for line, row in layout.named_columns(rows, header, path, *COLUMNS[2:]):
        cells = dict(zip(COLUMNS, row, strict=True))
        if cells["decision"].lower() == "decision":
            continue  # the header again, where two files were joined
        one = _decision(cells, path, line)
        luggage = unpack_luggage(cells["record"], listing, line)
        if not cells["decision"]:
            listing.add(one.word, Entry(one.tags), line, usual=one.usual)
        elif one.decision == "carried":
            listing.carry(one.word, Entry(one.tags), luggage, line)
        elif one.time or one.decision == "skipped":
            listing.recorded.append(one)
        else:
            listing.edit(one)


def _decision(cells: dict[str, str], path: StrPath, line: int) -> Decision:
    kind, tags = cells["decision"].lower() or "carried", tuple(dict.fromkeys(cells["tags"].split()))
    if _TYPED_LIST.search(cells["tags"]):
        tags = split_tags(cells["tags"])
    if kind not in KINDS:
        remedy = f"Write {', '.join(KINDS[:4])} or carried."
        raise InputError(f"“{kind[:40]}” is not a decision.", remedy, path, line)
    if not cells["word"] or (not tags and kind in ("accepted", "corrected")):
        problem = f"This row is {kind}, but lacks its word or its tags."
        raise InputError(problem, "Fill it in, or delete it.", path, line)
    values: dict[str, Any] = {name: cells[name] for name in FIELDS}
    values |= {"decision": kind, "was": tuple(cells["was"].split())}
    values["tags"] = () if kind in ("rejected", "withdrawn", "skipped") else tags
    try:
        values["shares"] = tuple(parse_shares(cells["shares"]).items())
        return Decision(**values)
    except ValueError:
        problem = "The time or the shares of this row cannot be read."
        remedy = "Write a time as 2027-01-04T10:00:00Z, and shares as NOUN=0.9 VERB=0.1."
        raise InputError(problem, remedy, path, line) from None
