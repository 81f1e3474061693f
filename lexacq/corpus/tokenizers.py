"""The two tokenizers.

Text is first cut at `spaces` into chunks. What a chunk holds never depends on its neighbours, so a
tokenizer sees each distinct chunk once, however often the text repeats it.
"""

import re
from functools import lru_cache
from unicodedata import normalize

import regex

from lexacq.corpus.clitics import HYPHENS, Clitics
from lexacq.corpus.seed_forms import WholeWords, marks_at
from lexacq.options import TokenizerSettings

# Marks among the tokens that `cut` returns. All are white space, so none can be a word.
CHUNK_END = "\n"
STOP = "\v"  # the sentence ends here, unless closing punctuation follows
CLOSING = "\f"  # this chunk is closing punctuation, as in the French « Oui. »

LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
# Those of str.split, which has none beyond the ideographic space.
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
_CONTROLS = "".join(map(chr, [*range(0x20), *range(0x7F, 0xA0)])).replace("\x1b", "")
_WORD_SPACES = "\u200b\u1361"  # the zero-width space and the Ethiopic word space

# Unicode files spacing tone marks as symbols, and some orthographies live in the private use area.
LETTERS = r"\p{L}\p{M}\p{N}\p{Co}\u02c2-\u02ff\ua700-\ua721\ua789\ua78a"
_TSHEG = r"\u0f0b\u0f0c"  # closes each Tibetan syllable
_JOINERS = r"\u200c\u200d\u180e"  # zero-width, but part of the spelling
_APOSTROPHE = "['’‘`´]"
_HYPHEN = f"[{regex.escape(HYPHENS)}]"
# With the middle dot of Catalan, and the marks that Hebrew and Armenian write inside a word.
_LINK = rf"{_APOSTROPHE}{{1,2}}{_HYPHEN}?|{_HYPHEN}{_APOSTROPHE}?|[_·\u05be\u05f3\u05f4՛՜՞]"
_NUMBER_LINK = r"(?<=\d)[.,:/\u066b\u066c](?=\d)"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>\"“”«»]*[\w/]"
    r"|data:[\w/+.\-]+;base64,[\w+/=]+"
    r"|[a-zA-Z0-9][\w.+\-]{0,63}+@[\w\-]++(?:\.[\w\-]++)+"
)
_INITIALS = r"(?:[\p{Lu}\p{Ll}]\.){2,}+(?!\w)"  # U.S. and e.g.
_FINALS = r"\p{Sentence_Terminal}\u0f0d\u0f0e\u17d4"  # with those of Tibetan and Khmer
# Stops as they are typed on a keyboard that lacks the script's own, each after its script.
_INDIC = r"[\u0900-\u0b7f]"  # those that use the danda
_CLOSED = r"[\p{Pe}\p{Pf}\"]?"
_TYPED_STOP = (
    rf"(?<=\p{{Armenian}}{_CLOSED}):|(?<=\p{{Ethiopic}}{_CLOSED})::|፡፡|(?<={_INDIC}{_CLOSED})\|\|?"
    r"|(?<=\p{Greek}{2});"  # the question mark, which NFC spells so too
    r"|(?<=[ےں]|ھ[ای])-(?!\w)"  # Urdu's full stop
)
_SPACED_COLON = re.compile(r" :(?:(?<=[\u0531-\u0587] :)|(?<=[\u1200-\u135a] :)(?=:))")
_SPACED_BAR = re.compile(rf" \|(?<={_INDIC} \|)")
_DOUBLED = r"::|፡፡|\|\|"
_TWO_WORD_SPACES = "\ufdd0"  # a noncharacter, which carries ፡፡ past the cutting at spaces
_COLOUR_CODE = r"\x1b(?:\[[0-9;]*[mK])?"  # as grep and terminals leave them
# All that a tokenizer may leave out of a token.
UNSEEN = rf"[\p{{Cf}}&&\p{{Default_Ignorable_Code_Point}}]|{_COLOUR_CODE}"


class WhitespaceTokenizer:
    """For text that is tokenised already: each chunk is a token."""

    spaces = _SPACES

    def prepare(self, text: str) -> str:
        """Return `text` as it should be cut at `spaces`."""
        return text

    def clean(self, text: str) -> str:
        """Return `text` as its tokens will be spelt."""
        return normalize("NFC", text)

    def cut(self, chunks: str) -> str:
        """Put spaces between the tokens and marks of `chunks`, which each end with CHUNK_END."""
        return self.clean(chunks)


class UnicodeTokenizer:
    """For ordinary text in any script that has spaces between its words."""

    def __init__(self, settings: TokenizerSettings) -> None:
        word_chars, clitics = settings.word_chars, settings.clitics
        own = _members(word_chars)
        first, inner, last = (_members(marks_at(place, settings.letters)) for place in range(3))

        def unless_own(members: str) -> str:
            return f"[[{members}]--[{own}]]" if own else f"[{members}]"

        self.spaces = "".join(set(_SPACES + _CONTROLS + _WORD_SPACES) - set(word_chars))
        self._clitics = Clitics(settings) if clitics else None
        self._whole = WholeWords(settings.whole, LETTERS) if settings.whole else None
        # Punctuation that may be part of the word before it.
        self.word_ends = {word[-1] for word in settings.whole}

        invisible = unless_own(rf"[\p{{Cf}}&&\p{{Default_Ignorable_Code_Point}}]--[{_JOINERS}]")
        self._invisible = _compile(f"{invisible}|{_COLOUR_CODE}")
        self._stray_joiners = _compile(rf"(?<![\w\p{{S}}{own}])[{_JOINERS}]+|\u200c++(?!\w)")

        letters = f"[{LETTERS}{own}][{LETTERS}{own}{_JOINERS}{_TSHEG}]*+"
        link = f"{_LINK}|{_NUMBER_LINK}" + (f"|[{inner}]{{1,2}}" if inner else "")
        word = f"{letters}(?:(?:{link}){letters})*+"
        word = (f"[{first}]{{0,2}}" if first else "") + word + (f"[{last}]?" if last else "")
        if clitics:
            edge = f"(?:['’‘]|{_HYPHEN}(?!-))?"
            word = edge + word + edge
        initials = "" if "." in word_chars else f"{_INITIALS}|"
        self._token = _compile(rf"\s|{_ADDRESS}|{initials}{word}|\.{{2,}}|-{{2,}}|{_DOUBLED}|\X")

        final = f"[[{_FINALS}]--[{own}{last}]]" if own or last else f"[{_FINALS}]"
        closer = unless_own(r"\p{Pe}\p{Pf}\p{Pi}\"'")
        # A full stop after an initial or another stop is an abbreviation's or an ellipsis's.
        unfinished = r"(?<!(?:\.|(?<!\w)[\p{Lu}\p{Ll}]\.[\p{Lu}\p{Ll}]|^\p{Lu})\.)"
        # Inside a chunk, ASCII stops are more often part of an address or a name.
        self._stop = _compile(rf"{final}(?:{unfinished}{closer}*+$|(?<![.!?])(?=[{LETTERS}]))\K")
        free = f"(?<![{own}{last}])" if own or last else ""
        self._typed_stop = _compile(
            rf"(?=[:፡|;\-])(?:{_TYPED_STOP}){free}(?:{closer}*+$|(?=\p{{L}}))\K"
        )
        closing = unless_own(rf"\p{{Pe}}\p{{Pf}}{_FINALS}")
        self._closing = _compile(rf"\n\K(?={closing}++$)")

    def prepare(self, text: str) -> str:
        """Keep a typed stop in one chunk with the word that shows it to be a stop."""
        if text.isascii():
            return text
        text = _SPACED_COLON.sub(":", text) if ":" in text else text
        text = _SPACED_BAR.sub("|", text) if "|" in text else text
        return text.replace("፡፡", _TWO_WORD_SPACES) if "፡" in self.spaces else text

    def clean(self, text: str) -> str:
        """Return `text` as its tokens will be spelt: in NFC, and with nothing invisible."""
        if not text.replace(CHUNK_END, "").isprintable():
            text = self._stray_joiners.sub("", self._invisible.sub("", text))
        return normalize("NFC", text)

    def cut(self, chunks: str) -> str:
        """Put spaces between the tokens and marks of `chunks`, which each end with CHUNK_END."""
        text = self.clean(chunks.replace(_TWO_WORD_SPACES, "፡፡"))
        text, kept = self._whole.take_out(text) if self._whole else (text, [])
        marked = self._stop.sub(STOP, self._closing.sub(CLOSING, CHUNK_END + text)[1:])
        if not marked.isascii():
            marked = self._typed_stop.sub(STOP, marked)
        tokens = " ".join(self._token.findall(marked))
        tokens = self._clitics.split_all(tokens) if self._clitics else tokens
        return WholeWords.put_back(tokens, kept, STOP) if kept else tokens


class ReadyTokens(WhitespaceTokenizer):
    """For CoNLL-U and lists of tokens: cuts nothing, but spells words as `tokenizer` would."""

    def __init__(self, tokenizer: "Tokenizer") -> None:
        self._tokenizer = tokenizer

    def clean(self, text: str) -> str:
        cleaned = self._tokenizer.clean(text).split(CHUNK_END)
        # A token that is wholly invisible must still keep its place.
        pairs = zip(cleaned, text.split(CHUNK_END), strict=True)
        return CHUNK_END.join(token or written for token, written in pairs)


Tokenizer = WhitespaceTokenizer | UnicodeTokenizer


@lru_cache(maxsize=8)
def make_tokenizer(settings: TokenizerSettings) -> Tokenizer:
    if settings.kind == "whitespace":
        return WhitespaceTokenizer()
    return UnicodeTokenizer(settings)


def _members(characters: str) -> str:
    """Spell characters for a regular expression's class."""
    return "".join(rf"\U{ord(character):08x}" for character in characters)


def _compile(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(pattern, regex.VERSION1 | regex.MULTILINE)
