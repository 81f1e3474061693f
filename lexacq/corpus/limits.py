"""The text that lexacq refuses: too large for it, or not divided into words."""

import re

import regex

from lexacq.corpus.chunks import Scan
from lexacq.corpus.sources import Text
from lexacq.errors import InputError

# The longest real words have under 200 letters, and web addresses seldom pass 2,000.
MAX_TOKEN_LENGTH = 10_000
# Three times the word types of 100 million tokens, and reached within 2 GB.
MAX_WORDS = 3_000_000

# Runs longer than nearly any word of the scripts that are written without spaces.
_PHRASE = regex.compile(
    r"[\p{Line_Break=Complex_Context}\p{Javanese}\p{Balinese}]{16,}"
    r"|[\u0f0b\u0f0c\u0f40-\u0fbc]{24,}"
    r"|[\p{Han}\p{Hiragana}\p{Yi}]{6,}"
)
# Spares other scripts the slower search above.
_EASTERN = re.compile("{0}{0}{{5,}}".format("[\u0e00-\u109f\u1780-\u1b7f\u2e80-\U0003ffff]"))
# Unspaced text has most of its characters in such runs; spaced text a few in a hundred.
_MAX_PHRASE_SHARE = 1 / 3
_ONE_LONG_WORD = 40  # characters, which prove nothing


class Inspector:
    """Watches one text go by, a block at a time."""

    def __init__(self, text: Text, spaces: str) -> None:
        # A zero-width space that the tokenizer does not cut at divides no words.
        self._ignored = "" if "\u200b" in spaces else "\u200b"
        self._text = text
        self._line = 1
        self._characters = 0
        self._in_phrases = 0

    def check(self, block: str, scan: Scan) -> None:
        """Refuse `block` if it is not divided into words. Any fault shows in a new chunk."""
        self._characters += len(block)
        if not self._text.tokenised and self._phrase_characters(scan.new):
            self._in_phrases += self._phrase_characters(block)
        if self._in_phrases > max(_ONE_LONG_WORD, _MAX_PHRASE_SHARE * self._characters):
            raise InputError(
                "The text has no spaces between its words, so whole phrases would be taken for "
                "words.",
                "Put spaces in with a word segmenter for its language.",
                self._text.name,
            )
        if len(scan.longest) > MAX_TOKEN_LENGTH:
            line = self._line + block.count("\n", 0, block.find(scan.longest))
            raise InputError(
                f"{scan.longest[:20]!r}... runs for more than {MAX_TOKEN_LENGTH:,} characters "
                "with no space, which is the limit for a token.",
                "Remove it, or put spaces between its words.",
                self._text.name,
                None if self._text.tokenised else line,
            )
        self._line += block.count("\n")

    def _phrase_characters(self, text: str) -> int:
        runs = [] if text.isascii() else _EASTERN.findall(text.replace(self._ignored, ""))
        return sum(map(len, _PHRASE.findall(" ".join(runs))))

    def check_vocabulary(self, words: int) -> None:
        if words > MAX_WORDS:
            raise InputError(
                f"The corpus has more than {MAX_WORDS:,} different words, which is the limit.",
                "Use a part of it, or remove what is not running text.",
                self._text.name,
            )
