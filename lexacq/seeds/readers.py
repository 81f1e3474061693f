"""Reading words and their tags from any one source, whatever its format."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.formats import FORMATS, format_of
from lexacq.seeds.json_words import read_mapping
from lexacq.seeds.limits import require_few_tags
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_map import unify_case
from lexacq.storage.files import checksum
from lexacq.storage.lexicon_rows import read_unedited
from lexacq.storage.run_record import read_record

logger = logging.getLogger(__name__)

# A file, a lexicon, a seed, or a mapping from a word to "NOUN VERB" or ["NOUN", "VERB"].
LexiconSource = StrPath | Seed | Mapping[str, str | Iterable[str] | Entry]


def load(source: LexiconSource, *, encoding: str | None = None) -> Lexicon:
    """Read a built lexicon, with its run record if that is beside it, or any plain dictionary.

    Args:
        source: A file in any format that a seed may have, or a mapping from words to tags.
            A guess that someone has corrected in the file becomes a seed entry.
        encoding: That of a text file, if it is not UTF-8.

    Example:
        >>> lexacq.load({"run": "NOUN VERB"})["run"].tags
        ('NOUN', 'VERB')
    """
    found = read_source(source, encoding)
    lexicon = Lexicon(found.entries, found.record, found.origin)
    require_entries(lexicon.tags, source)
    # Tags with probabilities were written by a program. Any others were typed.
    if all(entry.probabilities for entry in lexicon.values()):
        return lexicon
    return unify_case(lexicon, {tag for entry in lexicon.values() for tag in entry.probabilities})


def read_source(source: LexiconSource, encoding: str | None, *, as_seed: bool = False) -> Listing:
    """Read one source. `as_seed`, a file's guesses may be left out unread."""
    if isinstance(source, str | os.PathLike):
        return _read_file(Listing(source, encoding, as_seed))
    listing = Listing("the mapping")
    if isinstance(source, Lexicon):
        listing.entries, listing.record = dict(source.items()), source.record
        listing.origin = source.origin
    elif isinstance(source, Seed):
        listing.entries = {word: Entry(entry.tags) for word, entry in source.items()}
        listing.evidence, listing.origin = dict(source.items()), source.origin
    elif isinstance(source, Mapping):
        read_mapping(source, listing)
        listing.finish()
    else:
        raise InputError(f"{source!r:.60} is not a path or a mapping from words to tags.")
    return listing


def _read_file(listing: Listing) -> Listing:
    path = listing.path
    stored = read_record(path)
    if stored and Path(path).is_file() and stored.lexicon_sha256 == checksum(path):
        listing.entries, rows = read_unedited(path, seed_only=listing.as_seed)
        report_guesses(path, rows - len(listing.entries), KEEP_A_GUESS)
    else:
        FORMATS[format_of(path, listing.encoding)].read(listing)
        listing.finish()
        if stored and listing.as_seed:
            logger.warning(
                "%s was edited after it was built. A guess counts as corrected if its tags no "
                "longer match its probabilities, or if its source now says `seed`.",
                path,
            )
    if stored:
        listing.record = stored.record
        listing.origin = replace(stored.origin, untagged=listing.origin.untagged)
    return listing


def require_entries(tags: tuple[str, ...], source: object) -> None:
    """Refuse a source that gave no tags, or too many."""
    path = source if isinstance(source, str | os.PathLike) else None
    if not tags:
        remedy = "Write a word, a tab and its tags on each line, or confirm some guesses."
        raise InputError("There are no entries: no word has been given a tag.", remedy, path)
    require_few_tags(tags, path)
