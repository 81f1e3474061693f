"""Tokenising many chunks quickly. Most are plain words, which need no regular expression."""

from collections.abc import Iterable
from functools import cache, lru_cache
from unicodedata import normalize

import numpy as np
import regex

from lexacq.corpus.clitics import MARKS
from lexacq.corpus.tokenizers import CHUNK_END, LETTERS, UnicodeTokenizer
from lexacq.support.arrays import Bools, Ints

_FEWEST_CHARACTERS = 500  # below which setting up arrays costs more than it saves
_TABLE_SIZE = 0xD800  # up to the surrogates; rarer letters go the long way
_ENDINGS = ',.?!)"”»،।።'  # what most often follows a word, and is cut alike after any


def cut_quickly(tokenizer: UnicodeTokenizer, chunks: str) -> str:
    """Return the tokens and marks that `tokenizer.cut(chunks)` would."""
    if len(chunks) < _FEWEST_CHARACTERS:
        return tokenizer.cut(chunks)
    points = np.frombuffer(bytearray(normalize("NFC", chunks), "utf-32-le"), np.uint32)
    ends = np.flatnonzero(points == ord(CHUNK_END))
    lengths = np.diff(ends, prepend=-1)
    plain = _are_plain(points, ends, lengths, _cut_endings(tokenizer))
    kept = np.repeat(plain, lengths)
    others = tokenizer.cut(_decode(points[~kept])).split(CHUNK_END)[:-1]

    # The plain chunks make a template, with a gap in the place of each of the others.
    gaps = ends[~plain]
    points[gaps], kept[gaps] = ord("%"), True
    template = _decode(points[kept]).replace("%", "%s" + CHUNK_END)
    for ending, tokens in _cut_endings(tokenizer).items():
        template = template.replace(ending, tokens)
    return template % tuple(others)


def _are_plain(points: Ints, ends: Ints, lengths: Ints, endings: Iterable[str]) -> Bools:
    """Tell for each chunk whether it is only letters, and perhaps one of the `endings`."""
    usual = _letters().take(points, mode="clip")
    usual[ends] = True
    last = ends[lengths > len("A." + CHUNK_END)] - 1  # an initial's full stop ends no sentence
    usual[last] |= np.isin(points[last], list(map(ord, endings)))
    plain = np.ones(len(ends), np.bool_)
    plain[np.searchsorted(ends, np.flatnonzero(~usual))] = False
    return plain


@lru_cache(maxsize=1)
def _cut_endings(tokenizer: UnicodeTokenizer) -> dict[str, str]:
    """Return what the tokenizer makes of each ending after a word."""
    endings = (ending for ending in _ENDINGS if ending not in tokenizer.word_ends)
    return {ending: tokenizer.cut(f"ab{ending}{CHUNK_END}")[2:-1] for ending in endings}


def _decode(points: Ints) -> str:
    return str(points.data, "utf-32-le")


@cache
def _letters() -> Bools:
    """Tell for each code point whether it is a letter at which no word is ever cut."""
    characters = _decode(np.arange(_TABLE_SIZE, dtype=np.uint32))
    letters = np.zeros(_TABLE_SIZE + 1, np.bool_)
    for run in regex.finditer(f"[{LETTERS}]+", characters):
        letters[run.start() : run.end()] = True
    letters[list(map(ord, MARKS))] = False
    return letters
