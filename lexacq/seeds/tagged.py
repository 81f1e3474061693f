"""Tagged text: CoNLL-U, a table, `word/TAG`, FieldWorks' texts, NLTK's, or sentences in memory."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np

from lexacq.corpus.conllu import as_token
from lexacq.corpus.decoding import display_name, read_blocks
from lexacq.corpus.workbook import is_workbook, read_sheets
from lexacq.errors import InputError, StrPath
from lexacq.options import TagColumn, require_choice
from lexacq.seeds import tagged_tables
from lexacq.seeds.formats import first_lines, format_of, recognise
from lexacq.seeds.tables.rows import joining_mark, read_tables
from lexacq.seeds.tagged_blocks import (
    BREAK,
    FAULT,
    Block,
    Part,
    Token,
    TokenTable,
    as_blocks,
    as_sentences,
    between_breaks,
    stretches,
)
from lexacq.seeds.tagged_conllu import read_columns, read_parts
from lexacq.seeds.tagged_marks import evidence
from lexacq.seeds.tagged_sentence import TaggedSentence, given
from lexacq.storage.files import is_own_output, target_of

# A path or `nltk:NAME`, several of them, or sentences of (word, tag) pairs.
TaggedSource: TypeAlias = StrPath | Iterable[StrPath | Sequence[tuple[str, ...]]]

IN_MEMORY = "the sentences given"
_NLTK = "nltk:"
_LINE_END = "\0"  # as an item among the words; no text holds it


def read_tagged(
    source: TaggedSource,
    *,
    column: TagColumn | None = None,
    encoding: str | None = None,
    evidence_only: bool = False,
) -> Iterator[TaggedSentence]:
    """Yield the sentences of `source`; with `evidence_only`, not those that lexacq guessed."""
    return as_sentences(_read(source, TokenTable(), column, encoding, evidence_only))


def read_tagged_blocks(
    source: TaggedSource,
    table: TokenTable,
    *,
    column: TagColumn | None = None,
    encoding: str | None = None,
) -> Iterator[Block]:
    """Yield the sentences of `source` many at a time, and add their tokens to `table`."""
    return as_blocks(_read(source, table, column, encoding, False), table)


def _read(
    source: TaggedSource,
    table: TokenTable,
    column: TagColumn | None,
    encoding: str | None,
    evidence_only: bool,
) -> Iterator[Part]:
    tagged = False
    parts: Iterable[Part]
    items: Any = [source] if _is_path(source) else source
    for are_paths, group in groupby(items, _is_path):
        if are_paths:
            files = (read_file(path, table, column, encoding, evidence_only) for path in group)
            parts = chain.from_iterable(files)
        else:
            parts = from_tuples(group, IN_MEMORY)
        for part in parts:
            if isinstance(part, Block) or part.words:
                tagged = tagged or any(any(one.tags) for one in as_sentences([part]))
                yield part
    if not tagged:
        names = ", ".join(map(display_name, tagged_files(source))) or None
        remedy = "Try another --column." if column else tagged_tables.LAYOUTS
        aside = ", guesses aside" if evidence_only else ""
        raise InputError(f"There are no tagged words here{aside}.", remedy, names)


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
        return found in ("conllu", "flextext", "tagged")
    return any(map(tagged_tables.is_running_text, read_tables(path, encoding=encoding)))


def read_file(
    path: StrPath,
    table: TokenTable,
    column: TagColumn | None,
    encoding: str | None,
    evidence_only: bool,
    format: str | None = None,
    writing_system: str | None = None,
) -> Iterable[Part]:
    """One file's sentences. Plain text is opened once, so that it may be a pipe."""
    if column:
        require_choice("column", column, TagColumn)
    name = display_name(path)
    if name.startswith(_NLTK):
        return from_tuples(_nltk_sentences(name), name)
    if is_workbook(path):
        return tagged_tables.from_sheets(read_sheets(path), name)
    blocks = read_blocks(path, encoding)
    head = next(blocks, "")
    format = recognise(head, path) if format in (None, "tagged") else format
    if format == "conllu" and evidence_only:
        found = evidence(list(read_columns(chain([head], blocks), name)), column, name)
        return (sentence.tagged(column, name) for sentence in found)
    if format == "conllu":
        return read_parts(chain([head], blocks), table, column, name)
    if format == "flextext":
        from lexacq.seeds import flextext  # lxml is slow to load

        return flextext.sentences(path, writing_system)
    if mark := joining_mark(first_lines(head)):
        if evidence_only and is_own_output(target_of(path)):
            raise InputError(
                "This is text as lexacq tagged it, uncorrected, so all its tags are guesses.",
                "Give only sentences that you have checked. In CoNLL-U, which `lexacq tag` writes "
                "by default, corrections are told from guesses.",
                name,
            )
        return _from_joined(chain([head], blocks), table, mark, name)
    return tagged_tables.from_text(head, blocks, table, name)


def from_tuples(sentences: Iterable[Any], name: str) -> Iterator[TaggedSentence]:
    """Read sentences of (word, tag), which a lemma and features may follow."""
    for number, sentence in enumerate(sentences, 1):
        tokens = list(sentence) if isinstance(sentence, Iterable) else [sentence]
        if not all(map(_is_token, tokens)):
            problem = f"A tagged sentence cannot be {repr(sentence)[:60]}."
            raise InputError(problem, "Give each as a list of (word, tag) pairs.")
        rows = ([as_token(normalize("NFC", cell or "")) for cell in token] for token in tokens)
        if filled := [[*row, "", ""][:4] for row in rows if row[0]]:
            words, tags, lemmas, features = map(list, zip(*filled, strict=True))
            yield TaggedSentence(words, tags, name, number, given(lemmas), given(features))


def _is_token(token: object) -> bool:
    is_short = isinstance(token, tuple | list) and 2 <= len(token) <= 4
    return is_short and all(isinstance(cell, str | None) for cell in token)  # type: ignore[attr-defined]


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _from_joined(blocks: Iterable[str], table: TokenTable, mark: str, name: str) -> Iterator[Block]:
    for number, text in stretches(blocks, "\n", name):
        if "\ufeff" in text:  # joined files keep their byte-order marks
            text = "\n".join(line.lstrip("\ufeff") for line in text.split("\n"))
        items = text.replace("\n", f" {_LINE_END} ").split()
        ids = table.number(items, _joined_token, mark)
        lines = number + np.cumsum(ids == BREAK)
        if ids[place := int(ids.argmin())] == FAULT:
            _joined_token(items[place], mark, name, int(lines[place]))  # fails, naming the line
        yield from between_breaks(table, ids, lines, name)


def _joined_token(item: str, mark: str, name: str = "", line: int = 0) -> Token | None:
    if item == _LINE_END:
        return None
    word, _, tag = normalize("NFC", item).rpartition(mark)
    if not (word and tag):
        problem = f"{item[:40]!r} is not word{mark}TAG."
        raise InputError(problem, "Give every word a tag.", name, line)
    return word, tag, "", ""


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
