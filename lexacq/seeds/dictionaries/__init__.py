"""Dictionaries as seeds, and how each format is known. The readers are imported only if needed."""

import re
import zipfile
from pathlib import Path

from lexacq.errors import StrPath

_LIFT = re.compile(r"<lift[\s>/]")
_DIX = re.compile(r"<dictionary[\s>].*?<(?:alphabet|sdefs|pardefs|section)[\s>/]", re.DOTALL)
_SYMBOL = re.compile(r"<[^<>\s]+>")
_MARKER = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)
_FIRST_LINES = 20


def is_lift(head: str, path: StrPath) -> bool:
    """A LIFT file, or the folder or zip in which FieldWorks exports one."""
    if Path(path).is_dir():
        return True
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return any(name.lower().endswith(".lift") for name in archive.namelist())
    return head.lstrip().startswith("<") and bool(_LIFT.search(head))


def is_toolbox(head: str, _: StrPath) -> bool:
    """Backslash fields with a headword among them. Most lines may be a field's wrapped text."""
    markers = set(_MARKER.findall(head))
    return "lx" in markers and (len(markers) > 1 or head.lstrip().startswith("\\"))


def is_dix(head: str, _: StrPath) -> bool:
    return head.lstrip().startswith("<") and bool(_DIX.search(head))


def is_expanded_dix(head: str, _: StrPath) -> bool:
    """Whether most of the first lines are like `dogs:dog<n><pl>`."""
    lines = [line for line in head.split("\n", _FIRST_LINES)[:_FIRST_LINES] if line.strip()]
    plain = (re.sub(r"\\.|:[<>](?=:)", "_", line) for line in lines)
    analysed = sum(":" in line and bool(_SYMBOL.search(line)) for line in plain if "\t" not in line)
    return 2 * analysed > len(lines)
