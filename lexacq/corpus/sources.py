"""From what a user names as a corpus to the texts in it."""

import io
import logging
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from lexacq.corpus.conllu import Sentence, as_token, looks_like_conllu, parse_conllu
from lexacq.corpus.decoding import (
    BLOCK_SIZE,
    STANDARD_INPUT,
    display_name,
    read_blocks,
    split_lines,
)
from lexacq.corpus.usfm import looks_like_usfm, strip_usfm
from lexacq.errors import InputError, StrPath
from lexacq.storage.files import is_own_output
from lexacq.support.wording import some

# A string is always a path. Raw text in memory is an io.StringIO; a sentence is a list of tokens.
Source: TypeAlias = StrPath | TextIO | Iterable[StrPath | TextIO | Sequence[str]]

_SENTENCES_IN_BLOCK = 2000  # about BLOCK_SIZE characters
_WEB_PAGE = re.compile(r"\s*<(?:!doctype\s|html[\s>]|\?xml\s)", re.IGNORECASE)
_TOOLBOX = re.compile(r"\s*\\_sh\s|(?:[^\n]*+\n){0,20}?\\(?:tx|lx) ")
_TABLE = re.compile(r"(?:\S++\t[^\n]++\n++){10}")  # such as a seed, or tagged text
# What systems and editors leave in a folder unasked.
_LITTER = re.compile(r"\..*|~\$.*|.*~|.*\.bak|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
# What people keep beside their texts: notes, seeds, lexicons and Paratext's settings.
_NOT_PROSE = re.compile(
    r"(?:readme|licen[cs]e|copying)(?:\..*)?|.*\.(?:[ct]sv|xlsx|json|lift|html|xml|ldml|sty|vrs)",
    re.IGNORECASE,
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Text:
    """One file or stream, or a run of sentences in memory."""

    name: str | None
    blocks: Iterable[str]  # cut anywhere, even inside a word
    tokenised: bool  # already a sentence to a line, with spaces between its tokens
    conllu: Iterator[Sentence] | None = None  # to be read instead of `blocks`, not as well
    # The ids of the records that begin in the blocks read so far, each at a RECORD mark.
    records: deque[str] = field(default_factory=deque)


@dataclass(frozen=True)
class Layout:
    """Where the text lies in the user's files. What is None is worked out for each file."""

    format: str | None = None
    field: str | None = None  # or column, tier or marker
    unwrap: bool | None = None
    beside: tuple[StrPath, ...] = ()  # other inputs, which are no part of a folder's text


USUAL = Layout()


def corpus_files(source: Source) -> list[Path]:
    """Return the files on disk that `source` names. No pipe or iterator is used up."""
    items = _items(source)
    paths = filter(_is_path, items) if isinstance(items, Sequence) else ()
    files = (file for path in paths for file in _expand(path)[0])
    return [file for file in files if str(file) != STANDARD_INPUT and file.is_file()]


def no_words(source: Source) -> InputError:
    """Return the error for a corpus that turned out to be empty."""
    files = corpus_files(source)
    path = files[0] if len(files) == 1 else None
    return InputError("The corpus holds no words.", "Give some running text.", path)


def read_texts(source: Source, encoding: str | None, layout: Layout = USUAL) -> Iterator[Text]:
    """Yield the texts of `source` in order. Each must be read before the next is asked for."""
    for are_sentences, items in groupby(_items(source), _is_sentence):
        if are_sentences:
            yield Text(None, _join_sentences(items), tokenised=True)
            continue
        for item in items:
            if _is_path(item):
                files, others = _expand(item)
                if names := some([str(file.relative_to(item)) for file in others]):
                    remedy = "To read such a file, name it with --corpus."
                    logger.warning(f"{item}: left out {names}, as not running text. {remedy}")
                yield from (_text(display_name(f), read_blocks(f, encoding)) for f in files)
            else:
                yield _text(None, iter(partial(item.read, BLOCK_SIZE), ""))


def _items(source: Source) -> Iterable[Any]:
    return source if isinstance(source, Iterable) and _is_sentence(source) else [source]


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _is_sentence(item: object) -> bool:
    return not _is_path(item) and not isinstance(item, io.TextIOBase)


def _expand(name: StrPath) -> tuple[list[Path], list[Path]]:
    """Return the files to read at a path, and those of a folder that are not running text."""
    path = Path(name)
    if str(name) == STANDARD_INPUT:
        return [path], []
    # Unlike Path.exists, this takes a name of any length, such as a text passed by mistake.
    if not os.path.exists(name):  # noqa: PTH110
        remedy = "Check the path."
        if isinstance(name, str) and len(name.split()) > 1:
            remedy += " A string is a path: give text in memory as io.StringIO(text)."
        raise InputError("There is no such file or folder.", remedy, str(name)[:200])
    if not path.is_dir():
        return [path], []
    found = sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and not any(map(_LITTER.fullmatch, file.relative_to(path).parts))
    )
    files = [file for file in found if not _NOT_PROSE.fullmatch(file.name)]
    if not files:
        raise InputError("The folder holds no text files.", "Name a folder of plain text.", path)
    # Tagged text or an export is no part of the text that it was made from.
    files = [file for file in files if not is_own_output(file)] or files
    return files, sorted(set(found) - set(files))


def _text(name: str | None, blocks: Iterator[str]) -> Text:
    head = next(blocks, "")
    blocks = chain([head], blocks)
    if _WEB_PAGE.match(head):
        raise InputError(
            "This is a web page or XML, whose markup would be taken for words.",
            "Save its text as plain text.",
            name,
        )
    if _TOOLBOX.match(head):
        raise InputError(
            "This is a Toolbox file, whose markers and glosses would be taken for words.",
            "Export its lines of text alone. A dictionary can be given as --seed.",
            name,
        )
    if looks_like_conllu(head, name or ""):
        shown = name or "the text"
        sentences = parse_conllu(split_lines(blocks, shown), shown)
        forms = ([row.form for row in sentence.words] for sentence in sentences)
        return Text(name, _join_sentences(forms), tokenised=True, conllu=sentences)
    if _TABLE.match(head):
        logger.warning(
            f"{name or 'The text'} looks like a table, and every column is read as running text."
        )
    return Text(name, strip_usfm(blocks) if looks_like_usfm(head) else blocks, tokenised=False)


def _join_sentences(sentences: Iterator[Sequence[str]]) -> Iterator[str]:
    while block := "".join(map(_join_tokens, islice(sentences, _SENTENCES_IN_BLOCK))):
        yield block


def _join_tokens(sentence: Sequence[str]) -> str:
    try:
        return " ".join(map(as_token, sentence)) + "\n"
    except (AttributeError, TypeError):
        raise InputError(
            f"A sentence cannot be {repr(sentence)[:60]}.", "Give each as a list of strings."
        ) from None
