"""The text that lexacq refuses: too large for it, or not divided into words."""

import re

import regex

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
# Spares most texts the slower search above.
_EASTERN = re.compile("[\u0e00-\u109f\u1780-\u1b7f\u3040-\U0003ffff]")
# Unspaced text has most of its characters in such runs; spaced text a few in a hundred.
_MAX_PHRASE_SHARE = 1 / 3
_ONE_LONG_WORD = 40  # characters, which prove nothing


class Inspector:
    """Watches one text go by, a block at a time."""

    def __init__(self, text: Text, spaces: str) -> None:
        self._joining = (
            "" if "\u200b" in spaces else "\u200b"
        )  # a zero-width space that cuts nothing
        self._text = text
        self._line = 1
        self._characters = 0
        self._in_phrases = 0

    def check(self, block: str, new_chunks: str, unfinished: str) -> None:
        """Refuse `block` if it is not divided into words. Any fault shows in a new chunk."""
        self._characters += len(block)
        if not (self._text.tokenised or new_chunks.isascii()) and _EASTERN.search(new_chunks):
            self._in_phrases += sum(map(len, _PHRASE.findall(block.replace(self._joining, ""))))
        if self._in_phrases > max(_ONE_LONG_WORD, _MAX_PHRASE_SHARE * self._characters):
            raise InputError(
                "The text has no spaces between its words, so whole phrases would be taken for "
                "words.",
                "Put spaces in with a word segmenter for its language.",
                self._text.name,
            )
        longest = max([unfinished, *new_chunks.split()], key=len)
        if len(longest) > MAX_TOKEN_LENGTH:
            line = self._line + block.count("\n", 0, block.find(longest))
            raise InputError(
                f"{longest[:20]!r}... runs for more than {MAX_TOKEN_LENGTH:,} characters with no "
                "space, which is the limit for a token.",
                "Remove it, or put spaces between its words.",
                self._text.name,
                None if self._text.tokenised else line,
            )
        self._line += block.count("\n")

    def check_vocabulary(self, words: int) -> None:
        if words > MAX_WORDS:
            raise InputError(
                f"The corpus has more than {MAX_WORDS:,} different words, which is the limit.",
                "Use a part of it, or remove what is not running text.",
                self._text.name,
            )
