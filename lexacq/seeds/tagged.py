"""Tagged text: CoNLL-U, a table, `word/TAG` lines, an NLTK corpus, or sentences in memory."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

from lexacq.corpus.conllu import as_token, looks_like_conllu, parse_conllu
from lexacq.corpus.decoding import display_name, read_blocks, split_lines
from lexacq.errors import InputError, StrPath
from lexacq.options import TagColumn, require_choice
from lexacq.seeds.formats import format_of
from lexacq.seeds.tables import layout, titles
from lexacq.seeds.tables.rows import (
    Row,
    Table,
    find_table,
    joining_mark,
    main_tables,
    read_tables,
    split_rows,
)
from lexacq.seeds.tables.workbook import CONVERTED, is_workbook, read_sheets

# A path or `nltk:NAME`, several of them, or sentences of (word, tag) pairs.
TaggedSource: TypeAlias = StrPath | Iterable[StrPath | Sequence[tuple[str, str]]]


_NLTK = "nltk:"
_IN_MEMORY = "the sentences given"
_LAYOUTS = "Give CoNLL-U, a word and its tag on each line, or sentences of word/TAG."
_LINES_PEEKED = 500
# Running text repeats far more of its rows than this, and a dictionary hardly any.
_LEAST_REPEATED = 0.1


class Token(NamedTuple):
    word: str
    tag: str  # empty if the text gives none
    source: str  # the name of the text
    line: int  # for text that is not in a file, the number of the sentence
    lemma: str = ""
    features: str = ""


def read_tagged(
    source: TaggedSource, *, column: TagColumn | None = None, encoding: str | None = None
) -> Iterator[list[Token]]:
    """Yield the sentences of `source`, in NFC and with `_` for a space inside a word or tag."""
    if column:
        require_choice("column", column, TagColumn)
    tagged = False
    sentences: Iterator[list[Token]]
    given: Any = [source] if _is_path(source) else source
    for are_paths, items in groupby(given, _is_path):
        if are_paths:
            sentences = chain.from_iterable(_read(path, column, encoding) for path in items)
        else:
            sentences = _from_pairs(items, _IN_MEMORY)
        for sentence in filter(None, sentences):
            tagged = tagged or any(token.tag for token in sentence)
            yield sentence
    if not tagged:
        names = ", ".join(map(display_name, tagged_files(source))) or None
        remedy = "Try another --column." if column else _LAYOUTS
        raise InputError("There are no tagged words here.", remedy, names)


def tagged_files(source: TaggedSource) -> list[StrPath]:
    """The paths that `source` names. No iterator is used up."""
    items: Any = [source] if _is_path(source) else source
    return list(filter(_is_path, items)) if isinstance(items, list | tuple) else []


def is_tagged_text(path: StrPath, encoding: str | None = None) -> bool:
    """Tell running text from a lexicon, which may have two columns too."""
    if str(path).startswith(_NLTK):
        return True
    if not Path(path).is_file():
        return False
    if (found := format_of(path, encoding)) != "table":
        return found == "conllu"
    head = "" if is_workbook(path) else next(read_blocks(path, encoding), "")
    if joining_mark(_first_lines(head)) == "/":
        return True
    pairs = [
        (word, cell)
        for table in read_tables(path, encoding=encoding)
        for _, (word, cell) in islice(_words_and_tags(table, path), _LINES_PEEKED)
        if cell
    ]
    return len(pairs) - len(set(pairs)) > _LEAST_REPEATED * len(pairs)


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _read(path: StrPath, column: TagColumn | None, encoding: str | None) -> Iterable[list[Token]]:
    name = display_name(path)
    if name.startswith(_NLTK):
        return _from_pairs(_nltk_sentences(name), name)
    if is_workbook(path):
        return _from_tables(read_sheets(path), name)
    blocks = read_blocks(path, encoding)
    head = next(blocks, "")
    lines = split_lines(chain([head], blocks), name)
    if looks_like_conllu(head, path):
        return _from_conllu(lines, name, column)
    if mark := joining_mark(_first_lines(head)):
        return _from_joined(lines, mark, name)
    return _from_tables([split_rows(lines, name)], name)


def _first_lines(head: str) -> list[str]:
    lines = head.split("\n")
    whole = lines[: min(_LINES_PEEKED, len(lines) - 1)] or lines  # the last may be cut short
    return [line for line in whole if line.strip()]


def _from_conllu(
    lines: Iterable[str], name: str, column: TagColumn | None
) -> Iterator[list[Token]]:
    for sentence in parse_conllu(lines, name):
        tokens = []
        for row in sentence.words:
            tag = row.xpos if column == "xpos" or (not column and row.upos == "_") else row.upos
            tag, lemma, features = ("" if c == "_" else c for c in (tag, row.lemma, row.feats))
            tokens.append(Token(row.word, as_token(tag), name, row.line, as_token(lemma), features))
        yield tokens


def _from_joined(lines: Iterable[str], mark: str, name: str) -> Iterator[list[Token]]:
    for number, line in enumerate(lines, 1):
        tokens = []
        for item in line.lstrip("\ufeff").split():
            word, _, tag = item.rpartition(mark)
            if not (word and tag):
                problem = f"{item[:40]!r} is not word{mark}TAG."
                raise InputError(problem, "Give every word a tag.", name, number)
            tokens.append(Token(word, tag, name, number))
        yield tokens


def _words_and_tags(table: Table, path: StrPath) -> Iterator[Row]:
    if table.header:
        rows = layout.named_columns(table.rows, table.header, path)
        return (row for row in rows if not titles.is_header(*row[1]))
    return layout.two_columns(table.rows, path)


def _without_titles(head: list[Row], name: str) -> list[Row]:
    """Leave out what stands above the text: lines with no tag, or with tags that are prose."""
    start = next((place for place, (_, (_, cell)) in enumerate(head) if cell), 0)
    titles.report_headings(name, [word for _, (word, _) in head[:start] if word[:2] != "# "])
    return titles.without_remarks(head[start:], name, headed=False)


def _from_tables(sheets: Iterable[Iterable[Row]], name: str) -> Iterator[list[Token]]:
    for table in main_tables([table for rows in sheets if (table := find_table(rows))], name):
        rows = _words_and_tags(table, name)
        head = list(islice(rows, _LINES_PEEKED))
        head = head if table.header else _without_titles(head, name)
        layout.check_columns(head, name)
        yield from _from_rows(chain(head, rows), name)


def _from_rows(rows: Iterable[Row], name: str) -> Iterator[list[Token]]:
    """A sentence ends where a line is passed over, being blank or a comment."""
    tokens: list[Token] = []
    for line, (word, cell) in rows:
        if tokens and line > tokens[-1].line + 1:
            yield tokens
            tokens = []
        word = word.lstrip("\ufeff")  # joined files keep their byte-order marks
        if word in CONVERTED:  # unlike #N/A, never a corpus's own token
            layout.check_cells(word, cell, name, line)
        if word and len(cell.split()) == 1:
            tokens.append(Token(as_token(word), cell, name, line))
        elif not (written := f"{word} {cell}".strip()).startswith("# "):
            raise InputError(f"{written[:40]!r} is not a word and one tag.", _LAYOUTS, name, line)
    yield tokens


def _from_pairs(sentences: Iterable[Any], name: str) -> Iterator[list[Token]]:
    def clean(text: str) -> str:
        return as_token(normalize("NFC", text))

    for number, sentence in enumerate(sentences, 1):
        if any(isinstance(pair, str) or len(pair) != 2 for pair in sentence):
            problem = f"A tagged sentence cannot be {repr(sentence)[:60]}."
            raise InputError(problem, "Give each as a list of (word, tag) pairs.")
        tokens = (Token(clean(word), clean(tag or ""), name, number) for word, tag in sentence)
        yield [token for token in tokens if token.word]


def _nltk_sentences(name: str) -> Iterable[Any]:
    import nltk.corpus

    corpus = name.removeprefix(_NLTK)
    try:
        sentences: Iterable[Any] = getattr(nltk.corpus, corpus).tagged_sents()
    except LookupError:
        remedy = f"Fetch it with `python -m nltk.downloader {corpus}`."
        raise InputError("This corpus is not installed.", remedy, name) from None
    except AttributeError:
        remedy = "Use one such as nltk:brown or nltk:treebank."
        raise InputError("NLTK has no tagged corpus of this name.", remedy, name) from None
    return sentences
