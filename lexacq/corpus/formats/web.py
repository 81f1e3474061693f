"""Web pages, and Wikipedia's articles as WikiExtractor writes them."""

import html
import re
from collections.abc import Iterator, Mapping

from lxml import etree
from lxml.html import defs

from lexacq.corpus.documents import Document, Record

_NOT_PROSE = {
    *("title", "script", "style", "noscript", "template", "nav", "footer", "select", "button"),
    *("textarea", "svg", "math", "iframe", "rt", "rp"),
}
_BLOCKS = (defs.block_tags - {"del", "ins"}) | {
    *("br", "article", "aside", "section", "header", "main", "figure", "figcaption", "summary"),
}
_HIDDEN = re.compile(r"display:\s*none")
_SPACES = re.compile(r"[ \t\n\f]+")
_ARTICLE = re.compile(r'\s*<doc id="([^"]*)"')
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|__[A-Z]+__")


class _Page:
    """Collects what a browser would show, as lxml's parser meets it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._hidden_depth = self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_hidden = "hidden" in attributes or _HIDDEN.search(attributes.get("style", ""))
        is_footnote = tag == "sup" and "reference" in attributes.get("class", "")
        if self._hidden_depth or tag in _NOT_PROSE or is_hidden or is_footnote:
            self._hidden_depth += 1
        self._pass(tag, 1)

    def end(self, tag: str) -> None:
        self._pass(tag, -1)
        self._hidden_depth = max(self._hidden_depth - 1, 0)

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self.pieces.append(text if self._preformatted else _SPACES.sub(" ", text))

    def close(self) -> None:
        pass

    def _pass(self, tag: str, step: int) -> None:
        self._preformatted += step * (tag == "pre")
        if tag in _BLOCKS:
            self.pieces.append("\n")


def read_page(document: Document) -> Iterator[Record]:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")  # lxml refuses to close a parser that has had nothing
    for block in document.blocks:
        parser.feed(block.encode(errors="replace"))
        yield Record("", "".join(page.pieces), "")
        page.pieces.clear()
    parser.close()
    yield Record("", "".join(page.pieces))


def read_extract(document: Document) -> Iterator[Record]:
    for line in document.lines():
        if article := _ARTICLE.match(line):
            yield Record(article[1], "")
        else:  # some tags survive extraction, escaped or not
            yield Record("", html.unescape(_TAG.sub("", html.unescape(line))))
