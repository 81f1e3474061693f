"""Reading words and their tags from any one source, whatever its format."""

import codecs
import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexacq.corpus.decoding import read_blocks
from lexacq.errors import InputError, StrPath
from lexacq.evidence import SeedEntry
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TagColumn
from lexacq.seeds import decision_files, formats, in_memory
from lexacq.seeds.limits import require_few_tags
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.precedence import merge
from lexacq.seeds.seed import Seed, lexicon_of, seed_of
from lexacq.seeds.tables.compounds import TagSyntax
from lexacq.seeds.tag_map import unify_case
from lexacq.storage.files import checksum, is_own_output
from lexacq.storage.lexicon_rows import read_unedited
from lexacq.storage.run_record import read_record

# A file, a lexicon, a seed, or a mapping from a word to "NOUN VERB" or ["NOUN", "VERB"].
LexiconSource = StrPath | Seed | Mapping[str, str | Iterable[str] | Entry]

# How each text file that lexacq writes for people begins.
_OWN_START = re.compile(rb'word\ttags[\t\r\n]|\{\s*"format_version"')
_MARKED_START = re.compile(rb'word\ttags\t(?:source|confirmed)|\{\s*"format_version"')
_START_LENGTH = 1000


def load(
    source: LexiconSource,
    *,
    encoding: str | None = None,
    column: TagColumn | None = None,
    writing_system: str | None = None,
) -> Lexicon:
    """Read a built lexicon, with its run record if that is beside it, or any plain dictionary.

    Args:
        source: A file in any format that a seed may have, or a mapping from words to tags.
            A guess that someone has corrected in the file becomes a seed entry.
        encoding: That of a text file, if it is not UTF-8.
        column: Which tags of CoNLL-U to read, "upos" or "xpos".
        writing_system: Which of a dictionary's writing systems to read.

    Example:
        >>> lexacq.load({"run": "NOUN VERB"})["run"].tags
        ('NOUN', 'VERB')
    """
    found = Listing("the mapping", encoding, column=column, writing_system=writing_system)
    read_source(source, found)
    finish([found])
    lexicon = _lexicon(found)
    require_entries(lexicon.tags, source)
    # Tags with probabilities were written by a program. Any others were typed.
    if all(entry.probabilities for entry in lexicon.values()):
        return lexicon
    return unify_case(lexicon, {tag for entry in lexicon.values() for tag in entry.probabilities})


def _lexicon(found: Listing) -> Lexicon:
    if not (found.edits or found.is_log):
        entries = found.entries | {
            word: _with_evidence(found.entries[word], said, found.is_own)
            for word, said in found.evidence.items()
        }
        return Lexicon(entries, found.record, found.origin, found.evidence)
    merged = merge([found.part()])
    entries = {w: e for w, e in found.entries.items() if e.source != "seed" or w in merged.entries}
    for word, said in merged.entries.items():
        entry = entries.get(word)
        if entry or found.is_log:
            kept = entry if entry and set(entry.tags) == set(said.tags) else Entry(said.tags)
            entries[word] = _with_evidence(kept, said, bool(kept.probabilities))
    origin = replace(found.origin, decisions=merged.decisions)
    return lexicon_of(entries, found.record, Seed(merged.entries, origin))


def _with_evidence(entry: Entry, said: SeedEntry, is_built: bool) -> Entry:
    """Fill in what an entry has room for. A built one has its lemma and features already."""
    if is_built or not said.analyses:
        return entry if entry.listed == said.listed else replace(entry, listed=said.listed)
    lemma = next((one.lemma for one in said.analyses if one.lemma), "")
    values: dict[str, set[str]] = {}
    for feature in filter(None, "|".join(one.features for one in said.analyses).split("|")):
        name, _, given = feature.partition("=")
        values.setdefault(name, set()).update(given.split(","))
    features = "|".join(f"{n}={','.join(sorted(values[n]))}" for n in sorted(values, key=str.lower))
    sure = float(bool(lemma))
    return replace(entry, lemma=lemma, lemma_confidence=sure, features=features, listed=said.listed)


def read_source(source: LexiconSource, listing: Listing) -> None:
    """Fill `listing` from one source. `finish` must follow."""
    if isinstance(source, str | os.PathLike):
        listing.path = source
        _read_file(listing)
    elif isinstance(source, Lexicon):
        listing.path, listing.record = "the lexicon", source.record
        _read_built(source, listing)
    elif isinstance(source, Seed):
        listing.path = "the seed"
        entries = {word: Entry(said.tags, listed=said.listed) for word, said in source.items()}
        _read_built(Lexicon(entries, None, source.origin, source.entries), listing)
    else:
        in_memory.read(source, listing)


def finish(listings: list[Listing]) -> None:
    """Read the tags that were typed into tables, in the light of those of all the sources."""
    if any(listing.pending for listing in listings):
        found = {entry.tags for listing in listings for entry in listing.entries.values()}
        found |= {one.tags for listing in listings for one in listing.recorded}
        cells = sum((listing.cells for listing in listings), Counter())
        syntax = TagSyntax(cells, set().union(*found))
        for listing in listings:
            for add_rows in listing.pending:
                add_rows(syntax)
    for listing in listings:
        listing.finish()


def _read_built(lexicon: Lexicon, listing: Listing) -> None:
    """A row that differs from the seed which it was built from counts as typed."""
    seed = seed_of(lexicon)
    listing.entries, listing.evidence = dict(lexicon.items()), dict(seed.items())
    listing.origin, listing.is_own = (seed if listing.as_seed else lexicon).origin, True
    evidence = lexicon.evidence
    listing.carried = {w for w in seed if w in evidence and {*evidence[w].tags} == {*seed[w].tags}}
    if listing.as_seed:
        report_guesses(listing.path, len(lexicon) - len(seed), KEEP_A_GUESS)


def _read_file(listing: Listing) -> None:
    path = listing.path
    if stored := read_record(path):
        listing.record, listing.origin, listing.stored = stored.record, stored.origin, stored.seed
        if listing.as_seed and stored.record:
            listing.origin = replace(stored.origin, tokenizer=stored.record.settings.tokenizer)
    if stored and Path(path).is_file() and stored.lexicon_sha256 == checksum(path):
        entries, rows = read_unedited(path, seed_only=listing.as_seed)
        report_guesses(path, rows - len(entries), KEEP_A_GUESS)
        listing.entries, listing.is_own = entries, True
        listing.carried = {word for word, entry in entries.items() if entry.source == "seed"}
        listing.evidence = {w: said for w, said in stored.seed.items() if w in listing.carried}
        return
    start = _start_of(path)
    if decision_files.is_log(start) and decision_files.read_log(listing):
        return
    listing.encoding = encoding_of(path, listing.encoding)
    if stored or _MARKED_START.match(start):
        listing.format = None  # that of the user's seeds would read guesses as entries
    formats.read_file(listing)


def _start_of(path: StrPath) -> bytes:
    """Of a pipe, which can be read only once, nothing."""
    if not (Path(path).is_file() and os.access(path, os.R_OK)):
        return b""
    with Path(path).open("rb") as file:
        return file.read(_START_LENGTH).removeprefix(codecs.BOM_UTF8)


def encoding_of(path: StrPath, encoding: str | None) -> str | None:
    """The user's `encoding`, unless this is a file of ours that is still in UTF-8."""
    start = _start_of(path)
    if encoding and start and (_OWN_START.match(start) or is_own_output(Path(path))):
        with suppress(InputError):  # a spreadsheet has saved it in another
            deque(read_blocks(path), 0)
            return None
    return encoding


def require_entries(tags: tuple[str, ...], source: object) -> None:
    """Refuse a source that gave no tags, or too many."""
    path = source if isinstance(source, str | os.PathLike) else None
    if not tags:
        remedy = "Write a word, a tab and its tags on each line, or confirm some guesses."
        raise InputError("There are no entries: no word has been given a tag.", remedy, path)
    require_few_tags(tags, path)
