"""The text that lexacq skips or refuses: too large for it, or not divided into words."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import regex

from lexacq.corpus.decoding import to_units
from lexacq.corpus.texts import Text
from lexacq.errors import InputError

# The longest real words have under 200 letters, and web addresses seldom pass 2,000.
MAX_TOKEN_LENGTH = 10_000
# Three times the word types of 100 million tokens, and reached within 2 GB.
MAX_WORDS = 3_000_000
# Of all the different words together: twice what that many real words have.
MAX_CHARACTERS = 60_000_000

# Runs longer than nearly any word of the scripts that are written without spaces.
_PHRASE = regex.compile(
    r"[\p{Line_Break=Complex_Context}\p{Javanese}\p{Balinese}]{16,}"
    r"|[\u0f0b\u0f0c\u0f40-\u0fbc]{24,}"
    r"|[\p{Han}\p{Hiragana}\p{Yi}]{6,}"
)
# Where those scripts lie in UTF-16, so that only they need the slower search above.
_EASTERN = (0x0E00, 0x109F), (0x1780, 0x1B7F), (0x2E80, 0xABFF), (0xD840, 0xD8BF)
# Unspaced text has most of its characters in such runs; spaced text a few in a hundred.
_MAX_PHRASE_SHARE = 1 / 3
_ONE_LONG_WORD = 40  # characters, which prove nothing

logger = logging.getLogger(__name__)


class Inspector:
    """Watches one text go by, a block at a time."""

    def __init__(self, text: Text, spaces: str) -> None:
        # A zero-width space that the tokenizer does not cut at divides no words.
        self._ignored = "" if "\u200b" in spaces else "\u200b"
        self._space, self._last_spaces, self._long_run = _patterns(spaces)
        self._text = text
        self._line = 1
        self._skipped: list[str] = []  # the start of each stretch, and where it is
        self._characters = 0
        self._in_phrases = 0

    def blocks(self) -> Iterator[str]:
        """Yield the text in blocks that end where a chunk does, without any that is too long."""
        done, held, is_skipping = "", "", False
        for block in self._text.blocks:
            if is_skipping:
                if not (end := self._space(block)):
                    continue
                block, is_skipping = block[end.start() :], False
            yield from filter(None, [done])  # only now, so that a short text is one block
            text = held + block
            last = self._last_spaces(text)
            cut, tail = last.span() if last else (0, 0)
            done, held = self._without_long_runs(text[:cut]), text[cut:]
            self._line += done.count("\n")
            if is_skipping := len(text) - tail > MAX_TOKEN_LENGTH:
                held = text[cut:tail]
                self._skip(text[tail:], held.count("\n"))
        yield done + held
        if self._skipped:
            more = f", and {len(self._skipped) - 1:,} more like it" if self._skipped[1:] else ""
            logger.warning(
                f"{self._text.name or 'The text'}: skipped {self._skipped[0]}{more}. It runs past "
                f"the limit of {MAX_TOKEN_LENGTH:,} characters with no space."
            )

    def check(self, block: str, new_chunks: str) -> None:
        """Refuse `block` if it is not divided into words. Any fault shows in a new chunk."""
        self._characters += len(block)
        if not self._text.tokenised and self._phrase_characters(new_chunks):
            self._in_phrases += self._phrase_characters(block)
        if self._in_phrases > max(_ONE_LONG_WORD, _MAX_PHRASE_SHARE * self._characters):
            raise InputError(
                "The text has no spaces between its words, so whole phrases would be taken for "
                "words.",
                "Put spaces in with a word segmenter for its language.",
                self._text.name,
            )

    def _without_long_runs(self, text: str) -> str:
        step = MAX_TOKEN_LENGTH // 2  # a longer run covers one of these steps
        if all(self._space(text, at, at + step) for at in range(0, len(text) - step + 1, step)):
            return text
        for run in self._long_run.finditer(text):
            self._skip(run[0], 0 if self._skipped else text.count("\n", 0, run.start()))
        return str(self._long_run.sub("", text))

    def _skip(self, run: str, lines_on: int) -> None:
        if self._phrase_characters(run):
            self.check(run, run)
        line = f" in line {self._line + lines_on}" if self._text.keeps_lines else ""
        self._skipped.append(f"{run[:20]!r}...{line}")

    def _phrase_characters(self, text: str) -> int:
        if text.isascii():
            return 0
        units = to_units(text.replace(self._ignored, ""))
        kept = np.any([(first <= units) & (units <= last) for first, last in _EASTERN], axis=0)
        kept[1:] |= kept[:-1]  # with what ends each run, or completes a surrogate pair
        return sum(map(len, _PHRASE.findall(str(units[kept].data, "utf-16-le", "replace"))))


def check_vocabulary(words: int, characters: int, name: str | None) -> None:
    """Refuse a vocabulary that has grown too large while the text called `name` was read."""
    if words > MAX_WORDS:
        problem = f"The corpus has more than {MAX_WORDS:,} different words"
    elif characters > MAX_CHARACTERS:
        problem = f"The corpus's different words have more than {MAX_CHARACTERS:,} characters"
    else:
        return
    remedy = "Use a part of it, or remove what is not running text."
    raise InputError(f"{problem}, which is the limit.", remedy, name)


@cache
def _patterns(spaces: str) -> tuple[Any, Any, Any]:
    members = "".join(rf"\u{ord(space):04x}" for space in spaces)
    return (
        re.compile(f"[{members}]").search,
        regex.compile(f"(?r)[{members}]{{1,100}}").search,
        re.compile(f"(?<![^{members}])[^{members}]{{{MAX_TOKEN_LENGTH + 1},}}"),
    )
