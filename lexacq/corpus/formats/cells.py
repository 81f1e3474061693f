"""Knowing a table from prose, and cutting its lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from lexacq.corpus.decoding import MAX_LINE_LENGTH
from lexacq.corpus.documents import Document
from lexacq.corpus.formats.fields import is_conventional
from lexacq.corpus.formats.tagged import tag_column
from lexacq.errors import InputError, StrPath

Row = tuple[int, list[str]]  # a line number, and cells without their outer spaces

SUFFIXES = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
TITLE_ROWS = 20  # the most that may stand above a header
_SEPARATORS = "\t,;|"
_FEWEST_ROWS = 3
_PROOF_ROWS = 10  # fewer may be carelessly typed prose, unless they have a header or tags
_USUAL = 0.8  # of a table's rows have the same width
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_DECLARED = re.compile(r'"?sep=(.)"?')  # as Excel takes it


def separator(document: Document) -> str | None:
    """Return what divides the columns, if the document is a table."""
    lines = [line for line in document.head_lines if line.strip() and line[:2] != "# "]
    if declared := lines and _DECLARED.fullmatch(lines[0].strip()):
        return declared[1]
    named = SUFFIXES.get(document.suffix)
    text = "\n".join(lines)
    marks = [mark for mark in _SEPARATORS if mark in text]
    for line in lines[: TITLE_ROWS if named else 1]:
        for mark in marks:
            if _is_header(line, mark, document.field, bool(named)) and lines[1:]:
                return mark
    if named and lines and is_conventional(lines[0]):
        return named
    # A quoted cell may hold separators, and line ends too.
    bare = _QUOTED.sub("_", text).split("\n") if '"' in text else lines
    for mark in marks:
        if _divides(lines, mark, bool(named)) or _divides(bare, mark, bool(named)):
            return mark
    return " " if _is_spaced(lines) else named


def _is_header(line: str, mark: str, field: str | None, is_named: bool) -> bool:
    names = [name.strip().strip('"') for name in line.split(mark)]
    if len(names) < 2 or not (is_named or mark == "\t" or f"{mark} " not in line):
        return False
    is_terse = all(len(name.split()) < 4 and name[-1:] != "." for name in names)
    return is_terse and any(is_conventional(name) or name == field for name in names)


def _divides(lines: list[str], mark: str, is_named: bool) -> bool:
    if mark == "\t":  # which also indents prose
        usual = sum(mark in line.strip() for line in lines)
    else:
        # Prose has a space after its commas, except in numbers.
        tight = re.compile(rf"[{mark}](?:[^\s\d]|(?<!\d.)\d)").search
        widths = Counter(s.count(mark) for s in lines if mark in s and (is_named or tight(s)))
        usual = max(widths.values(), default=0)
    if usual < _USUAL * len(lines) or not (is_named or usual >= _FEWEST_ROWS):
        return False
    if is_named or mark == "\t" or usual >= _PROOF_ROWS:
        return True
    is_headed = lines[0].replace(mark, "_").isidentifier()
    return is_headed or bool(tag_column([line.split(mark) for line in lines]))


def _is_spaced(lines: list[str]) -> bool:
    """Columns with spaces between them are known only by a column of tags."""
    rows = [line.split(None, 10) for line in lines]
    if len(rows) < _FEWEST_ROWS:
        return False
    width, usual = Counter(map(len, rows)).most_common(1)[0]
    return 1 < width <= 10 and usual >= _USUAL * len(rows) and bool(tag_column(rows))


def rows(document: Document) -> Iterator[Row]:
    """Yield the cells of each row."""
    mark = separator(document) or "\t"
    if mark in ",;":
        return read_csv(document.lines(), mark, document.shown)
    if mark == " ":
        return enumerate(map(str.split, document.lines()), 1)
    return _tabbed_rows(document, mark)


def _tabbed_rows(document: Document, mark: str) -> Iterator[Row]:
    """A quotation mark is the text's own, unless a spreadsheet has plainly put it round a cell."""
    head = [cell for line in document.head_lines for cell in line.split(mark) if cell[:1] == '"']
    is_quoting = bool(head) and all(map(_QUOTED.fullmatch, head))
    if is_quoting and not document.head.startswith('"'):  # only some programs quote every cell
        is_quoting = all(re.search('[",;]', cell[1:-1]) for cell in head)

    widths = Counter(line.count(mark) + 1 for line in document.head_lines if line)
    width = max(widths, key=widths.__getitem__, default=0)
    any_cell = re.compile(f"(?<![^{mark}])(?:{_QUOTED.pattern}(?![^{mark}])|[^{mark}]*)")

    def unquoted(cell: str) -> str:
        is_plain = is_quoting or "\n" in cell or mark in cell or '""' in cell[1:-1]
        return cell[1:-1].replace('""', '"') if is_plain and _QUOTED.fullmatch(cell) else cell

    for number, line in _rejoined(document.lines(), mark):
        cells = list(map(str.strip, line.split(mark)))
        if '"' in line and len(cells) > width and len(pieces := any_cell.findall(line)) == width:
            cells = pieces  # a quoted cell holds the separator
        yield number, list(map(unquoted, cells)) if '"' in line else cells


def _rejoined(lines: Iterable[str], mark: str) -> Iterator[tuple[int, str]]:
    """Number the lines, joining those of a quoted cell that has line breaks in it."""
    inside = f'(?:[^"{mark}]|"")'
    opens, goes_on = re.compile(f'(?<![^{mark}])"{inside}++$'), re.compile(f"{inside}*+")
    closes = re.compile(f'{inside}*+"(?![^{mark}])')
    held: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if held:
            if goes_on.fullmatch(line):
                held.append((number, line))
                continue
            if closes.match(line):
                number, line = held[0][0], "\n".join([*(part for _, part in held), line])
            else:
                yield from held
            held = []
        if '"' in line and opens.search(line):
            held = [(number, line)]
        else:
            yield number, line
    yield from held


def read_csv(
    lines: Iterable[str], separator: str, path: StrPath, strict: bool = True
) -> Iterator[Row]:
    """Yield the rows of CSV, each with the number of its first line."""
    # A cell may hold a whole article. Only a higher limit is ever set, as it is the process's.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    blanks = " \t\xa0".replace(separator, "")  # which may follow a row's last quotation mark
    ended = (f"{line.rstrip(blanks)}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, list(map(str.strip, cells))
            number = reader.line_num + 1
    except csv.Error:
        remedy = 'Write the mark itself as """", or separate the columns with tabs.'
        problem = "A quotation mark does not enclose a cell."
        raise InputError(problem, remedy, path, number) from None
