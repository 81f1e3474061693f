"""Text that is wrapped at a fixed width: knowing it, and joining its lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from unicodedata import normalize

import regex

_WIDTHS = range(30, 201)
_FULL = 0.75  # of the width: type of varying width, or retyping, leaves a ragged edge
_LONGEST = 1.35
_MOST_LINES_TO_A_STOP = 15
_LINES_AT_ONCE = 20_000  # which show how the text spells its hyphenated words
_PAUSES = ",;:،؛፣፤·"
_STOP = (
    r"""(?:[\p{Sentence_Terminal}\u0f0d\u17d4]|፡፡|(?<=\p{Armenian}):)[\p{Pe}\p{Pf}\p{Pi}"' ]*+"""
)
_STOPS = regex.compile(rf"{_STOP}(?:(?<= )|$)")
_ENDS_SENTENCE = regex.compile(rf"(?r){_STOP.removesuffix('+')}$").match
_WORD = regex.compile(r"[\w'’]++(?:[-‐][\w'’]++)*+")
_BROKEN = regex.compile(r"(?r)([\w'’‐-]*[\p{L}\p{M}])[-‐\xad]$").match
_ITEM = regex.compile(r"(?:[•*–—-]|\d{1,3}[.)]) ").match


def wrapping_width(lines: list[str]) -> int | None:
    """Return the width at which `lines` are wrapped, or None if a line ends where its text does."""
    lengths = sorted(len(line.rstrip()) for line in lines if line.strip())
    if not lengths or lengths[len(lengths) * 4 // 5] > _WIDTHS[-1]:
        return None
    lines = [normalize("NFC", line.rstrip()) for line in lines]
    lengths = sorted(filter(None, map(len, lines)))
    width, longest = (lengths[int((len(lengths) - 1) * share)] for share in (0.8, 0.98))
    if width not in _WIDTHS or longest > _LONGEST * width:
        return None
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    full = [line for line, _ in breaks if len(line) >= _FULL * width]
    unfinished = [pair for pair in breaks if not _ENDS_SENTENCE(pair[0])]
    # A verse or a clause ends at punctuation, and a headline is followed by a capital.
    running_on = sum(
        len(line) >= _FULL * width and line[-1] not in _PAUSES and not after.lstrip()[0].isupper()
        for line, after in unfinished
    )
    stops = sum(len(_STOPS.findall(line)) for line in lines)
    if running_on < max(2, 0.4 * len(full), 0.4 * len(unfinished)):
        return None
    if stops * _MOST_LINES_TO_A_STOP < len(lengths):
        return None  # with no stops, line ends are all that divides the sentences
    # Either a program broke each line where the next word would not fit,
    forced = sum(_with_next_word(*pair) > longest for pair in unfinished)
    # or sentences end inside the lines, and not with them as in verse.
    inside = stops - sum(map(bool, map(_ENDS_SENTENCE, lines)))
    is_ragged = running_on >= 0.6 * len(breaks) and 2 * inside >= stops
    return width if forced >= max(8, 0.7 * len(unfinished)) or is_ragged else None


def unwrap(lines: Iterator[str], width: int | None) -> Iterator[str]:
    """Yield blocks of the text with its lines joined. Given a `width`, short lines stay apart."""
    held: list[str] = []
    while batch := [line.rstrip().replace("\f", "") for line in islice(lines, _LINES_AT_ONCE)]:
        batch = held + batch
        hyphens = _Hyphens(batch)
        yield "".join(_continued(line, after, width, hyphens) for line, after in pairwise(batch))
        held = batch[-1:]
    yield "".join(held).lstrip()


def _with_next_word(line: str, after: str) -> int:
    return len(line) + 1 + len(after.split(None, 1)[0])


def _continued(line: str, after: str, width: int | None, hyphens: "_Hyphens") -> str:
    """Return `line`, with whatever should stand between it and the next."""
    text, following = line.lstrip(), after.lstrip()
    if not text or not following:
        return f"{text}\n"
    if width and not _FULL * width < _with_next_word(line, after) <= len(after) + 2 * width:
        return f"{text}\n"
    if parts := _broken_word(text, following):
        return text if text[-1] != "\xad" and hyphens.belongs(*parts) else text[:-1]
    return f"{text}\n" if _ITEM(following) and text[-1] in ":;" else f"{text} "


def _broken_word(line: str, after: str) -> tuple[str, str] | None:
    left = line[-1:] in ("-", "‐", "\xad") and _BROKEN(line[-100:])
    right = left and _WORD.match(after.lstrip())
    return (left[1], right[0]) if left and right else None


class _Hyphens:
    """Tells whether a hyphen at the end of a line is the word's own, by the other lines."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        broken = list(filter(None, (_broken_word(*pair) for pair in pairwise(lines))))
        self._words = Counter(_WORD.findall("\n".join(lines).lower()) if broken else ())
        self._heads = Counter(word.rpartition("-")[0] for word in self._words if "-" in word)
        # A program that never hyphenates still breaks lines at a word's own hyphen.
        self._usually = sum(self._evidence(*parts) for parts in broken) > 0

    def belongs(self, left: str, right: str) -> bool:
        if evidence := self._evidence(left, right):
            return evidence > 0
        is_name = not right[0].islower() and right[0] != right[0].lower() and not left.isupper()
        is_repeated = left.lower() == right.lower() and len(left) > 2
        is_prefix = self._heads[left.lower()] > 2
        return self._usually or is_name or right[0].isdigit() or is_repeated or is_prefix

    def _evidence(self, left: str, right: str) -> int:
        apart, joined = (self._words[f"{left}{mark}{right}".lower()] for mark in ("-", ""))
        return (apart > joined) - (apart < joined)
