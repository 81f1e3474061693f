"""The backslash-marked fields of Toolbox, Shoebox and other Standard Format files."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MARKED = re.compile(r"[\s\ufeff]*\\([^\s\\]+)(.*)", re.DOTALL)  # joined files keep their marks


class Field(NamedTuple):
    marker: str  # without its backslash
    value: str  # on one line, with single spaces
    line: int


def fields(lines: Iterable[str]) -> Iterator[Field]:
    """Yield each field. One runs on over wrapped lines, up to the next marker."""
    marker, words, start = "", list[str](), 0
    for number, line in enumerate(lines, 1):
        if marked := _MARKED.match(line):
            if marker:
                yield Field(marker, " ".join(words), start)
            marker, words, start = marked[1], marked[2].split(), number
        elif marker:
            words += line.split()
    if marker:
        yield Field(marker, " ".join(words), start)
