"""Words that are mapped to their tags: in Python, in JSON, or by `export --format json`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from lexacq.corpus.decoding import read_text
from lexacq.errors import InputError, StrPath
from lexacq.evidence import SeedEntry
from lexacq.lexicon import Entry, Origin
from lexacq.seeds.built_rows import Cells, migrated
from lexacq.seeds.edits import read_built
from lexacq.seeds.limits import require_short_list
from lexacq.seeds.listing import Listing
from lexacq.seeds.tag_cells import split_tags
from lexacq.storage.lexicon_rows import exact_shares
from lexacq.storage.run_record import FORMAT_VERSION
from lexacq.storage.versioned import refusing_damage, revive

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class _Word:
    tags: tuple[str, ...]
    source: str = ""
    written: str = ""
    check: str = ""
    count: int = 0
    confidence: float = 1.0
    probabilities: dict[str, float] = field(default_factory=dict)
    cluster: str = ""
    lemma: str = ""
    lemma_confidence: float = 0.0
    features: str = ""


@dataclass(frozen=True)
class _Export:
    words: dict[str, _Word]
    origin: Origin = Origin()  # noqa: RUF009
    seed: dict[str, SeedEntry] = field(default_factory=dict)


def read(listing: Listing) -> None:
    path = listing.path
    require_short_list(path, listing.encoding)
    remedy = 'Write one object, as in {"run": ["NOUN", "VERB"]}.'
    with refusing_damage("This JSON cannot be read: {}.", remedy, path):
        # A word that is listed twice must not lose its first tags unseen.
        found = json.loads(read_text(path, listing.encoding), object_pairs_hook=_distinct)
        if not isinstance(found, dict):
            raise ValueError("it is not an object")
        if isinstance(found.get("format_version"), int):
            export = revive(found, _Export, FORMAT_VERSION, path)
            listing.origin, listing.stored = export.origin, export.seed
            read_built(_rows(export), listing, is_sheet=False)
            return
    read_mapping(found, listing, path)


def _rows(export: _Export) -> Iterator[tuple[int, Cells]]:
    for line, (word, one) in enumerate(export.words.items(), 2):
        names = (*one.tags, *one.probabilities)
        if any(tag.split() != [tag] for tag in names) or not all(map(_is_text, (word, *names))):
            raise ValueError(f"a tag in {list(one.tags)} is empty or holds a space")
        marks = one.source, one.written, one.check
        numbers = str(one.count), repr(one.confidence), exact_shares(one.probabilities)
        analysis = one.lemma, repr(one.lemma_confidence), one.features
        row = Cells(
            normalize("NFC", word), " ".join(one.tags), *marks, *numbers, one.cluster, *analysis
        )
        yield line, row if one.written else migrated(row, marked=False)


def _distinct(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if members.setdefault(name, value) != value:
            raise ValueError(f"{name!r} is listed twice")
    return members


def read_mapping(mapping: Mapping[str, Any], listing: Listing, path: StrPath | None = None) -> None:
    """Add words that are mapped to "NOUN VERB", to ["NOUN", "VERB"] or to an entry."""
    for word, given in mapping.items():
        tags = given.tags if isinstance(given, Entry) else given
        tags = split_tags(tags) if isinstance(tags, str) else tags
        is_list = isinstance(tags, Iterable) and not isinstance(tags, dict)
        names: list[Any] = list(tags) if is_list else [tags]
        if not all(map(_is_text, (word, *names))) or not word.strip():
            remedy = 'Map each word to its tags, as in {"run": ["NOUN", "VERB"]}.'
            raise InputError(f"{word!r:.40}: {given!r:.40} is not a word with tags.", remedy, path)
        word = normalize("NFC", " ".join(word.split()))
        if isinstance(given, Entry):
            listing.add(word, given)
        else:
            # A set has no order of its own, and the same input must give the same bytes.
            names = sorted(names) if isinstance(tags, set | frozenset) else names
            listing.add_categories(word, (normalize("NFC", name) for name in names))


def _is_text(value: object) -> bool:
    """A string that can be written: JSON and Python both allow half of a surrogate pair."""
    return isinstance(value, str) and (value.isprintable() or not _SURROGATE.search(value))
