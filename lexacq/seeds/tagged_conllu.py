"""CoNLL-U as blocks of tokens, or as each sentence's columns and comments."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat, takewhile
from typing import NamedTuple
from unicodedata import normalize

from lexacq.corpus.conllu import Sentence, as_token, parse_conllu
from lexacq.errors import InputError
from lexacq.options import TagColumn
from lexacq.seeds.tagged_blocks import BREAK, Block, Part, Token, TokenTable, stretches
from lexacq.seeds.tagged_rows import find_rows, possible
from lexacq.seeds.tagged_sentence import Range, TaggedSentence, given

_WIDTH = 10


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
        tags = list(map(_tag, self.upos, self.xpos, repeat(column)))
        read = column or self.tag_column
        tags = given(tags) or [""] * len(tags)
        lemmas, features = given(self.lemma), given(self.feats)
        return TaggedSentence(self.form, tags, name, self.line, lemmas, features, self.ranges, read)


def _tag(upos: str, xpos: str, column: TagColumn | None) -> str:
    return xpos if column == "xpos" or (not column and upos == "_") else upos


def read_parts(
    blocks: Iterable[str], table: TokenTable, column: TagColumn | None, name: str
) -> Iterator[Part]:
    """The words that `parse_conllu` finds."""
    for number, text in stretches(blocks, "\n\n", name):
        rows = find_rows(text)
        if rows and not rows.cells:
            continue
        if rows and (ids := table.number(rows.cells, _token, column)).min() > BREAK:
            lines = (rows.first_lines + number).tolist()
            yield Block(table, ids, rows.ends, lines, name, rows.ranges)
        else:
            yield from (one.tagged(column, name) for one in _parsed(text, name, number))


def _token(written: str, column: TagColumn | None) -> Token | None:
    cells = normalize("NFC", written).split("\t")
    if cells[0].isspace() or not cells[0]:
        return None
    form, lemma, upos, xpos, feats = _spelt(cells)
    tag = _tag(upos, xpos, column)
    return form, tag * (tag != "_"), lemma * (lemma != "_"), feats * (feats != "_")


def _spelt(cells: list[str]) -> list[str]:
    """The cells, with `_` for a space and for an empty one."""
    if " ".join(cells).split() == cells:
        return cells
    return [as_token(cell) or "_" for cell in cells]


def read_columns(blocks: Iterable[str], name: str) -> Iterator[Columns]:
    """The sentences that `parse_conllu` finds."""
    above: list[str] = []  # comments that a blank line parts from their sentence
    for number, written in stretches(blocks, "\n\n", name):
        text = normalize("NFC", written)
        lines, rows = text.split("\n"), find_rows(text)
        if rows and all(cells.partition("\t")[0].strip() for cells in set(rows.cells)):
            found, word_lines = [], rows.word_lines.tolist()
            start = line = 0
            for place, (end, first) in enumerate(zip(rows.ends, rows.first_lines, strict=True)):
                cells = _spelt("\t".join([lines[i] for i in word_lines[start:end]]).split("\t"))
                comments = [one.strip() for one in lines[line:first] if one.startswith("#")]
                columns = [cells[column::_WIDTH] for column in range(1, 7)]
                ranges = rows.ranges.get(place, ())
                found.append(Columns._make([comments, *columns, ranges, number + int(first)]))
                start, line = end, word_lines[end - 1]
        else:
            found = _parsed(text, name, number)
        if found:
            found[0].comments[:0], above = above, []
        yield from found
        last = takewhile(lambda line: line.lstrip()[:1] in "#", reversed(lines))
        above += [line.strip() for line in last if line.strip()][::-1]


def _parsed(text: str, name: str, first_line: int) -> list[Columns]:
    lines = normalize("NFC", text).split("\n")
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
    return Columns(comments, form, lemma, upos, xpos, feats, head, possible(ranges, words), line)
