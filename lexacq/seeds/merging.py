"""Gathering one seed from several sources."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from lexacq.corpus import clean_word
from lexacq.errors import InputError
from lexacq.lexicon import Origin
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import LexiconSource, read_source, require_entries
from lexacq.seeds.seed import Seed, SeedEntry
from lexacq.seeds.tag_map import TagMap, apply_tag_map, read_tag_map, unify_case
from lexacq.storage.lexicons import lexicon_files

SeedSource = LexiconSource | Sequence[LexiconSource]


def _sources(source: SeedSource) -> list[LexiconSource]:
    single = isinstance(source, str | os.PathLike | Mapping) or not isinstance(source, Iterable)
    return [source] if single else list(source)  # type: ignore[list-item, arg-type]


def seed_files(source: SeedSource | None) -> list[Path]:
    """The files that reading `source` reads, which no output may replace."""
    return [path for one in _sources(source or ()) for path in lexicon_files(one)]


def _ask_about_case(seed: Seed, settled: Collection[str]) -> None:
    """Tags that differ only in case may be a slip, but some tag sets tell them apart."""
    spellings = defaultdict(list)
    for tag in seed.tags:
        spellings[tag.upper()].append(tag)
    for tags in spellings.values():
        if len(tags) > 1 and any(tag not in settled for tag in tags):
            one, other = tags[:2]
            words = [next(word for word in seed if tag in seed[word].tags) for tag in (one, other)]
            raise InputError(
                f"The seed's tags {one} (of “{words[0]}”) and {other} (of “{words[1]}”) differ "
                "only in case. Are they one tag?",
                "If so, spell them alike. If not, give a --tag-map that maps each to itself.",
            )


def _joined(parts: list[Seed]) -> Seed:
    """The entries of `parts`, of which the later's tags win, and all that they held besides."""
    entries: dict[str, SeedEntry] = {}
    plain = TokenizerSettings("unicode")
    for part in parts:
        # A direction mark or a soft hyphen in one spelling must not defeat a correction.
        later = {clean_word(word, plain): entry for word, entry in part.items()} if entries else {}
        for word, earlier in entries.items():
            if word not in part and (entry := later.get(clean_word(word, plain))):
                entries[word] = SeedEntry(entry.tags, listed=entry.listed).replacing(earlier)
        entries |= {w: e.replacing(entries[w]) if w in entries else e for w, e in part.items()}
    origins = [part.origin for part in parts]
    untagged = {word: None for one in origins for word in one.untagged if word not in entries}
    lift_words = {word: None for one in origins for word in one.lift_words}
    names = {name: None for one in origins for name in one.category_names}
    return Seed(entries, Origin(tuple(untagged), tuple(lift_words), tuple(names)))


def read_seed(
    source: SeedSource, *, encoding: str | None = None, tag_map: TagMap | None = None
) -> Seed:
    """Read seeds in order. A later source's tags for a word replace an earlier one's."""
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    sources = _sources(source)
    parts = [read_source(one, encoding, as_seed=True) for one in sources]
    seed = _joined([part.seed() for part in parts])
    require_entries(seed.tags, sources[0] if len(sources) == 1 else None)
    # A build has asked about its own tags, which have probabilities, already.
    built = (tag for part in parts for e in part.entries.values() for tag in e.probabilities)
    settled = {*names.values(), *built}
    seed = unify_case(apply_tag_map(seed, names), settled)
    _ask_about_case(seed, settled)
    return seed
