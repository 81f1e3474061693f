"""The cells of an XLSX workbook, read and written as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import IO, Any
from unicodedata import normalize

from lexacq.errors import InputError, StrPath

MAX_ROWS = 1_048_576  # Excel's own limit
MAX_CELL = 32_767  # characters; Excel's own limit
MAX_COLUMNS = 64  # those further right are not read
# A full sheet of our own review columns unpacks to about 400 MB.
MAX_UNPACKED_MB = 500
# Cells are streamed, but styles and the like are parsed whole, at some 50 times their size.
MAX_UNSTREAMED_MB = 20
CELL_PARTS = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml|xl/media/.*")
FORMULA_END = re.compile(rb"[/:]f>")
BATCH_ROWS = 1000

# What stands for a cell whose text the spreadsheet has replaced, beside its own #NAME? and so on.
DATE, TRUE, FALSE = "#DATE!", "#TRUE!", "#FALSE!"
CONVERTED = (DATE, TRUE, FALSE)
# What a spreadsheet leaves where it took text for something else, in its commoner languages.
SPOILED = {
    **dict.fromkeys(
        (
            *("#NAME?", "#NOM?", "#NOME?", "#¿NOMBRE?", "#NAAM?", "#ИМЯ?", "#VALUE!", "#VALEUR!"),
            *("#WERT!", "#¡VALOR!", "#VALOR!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"),
            *("#ERROR!", "#SPILL!", "Err:501", "Err:508", "Err:509", "Err:510", "Err:511"),
        ),
        "a formula, and left {}",
    ),
    DATE: "a date",
    **dict.fromkeys((TRUE, FALSE), "a truth value"),
}
# XML cannot hold these.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# In place of the time of writing, so that the same rows give the same bytes.
EPOCH = datetime.datetime(1980, 1, 1)


def is_workbook(path: StrPath) -> bool:
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


@contextmanager
def _refusing_damage(path: StrPath) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that openpyxl would not keep
            yield
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, XML parsers and openpyxl each have their own
        problem = "This workbook is damaged, or declares XML entities, which are never expanded."
        raise InputError(problem, "Save it again as XLSX.", path) from error


def _check_archive(archive: zipfile.ZipFile, path: StrPath) -> None:
    # zipfile never unpacks more than the size that a part declares.
    sizes = {part.filename: part.file_size / 1e6 for part in archive.infolist()}
    if "xl/workbook.xml" not in sizes:
        problem = "This is a zipped file, such as an ODS or Word document, but not XLSX."
        raise InputError(problem, "Save the table as XLSX or as tab-separated text.", path)
    unstreamed = sum(size for name, size in sizes.items() if not CELL_PARTS.fullmatch(name))
    for parts, size, limit in (
        ("This workbook unpacks", sum(sizes.values()), MAX_UNPACKED_MB),
        ("Apart from its cells, this workbook unpacks", unstreamed, MAX_UNSTREAMED_MB),
    ):
        if size > limit:
            problem = f"{parts} to {size:,.0f} MB, past the limit of {limit} MB."
            raise InputError(problem, "Save the sheet as tab-separated text.", path)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    return "" if value is None else str(value).replace("_x000D_", "").strip()  # Excel's CR


def _has_formulas(archive: zipfile.ZipFile) -> bool:
    for name in filter(CELL_PARTS.fullmatch, archive.namelist()):
        with archive.open(name) as part:
            tail = b""
            while block := part.read(1 << 20):
                if FORMULA_END.search(tail + block):
                    return True
                tail = block[-4:]
    return False


def _sheets(packed: bytes, *, computed: bool) -> list[Iterator[tuple[Any, ...]]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(packed), read_only=True, data_only=computed, keep_links=False)
    return [
        sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _texts(values: tuple[Any, ...]) -> list[str]:
    filled = len(values) - values.count(None)
    if None in values[:filled]:
        filled = max(place for place, value in enumerate(values, 1) if value is not None)
    return [normalize("NFC", _text(value)) for value in values[:filled]]


def _results(results: tuple[Any, ...], formulas: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(
        f if result is None else result for result, f in zip(results, formulas, strict=True)
    )


def _rows(values: Iterator[tuple[Any, ...]], path: StrPath) -> Iterator[tuple[int, list[str]]]:
    numbered = enumerate(map(_texts, values), 1)
    while True:
        with _refusing_damage(path):  # which must not be in force while the caller runs
            batch = list(islice(numbered, BATCH_ROWS))
        if not batch:
            return
        yield from batch


def read_sheets(path: StrPath) -> list[Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet. A formula gives its result, if one was saved."""
    with _refusing_damage(path), zipfile.ZipFile(path) as archive:
        _check_archive(archive, path)
        packed = Path(path).read_bytes()
        sheets = _sheets(packed, computed=True)
        if _has_formulas(archive):
            both = zip(sheets, _sheets(packed, computed=False), strict=True)
            sheets = [map(_results, results, formulas) for results, formulas in both]
    return [_rows(values, path) for values in sheets]


def _frame(header: Sequence[str], widths: Sequence[int], rows: int) -> tuple[io.BytesIO, int]:
    """A workbook that lacks only its rows, and the number of its style for text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    book.properties.creator = "lexacq"
    book.properties.created = book.properties.modified = EPOCH
    sheet = book.create_sheet("Words")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = area = f"A1:{ascii_uppercase[len(header) - 1]}{rows + 1}"
    sheet.calculate_dimension = lambda: area  # or readers parse every row just to count them
    for letter, width in zip(ascii_uppercase, widths, strict=False):
        sheet.column_dimensions[letter].width = width
    text, *names = (WriteOnlyCell(sheet, name) for name in ("", *header))
    text.number_format = "@"
    for letter, name in zip(ascii_uppercase, names, strict=False):
        name.font, sheet.column_dimensions[letter].number_format = Font(bold=True), "@"
    sheet.append(names)
    style, frame = text.style_id, io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(frame, "w")).save()
    return frame, style


def _row_xml(number: int, row: Sequence[str | float | None], text_style: int) -> bytes:
    cells = []
    for letter, value in zip(ascii_uppercase, row, strict=False):
        place = f'<c r="{letter}{number}"'
        if value is None or value == "":
            cells.append(f'{place} s="{text_style}"/>')
        elif isinstance(value, str):
            text = escape(CONTROL.sub("\ufffd", value[:MAX_CELL]), quote=False)
            cells.append(f'{place} s="{text_style}" t="inlineStr"><is><t>{text}</t></is></c>')
        else:
            cells.append(f"{place}><v>{value}</v></c>")
    return f'<row r="{number}">{"".join(cells)}</row>'.encode()


def write_sheet(
    file: IO[bytes],
    header: Sequence[str],
    rows: Iterable[Sequence[str | float | None]],
    *,
    widths: Sequence[int] = (),
) -> None:
    """Write one sheet with a frozen header and filters. Strings, and what is typed, stay text."""
    rows = list(rows)
    frame, text_style = _frame(header, widths, len(rows))
    # The rows are spliced in, since openpyxl's cell objects take most of the time.
    with zipfile.ZipFile(frame) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        for name in source.namelist():
            before, end_of_rows, after = source.read(name).partition(b"</sheetData>")
            with book.open(name, "w") as part:
                part.write(before)
                if end_of_rows:
                    part.writelines(_row_xml(n, row, text_style) for n, row in enumerate(rows, 2))
                part.write(end_of_rows + after)
