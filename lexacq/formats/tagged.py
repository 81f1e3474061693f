"""Tagged text: CoNLL-U, two columns, `word/TAG` lines, an NLTK corpus, or sentences in memory."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from lexacq.corpus.conllu import as_token, looks_like_conllu, parse_conllu
from lexacq.corpus.decoding import display_name, read_blocks, split_lines
from lexacq.errors import InputError, StrPath
from lexacq.evaluation import Token
from lexacq.formats.toolbox import is_toolbox
from lexacq.options import TagColumn, require_choice

# A path or `nltk:NAME`, several of them, or sentences of (word, tag) pairs.
TaggedSource: TypeAlias = StrPath | Iterable[StrPath | Sequence[tuple[str, str]]]


_NLTK = "nltk:"
_IN_MEMORY = "the sentences given"
_HEADERS = ({"word", "token", "form"}, {"tag", "tags", "pos", "upos"})
_LAYOUTS = "Give CoNLL-U, a word and its tag on each line, or sentences of word/TAG."
_QUOTED_ROW = re.compile(r'"([^\t]+)"\t"([^\t]+)"')  # as R writes every row
_LINES_PEEKED = 500
# Running text repeats far more of its rows than this, and a dictionary hardly any.
_LEAST_REPEATED = 0.1


def read_tagged(
    source: TaggedSource, *, column: TagColumn | None = None, encoding: str | None = None
) -> Iterator[list[Token]]:
    """Yield the sentences of `source`, in NFC and with `_` for a space inside a word or tag."""
    if column:
        require_choice("column", column, TagColumn)
    tagged = False
    sentences: Iterator[list[Token]]
    for are_paths, items in groupby(_items(source), _is_path):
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
    items = _items(source)
    return list(filter(_is_path, items)) if isinstance(items, list | tuple) else []


def is_tagged_text(path: StrPath, encoding: str | None = None) -> bool:
    """Tell running text from a lexicon, which may have two columns too."""
    if str(path).startswith(_NLTK):
        return True
    if not Path(path).is_file() or Path(path).suffix.lower() == ".xlsx":
        return False
    head = next(read_blocks(path, encoding), "")
    lines = _first_lines(head)
    if looks_like_conllu(head, path) or _has_slashes(lines):
        return True
    in_columns = all(len(line.split()) == 2 for line in lines) and not is_toolbox(lines)
    return in_columns and len(lines) - len(set(lines)) > _LEAST_REPEATED * len(lines)


def _items(source: TaggedSource) -> Iterable[Any]:
    return [source] if isinstance(source, str | os.PathLike) else source


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _read(path: StrPath, column: TagColumn | None, encoding: str | None) -> Iterable[list[Token]]:
    name = display_name(path)
    if name.startswith(_NLTK):
        return _from_pairs(_nltk_sentences(name), name)
    blocks = read_blocks(path, encoding)
    head = next(blocks, "")
    lines = split_lines(chain([head], blocks))
    if looks_like_conllu(head, path):
        return _from_conllu(lines, name, column)
    return (_from_slashes if _has_slashes(_first_lines(head)) else _from_columns)(lines, name)


def _first_lines(head: str) -> list[str]:
    lines = head.split("\n")
    whole = lines[: min(_LINES_PEEKED, len(lines) - 1)] or lines  # the last may be cut short
    return [line for line in whole if line.strip()]


def _has_slashes(lines: list[str]) -> bool:
    """In two columns at most the words, which are half of the items, could hold a slash."""
    items = " ".join(lines).split()
    return 2 * sum("/" in item[1:-1] for item in items) > len(items)


def _from_conllu(
    lines: Iterable[str], name: str, column: TagColumn | None
) -> Iterator[list[Token]]:
    for sentence in parse_conllu(lines, name):
        tokens = []
        for row in sentence.words:
            tag = row.xpos if column == "xpos" or (not column and row.upos == "_") else row.upos
            tokens.append(Token(row.word, "" if tag == "_" else as_token(tag), name, row.line))
        yield tokens


def _from_slashes(lines: Iterable[str], name: str) -> Iterator[list[Token]]:
    for number, line in enumerate(lines, 1):
        tokens = []
        for item in line.lstrip("\ufeff").split():
            word, _, tag = item.rpartition("/")
            if not (word and tag):
                problem = f"{item[:40]!r} is not word/TAG."
                raise InputError(problem, "Give every word a tag.", name, number)
            tokens.append(Token(word, tag, name, number))
        yield tokens


def _from_columns(lines: Iterable[str], name: str) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    for number, written in enumerate(lines, 1):
        line = written.lstrip("\ufeff").strip()  # joined files keep their byte-order marks
        cells = line.split("\t" if "\t" in line else None)
        if quoted := _QUOTED_ROW.fullmatch(line):
            cells = [cell.replace('""', '"') for cell in quoted.groups()]
        if not cells:
            yield tokens
            tokens = []
        elif len(cells) == 2 and len(cells[1].split()) == 1:
            if number > 1 or not all(c.lower() in h for c, h in zip(cells, _HEADERS, strict=True)):
                tokens.append(Token(as_token(cells[0]), as_token(cells[1]), name, number))
        elif not line.startswith("# "):
            raise InputError(f"{line[:40]!r} is not a word and one tag.", _LAYOUTS, name, number)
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
