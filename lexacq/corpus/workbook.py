"""The cells of an XLSX workbook, read as text."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any
from unicodedata import normalize

from lexacq.errors import InputError, StrPath

MAX_COLUMNS = 64  # those further right are not read
# A full sheet of our own review columns unpacks to about 400 MB.
MAX_UNPACKED_MB = 500
# Real styles and other parts are far smaller than the cells.
MAX_UNSTREAMED_MB = 20
CELL_PARTS = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml|xl/media/.*")
# A script that stores the clitic =ka makes it a formula with no result, which calamine drops.
UNCOMPUTED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
# calamine lays out the rectangle around a sheet's cells, at 32 bytes each, so that a stray one
# would cost gigabytes. Only a reference past column Z or row 99,999 makes it worth a closer look.
MAX_CELLS = 20_000_000
FAR_REFERENCE = re.compile(rb"""r=["'](?:[A-Z]{2,3}\d|[A-Z]?\d{6})""")
REFERENCE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["'])([A-Z]*)(\d+)([^<>]*>)""")
FAR_RIGHT = re.compile(  # past MAX_COLUMNS
    rb"""<((?:\w+:)?c)\s(?:[^<>]*?\s)?r=["'](?:B[M-Z]|[C-Z][A-Z]|[A-Z]{3})\d+[^<>]*+"""
    rb"(?:(?<=/)>|>(?:(?!<\1\s).)*?</\1>)",
    re.DOTALL,
)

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


def is_workbook(path: StrPath) -> bool:
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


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


def _close_gaps(parts: dict[str, bytes], path: StrPath) -> list[int]:
    """Drop the cells far to the right and the rows that no sheet has. Return those that remain."""
    sheets = {name: FAR_RIGHT.sub(b"", parts[name]) for name in parts if "worksheets/" in name}
    numbers = sorted({int(cell[3]) for xml in sheets.values() for cell in REFERENCE.finditer(xml)})
    new_number = dict(zip(numbers, count(1)))
    height, columns = 0, {b"A"}

    def moved(found: re.Match[bytes]) -> bytes:
        nonlocal height
        row = new_number[int(found[3])]
        if found[2] and not found[4].endswith(b"/>"):
            height = max(height, row)
            columns.add(found[2])
        return b"%b%b%d%b" % (found[1], found[2], row, found[4])

    parts |= {name: REFERENCE.sub(moved, xml) for name, xml in sheets.items()}
    width = max(26 * (name[0] - 64) * (len(name) - 1) + name[-1] - 64 for name in columns)
    if height * width > MAX_CELLS:
        problem = f"{height:,} rows of {width} columns are past the limit of {MAX_CELLS:,} cells."
        raise InputError(problem, "Delete the columns to the right of the table.", path)
    return numbers


def _checked(path: StrPath) -> tuple[io.BytesIO, Sequence[int]]:
    """The workbook, within the limits, and the true numbers of its rows if they were moved up.

    Each formula that was never computed is made text.
    """
    packed = io.BytesIO(Path(path).read_bytes())
    with zipfile.ZipFile(packed) as archive:
        _check_archive(archive, path)
        parts = {name: archive.read(name) for name in archive.namelist() if "media/" not in name}
    if any(b"<!ENTITY" in xml for xml in parts.values()):
        problem = "This workbook declares XML entities, which are never expanded."
        raise InputError(problem, "Save it again as XLSX.", path)
    cells = [xml for name, xml in parts.items() if "worksheets/" in name]
    numbers = _close_gaps(parts, path) if any(map(FAR_REFERENCE.search, cells)) else []
    if numbers or any(b"<f>" in xml and UNCOMPUTED.search(xml) for xml in cells):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, xml in parts.items():
                archive.writestr(name, UNCOMPUTED.sub(rb'\1 t="str"><v>=\2</v></c>', xml))
    packed.seek(0)
    return packed, numbers


def _text(value: object) -> str:
    if isinstance(value, str):
        return normalize("NFC", value.strip())
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    return getattr(value, "value", DATE)  # an error such as #NAME?, or else a date or a time


def read_sheets(path: StrPath) -> list[Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet. A formula gives its result, if one was saved."""
    from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

    def rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
        margin = [""] * (sheet.start[1] if sheet.start else 0)
        found: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for number, values in zip(chain(numbers, count(len(numbers) + 1)), found, strict=False):
            cells = margin + [
                value.strip() if type(value) is str and value.isascii() else _text(value)
                for value in values
            ]
            del cells[MAX_COLUMNS:]
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells

    try:
        packed, numbers = _checked(path)
        with CalamineWorkbook.from_filelike(packed) as book:
            shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own
        problem = f"This workbook cannot be read ({error!s:.80})."
        raise InputError(problem, "Copy the table into a new workbook.", path) from error
    return [rows(sheet) if sheet.start else iter(()) for sheet in sheets]
