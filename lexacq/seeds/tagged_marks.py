"""How lexacq's CoNLL-U marks its guesses, and which of its sentences are evidence on their return.

# guessed_upos_xpos = DET NOUN VERB     the tags as they were written
# guessed_lemma = 5f1d7a84              a checksum of the column, as for `feats`
# checked                               added by a person
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from unicodedata import normalize
from zlib import crc32

from lexacq.errors import InputError
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.options import TagColumn
from lexacq.seeds.tagged_conllu import Columns

logger = logging.getLogger(__name__)

_TAG_COLUMNS = "upos", "xpos"
_GUESSED = re.compile(r"#\s*guessed((?:_(?:upos|xpos|lemma|feats))+)\s*=(.*)")
_CHECKED = re.compile(r"#\s*checked\b(?!\s*[=:]\s*(?:no|n|false|0|)\s*$)", re.IGNORECASE)
_NUMBERED = re.compile(r"# sent_id = \d+")
# A tag that has given way to one other in this many sentences, and is left nowhere, was renamed.
_LEAST_RENAMED = 3
_HOW_TO_CHECK = "Correct a sentence, or write the line `# checked` above it."

Guesses = dict[str, list[str]]  # what the comments say of each column


def guess_comments(**columns: Sequence[str]) -> str:
    """The comment lines for a sentence whose `upos`, `xpos`, `lemma` or `feats` are guesses."""
    names = defaultdict(list)
    for name, cells in columns.items():
        names[" ".join(_recorded(name, cells))].append(name)
    return "".join(f"# guessed_{'_'.join(same)} = {said}\n" for said, same in names.items())


def is_mark(comment: str) -> bool:
    return bool(_GUESSED.match(comment) or _CHECKED.match(comment))


def kept_comments(comments: Collection[str], refilled: Collection[str]) -> list[str]:
    """The comments that still hold once the `refilled` columns have new guesses."""
    others = {} if any(map(_CHECKED.match, comments)) else _guesses(comments)
    return [comment for comment in comments if not is_mark(comment)] + [
        f"# guessed_{name} = {' '.join(said)}"
        for name, said in others.items()
        if name not in refilled
    ]


def evidence(sentences: list[Columns], column: TagColumn | None, name: str) -> Iterator[Columns]:
    """Leave out the sentences whose tags are lexacq's guesses, untouched and unchecked."""
    guesses = [_guesses(sentence.comments) for sentence in sentences]
    checked = [any(map(_CHECKED.match, sentence.comments)) for sentence in sentences]
    if not any(guesses) and 2 * sum(map(_as_first_release_wrote, sentences)) > len(sentences):
        if not any(checked):
            raise InputError(
                "This is text as lexacq 0.1.0 tagged it, which does not tell guesses from "
                "corrections.",
                "Write the line `# checked` above each sentence that is right. If all are, as "
                "in a gold.conllu, delete the `# sent_id` lines instead.",
                name,
            )
        guesses = [{"upos": one.upos, "xpos": one.xpos} for one in sentences]
    renamed = {tags: _renamings(sentences, guesses, tags, name) for tags in _TAG_COLUMNS}
    ignored = 0
    for sentence, guessed, is_checked in zip(sentences, guesses, checked, strict=True):
        expected = {
            name: [renamed.get(name, {}).get(cell, cell) for cell in said]
            for name, said in guessed.items()
            if not (column and name in _TAG_COLUMNS and name != column)
        }
        read = column or sentence.tag_column
        if is_checked or any(_recorded(n, getattr(sentence, n)) != expected[n] for n in expected):
            yield _reconciled(sentence, expected)
        elif read not in guessed:  # the tags are a person's, and only the rest was guessed
            blank = ["_"] * len(sentence.form)
            yield sentence._replace(**dict.fromkeys(guessed, blank))  # type: ignore[arg-type]
        else:
            ignored += 1
    if ignored:
        count = "1 sentence" if ignored == 1 else f"{ignored:,} sentences"
        logger.warning("%s: ignored the guesses in %s. %s", name, count, _HOW_TO_CHECK)


def _recorded(name: str, cells: Sequence[str]) -> Sequence[str]:
    if name in _TAG_COLUMNS:
        return cells
    # The reader spells a space as `_` and composes accents, which must not pass for a change.
    text = normalize("NFC", "_".join(" ".join(cell or "_" for cell in cells).split()))
    return [f"{crc32(text.encode()):08x}"]


def _guesses(comments: Iterable[str]) -> Guesses:
    found = filter(None, map(_GUESSED.match, comments))
    return {name: mark[2].split() for mark in found for name in mark[1][1:].split("_")}


def _as_first_release_wrote(sentence: Columns) -> bool:
    comments = [comment for comment in sentence.comments if not _CHECKED.match(comment)]
    return (
        len(comments) == 2
        and bool(_NUMBERED.fullmatch(comments[0]))
        and comments[1] == f"# text = {' '.join(sentence.form)}"
        and {*sentence.lemma, *sentence.feats, *sentence.head} == {"_"}
        and "_" not in sentence.xpos
        and sentence.upos == [tag if tag in UNIVERSAL_TAGS else "_" for tag in sentence.xpos]
    )


def _renamings(
    sentences: list[Columns], guesses: list[Guesses], column: str, name: str
) -> dict[str, str]:
    """Renaming a tag throughout is no correction."""
    became: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence, guessed in zip(sentences, guesses, strict=True):
        if len(before := guessed.get(column, ())) == len(sentence.form):
            for old, new in dict.fromkeys(zip(before, getattr(sentence, column), strict=True)):
                became[old][new] += 1
    gone = {old: news.most_common(1)[0] for old, news in became.items() if old not in news}
    renamed = {old: new for old, (new, count) in gone.items() if count >= _LEAST_RENAMED}
    if renamed:
        changes = ", ".join(f"{old} to {new}" for old, new in renamed.items())
        logger.warning("%s: a tag that is renamed throughout is no correction: %s.", name, changes)
    return renamed


def _reconciled(sentence: Columns, expected: Mapping[str, list[str]]) -> Columns:
    """A guess stands in both tag columns, and people correct it in either."""
    if not all(len(expected.get(name, ())) == len(sentence.form) for name in _TAG_COLUMNS):
        return sentence
    cells = zip(sentence.upos, sentence.xpos, expected["upos"], expected["xpos"], strict=True)
    tags = [x if u == was_u and x not in (was_x, "_") else u for u, x, was_u, was_x in cells]
    return sentence._replace(upos=tags)
