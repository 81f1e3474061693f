"""Tagged text: CoNLL-U, a table, `word/TAG`, FieldWorks' texts, NLTK's, or sentences in memory."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from lexacq.corpus.conllu import as_token
from lexacq.corpus.decoding import display_name, read_blocks, split_lines
from lexacq.corpus.workbook import is_workbook, read_sheets
from lexacq.errors import InputError, StrPath
from lexacq.options import TagColumn, require_choice
from lexacq.seeds import tagged_tables
from lexacq.seeds.formats import first_lines, format_of, recognise
from lexacq.seeds.tables.rows import joining_mark, read_tables
from lexacq.seeds.tagged_conllu import read_columns
from lexacq.seeds.tagged_marks import evidence
from lexacq.seeds.tagged_sentence import TaggedSentence, cells_of, given

# A path or `nltk:NAME`, several of them, or sentences of (word, tag) pairs.
TaggedSource: TypeAlias = StrPath | Iterable[StrPath | Sequence[tuple[str, ...]]]

IN_MEMORY = "the sentences given"
_NLTK = "nltk:"


def read_tagged(
    source: TaggedSource,
    *,
    column: TagColumn | None = None,
    encoding: str | None = None,
    evidence_only: bool = False,
) -> Iterator[TaggedSentence]:
    """Yield the sentences of `source`; with `evidence_only`, not those that lexacq guessed."""
    tagged = False
    sentences: Iterable[TaggedSentence]
    items: Any = [source] if _is_path(source) else source
    for are_paths, group in groupby(items, _is_path):
        if are_paths:
            files = (read_file(path, column, encoding, evidence_only) for path in group)
            sentences = chain.from_iterable(files)
        else:
            sentences = from_tuples(group, IN_MEMORY)
        for sentence in sentences:
            if sentence.words:
                tagged = tagged or any(sentence.tags)
                yield sentence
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
    column: TagColumn | None,
    encoding: str | None,
    evidence_only: bool,
    format: str | None = None,
    writing_system: str | None = None,
) -> Iterable[TaggedSentence]:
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
    if format == "conllu":
        found = read_columns(chain([head], blocks), name)
        found = evidence(list(found), column, name) if evidence_only else found
        return (sentence.tagged(column, name) for sentence in found)
    if format == "flextext":
        from lexacq.seeds import flextext  # lxml is slow to load

        return flextext.sentences(path, writing_system)
    if mark := joining_mark(first_lines(head)):
        return _from_joined(split_lines(chain([head], blocks), name), mark, name)
    return tagged_tables.from_text(head, blocks, name)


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


def _from_joined(lines: Iterable[str], mark: str, name: str) -> Iterator[TaggedSentence]:
    for number, line in enumerate(lines, 1):
        if cells := cells_of(line, 2, mark, " "):
            yield TaggedSentence(cells[::2], cells[1::2], name, number)
        elif items := line.lstrip("\ufeff").split():
            words, _, tags = zip(*[item.rpartition(mark) for item in items], strict=True)
            if not (all(words) and all(tags)):
                item = next(i for i, *both in zip(items, words, tags, strict=True) if not all(both))
                problem = f"{item[:40]!r} is not word{mark}TAG."
                raise InputError(problem, "Give every word a tag.", name, number)
            yield TaggedSentence(list(words), list(tags), name, number)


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
