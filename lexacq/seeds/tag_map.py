"""Tag maps, which rename and merge tags."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, takewhile
from typing import TypeVar
from unicodedata import normalize

from lexacq.corpus.decoding import read_lines
from lexacq.corpus.workbook import is_workbook, read_sheets
from lexacq.errors import InputError, StrPath
from lexacq.evidence import renamed_shares, renamed_tags
from lexacq.lexicon import Entry, Lexicon, Origin
from lexacq.seeds.seed import Seed
from lexacq.seeds.tables.layout import named_columns
from lexacq.seeds.tables.rows import DASH, Row, find_table, main_tables, read_csv
from lexacq.seeds.tables.titles import report_headings
from lexacq.seeds.tag_cells import tag_of_name, universal_tag
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

TagMap = StrPath | Mapping[str, str]
Words = TypeVar("Words", Lexicon, Seed)

REMEDY = "Write the old tag, a tab and the new tag on each line."
COLUMNS = (
    ("old", "oldtag", "oldtags", "oldname", "from", "source", "sourcetag", "original"),
    ("new", "newtag", "newtags", "newname", "to", "target", "targettag", "renamed"),
)
MAX_LINES = 100_000  # the richest morphological tag sets have a few thousand tags
UNQUOTED = re.compile(r'^"(.*\w.*)"$')


def _split(lines: list[str], path: StrPath) -> Iterable[Row]:
    """Cut at the first separator that most lines have: tags may hold the later ones."""
    lines = [line if "\t" in line else DASH.sub("\t", line) for line in lines]
    filled = [line.strip() for line in lines if line.strip() and not line.startswith("# ")]
    for separator in "\t;,":
        if 2 * sum(separator in line[1:-1] for line in filled) >= len(filled):
            if separator != "\t":
                return read_csv(lines, separator, path)
            return enumerate((line.split("\t") for line in lines), 1)
    return enumerate(map(str.split, lines), 1)


def _rows(path: StrPath, encoding: str | None) -> Iterator[Row]:
    """The filled cells of each row, or those in the two columns that a header names."""
    if is_workbook(path):
        sheets: Iterable[Iterable[Row]] = read_sheets(path)
    else:
        sheets = [_split(list(islice(read_lines(path, encoding), MAX_LINES + 1)), path)]
    tables = [table for rows in sheets if (table := find_table(rows, COLUMNS))]
    for table in main_tables(tables, path):
        rows = named_columns(table.rows, table.header, path) if table.header else table.rows
        for line, cells in rows:
            if line > MAX_LINES:
                raise InputError(f"A tag map may have {MAX_LINES:,} lines.", REMEDY, path)
            yield line, [UNQUOTED.sub(r"\1", cell.strip()) for cell in cells if cell.strip()]


def _pairs(path: StrPath, encoding: str | None) -> Iterator[Row]:
    rows = [(line, cells) for line, cells in _rows(path, encoding) if cells]
    rows = [row for row in rows if len(row[1]) == 2 or not row[1][0].startswith("#")]
    titles = [cells[0] for _, cells in takewhile(lambda row: len(row[1]) == 1, rows)]
    if len(titles) == len(rows):
        raise InputError("This tag map has no pair of tags.", REMEDY, path)
    report_headings(path, titles)
    return iter(rows[len(titles) :])


def read_tag_map(source: TagMap, *, encoding: str | None = None) -> dict[str, str]:
    """The new name of each old tag. A new name keeps its spaces."""
    rows: Iterable[tuple[int | None, list[str]]]
    if isinstance(source, Mapping):
        path, rows = None, [(None, [str(old), str(new)]) for old, new in source.items()]
    else:
        path, rows = source, _pairs(source, encoding)
    names: dict[str, str] = {}
    for line, row in rows:
        cells = [normalize("NFC", " ".join(cell.split())) for cell in row if cell.strip()]
        if len(cells) != 2:
            raise InputError(f"“{' '.join(cells)[:60]}” is not a pair of tags.", REMEDY, path, line)
        old, new = tag_of_name(cells[0]), cells[1]
        if names.setdefault(old, new) != new:
            problem = f"{old} is renamed both {names[old]} and {new}."
            raise InputError(problem, "Keep one of the two lines.", path, line)
    return names


def apply_tag_map(lexicon: Words, names: dict[str, str]) -> Words:
    """Rename tags by a user's map, and name those that it lacks."""
    return rename_tags(lexicon, fit_tag_map(names, lexicon.tags))


def fit_tag_map(names: dict[str, str], tags: Collection[str]) -> dict[str, str]:
    """A user's map as it applies to `tags`: its NOUN stands for `Noun` too."""
    if not (names and tags):
        return names
    names = {t: names[u] for t in tags if (u := universal_tag(t) or t) in names} | names
    lacking = [tag for tag in tags if tag not in names]
    if len(lacking) == len(tags):
        logger.warning("The tag map renames none of the tags. Is the old tag first?")
    elif lacking:
        logger.warning("Tags that the tag map lacks keep their names: %s.", some(lacking))
    return names


def still_to_rename(names: dict[str, str], origin: Origin, tags: Collection[str]) -> dict[str, str]:
    """The part of a map that has not been applied to a source with these tags."""
    if origin.tag_map is not None:
        return {old: new for old, new in names.items() if origin.tag_map.get(old) != new}
    # A file of ours that does not say has been renamed, unless it has a tag that no longer exists.
    gone = names.keys() - map(tag_of_name, names.values())
    return {} if gone.isdisjoint(tags) else names


def unify_case(lexicon: Words, settled: Collection[str] = ()) -> Words:
    """Give each universal tag one spelling. Tags that are `settled` stay as they are."""
    return rename_tags(lexicon, case_names(lexicon.tags, settled))


def case_names(tags: Collection[str], settled: Collection[str]) -> dict[str, str]:
    spellings = Counter(map(universal_tag, tags))
    # A lone `noun` is a slip among universal tags in capitals, but not among `n.` and `prep`.
    all_universal = None not in spellings and any(map(str.isupper, tags))
    return {
        tag: universal
        for tag in tags
        if (universal := universal_tag(tag)) and universal != tag and tag not in settled
        if all_universal or spellings[universal] > 1
    }


def rename_tags(lexicon: Words, names: Mapping[str, str]) -> Words:
    """Tags with no new name stay, and tags with the same new name add their shares."""
    if not names:
        return lexicon
    tag_of = {old: tag_of_name(new) for old, new in names.items()}

    def renamed(entry: Entry) -> Entry:
        shares = renamed_shares(entry.probabilities, tag_of)
        return replace(entry, tags=renamed_tags(entry.tags, tag_of), probabilities=shares)

    spaced = (*lexicon.origin.category_names, *(name for name in names.values() if " " in name))
    origin = replace(
        lexicon.origin,
        category_names=tuple(dict.fromkeys(spaced)),
        decisions=tuple(one.renamed(tag_of) for one in lexicon.origin.decisions),
        tag_map={**(lexicon.origin.tag_map or {}), **names},
    )
    if isinstance(lexicon, Seed):
        return Seed({word: entry.renamed(tag_of) for word, entry in lexicon.items()}, origin)
    evidence = {word: said.renamed(tag_of) for word, said in lexicon.evidence.items()}
    return Lexicon({w: renamed(e) for w, e in lexicon.items()}, lexicon.record, origin, evidence)
