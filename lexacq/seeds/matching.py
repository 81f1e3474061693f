"""Matching a seed to a corpus, and telling the user what does not match."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Container
from difflib import get_close_matches

from lexacq.corpus import Corpus, can_be_token, clean_word
from lexacq.corpus.conllu import as_token
from lexacq.corpus.lookalikes import name_pair
from lexacq.errors import InputError, StrPath
from lexacq.lexicon import UNIVERSAL_TAGS, Lexicon
from lexacq.seeds.seed import Seed, SeedEntry, seed_entry
from lexacq.support.wording import EXAMPLES, some

logger = logging.getLogger(__name__)

# A spreadsheet quotes the cells that hold a separator or a quotation mark.
QUOTED_WORD = re.compile(r'"(?=.*[,;"].)(?:[^"]|"")+"')

# A tag used once is a likely slip if it is this like one that this many words have. At this
# likeness NUON is near NOUN, but NN is not near NP.
SLIP_LIKENESS = 0.75
SISTER_LIKENESS = 0.65  # that of VBD and VBZ
COMMON_USES = 3


def match_seed(seed: Seed | Lexicon, corpus: Corpus, path: StrPath | None = None) -> Seed:
    """Spell the seed's words as the corpus's tokenizer does, and report those it lacks."""
    words = set(corpus.words)
    entries: dict[str, SeedEntry] = {}
    for word in seed:
        entry = seed_entry(seed[word])
        cleaned = clean_word(_unquoted(word, seed, words), corpus.tokenizer)
        if cleaned not in words and as_token(cleaned) in words:  # CoNLL-U's words may hold spaces
            cleaned = as_token(cleaned)
        entries[cleaned] = entries[cleaned].joined(entry) if cleaned in entries else entry
    absent = _without_twins([word for word in entries if word not in words], corpus)
    if len(absent) == len(entries):
        raise InputError(
            f"No seed word is in the corpus. The seed has {some(entries)}; "
            f"the corpus has {some(corpus.words)}.",
            "Check that they are in the same language and spelling, and that the seed's first "
            "column holds the words.",
            path,
        )
    matched = Seed(entries, seed.origin)
    _report(matched, absent, corpus)
    return matched


def _without_twins(absent: list[str], corpus: Corpus) -> list[str]:
    """Leave out the words that the corpus has in letters that look alike. Each keeps its row."""
    if not absent:
        return absent
    spelling = corpus.spelling
    pooled = set(map(spelling.plain, corpus.words))
    twins = {word: None for word in absent if spelling.plain(word) in pooled}
    if pairs := {name_pair(*pair): None for word in twins for pair in spelling.changes(word)}:
        logger.warning(
            "The seed spells %s with other letters than the corpus. Read %s.",
            some(twins),
            "; ".join(list(pairs)[:EXAMPLES]),
        )
    return [word for word in absent if word not in twins]


def _unquoted(word: str, seed: Container[str], words: Container[str]) -> str:
    """Undo a spreadsheet's quoting in tab-separated text, where the corpus shows it to be that."""
    if not QUOTED_WORD.fullmatch(word):
        return word
    inner = word[1:-1].replace('""', '"')
    return inner if inner not in seed and inner in words and word not in words else word


def _meant(tag: str, common: list[str], tags: Collection[str]) -> str | None:
    """The common tag of which `tag` may be a slip, and not a finer kind or a sister."""
    for near in get_close_matches(tag, common, 1, SLIP_LIKENESS):
        is_finer = tag.startswith(near) and tag[len(near) :].upper() not in ("S", near[-1].upper())
        if is_finer or len(near) < 3 or not (tag + near).isalpha():
            return None
        # Where tags are codes, as NN, NNS and NNP are, likeness is the rule and shows nothing.
        others = [other for other in tags if other not in (tag, near)]
        if near in UNIVERSAL_TAGS or not get_close_matches(near, others, 1, SISTER_LIKENESS):
            return near
    return None


def _slips(seed: Seed) -> list[str]:
    uses = Counter(tag for entry in seed.values() for tag in entry.tags)
    common = [tag for tag, count in uses.items() if count >= COMMON_USES]
    # Among tags in capitals, one in small letters is a heading, a gloss or the rest of a phrase.
    in_capitals = bool(common) and all(tag == tag.upper() for tag in common)
    return [
        f"{tag} (of “{word}”)" + (f" for {near}" if near else "")
        for word, entry in seed.items()
        for tag in entry.tags
        if uses[tag] == 1 and tag not in UNIVERSAL_TAGS
        if (near := _meant(tag, common, uses)) or (in_capitals and tag.islower())
    ]


def _report(seed: Seed, absent: list[str], corpus: Corpus) -> None:
    """Give notice of seed words that match no token, and of tags that look like slips."""
    tokenizer = corpus.tokenizer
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
