"""Matching a seed to a corpus, and telling the user what does not match."""

import logging
import re
from collections import Counter
from collections.abc import Container, Sequence
from difflib import get_close_matches

from lexacq.corpus import Corpus, can_be_token, clean_word
from lexacq.errors import InputError, StrPath
from lexacq.lexicon import UNIVERSAL_TAGS, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.seeds.seed import Seed, SeedEntry, seed_entry
from lexacq.support.spelling import shape
from lexacq.support.wording import EXAMPLES, some

logger = logging.getLogger(__name__)

# A spreadsheet quotes the cells that hold a separator or a quotation mark.
QUOTED_WORD = re.compile(r'"(?=.*[,;"].)(?:[^"]|"")+"')

# A tag used once is a likely slip if it is this like one that this many words have. At this
# likeness NUON is near NOUN, but NN is not near NP.
SLIP_LIKENESS = 0.75
COMMON_USES = 3
FREQUENT_WORDS = 500  # a kind of token matters if one of so many is of that kind


def match_seed(seed: Seed | Lexicon, corpus: Corpus, path: StrPath | None = None) -> Seed:
    """Spell the seed's words as the corpus's tokenizer does, and report those it lacks."""
    entries: dict[str, SeedEntry] = {}
    for word in seed:
        entry = seed_entry(seed[word])
        cleaned = clean_word(_unquoted(word, seed, corpus), corpus.tokenizer)
        entries[cleaned] = entries[cleaned].joined(entry) if cleaned in entries else entry
    if entries.keys().isdisjoint(corpus.words):
        raise InputError(
            f"No seed word is in the corpus. The seed has {some(entries)}; "
            f"the corpus has {some(corpus.words)}.",
            "Check that they are in the same language and spelling, and that the seed's first "
            "column holds the words.",
            path,
        )
    matched = Seed(entries, seed.origin)
    report_seed(matched, corpus.words, corpus.tokenizer)
    return matched


def _unquoted(word: str, seed: Container[str], corpus: Corpus) -> str:
    """Undo a spreadsheet's quoting in tab-separated text, where the corpus shows it to be that."""
    if not QUOTED_WORD.fullmatch(word):
        return word
    inner = word[1:-1].replace('""', '"')
    return (
        inner if inner not in seed and inner in corpus.words and word not in corpus.words else word
    )


def _slips(seed: Seed) -> list[str]:
    uses = Counter(tag for entry in seed.values() for tag in entry.tags)
    common = [tag for tag, count in uses.items() if count >= COMMON_USES]
    # Among tags in capitals, one in small letters is a heading, a gloss or the rest of a phrase.
    in_capitals = bool(common) and all(tag == tag.upper() for tag in common)
    return [
        f"{tag} (of “{word}”)" + (f" for {near[0]}" if near else "")
        for word, entry in seed.items()
        for tag in entry.tags
        if uses[tag] == 1 and tag not in UNIVERSAL_TAGS
        if (near := get_close_matches(tag, common, 1, SLIP_LIKENESS))
        or (in_capitals and tag.islower())
    ]


def _report_missing_shapes(seed: Seed, frequent: Sequence[str]) -> None:
    """A dictionary lists no marks or figures, and only the seed's tags are ever given."""
    shown = set(map(shape, seed))
    for kind, name in ("other", "punctuation"), ("digit", "number in digits"):
        if kind not in shown and (tokens := [word for word in frequent if shape(word) == kind]):
            logger.warning(
                "The seed has no %s, so %s will get the tags of words. Add one, with its tag.",
                name,
                some(tokens),
            )


def report_seed(seed: Seed, corpus_words: Sequence[str], tokenizer: TokenizerSettings) -> None:
    """Give notice of seed words that match no token, and of tags that look like slips.

    `corpus_words` has the most frequent first.
    """
    _report_missing_shapes(seed, corpus_words[:FREQUENT_WORDS])
    absent = {clean_word(word, tokenizer): None for word in seed}
    for word in corpus_words:
        absent.pop(word, None)
    never = [word for word in absent if not can_be_token(word, tokenizer)]
    if never:
        logger.warning(
            "Some seed words can never match, since the text is not cut into such tokens: %s. "
            "List a phrase's words apart, or make more characters letters with --word-chars.",
            some(never),
        )
    if missing := [word for word in absent if can_be_token(word, tokenizer)]:
        share = f"{len(missing):,} of the {len(seed):,}"
        logger.warning("The corpus lacks %s seed words: %s.", share, some(missing))
    if slips := _slips(seed):
        more = f"; and {len(slips) - EXAMPLES} more" if len(slips) > EXAMPLES else ""
        logger.warning("Tags used once may be slips: %s%s.", "; ".join(slips[:EXAMPLES]), more)
