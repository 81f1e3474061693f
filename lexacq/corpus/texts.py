"""A document of any format as one stream of text."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from lexacq.corpus import unwrapping
from lexacq.corpus.conllu import Sentence, as_token, parse_conllu
from lexacq.corpus.decoding import BLOCK_SIZE
from lexacq.corpus.documents import Document, Record
from lexacq.corpus.formats import FORMATS
from lexacq.corpus.sentence_ids import RECORD
from lexacq.errors import InputError, StrPath
from lexacq.options import TokenizerSettings


@dataclass(frozen=True)
class Layout:
    """Where the text lies in the user's files. What is None is worked out for each file."""

    format: str | None = None
    field: str | None = None  # or column, tier or marker
    unwrap: bool | None = None
    beside: tuple[StrPath, ...] = ()  # other inputs, which are no part of a folder's text

    def cut_by(self, tokenizer: TokenizerSettings) -> "Layout":
        """In text that is tokenised already, only a line end can end a sentence."""
        is_settled = tokenizer.kind == "whitespace" and self.unwrap is None
        return replace(self, unwrap=False) if is_settled else self


USUAL = Layout()


@dataclass(frozen=True)
class Text:
    """One file or stream, or a run of sentences in memory."""

    name: str | None
    blocks: Iterable[str]  # cut anywhere, even inside a word
    tokenised: bool  # already a sentence to a line, with spaces between its tokens
    conllu: Iterator[Sentence] | None = None  # to be read instead of `blocks`, not as well
    # The ids of the records that begin in the blocks read so far, each at a RECORD mark.
    records: deque[str] = field(default_factory=deque)
    is_found_wrapped: bool = False
    keeps_lines: bool = False  # so that a message can give a line's number


def text_of(document: Document, format: str, unwrap: bool | None) -> Text:
    """Begin to read a document. If it holds no running text, that is found out now."""
    if format == "conllu":
        sentences = parse_conllu(document.lines(), document.shown)
        records = (Record(one.id, [row.form for row in one.words]) for one in sentences)
        ids = deque[str]()
        return Text(document.name, _blocks(records, ids), True, sentences, ids)
    if format != "text":
        return text_of_records(document.name, FORMATS[format].read(document), unwrap)
    width = unwrapping.wrapping_width(document.head_lines) if unwrap is None else None
    if not (width or unwrap):
        return Text(document.name, document.blocks, False, keeps_lines=True)
    blocks = unwrapping.unwrap(document.lines(), width)
    return Text(document.name, blocks, False, is_found_wrapped=bool(width))


def text_of_records(name: str | None, records: Iterator[Record], unwrap: bool | None) -> Text:
    first = next(records, Record("", ""))
    records, ids = chain([first], records), deque[str]()
    tokenised = not isinstance(first.text, str)
    if unwrap and not tokenised:
        records = map(_unwrapped, records)
    return Text(name, _blocks(records, ids), tokenised, records=ids)


def text_of_tokens(sentences: Iterable[Sequence[str]]) -> Text:
    return Text(None, _blocks((Record("", one) for one in sentences), deque()), tokenised=True)


def _unwrapped(record: Record) -> Record:
    lines = iter(str(record.text).split("\n"))
    text = str(record.text) if record.end == "" else "".join(unwrapping.unwrap(lines, None))
    return record._replace(text=text)


def _blocks(records: Iterable[Record], ids: deque[str]) -> Iterator[str]:
    pieces, size, last = [], 0, ""
    for label, content, end in records:
        if label and label != last:
            ids.append(last := label)
            pieces.append(RECORD)
        text = content.replace(RECORD, " ") if isinstance(content, str) else _joined(content)
        pieces += text, end
        size += len(text) + 1
        if size >= BLOCK_SIZE:
            yield from _cut("".join(pieces))
            pieces, size = [], 0
    yield from _cut("".join(pieces))


def _cut(text: str) -> Iterator[str]:
    return (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))


def _joined(tokens: Sequence[str]) -> str:
    try:
        return " ".join(map(as_token, tokens))
    except (AttributeError, TypeError):
        raise InputError(
            f"A sentence cannot be {repr(tokens)[:60]}.", "Give each as a list of strings."
        ) from None
