"""Settling how a command tokenises, and what that means for a seed's words."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from unicodedata import normalize

from lexacq.corpus.clitics import MARKS, find_mark
from lexacq.corpus.seed_forms import can_stay_whole, letters_shown
from lexacq.corpus.tokenizers import CHUNK_END, make_tokenizer
from lexacq.errors import InputError
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerKind, TokenizerSettings, require_choice

logger = logging.getLogger(__name__)

WORDS_TRIED = 2000  # so many of a lexicon's commonest guesses show how its text was cut


def tokenizer_settings(
    kind: TokenizerKind | None = None,
    word_chars: str = "",
    *,
    seed_words: Iterable[str] = (),
    splits: Iterable[tuple[str, ...]] = (),
    stored: TokenizerSettings | None = None,
) -> TokenizerSettings:
    """Return the settings `stored` with a tree or lexicon, or else those that were asked for.

    `splits` holds each multiword token with its words, as in ("del", "de", "el").
    """
    if kind is not None:
        require_choice("--tokenizer", kind, TokenizerKind)
    word_chars = "".join(sorted(set("".join(normalize("NFC", word_chars).split()))))
    if stored is not None:
        _require_agreement(kind, word_chars, stored)
        return stored
    if kind == "whitespace":
        return TokenizerSettings(kind)
    plain = TokenizerSettings("unicode", word_chars)
    words = list(seed_words)
    marked = {clean_word(word, plain) for word in words if not word.isalpha()}
    clitics = {word for word in marked if _is_clitic(word, plain)}
    found = replace(plain, letters=letters_shown(marked, len(words)), splits=tuple(sorted(splits)))
    if clitics:
        # An exact seed match wins: il-lum stays whole if the seed lists it beside il-.
        linked = [word for word in marked if find_mark(word) and can_be_token(word, plain)]
        found = replace(found, clitics=tuple(sorted(clitics)))
        found = replace(found, clitics=tuple(sorted(clitics.union(_cut_up(linked, found)))))
    return replace(found, whole=tuple(sorted(filter(can_stay_whole, _cut_up(marked, found)))))


def _cut_up(words: Iterable[str], tokenizer: TokenizerSettings) -> list[str]:
    """Return the words with no space that the tokenizer would cut."""
    cutter = make_tokenizer(tokenizer)
    chunks = list(filter(frozenset(cutter.spaces).isdisjoint, words))
    cut = cutter.cut("".join(chunk + CHUNK_END for chunk in chunks)).split(CHUNK_END)
    return [chunk for chunk, tokens in zip(chunks, cut, strict=False) if len(tokens.split()) > 1]


def lexicon_tokenizer(
    lexicon: Lexicon,
    kind: TokenizerKind | None = None,
    word_chars: str = "",
    *,
    seed_words: Iterable[str] = (),
    splits: Iterable[tuple[str, ...]] = (),
) -> TokenizerSettings:
    """Return the settings of the lexicon's build, or those that its seed words would give one."""
    stored = lexicon.record.settings.tokenizer if lexicon.record else None
    own = (word for word, entry in lexicon.entries.items() if entry.source == "seed")
    words = chain(own, seed_words)
    found = tokenizer_settings(kind, word_chars, seed_words=words, splits=splits, stored=stored)
    if stored is None and kind is None:
        _report_other_cut(lexicon, found)
    return found


def _report_other_cut(lexicon: Lexicon, tokenizer: TokenizerSettings) -> None:
    guesses = (word for word, entry in lexicon.entries.items() if entry.source == "inferred")
    split = (word for word in islice(guesses, WORDS_TRIED) if not can_be_token(word, tokenizer))
    if example := next(split, None):
        logger.warning(
            "The lexicon has no run record, and raw text will not be cut into such words of it as "
            "“%s”. Put its .run.json beside it, or repeat the build's --tokenizer or --word-chars.",
            example,
        )


def clean_word(word: str, tokenizer: TokenizerSettings) -> str:
    """Return a seed's word as the tokenizer would spell it."""
    return make_tokenizer(tokenizer).clean(word) or word


def can_be_token(word: str, tokenizer: TokenizerSettings) -> bool:
    """Tell whether the tokenizer could ever find `word` in raw text."""
    cutter = make_tokenizer(tokenizer)
    word = cutter.prepare(word)
    if any(character in cutter.spaces for character in word):
        return False
    return len(cutter.cut(word + CHUNK_END).split()) == 1


def _is_clitic(word: str, plain: TokenizerSettings) -> bool:
    core = word.strip(MARKS)
    return core != word and any(map(str.isalpha, core)) and can_be_token(core, plain)


def _require_agreement(kind: str | None, word_chars: str, stored: TokenizerSettings) -> None:
    if kind not in (None, stored.kind):
        option, built = f"--tokenizer {kind}", f"--tokenizer {stored.kind}"
    elif stored.kind == "unicode" and word_chars not in ("", stored.word_chars):
        option = f"--word-chars {word_chars}"
        built = f"--word-chars {stored.word_chars}" if stored.word_chars else "no --word-chars"
    else:
        return
    raise InputError(
        f"{option} would cut the text into other words than those of the lexicon or tree, "
        f"which was made with {built}.",
        "Leave the option out, or make that again with it.",
    )
