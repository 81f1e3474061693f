"""From what a user names as a corpus to the texts in it."""

import io
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path, PurePath
from typing import Any, TextIO, TypeAlias

from lexacq.corpus import folders
from lexacq.corpus.decoding import DOCUMENTS, STANDARD_INPUT, display_name, read_bytes
from lexacq.corpus.documents import Document, NotTextError
from lexacq.corpus.formats import format_named, recognise
from lexacq.corpus.texts import USUAL, Layout, Text, text_of, text_of_records, text_of_tokens
from lexacq.errors import InputError, StrPath
from lexacq.storage.files import is_own_output
from lexacq.support.wording import some

# A string is always a path. Raw text in memory is an io.StringIO; a sentence is a list of tokens.
Source: TypeAlias = StrPath | TextIO | Iterable[StrPath | TextIO | Sequence[str]]
Members: TypeAlias = Mapping[Any, Callable[[], Document]]  # how to open each, by its relative path

_ZIP = "PK\3\4"
_BINARY = tuple(start.decode(errors="replace") for start in DOCUMENTS)
# Under such a name, a file that seems binary is text in some other encoding, and must not be lost.
_TEXT_SUFFIXES = {"", ".txt", ".usfm", ".sfm", ".conllu", ".csv", ".tsv", ".srt", ".jsonl"}
_MAY_BE_DATA = "json", "table", "lift", "toolbox"

logger = logging.getLogger(__name__)


def corpus_files(source: Source, encoding: str | None = None, layout: Layout = USUAL) -> list[Path]:
    """Return the files on disk that are the text of `source`. No pipe or iterator is used up."""
    items = _items(source)
    opener = _Opener(encoding, layout)
    paths = filter(_is_path, items) if isinstance(items, Sequence) else ()
    return [file for path in paths for file in opener.files(path)]


def no_words(source: Source) -> InputError:
    """Return the error for a corpus that turned out to be empty."""
    files = corpus_files(source)
    path = files[0] if len(files) == 1 else None
    return InputError("The corpus holds no words.", "Give some running text.", path)


def read_texts(source: Source, encoding: str | None, layout: Layout = USUAL) -> Iterator[Text]:
    """Yield the texts of `source` in order. Each must be read before the next is asked for."""
    opener, unwrapped = _Opener(encoding, layout), []
    for are_sentences, items in groupby(_items(source), _is_sentence):
        if are_sentences:
            yield text_of_tokens(items)
            continue
        for text in (text for item in items for text in opener.texts(item)):
            unwrapped += [text.name or "the text"] * text.is_found_wrapped
            yield text
    if unwrapped:
        logger.info(
            f"Joined the lines of {some(unwrapped)}, as wrapped at a fixed width. "
            "If each line is a sentence, give --no-unwrap."
        )


class _Opener:
    """Opens each file once, however often it is named."""

    def __init__(self, encoding: str | None, layout: Layout) -> None:
        self._encoding, self._layout = encoding, layout
        self._format = layout.format and format_named(layout.format)
        self._beside = set(map(folders.identity, layout.beside))
        self._output = folders.redirected_output()
        self._seen: set[folders.Identity] = set()

    def files(self, name: StrPath) -> Iterator[Path]:
        if not (path := _existing(name)).is_dir():
            yield from (
                [path]
                if str(name) != STANDARD_INPUT and path.is_file() and self._is_new(path)
                else []
            )
            return
        yield from filter(self._holds_text, self._listing(path)[0])

    def texts(self, item: StrPath | TextIO) -> Iterator[Text]:
        if not isinstance(item, str | os.PathLike):
            document = Document.of_stream(item, self._layout.field)
            yield text_of(document, self._format or recognise(document), self._layout.unwrap)
        elif (path := _existing(item)).is_dir():
            files, others = self._listing(path)
            members = {file.relative_to(path): partial(self._open, file) for file in files}
            yield from self._collection(str(path), members, [f.relative_to(path) for f in others])
        elif self._is_new(path):
            try:
                yield from self._file(self._open(path), is_named=True)
            except NotTextError:
                if folders.identity(path) not in self._beside:
                    raise
                logger.warning(f"{path}: left out of the corpus, since it is the seed or lexicon.")

    def _is_new(self, path: Path) -> bool:
        if str(path) == STANDARD_INPUT:
            return True
        own = folders.identity(path)
        is_new = own not in self._seen and not (own in self._output and path.is_file())
        self._seen.add(own)
        return is_new

    def _listing(self, folder: Path) -> tuple[list[Path], list[Path]]:
        """Return the files of a folder that may be text, and the others."""
        found = list(filter(self._is_new, folders.walk(folder)))
        others = folders.named_as_others(found)
        files = [f for f in found if f not in others and os.path.isfile(f)]  # noqa: PTH113
        # Tagged text or an export is no part of the text that it was made from. But a folder that
        # holds nothing else, such as an exported dictionary's, can have been named only for that.
        theirs = [file for file in files if not is_own_output(file)]
        files = [f for f in theirs if folders.identity(f) not in self._beside] or theirs or files
        if not files and (found or not any(map(Path.is_file, folders.walk(folder)))):
            raise InputError("The folder holds no text files.", "Name a folder of texts.", folder)
        return files, sorted(set(found) - set(files))

    def _open(self, path: Path) -> Document:
        return self._document(read_bytes(path), display_name(path))

    def _document(self, raw: Iterator[bytes], name: str) -> Document:
        return Document.of_bytes(raw, name, self._encoding, self._layout.field)

    def _holds_text(self, file: Path) -> bool:
        try:
            document = self._open(file)
            if _is_binary(document) or (self._format or recognise(document)) in _MAY_BE_DATA:
                next(self._file(document, is_named=False), None)
        except InputError as error:
            return not isinstance(error, NotTextError)
        return True

    def _collection(self, name: str, members: Members, others: list[PurePath]) -> Iterator[Text]:
        """Yield the texts of a folder or an archive, and name what is left out."""
        refusals = []
        for member, document in members.items():
            try:
                yield from self._file(document(), is_named=False)
            except NotTextError as refusal:
                refusals.append(refusal)
                others.append(member)
        if refusals and len(refusals) == len(members):
            raise InputError(str(refusals[0]))
        if others:
            logger.warning(
                f"{name}: left out {some([path.as_posix() for path in sorted(others)])}, as not "
                "running text. To read such a file, or to learn why not, name it with --corpus."
            )

    def _file(self, document: Document, *, is_named: bool) -> Iterator[Text]:
        if document.head.startswith(_ZIP):
            yield from self._archive(document, is_named)
        elif _is_binary(document) and not is_named and document.suffix not in _TEXT_SUFFIXES:
            remedy = "Save its text as plain text in UTF-8."
            raise NotTextError("This is a PDF or another binary file.", remedy, document.name)
        elif _is_binary(document):
            yield text_of(document, "text", unwrap=False)  # whose decoding will say what it is
        else:
            yield text_of(document, self._format or recognise(document), self._layout.unwrap)

    def _archive(self, document: Document, is_named: bool) -> Iterator[Text]:
        from lexacq.corpus.archives import Archive, on_disk
        from lexacq.corpus.formats import office

        remedy = "Unpack it, or save its text as .docx or plain text."
        refusal = NotTextError(
            "This is an archive or a document of another kind.", remedy, document.name
        )
        if document.is_member:  # archives within archives could unpack without end
            raise refusal
        with on_disk(document.raw, document.shown) as path, Archive(path, document.name) as archive:
            if reader := office.reader_of(archive):
                yield text_of_records(
                    document.name, reader(document, archive, path), self._layout.unwrap
                )
                return
            # In a folder, an archive is as a rule a copy of the files beside it.
            if (
                not is_named
                or "mimetype" in archive.members
                or "[Content_Types].xml" in archive.members
            ):
                raise refusal
            found = {PurePath(name): name for name in archive.members}
            found = {path: name for path, name in found.items() if not folders.is_litter(path)}
            others = folders.named_as_others(found)
            members = {
                path: partial(self._member, archive.read(name), f"{archive.name}/{name}")
                for path, name in found.items()
                if path not in others
            }
            yield from self._collection(archive.name, members, list(others))

    def _member(self, raw: Iterator[bytes], name: str) -> Document:
        return replace(self._document(raw, name), is_member=True)


def _is_binary(document: Document) -> bool:
    return "\0" in document.head or document.head.startswith(_BINARY)


def _items(source: Source) -> Iterable[Any]:
    return source if isinstance(source, Iterable) and _is_sentence(source) else [source]


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _is_sentence(item: object) -> bool:
    return not _is_path(item) and not isinstance(item, io.TextIOBase)


def _existing(name: StrPath) -> Path:
    # Unlike Path.exists, this takes a name of any length, such as a text passed by mistake.
    if str(name) != STANDARD_INPUT and not os.path.exists(name):  # noqa: PTH110
        remedy = "Check the path."
        if isinstance(name, str) and len(name.split()) > 1:
            remedy += " A string is a path: give text in memory as io.StringIO(text)."
        raise InputError("There is no such file or folder.", remedy, str(name)[:200])
    return Path(name)
