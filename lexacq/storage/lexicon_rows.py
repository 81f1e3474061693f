"""The columns of a lexicon, and how a row shows that someone has corrected it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from sys import intern
from typing import Literal

from lexacq.errors import StrPath
from lexacq.lexicon import Entry, Lexicon

COLUMNS = ("word", "tags", "source", "count", "confidence", "probabilities", "cluster")
# The shares of a word's own tags have four decimals, and those of other tags three. So the row
# remembers what was guessed, wherever it is copied, when someone adds or removes a tag.
CHOSEN_DECIMALS, OTHER_DECIMALS = 4, 3


def format_shares(entry: Entry) -> str:
    """The `probabilities` cell. Tags whose shares are unknown have equal ones."""
    tags, shares = entry.tags, entry.probabilities
    unknown = 0.0 if shares else 1 / len(tags)
    cells = [f"{tag}={abs(shares.get(tag, unknown)):.{CHOSEN_DECIMALS}f}" for tag in tags]
    if len(shares) > 1 or tags[0] not in shares:
        cells += [f"{t}={abs(p):.{OTHER_DECIMALS}f}" for t, p in shares.items() if t not in tags]
    return " ".join(cells)


def format_lines(lexicon: Lexicon) -> Iterator[str]:
    yield "\t".join(COLUMNS) + "\n"
    for word, entry in lexicon.entries.items():
        confidence = "1" if entry.source == "seed" else f"{abs(entry.confidence):.4f}"
        yield (
            f"{word}\t{' '.join(entry.tags)}\t{entry.source}\t{entry.count}\t{confidence}\t"
            f"{format_shares(entry)}\t{entry.cluster}\n"
        )


def read_unedited(path: StrPath, *, seed_only: bool) -> tuple[dict[str, Entry], int]:
    """The entries of a file that is just as `format_lines` wrote it, and its number of rows."""
    entries, rows = {}, 0
    tags_in = cache(lambda cell: tuple(cell.split()))
    with Path(path).open(encoding="utf-8", newline="\n") as file:
        file.readline()
        for line in file:
            rows += 1
            word, tags, source, count, confidence, cell, cluster = line.split("\t")
            kind: Literal["seed", "inferred"] = "seed" if source == "seed" else "inferred"
            if seed_only and kind != "seed":
                continue
            shares = {}
            for item in cell.split():
                tag, _, share = item.rpartition("=")
                shares[intern(tag)] = float(share)
            bits = intern(cluster[:-1])
            entries[word] = Entry(tags_in(tags), kind, int(count), float(confidence), shares, bits)
    return entries, rows
