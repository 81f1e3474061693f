"""Reading words and their tags from any one source, whatever its format."""

import logging
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.json_words import read_json
from lexacq.seeds.limits import require_few_tags, require_short_list
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.recognising import format_of
from lexacq.seeds.tables.word_list import read_word_list
from lexacq.seeds.tag_cells import split_tags
from lexacq.seeds.toolbox import read_toolbox
from lexacq.storage.files import checksum
from lexacq.storage.lexicon_rows import read_unedited
from lexacq.storage.run_record import read_record

logger = logging.getLogger(__name__)

# A file, a lexicon, or a mapping from a word to "NOUN VERB" or ["NOUN", "VERB"].
LexiconSource = StrPath | Mapping[str, str | Iterable[str] | Entry]

_SURROGATE = re.compile("[\ud800-\udfff]")


def _from_mapping(
    mapping: Mapping[str, str | Iterable[str] | Entry], path: StrPath | None = None
) -> Lexicon:
    listing = Listing(path or "the mapping")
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
    return listing.finish()


def _is_text(value: object) -> bool:
    """A string that can be written: JSON and Python both allow half of a surrogate pair."""
    return isinstance(value, str) and (value.isprintable() or not _SURROGATE.search(value))


def _from_conllu(path: StrPath, encoding: str | None) -> Lexicon:
    from lexacq.seeds.tagged import read_tagged

    listing = Listing(path)
    tokens = (token for sentence in read_tagged(path, encoding=encoding) for token in sentence)
    for word, tag in dict.fromkeys((token.word, token.tag) for token in tokens):
        listing.add_categories(word, [tag])
    return listing.finish()


def _by_content(path: StrPath, encoding: str | None, as_seed: bool) -> Lexicon:
    match format_of(path, encoding):
        case "xml":
            from lexacq.seeds.lift import read_lift

            return read_lift(path)
        case "toolbox":
            return read_toolbox(path, encoding)
        case "conllu":
            return _from_conllu(path, encoding)
        case "json":
            require_short_list(path, encoding)
            return _from_mapping(read_json(path, encoding), path)
        case "table":
            require_short_list(path, encoding)
    return read_word_list(path, encoding=encoding, as_seed=as_seed)


def _from_file(path: StrPath, encoding: str | None, as_seed: bool) -> Lexicon:
    stored = read_record(path)
    if stored and Path(path).is_file() and stored.lexicon_sha256 == checksum(path):
        entries, rows = read_unedited(path, seed_only=as_seed)
        report_guesses(path, rows - len(entries), KEEP_A_GUESS)
        return Lexicon(entries, stored.record, stored.origin)
    lexicon = _by_content(path, encoding, as_seed)
    if stored is None:
        return lexicon
    if as_seed:
        logger.warning(
            "%s was edited after it was built. A guess counts as corrected if its tags no longer "
            "match its probabilities, or if its source now says `seed`.",
            path,
        )
    origin = replace(stored.origin, untagged=lexicon.origin.untagged)
    return Lexicon(lexicon.entries, stored.record, origin)


def read_dictionary(
    source: LexiconSource, *, encoding: str | None = None, as_seed: bool = False
) -> Lexicon:
    """Read one source. `as_seed`, a file's guesses may be left out unread."""
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, Mapping):
        return _from_mapping(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{source!r:.60} is not a path or a mapping from words to tags.")
    return _from_file(source, encoding, as_seed)


def require_entries(lexicon: Lexicon, source: object) -> Lexicon:
    """Refuse a lexicon with no entries or too many tags."""
    path = source if isinstance(source, str | os.PathLike) else None
    if not lexicon:
        remedy = "Write a word, a tab and its tags on each line, or confirm some guesses."
        raise InputError("There are no entries: no word has been given a tag.", remedy, path)
    require_few_tags(lexicon.tags, path)
    return lexicon
