"""Writing tagged text, as CoNLL-U or as lines of `word/TAG`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from lexacq.corpus.conllu import Sentence, as_token
from lexacq.errors import InputError
from lexacq.lexicon import UNIVERSAL_TAGS

Format = Literal["conllu", "slash"]
Passage = list[str] | Sentence  # one sentence: its tokens, or all that a CoNLL-U file says of it


def tokens_of(passage: Passage) -> list[str]:
    return passage if isinstance(passage, list) else [row.form for row in passage.words]


def check_tags(tags: Sequence[str], format: Format) -> None:
    """Refuse tags that would be misread."""
    if format == "conllu" and "_" in tags:
        raise InputError("CoNLL-U takes the tag _ for no tag.", "Use --format slash.")
    if format == "slash" and (tag := next((tag for tag in tags if "/" in tag), None)):
        raise InputError(f"word/TAG cannot hold the tag {tag}.", "Use --format conllu.")


def format_sentences(
    tagged: Iterable[tuple[Passage, Sequence[str]]], format: Format
) -> Iterator[str]:
    """Yield the text of each sentence."""
    for number, (passage, tags) in enumerate(tagged, 1):
        if format == "slash":
            pairs = zip(map(as_token, tokens_of(passage)), tags, strict=True)
            yield " ".join(map("/".join, pairs)) + "\n"
        elif isinstance(passage, Sentence):
            yield _retagged(passage, tags)
        else:
            yield _new_sentence(number, passage, tags)


@cache
def _tag_columns(tag: str) -> str:
    return f"{tag if tag in UNIVERSAL_TAGS else '_'}\t{tag}"


def _new_sentence(number: int, tokens: list[str], tags: Sequence[str]) -> str:
    rows = [
        f"{place}\t{token}\t_\t{_tag_columns(tag)}\t_\t_\t_\t_\t_\n"
        for place, (token, tag) in enumerate(zip(tokens, tags, strict=True), 1)
    ]
    return f"# sent_id = {number}\n# text = {' '.join(tokens)}\n{''.join(rows)}\n"


def _retagged(sentence: Sentence, tags: Sequence[str]) -> str:
    """Replace both tag columns, so that no old tag passes for the tagger's, and keep the rest."""
    lines, remaining = list(sentence.comments), iter(tags)
    for row in sentence.rows:
        cells = row.columns
        if row.is_word:
            cells = (*cells[:3], _tag_columns(next(remaining)), *cells[5:])
        lines.append("\t".join(cells))
    return "\n".join(lines) + "\n\n"
