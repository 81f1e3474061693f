"""Tag maps, which rename and merge tags."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from unicodedata import normalize

from lexacq.corpus.decoding import read_lines
from lexacq.errors import InputError, StrPath
from lexacq.formats.tables.workbook import is_workbook, read_sheets
from lexacq.formats.tag_cells import tag_of_name
from lexacq.lexicon import Entry, Lexicon

TagMap = StrPath | Mapping[str, str]

REMEDY = "Write the old tag, a tab and the new tag on each line."


def _cells(line: str) -> list[str]:
    """Cut a line at the first separator that leaves two cells: tags may hold the later ones."""
    for separator in r"\t+", r"\s(?:[-=]?>|→|=)\s", r"[,;]", r"\s+":
        cells = [cell.strip() for cell in re.split(separator, line.strip())]
        if len(cells) > 1 and (separator == r"\t+" or (len(cells) == 2 and all(cells))):
            return [re.sub(r'^"(.*\w.*)"$', r"\1", cell) for cell in cells]
    return [line.strip()]


def _rows(source: TagMap, encoding: str | None) -> Iterable[tuple[int | None, list[str]]]:
    if isinstance(source, Mapping):
        return ((None, [str(old), str(new)]) for old, new in source.items())
    if is_workbook(source):
        return (row for sheet in read_sheets(source) for row in sheet)
    return enumerate(map(_cells, read_lines(source, encoding)), 1)


def read_tag_map(source: TagMap, *, encoding: str | None = None) -> dict[str, str]:
    """The new name of each old tag. A new name keeps its spaces."""
    path = None if isinstance(source, Mapping) else source
    names: dict[str, str] = {}
    for line, row in _rows(source, encoding):
        cells = [normalize("NFC", " ".join(cell.split())) for cell in row if cell.strip()]
        if not cells or (cells[0].startswith("#") and len(cells) != 2):
            continue
        if len(cells) != 2:
            raise InputError(f"“{' '.join(cells)[:60]}” is not a pair of tags.", REMEDY, path, line)
        old, new = tag_of_name(cells[0]), cells[1]
        if names.setdefault(old, new) != new:
            problem = f"{old} is renamed both {names[old]} and {new}."
            raise InputError(problem, "Keep one of the two lines.", path, line)
    if path and not names:
        raise InputError("This tag map is empty.", REMEDY, path)
    return names


def rename_tags(lexicon: Lexicon, names: Mapping[str, str]) -> Lexicon:
    """Apply a tag map. Tags that it lacks stay, and tags that it merges add their shares."""
    if not names:
        return lexicon
    tag_of = {old: tag_of_name(new) for old, new in names.items()}

    def renamed(entry: Entry) -> Entry:
        tags = tuple(dict.fromkeys(tag_of.get(tag, tag) for tag in entry.tags))
        shares: dict[str, float] = {}
        for old, share in entry.probabilities.items():
            new = tag_of.get(old, old)
            shares[new] = min(1.0, shares.get(new, 0.0) + share)
        return replace(entry, tags=tags, probabilities=shares)

    spaced = (*lexicon.origin.category_names, *(name for name in names.values() if " " in name))
    origin = replace(lexicon.origin, category_names=tuple(dict.fromkeys(spaced)))
    return Lexicon(
        {word: renamed(entry) for word, entry in lexicon.items()}, lexicon.record, origin
    )
