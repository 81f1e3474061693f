"""A sheet from `suggest --random` that someone has filled in, or a log of such a check."""

from contextlib import suppress
from typing import NamedTuple

from lexacq.errors import InputError, StrPath
from lexacq.evidence import AT_RANDOM
from lexacq.seeds.decision_files import holds_decisions
from lexacq.seeds.merging import read_seed
from lexacq.seeds.readers import encoding_of
from lexacq.seeds.tables.answers import parse_count
from lexacq.seeds.tables.rows import read_tables
from lexacq.seeds.tag_map import TagMap

FRESH_SAMPLE = (
    "Draw a fresh sample with `lexacq suggest --random`, and the build's corpus and seed."
)


__all__ = ["AT_RANDOM", "FRESH_SAMPLE", "Sample", "read_sample"]


class Sample(NamedTuple):
    tags: dict[str, tuple[str, ...]]  # of every word drawn; empty for one that was left blank
    counts: dict[str, int]  # in the corpus that they were drawn from, where the sheet says


def read_sample(
    path: StrPath, *, encoding: str | None = None, tag_map: TagMap | None = None
) -> Sample:
    """Read a random sample, and refuse words that were chosen in any other way."""
    words: list[str] = []
    counts = {}
    for table in read_tables(path, encoding=encoding_of(path, encoding)):
        if not (header := table.header):
            continue
        if holds_decisions(header):
            words += read_seed(path, encoding=encoding, allow_empty=True).origin.sample
            continue
        for line, cells in table.rows:
            row = dict(zip(header.names, cells, strict=False))
            word = row.get(header.names[header.word])
            if not word or row.get("chosen") == "chosen":  # a note, or the header again
                continue
            if row.get("chosen", "").lower() != AT_RANDOM:
                problem = f"The column `chosen` does not say that “{word[:40]}” is {AT_RANDOM}."
                raise InputError(problem, FRESH_SAMPLE, path, line)
            words.append(word)
            with suppress(ValueError):
                counts[word] = parse_count(row.get("count") or "unknown")
    if not words:
        raise InputError("This is not a sheet of words drawn at random.", FRESH_SAMPLE, path)
    seed = read_seed(path, encoding=encoding, tag_map=tag_map)
    return Sample({word: seed[word].tags if word in seed else () for word in words}, counts)
