"""The columns of a lexicon, and the two that show what someone has changed in a row."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from sys import intern
from typing import Literal
from zlib import crc32

from lexacq.errors import StrPath
from lexacq.lexicon import Entry, Lexicon

# `written` repeats the source and the tags. `check` sums up tags, shares, lemma and features.
MARKS = ("written", "check")


def parse_chance(text: str) -> float:
    """A number from 0 to 1, perhaps with a spreadsheet's decimal comma; else a ValueError."""
    chance = float(text.replace(",", "."))
    if not 0 <= chance <= 1:
        raise ValueError(text)
    return chance


def split_shares(cell: str) -> dict[str, str]:
    """Each tag's share, as it is spelt."""
    return dict([item.rpartition("=")[::2] for item in cell.split()])


def parse_shares(cell: str) -> dict[str, float]:
    """A cell such as `NOUN=0.9 VERB=0.1`; else a ValueError."""
    if "" in (shares := split_shares(cell)):
        raise ValueError(cell)
    return {intern(tag): parse_chance(share) for tag, share in shares.items()}


def format_shares(entry: Entry) -> str:
    """The `probabilities` cell. Tags whose shares are unknown have equal ones."""
    shares: Mapping[str, float] = entry.probabilities
    if tuple(shares)[: len(entry.tags)] != entry.tags:  # a build puts them first already
        shares = dict.fromkeys(entry.tags, 0.0 if shares else 1 / len(entry.tags)) | dict(shares)
    return " ".join([f"{tag}={abs(share):.3f}" for tag, share in shares.items()])


def exact_shares(shares: Mapping[str, float]) -> str:
    return " ".join([f"{tag}={float(share)!r}" for tag, share in shares.items()])


def format_check(tags: Sequence[str], shares: str, lemma: str = "", features: str = "") -> str:
    """The `check` cell. The shares' checksum leaves out the tags' names, which may be changed."""
    others = split_shares(shares)
    numbers = [others.pop(tag, "") for tag in tags] + sorted(others.values())
    check = f"{tags_check(' '.join(tags))}-{_checksum(' '.join(numbers))}"
    return f"{check}-{_checksum(lemma)}-{_checksum(features)}" if lemma or features else check


@lru_cache(maxsize=4096)
def tags_check(tags: str) -> str:
    """The first part of `check`. Its letter keeps a spreadsheet from seeing a number or a date."""
    return f"t{_checksum(tags)}"


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')) >> 8:06x}" if text else ""


def format_marks(entry: Entry, shares: str) -> tuple[str, str]:
    """The cells of `MARKS`, for an entry whose shares are written so."""
    check = format_check(entry.tags, shares, entry.lemma, entry.features)
    return f"{entry.source} {' '.join(entry.tags)}", check


def format_lines(lexicon: Lexicon) -> Iterator[str]:
    yield "\t".join(("word", *lexicon.columns, *MARKS)) + "\n"
    has_lemmas, has_features = "lemma" in lexicon.columns, "features" in lexicon.columns
    for word, entry in lexicon.entries.items():
        confidence = "1" if entry.source == "seed" else f"{abs(entry.confidence):.4f}"
        shares = format_shares(entry)
        cells = [word, " ".join(entry.tags), entry.source, str(entry.count), confidence, shares]
        cells.append(entry.cluster)
        if has_lemmas:
            cells += entry.lemma, f"{abs(entry.lemma_confidence):.4f}"
        if has_features:
            cells.append(entry.features)
        cells += format_marks(entry, shares)
        yield "\t".join(cells) + "\n"


def read_unedited(path: StrPath, *, seed_only: bool) -> tuple[dict[str, Entry], int]:
    """The entries of a file that is just as lexacq wrote it, and its number of rows."""
    entries, rows = {}, 0
    tags_in = cache(lambda cell: tuple(cell.split()))
    with Path(path).open(encoding="utf-8", newline="\n") as file:
        names = file.readline().split()
        optional = ("lemma", "lemma_confidence", "features")
        pick = itemgetter(*range(7), *(names.index(n) if n in names else -1 for n in optional))
        for line in file:
            rows += 1
            cells = pick(f"{line[:-1]}\t".split("\t"))
            word, tags, source, count, confidence, cell, cluster, lemma, sure, features = cells
            kind: Literal["seed", "inferred"] = "seed" if source == "seed" else "inferred"
            if seed_only and kind != "seed":
                continue
            shares = {}
            for item in cell.split():
                tag, _, share = item.rpartition("=")
                shares[intern(tag)] = float(share)
            given = tags_in(tags), kind, int(count), float(confidence), shares, intern(cluster)
            analysis = lemma, float(sure or 0), intern(features)
            entries[word] = Entry(*given, *analysis)
    return entries, rows
