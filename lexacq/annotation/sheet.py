"""A sheet of words to tag, which is a seed once its `tags` column is filled in."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from lexacq.annotation.examples import in_one_cell
from lexacq.annotation.suggestions import Suggestion
from lexacq.errors import InputError, StrPath
from lexacq.storage.files import MISLEADING_SUFFIXES, atomic
from lexacq.storage.sheets import write_sheet
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

WIDTHS = {"word": 22, "tags": 18, "usual": 10, "count": 9, "examples": 140, "chosen": 26}
# Tab-separated text cannot mark a cell as text, and these look like formulas, quotes or numbers.
_FRAGILE = re.compile(r'[=+@"]|-.|0\d|\d+[-/:.,]\d|(?i:true|false)$')


def check_sheet_name(path: StrPath) -> None:
    """Refuse a name that promises a kind of sheet that is not written."""
    if (suffix := Path(path).suffix.lower()) in MISLEADING_SUFFIXES and suffix != ".xlsx":
        raise InputError("Only TSV and XLSX can be written.", "End it in .tsv or .xlsx.", path)


def write_suggestions(suggestions: Sequence[Suggestion], path: StrPath) -> None:
    """Write XLSX if `path` ends so, and otherwise tab-separated text."""
    rows = [(s.word, "", "", s.count, in_one_cell(s.examples), s.reason) for s in suggestions]
    if Path(path).suffix.lower() == ".xlsx":
        with atomic(path, binary=True) as file:
            write_sheet(file, list(WIDTHS), rows, widths=list(WIDTHS.values()))
        return
    with atomic(path) as file:
        file.writelines("\t".join(map(str, row)) + "\n" for row in (WIDTHS, *rows))
    if fragile := [s.word for s in suggestions if _FRAGILE.match(s.word)]:
        logger.info(
            f"A spreadsheet may alter {some(fragile)} in tab-separated text. "
            "To work in one, end --output in .xlsx."
        )
