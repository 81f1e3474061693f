"""The seed: what people have said of words, gathered from one or more sources."""

import logging
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from lexacq.corpus import can_be_token, clean_word
from lexacq.errors import InputError
from lexacq.lexicon import UNIVERSAL_TAGS, Entry, Lexicon, Origin
from lexacq.options import TokenizerSettings
from lexacq.seeds.listing import EXAMPLES, KEEP_A_GUESS, report_guesses, some
from lexacq.seeds.readers import LexiconSource, read_dictionary, require_entries
from lexacq.seeds.stored import lexicon_files
from lexacq.seeds.tag_map import TagMap, apply_tag_map, read_tag_map, unify_case
from lexacq.support.spelling import shape

logger = logging.getLogger(__name__)

SeedSource = LexiconSource | Sequence[LexiconSource]

# A tag used once is a likely slip if it is this like one that this many words have. At this
# likeness NUON is near NOUN, but NN is not near NP.
SLIP_LIKENESS = 0.75
COMMON_USES = 3
FREQUENT_WORDS = 500  # a kind of token matters if one of so many is of that kind


def _sources(source: SeedSource) -> list[LexiconSource]:
    single = isinstance(source, str | os.PathLike | Mapping) or not isinstance(source, Iterable)
    return [source] if single else list(source)  # type: ignore[list-item, arg-type]


def seed_files(source: SeedSource | None) -> list[Path]:
    """The files that reading `source` reads, which no output may replace."""
    return [path for one in _sources(source or ()) for path in lexicon_files(one)]


def _ask_about_case(seed: Lexicon, settled: Collection[str]) -> None:
    """Tags that differ only in case may be a slip, but some tag sets tell them apart."""
    spellings = defaultdict(list)
    for tag in seed.tags:
        spellings[tag.upper()].append(tag)
    for tags in spellings.values():
        if len(tags) > 1 and any(tag not in settled for tag in tags):
            one, other = tags[:2]
            words = [next(word for word in seed if tag in seed[word].tags) for tag in (one, other)]
            raise InputError(
                f"The seed's tags {one} (of “{words[0]}”) and {other} (of “{words[1]}”) differ "
                "only in case. Are they one tag?",
                "If so, spell them alike. If not, give a --tag-map that maps each to itself.",
            )


def _joined(parts: list[Lexicon]) -> Lexicon:
    """The seed entries of `parts`, of which the later win, and all that they held besides."""
    entries: dict[str, Entry] = {}
    for part in parts:
        given = {word: Entry(e.tags) for word, e in part.items() if e.source == "seed"}
        report_guesses("the seed", len(part) - len(given), KEEP_A_GUESS)
        if entries:
            # A direction mark or a soft hyphen in one spelling must not defeat a correction.
            plain = TokenizerSettings("unicode")
            later = {clean_word(word, plain): entry for word, entry in given.items()}
            entries = {w: later.get(clean_word(w, plain), e) for w, e in entries.items()}
        entries |= given
    origin = Origin(
        _distinct(word for part in parts for word in part.origin.untagged if word not in entries),
        _distinct(word for part in parts for word in part.origin.lift_words),
        _distinct(name for part in parts for name in part.origin.category_names),
    )
    return Lexicon(entries, origin=origin)


def _distinct(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def read_seed(
    source: SeedSource, *, encoding: str | None = None, tag_map: TagMap | None = None
) -> Lexicon:
    """Read seeds in order. A later source's entry for a word replaces an earlier one's."""
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    sources = _sources(source)
    parts = [read_dictionary(one, encoding=encoding, as_seed=True) for one in sources]
    seed = require_entries(_joined(parts), sources[0] if len(sources) == 1 else None)
    # A build has asked about its own tags, which have probabilities, already.
    built = (tag for part in parts for entry in part.values() for tag in entry.probabilities)
    settled = {*names.values(), *built}
    seed = unify_case(apply_tag_map(seed, names), settled)
    _ask_about_case(seed, settled)
    return seed


def _slips(seed: Lexicon) -> list[str]:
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


def _report_missing_shapes(seed: Lexicon, frequent: Sequence[str]) -> None:
    """A dictionary lists no marks or figures, and only the seed's tags are ever given."""
    shown = set(map(shape, seed))
    for kind, name in ("other", "punctuation"), ("digit", "number in digits"):
        if kind not in shown and (tokens := [word for word in frequent if shape(word) == kind]):
            logger.warning(
                "The seed has no %s, so %s will get the tags of words. Add one, with its tag.",
                name,
                some(tokens),
            )


def report_seed(seed: Lexicon, corpus_words: Sequence[str], tokenizer: TokenizerSettings) -> None:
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
