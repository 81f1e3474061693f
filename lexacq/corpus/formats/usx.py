"""The running text of a Bible in USX."""

import re
from collections.abc import Iterator
from typing import Any

from lexacq.corpus.documents import Document, Record
from lexacq.corpus.formats.usfm import APPARATUS, NOTES, Place
from lexacq.corpus.safe_xml import elements

_LEFT_OUT = re.compile(f"{APPARATUS}|{NOTES}")
_SPACES = re.compile(r"[ \t\n]+")


def read(document: Document) -> Iterator[Record]:
    place = Place()
    for element in elements(
        document.raw, document.shown, "usx", ["book", "chapter", "para", "row"]
    ):
        if element.tag == "book":
            yield Record(place.move("id", element.get("code", "")), "")
        elif element.tag == "chapter" and element.get("number"):
            yield Record(place.move("c", element.get("number")), "")
        else:
            yield from _contents(element, place)
            yield Record("", "")


def _contents(element: Any, place: Place) -> Iterator[Record]:
    if element.tag == "verse" and element.get("number"):
        yield Record(place.move("v", element.get("number")), "", "")
    elif element.tag in ("cell", "optbreak"):
        yield Record("", " ", "")
    if element.tag in ("note", "figure") or _LEFT_OUT.fullmatch(element.get("style", "")):
        return
    yield Record("", _SPACES.sub(" ", element.text or ""), "")
    for child in element:
        yield from _contents(child, place)
        yield Record("", _SPACES.sub(" ", child.tail or ""), "")
