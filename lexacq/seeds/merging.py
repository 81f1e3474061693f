"""The seed: what people have said of words, gathered from one or more sources."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from lexacq.corpus import clean_word
from lexacq.errors import InputError
from lexacq.lexicon import Entry, Lexicon, Origin
from lexacq.options import TokenizerSettings
from lexacq.seeds.listing import KEEP_A_GUESS, report_guesses
from lexacq.seeds.readers import LexiconSource, read_dictionary, require_entries
from lexacq.seeds.stored import lexicon_files
from lexacq.seeds.tag_map import TagMap, apply_tag_map, read_tag_map, unify_case

SeedSource = LexiconSource | Sequence[LexiconSource]


def _sources(source: SeedSource) -> list[LexiconSource]:
    single = isinstance(source, str | os.PathLike | Mapping) or not isinstance(source, Iterable)
    return [source] if single else list(source)  # type: ignore[list-item, arg-type]


def seed_files(source: SeedSource | None) -> list[Path]:
    """The files that reading `source` reads, which no output may replace."""
    return [path for one in _sources(source or ()) for path in lexicon_files(one)]


def _ask_about_case(seed: Lexicon, settled: Collection[str]) -> None:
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


def _joined(parts: list[Lexicon]) -> Lexicon:
    """The seed entries of `parts`, of which the later win, and all that they held besides."""
    entries: dict[str, Entry] = {}
    for part in parts:
        given = {word: Entry(e.tags) for word, e in part.items() if e.source == "seed"}
        report_guesses("the seed", len(part) - len(given), KEEP_A_GUESS)
        if entries:
            # A direction mark or a soft hyphen in one spelling must not defeat a correction.
            plain = TokenizerSettings("unicode")
            later = {clean_word(word, plain): entry for word, entry in given.items()}
            entries = {w: later.get(clean_word(w, plain), e) for w, e in entries.items()}
        entries |= given
    origin = Origin(
        _distinct(word for part in parts for word in part.origin.untagged if word not in entries),
        _distinct(word for part in parts for word in part.origin.lift_words),
        _distinct(name for part in parts for name in part.origin.category_names),
    )
    return Lexicon(entries, origin=origin)


def _distinct(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def read_seed(
    source: SeedSource, *, encoding: str | None = None, tag_map: TagMap | None = None
) -> Lexicon:
    """Read seeds in order. A later source's entry for a word replaces an earlier one's."""
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    sources = _sources(source)
    parts = [read_dictionary(one, encoding=encoding, as_seed=True) for one in sources]
    seed = require_entries(_joined(parts), sources[0] if len(sources) == 1 else None)
    # A build has asked about its own tags, which have probabilities, already.
    built = (tag for part in parts for entry in part.values() for tag in entry.probabilities)
    settled = {*names.values(), *built}
    seed = unify_case(apply_tag_map(seed, names), settled)
    _ask_about_case(seed, settled)
    return seed
