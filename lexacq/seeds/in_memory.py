"""Seeds given in Python: mappings to tags or to counts, tagged sentences, and DataFrames."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from numbers import Real
from typing import Any
from unicodedata import normalize

from lexacq.errors import InputError
from lexacq.seeds import tagged_seed
from lexacq.seeds.json_words import read_mapping
from lexacq.seeds.listing import Listing
from lexacq.seeds.seed import Analysis
from lexacq.seeds.tables import word_list
from lexacq.seeds.tables.header import read_header
from lexacq.seeds.tables.rows import find_table
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.seeds.tagged import IN_MEMORY, from_tuples

_AS_COUNTS = 'Give whole numbers, as in {"can": {"AUX": 99, "NOUN": 1}}.'


def sources(source: Any) -> list[Any]:
    """The seeds in `source`, which may be one or several. A run of tagged sentences is one."""
    if _is_whole(source):
        return [source]
    items = [item if _is_whole(item) else list(item) for item in source]
    found: list[Any] = []
    for are_sentences, group in groupby(items, _is_sentence):
        run = list(group)
        found += [run] if are_sentences else run
    return found


def read(source: Any, listing: Listing) -> None:
    if isinstance(source, Mapping):
        _read_mapping(source, listing)
    elif is_frame(source):
        listing.path = "the DataFrame"
        _read_frame(source, listing)
    elif isinstance(source, Iterable):
        listing.path = IN_MEMORY
        tagged_seed.add_sentences(from_tuples(source, IN_MEMORY), listing)
    else:
        problem = f"{source!r:.60} is not a path, a mapping, a DataFrame or tagged sentences."
        raise InputError(problem)


def is_frame(source: object) -> bool:
    return hasattr(source, "itertuples")  # pandas is slow to load, and may not be installed


def _is_whole(source: object) -> bool:
    is_named = isinstance(source, str | os.PathLike | Mapping) or is_frame(source)
    return is_named or not isinstance(source, Iterable)


def _is_sentence(item: object) -> bool:
    """Unlike a list of sentences, a sentence has text one level down, or two."""
    if not isinstance(item, list):
        return False
    return not item or not isinstance(item[0], Iterable) or isinstance([*item[0], ""][0], str)


def _read_mapping(mapping: Mapping[Any, Any], listing: Listing) -> None:
    counted, listed = [], {}
    for key, value in mapping.items():
        if isinstance(value, Mapping):
            counted += [(key, tag, count) for tag, count in value.items()]
        elif isinstance(key, tuple) and len(key) == 2:  # a Counter of (word, tag)
            counted.append((key[0], key[1], value))
        else:
            listed[key] = value
    read_mapping(listed, listing)
    _add_counts(counted, listing)


def _add_counts(rows: Iterable[tuple[Any, Any, Any]], listing: Listing) -> None:
    counts: defaultdict[str, Counter[Analysis]] = defaultdict(Counter)
    for word, tag, count in rows:
        if not all(isinstance(text, str) and text.strip() for text in (word, tag)):
            raise InputError(f"{word!r:.40}: {tag!r:.40} is not a word with a tag.", _AS_COUNTS)
        if not isinstance(count, Real) or count < 0 or count % 1 != 0:
            raise InputError(f"{word!r:.40}: {count!r:.40} is not a count.", _AS_COUNTS)
        if count:
            analysis = Analysis(tag_of_name(normalize("NFC", tag)))
            counts[normalize("NFC", " ".join(word.split()))][analysis] += int(float(count))
    for word, found in counts.items():
        tagged_seed.add_counts(word, found, listing)


def _read_frame(frame: Any, listing: Listing) -> None:
    """A frame is a table, unless its columns are just a word, a tag and their count."""
    if any(frame.index.names) or frame.index.inferred_type == "string":
        unnamed = frame.index.names == [None]
        repeated = set(frame.index.names) <= set(frame.columns)
        frame = frame.reset_index(drop=repeated, names="word" if unnamed else None)
    names = list(map(str, frame.columns))
    rows: Iterator[Any] = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    header = read_header(names)
    if header and len(names) == 3 and (place := header.column("count")) is not None:
        _add_counts(((row[header.word], row[header.tags[0]], row[place]) for row in rows), listing)
        return
    cells = [(number, list(map(_cell, row))) for number, row in enumerate(rows, 1)]
    if table := find_table([(0, names), *cells] if header else cells):
        word_list.read_found([table], listing)


def _cell(value: object) -> str:
    """A value as a table's file would hold it."""
    if isinstance(value, Mapping):
        return " ".join(f"{key}={share}" for key, share in value.items())
    if isinstance(value, set | frozenset):
        value = sorted(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(tag_of_name(_cell(item)) for item in value)
    return normalize("NFC", str(value).strip())
