"""The columns of CoNLL-U sentences."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from lexacq.corpus.conllu import Sentence, as_token, parse_conllu
from lexacq.errors import InputError
from lexacq.options import TagColumn
from lexacq.seeds.tagged_sentence import Range, TaggedSentence, cells_of, given, paragraphs

_WIDTH = 10
_IDS = [str(number) for number in range(1, 1000)]


class Columns(NamedTuple):
    """The cells of one sentence's words, with `_` where they are blank."""

    comments: list[str]
    form: list[str]
    lemma: list[str]
    upos: list[str]
    xpos: list[str]
    feats: list[str]
    head: list[str]
    ranges: tuple[Range, ...]
    line: int

    @property
    def tag_column(self) -> TagColumn:
        return "xpos" if self.upos.count("_") == len(self.upos) else "upos"

    def tagged(self, column: TagColumn | None, name: str) -> TaggedSentence:
        tags = self.xpos if column == "xpos" else self.upos
        read = column or self.tag_column
        if not column and read == "xpos":
            tags = self.xpos
        elif not column and "_" in tags:
            tags = [
                xpos if upos == "_" else upos for upos, xpos in zip(tags, self.xpos, strict=True)
            ]
        tags = given(tags) or [""] * len(tags)
        lemmas, features = given(self.lemma), given(self.feats)
        return TaggedSentence(self.form, tags, name, self.line, lemmas, features, self.ranges, read)


def read_columns(blocks: Iterable[str], name: str) -> Iterator[Columns]:
    """What `parse_conllu` finds. Regular sentences, as nearly all are, are cut at one stroke."""
    above: list[str] = []  # comments that a blank line parts from their sentence
    for number, text in paragraphs(blocks, name):
        start = 0
        while text.startswith("#", start):
            end = text.find("\n", start) + 1 or len(text) + 1
            above.append(text[start : end - 1])
            start, number = end, number + 1
        if rows := text[start:]:
            if (cells := cells_of(rows, _WIDTH)) and (regular := _regular(above, cells, number)):
                yield regular
            else:
                yield from _parsed(above + rows.split("\n"), name, number - len(above))
            above = []


def _regular(comments: list[str], cells: list[str], line: int) -> Columns | None:
    ranges: list[Range] = []
    if (ids := cells[::_WIDTH]) != _IDS[: len(ids)]:
        for place in reversed([place for place, id in enumerate(ids) if "-" in id]):
            first, _, last = ids[place].partition("-")
            if not (first.isdecimal() and last.isdecimal() and ids[place + 1 :][:1] == [first]):
                return None
            ranges.append(Range(int(first) - 1, int(last), cells[_WIDTH * place + 1]))
            del cells[_WIDTH * place : _WIDTH * (place + 1)]
        if cells[::_WIDTH] != _IDS[: len(ids) - len(ranges)]:
            return None
    return Columns(
        comments,
        cells[1::_WIDTH],
        cells[2::_WIDTH],
        cells[3::_WIDTH],
        cells[4::_WIDTH],
        cells[5::_WIDTH],
        cells[6::_WIDTH],
        _possible(ranges[::-1], len(ids) - len(ranges)) if ranges else (),
        line,
    )


def _parsed(lines: list[str], name: str, first_line: int) -> list[Columns]:
    try:
        return [_columns(sentence, first_line - 1) for sentence in parse_conllu(lines, name)]
    except InputError:
        list(parse_conllu(chain(repeat("", first_line - 1), lines), name))  # at its true line
        raise


def _columns(sentence: Sentence, lines_above: int) -> Columns:
    ranges, words = [], 0
    for row in sentence.rows:
        first, dash, last = row.id.partition("-")
        if dash:
            ranges.append(Range(words, words + int(last) - int(first) + 1, row.word))
        words += row.is_word
    rows = sentence.words
    form, lemma, upos, xpos, feats, head = (
        [as_token(row.columns[place]) or "_" for row in rows] for place in range(1, 7)
    )
    comments, line = list(sentence.comments), lines_above + sentence.rows[0].line
    return Columns(comments, form, lemma, upos, xpos, feats, head, _possible(ranges, words), line)


def _possible(ranges: list[Range], words: int) -> tuple[Range, ...]:
    """Leave out a range that overlaps an earlier one, or names words that are not there."""
    kept: list[Range] = []
    for one in ranges:
        if (kept[-1].stop if kept else 0) <= one.start < one.stop <= words:
            kept.append(one)
    return tuple(kept)
