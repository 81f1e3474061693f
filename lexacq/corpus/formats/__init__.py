"""The table of formats that text is kept in, each known by how a file begins.

A format is a row here, and a function that yields a `Document`'s `Record`s.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from lexacq.corpus.conllu import looks_like_conllu
from lexacq.corpus.documents import Document, NotTextError, Record
from lexacq.corpus.formats import cells, tagged
from lexacq.errors import InputError

_PROLOGUE = r"\s*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+|<!DOCTYPE (?!html)(?:[^>\[]|\[.*?\])*+>\s*+)*+"
_HTML = r"(?:!doctype html|html|head|body|meta|title|p|div|h[1-6]|article|section|table|ul|span)"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_JSON = (
    rf"\s*+(?:\[\s*+)*+\{{\s*+(?:{_STRING})\s*:"
    rf"|\s*+(?:\[\s*+)++(?:{_STRING})\s*(?:,\s*\"|\]\s*(?:[,\]\[]|\Z))"
)
_ELEMENT = r"<([A-Za-z][\w:.-]*+)(?:\s+[\w:-]+=|>.*?</\1>)"
_USFM_MARKER = re.compile(r"\\(?:id [0-9A-Z]{3}\b|[cv] +\d)")
_TOOLBOX_MARKER = re.compile(r"^[ \t]*\\(?:_sh|lx|tx|t|mb|xv)\s", re.MULTILINE)
_ANY_MARKER = re.compile(r"\s*\\\w[\w@-]*(?:\s|$)")
# Signs, in the lines of a file that begins as prose does, of tags, JSON or timed speech.
_DEBRIS = {
    "</": re.compile(r"</[A-Za-z][\w:.-]*>"),
    '":': re.compile(r'(?:^\s*|\{)"\w+":\s*["\[{\d]'),
    "-->": re.compile(r"\d --> \d"),
}
# What is often taken for plain text, and is not: a sign of it, and how it begins.
_UNKNOWN = {
    "markup": ("<", rf"\s*<(?:\?xml\s|!DOCTYPE\s)|{_PROLOGUE}{_ELEMENT}"),
    "LaTeX": ("\\", r"(?:\s*%[^\n]*+)*+\s*\\(?:documentclass|begin|section|chapter)\b"),
    "a Praat TextGrid": ("=", r'\s*File type = "ooTextFile'),
    "a CHAT transcript": ("@", r"\s*@(?:UTF8|Begin)\s"),
    "a key or a signature": ("-----", r"\s*-----BEGIN "),
    "a table drawn with bars": ("|", r"(?:\s*\|[^\n]*\|[ \t]*\n){3}"),
}


class Format(NamedTuple):
    reader: str  # a module here and its function, or nothing for what needs no reader
    recognises: Callable[[Document], object]

    def read(self, document: Document) -> Iterator[Record]:
        """Import the module only now, because some formats' libraries are slow to load."""
        module, function = self.reader.split(".")
        records: Iterator[Record] = getattr(import_module(f"{__name__}.{module}"), function)(
            document
        )
        return records


def _begins(pattern: str, *suffixes: str, sign: str = "") -> Callable[[Document], object]:
    """A pattern is compiled only once a file holds its `sign`, as most prose does not."""
    compiled = cache(lambda: re.compile(pattern, re.DOTALL))
    return lambda document: (
        document.suffix in suffixes or (sign in document.head and compiled().match(document.head))
    )


def _xml(root: str, *suffixes: str) -> Callable[[Document], object]:
    return _begins(rf"{_PROLOGUE}<{root}", *suffixes, sign="<")


def _is_usfm(document: Document) -> object:
    head = document.head  # an interlinear text may number its chapters and verses too
    return "\\" in head and _USFM_MARKER.search(head) and not _TOOLBOX_MARKER.search(head)


def _is_toolbox(document: Document) -> object:
    if "\\" not in document.head:
        return False
    lines = list(filter(str.strip, document.head_lines))
    marked = sum(map(bool, map(_ANY_MARKER.match, lines)))
    return (marked > 1 and 2 * marked > len(lines)) or _TOOLBOX_MARKER.search("\n".join(lines[:20]))


# The first that recognises a file reads it.
FORMATS = {
    "docx": Format("office.refuse", lambda document: False),  # archives are opened before this
    "flextext": Format(
        "fieldworks.read_texts", _xml(r"document[^>]*+>\s*<interlinear-text", ".flextext")
    ),
    "lift": Format("fieldworks.read_examples", _xml(r"lift[\s>]")),
    "eaf": Format("elan.read", _xml("ANNOTATION_DOCUMENT")),
    "usx": Format("usx.read", _xml(r"usx[\s>]")),
    "wikipedia": Format("web.read_extract", _begins(r"\s*<doc id=")),
    "html": Format("web.read_page", _xml(rf"(?i:{_HTML})[\s>]", ".html", ".htm", ".xhtml")),
    "json": Format("json_records.read", _begins(_JSON, ".json", ".jsonl", ".ndjson")),
    "subtitles": Format(
        "subtitles.read",
        _begins(r"\s*(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->)"),
    ),
    "conllu": Format("", lambda document: looks_like_conllu(document.head, document.shown)),
    "usfm": Format("usfm.read", _is_usfm),
    "toolbox": Format("toolbox.read", _is_toolbox),
    "verses": Format(
        "usfm.read_verse_lines", _begins(r"\s*(?:[1-4A-Z][A-Z0-9]{2} \d+:\d+\b[^\n]*\n\s*){2}")
    ),
    "tagged": Format("tagged.read", lambda document: tagged.joining_mark(document.head_lines)),
    "table": Format("tables.read", cells.separator),
    "text": Format("", lambda document: True),
}
# What people also call them.
_SYNONYMS = {
    **dict.fromkeys(("csv", "tsv", "cldf", "xlsx"), "table"),
    **dict.fromkeys(("srt", "vtt"), "subtitles"),
    **dict.fromkeys(("plain", "txt"), "text"),
    "jsonl": "json",
    "elan": "eaf",
    "word": "docx",
    "sfm": "toolbox",
}


def format_named(name: str) -> str:
    """Return the row of the table that the user means."""
    if (found := _SYNONYMS.get(name.lower(), name.lower())) not in FORMATS:
        raise InputError(f"--corpus-format cannot be {name!r}.", f"Use {', '.join(FORMATS)}.")
    return found


def recognise(document: Document) -> str:
    """Name a document's format, and refuse markup that no reader knows."""
    found = next(name for name, row in FORMATS.items() if row.recognises(document))
    if found in ("toolbox", "tagged", "table", "text") and (kind := _unknown_kind(document, found)):
        raise NotTextError(
            f"This is {kind}, whose codes would be taken for words.",
            "Save its text as plain text. To count all of it, give --corpus-format text.",
            document.name,
        )
    return found


def _unknown_kind(document: Document, found: str) -> str | None:
    for kind, (sign, pattern) in _UNKNOWN.items():
        if sign in document.head and re.match(pattern, document.head, re.DOTALL):
            return kind
    for sign, debris in _DEBRIS.items():
        if found == "text" and sign in document.head:
            lines = list(filter(str.strip, document.head_lines))
            if 4 * sum(map(bool, map(debris.search, lines))) >= len(lines) > 0:
                return "markup"
    return None
