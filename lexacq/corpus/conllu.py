"""The CoNLL-U reader. It keeps every column as written, so that a file can be written back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexacq.errors import InputError, StrPath

_COLUMNS = 10
_ID = re.compile(r"[0-9]+(?:[-.][0-9]+)?")
_USUAL_IDS = frozenset(map(str, range(1000)))  # which are quicker to look up than to match
_FIRST_LINE = re.compile(r"^(?!#|[ \t]*$).*", re.MULTILINE)


class Row(NamedTuple):
    """A word, a range such as `3-4`, or an empty node such as `5.1`."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str
    line: int

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(map(str, self[:_COLUMNS]))

    @property
    def is_word(self) -> bool:
        return self.id.isdigit()

    @property
    def word(self) -> str:
        """The form as a lexicon spells it."""
        return as_token(self.form)


@dataclass(frozen=True)
class Sentence:
    comments: tuple[str, ...]  # whole lines, with their `#`
    rows: tuple[Row, ...]

    @property
    def id(self) -> str:
        """Its `sent_id`, or nothing."""
        found = (line.partition("=") for line in self.comments)
        return next((value.strip() for key, _, value in found if key.strip("# ") == "sent_id"), "")

    @property
    def words(self) -> list[Row]:
        """The rows that carry tags: not ranges or empty nodes."""
        return [row for row in self.rows if row.is_word]


def as_token(form: str) -> str:
    """Spell a ready-made token with `_` for any space inside it."""
    return form if form.isalpha() else "_".join(form.split())


def looks_like_conllu(head: str, path: StrPath) -> bool:
    """Tell CoNLL-U by the file's name, or by the first row of its text."""
    first = _FIRST_LINE.search(head)
    cells = first[0].rstrip().split("\t") if first else []
    name = str(path).lower()
    named = ".conllu" in name and ".conllu" in Path(name).suffixes[-2:]
    return named or (len(cells) == _COLUMNS and bool(_ID.fullmatch(cells[0])))


def parse_conllu(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    """Yield the sentences in the lines of the file called `name`."""
    comments: list[str] = []
    rows: list[Row] = []
    for number, written in enumerate(chain(lines, [""]), 1):
        line = written.lstrip("\ufeff").strip()  # joined files keep their byte-order marks
        # Joined files may also lack the blank line between them.
        restarts = line.startswith(("#", "1\t", "1-")) and any(row.is_word for row in rows)
        if rows and (restarts or not line):
            yield Sentence(tuple(comments), tuple(rows))
            comments, rows = [], []
        if line.startswith("#"):
            comments.append(line)
        elif line:
            rows.append(_parse_row(line, name, number))


def _parse_row(line: str, name: str, number: int) -> Row:
    cells = line.split("\t")
    if len(cells) != _COLUMNS:
        problem = f"A CoNLL-U row has {_COLUMNS} columns, but this has {len(cells)}."
        raise InputError(problem, "Put tabs between them, and _ in empty ones.", name, number)
    if cells[0] not in _USUAL_IDS and not _ID.fullmatch(cells[0]):
        problem = f"{cells[0][:20]!r} is not a CoNLL-U id."
        raise InputError(problem, "Begin the row with one such as 3, 3-4 or 3.1.", name, number)
    if not cells[1].strip():
        raise InputError("The row has no word.", "Fill in its second column.", name, number)
    return tuple.__new__(Row, (*cells, number))  # Row's own constructors are slow Python
