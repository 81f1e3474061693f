"""Gathering one seed from several sources."""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from lexacq.dictionary import joined
from lexacq.errors import InputError
from lexacq.lexicon import Origin
from lexacq.options import TagColumn
from lexacq.seeds import flextext_names, in_memory
from lexacq.seeds.listing import Listing
from lexacq.seeds.precedence import Merged, Part, merge
from lexacq.seeds.readers import LexiconSource, finish, read_source, require_entries
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.seeds.tag_map import (
    TagMap,
    case_names,
    fit_tag_map,
    read_tag_map,
    rename_tags,
    still_to_rename,
    unify_case,
)
from lexacq.storage.lexicons import lexicon_files
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

SeedSource = LexiconSource | Sequence[LexiconSource]
MOST_SHOWN = 50  # disagreements


def seed_files(source: SeedSource | None) -> list[Path]:
    """The files that reading `source` reads, which no output may replace."""
    sources = [] if source is None else in_memory.sources(source)
    return [path for one in sources for path in lexicon_files(one)]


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


def _tags(part: Part) -> set[str]:
    decisions = (*part.seed.origin.decisions, *part.edits)
    return {*part.seed.tags, *(tag for one in decisions for tag in one.tags)}


def _renamed(part: Part, names: Mapping[str, str]) -> Part:
    tag_of = {old: tag_of_name(new) for old, new in names.items()}
    edits = [one.renamed(tag_of) for one in part.edits]
    return replace(part, seed=rename_tags(part.seed, names), edits=edits)


def _mapped(parts: list[Part], names: dict[str, str]) -> list[Part]:
    """Rename tags by a user's map, but not again in the files of a build that did so."""
    due = [still_to_rename(names, part.seed.origin, _tags(part)) for part in parts]
    tags = {t for part, rest in zip(parts, due, strict=True) if rest == names for t in _tags(part)}
    fitted = fit_tag_map(names, sorted(tags))
    return [
        _renamed(part, fitted if rest == names else rest)
        for part, rest in zip(parts, due, strict=True)
    ]


def _origin(origins: list[Origin], merged: Merged, names: dict[str, str]) -> Origin:
    def gathered(name: str) -> Any:
        return tuple(dict.fromkeys(item for one in origins for item in getattr(one, name)))

    return Origin(
        untagged=tuple(word for word in gathered("untagged") if word not in merged.entries),
        category_names=gathered("category_names"),
        dictionaries=joined(dictionary for one in origins for dictionary in one.dictionaries),
        splits=tuple({split[0]: split for one in origins for split in one.splits}.values()),
        column=next((one.column for one in reversed(origins) if one.column), None),
        decisions=merged.decisions,
        disagreements=merged.disagreements,
        tokenizer=next((one.tokenizer for one in reversed(origins) if one.tokenizer), None),
        tag_map={old: new for one in origins for old, new in (one.tag_map or {}).items()} | names,
        counted=merged.counted,
    )


def _copied(listing: Listing) -> set[str]:
    return listing.carried.difference(edit.word for edit in listing.edits)


def _report_unread(listing: Listing, seed: Seed) -> None:
    decided = {one.word for one in seed.origin.decisions}
    if lost := [word for word in listing.unread if word not in seed and word not in decided]:
        logger.warning(
            "%s was made from seed words that this build lacks: %s. Give their files too.",
            listing.path,
            some(lost),
        )


def _report(disagreements: Sequence[str]) -> None:
    lines = list(disagreements[:MOST_SHOWN])
    if more := len(disagreements) - len(lines):
        lines.append(f"and {more:,} more, which a build lists in its run record")
    if lines:
        logger.warning("The seeds disagree. These answers were taken:\n  %s", "\n  ".join(lines))


def read_seed(
    source: SeedSource,
    *,
    encoding: str | None = None,
    tag_map: TagMap | None = None,
    column: TagColumn | None = None,
    seed_format: str | None = None,
    writing_system: str | None = None,
    allow_empty: bool = False,
) -> Seed:
    """Read seeds and decisions, and merge them by the rule in `precedence`."""
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    sources = in_memory.sources(source)
    listings = [
        Listing("the mapping", encoding, True, column, seed_format, writing_system) for _ in sources
    ]
    for one, listing in zip(sources, listings, strict=True):
        read_source(one, listing)
    finish(listings)
    flextext_names.spell_out(listings, names)
    parts = _mapped([listing.part() for listing in listings], names)
    # A build has asked about its own tags already, and a plain file's are literal.
    built = (
        listing.entries[word].tags
        for listing in listings
        for word in (listing.entries if listing.format == "plain" else _copied(listing))
    )
    settled = {*names.values(), *chain.from_iterable(built)}
    spellings = case_names(set().union(*map(_tags, parts)), settled)
    merged = merge([_renamed(part, spellings) for part in parts])
    origin = _origin([part.seed.origin for part in parts], merged, names)
    seed = Seed(merged.entries, origin)
    if seed or not allow_empty:
        require_entries(seed.tags, sources[0] if len(sources) == 1 else None)
    seed = unify_case(seed, settled)
    _ask_about_case(seed, settled)
    for listing in listings:
        _report_unread(listing, seed)
    _report(merged.disagreements)
    return seed
