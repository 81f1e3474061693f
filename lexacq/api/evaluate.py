"""`lexacq.evaluate`: score a lexicon or tagged text, or certify a lexicon."""

import logging
import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from lexacq.errors import InputError, StrPath
from lexacq.evaluation import (
    Certificate,
    LexiconScores,
    Outcomes,
    TaggingScores,
    align,
    certify,
    gold_lexicon,
    score_lexicon,
    score_tagging,
)
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TagColumn
from lexacq.seeds.merging import SeedSource, read_seed
from lexacq.seeds.readers import LexiconSource, load
from lexacq.seeds.sample import FRESH_SAMPLE, read_sample
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.seeds.tag_map import TagMap, read_tag_map, rename_tags, unify_case
from lexacq.seeds.tagged import TaggedSource, Token, is_tagged_text, read_tagged
from lexacq.storage.files import checksum
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

_USAGE = (
    "Give --lexicon and --gold to score a lexicon, --tagged and --gold to score tagged text, "
    "or --lexicon and --sample to certify a lexicon."
)


def evaluate(
    lexicon: LexiconSource | None = None,
    gold: LexiconSource | TaggedSource | None = None,
    *,
    tagged: TaggedSource | None = None,
    sample: StrPath | None = None,
    seed: SeedSource | None = None,
    column: TagColumn | None = None,
    tag_map: TagMap | None = None,
    encoding: str | None = None,
) -> LexiconScores | TaggingScores | Certificate:
    """Score a lexicon or tagged text, or certify a lexicon.

    Args:
        lexicon: With `gold`, gives `LexiconScores` on the words outside its seed and `seed`.
        gold: The right answers: a lexicon, or tagged text.
        tagged: With `gold`, gives `TaggingScores`. Files, or sentences of (word, tag).
        sample: With `lexicon`, gives a `Certificate`. A filled-in sheet of `suggest --random`.
        column: "upos" or "xpos", in CoNLL-U.
        tag_map: Renames the tags of the gold or the sample. `encoding` is as in `build`.

    Example:
        >>> accuracy = lexacq.evaluate("lexicon.tsv", "gold.tsv").overall.accuracy
    """
    if seed and (tagged is not None or sample is not None):
        raise InputError("--seed serves only to score a lexicon against --gold.", "Leave it out.")
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    reader = _Reader(column, encoding, names)
    found = None if lexicon is None else load(lexicon, encoding=encoding)
    if gold is not None and sample is None:
        if tagged is not None:
            return _score_text(tagged, gold, found, reader)
        if found:
            revealed = read_seed(seed, encoding=encoding) if seed else ()
            return _score_lexicon(found, reader.gold_lexicon(gold), revealed)
    if found and sample is not None and gold is None and tagged is None:
        return _certify(found, sample, reader)
    raise InputError("These options do not say what to evaluate.", _USAGE)


@dataclass(frozen=True)
class _Reader:
    column: TagColumn | None
    encoding: str | None
    names: Mapping[str, str]

    def tokens(self, source: Any) -> Iterator[Token]:
        return chain.from_iterable(read_tagged(source, column=self.column, encoding=self.encoding))

    def gold_tokens(self, source: Any) -> Iterator[Token]:
        tags = {old: tag_of_name(new) for old, new in self.names.items()}
        return (t._replace(tag=tags[t.tag]) if t.tag in tags else t for t in self.tokens(source))

    def gold_lexicon(self, source: Any) -> Lexicon:
        if isinstance(source, Mapping) or (
            isinstance(source, str | os.PathLike) and not is_tagged_text(source, self.encoding)
        ):
            return rename_tags(_without_guesses(load(source, encoding=self.encoding)), self.names)
        tokens = Counter(token[:2] for token in self.gold_tokens(source) if token.tag)
        return unify_case(gold_lexicon(tokens))


def _without_guesses(gold: Lexicon) -> Lexicon:
    """In a lexicon or a review sheet, only what a person gave or checked is a right answer."""
    given = {word: entry for word, entry in gold.items() if entry.source == "seed"}
    if len(given) < len(gold):
        logger.warning("Ignored the %s guesses in the gold.", f"{len(gold) - len(given):,}")
    return Lexicon(given)


def _score_lexicon(lexicon: Lexicon, gold: Lexicon, revealed: Collection[str]) -> LexiconScores:
    _compare_tags(lexicon.tags, gold.tags)
    seed = {word for word, entry in lexicon.items() if entry.source == "seed"}
    if len(seed) == len(lexicon) and not lexicon.record:  # a plain dictionary marks no seed
        seed = set()
        if not revealed:
            logger.warning("The lexicon marks no guesses, so all words are scored. See --seed.")
    scores = score_lexicon(lexicon, gold, seed=seed.union(revealed))
    if scores.missing_words:
        logger.warning(
            "Gold words that the lexicon lacks count as wrong: %s. For text that is tokenised "
            "already, build with --tokenizer whitespace.",
            some([word for word in gold if word not in lexicon and word not in revealed]),
        )
    return scores


def _score_text(
    tagged: TaggedSource, gold: Any, lexicon: Lexicon | None, reader: _Reader
) -> TaggingScores:
    outcomes = align(reader.tokens(tagged), reader.gold_tokens(gold))
    scores = score_tagging(_with_one_spelling(outcomes), lexicon=lexicon)
    found = [tag for tag, row in scores.by_tag.items() if row.found]
    _compare_tags(found, [tag for tag, row in scores.by_tag.items() if row.tokens])
    return scores


def _with_one_spelling(outcomes: Outcomes) -> Outcomes:
    """Read a `noun` among `NOUN`s as the slip that it is in a lexicon too."""
    tags = Lexicon({tag: Entry((tag,)) for _, *pair in outcomes for tag in pair if tag})
    spelling = {"": ""} | {tag: entry.tags[0] for tag, entry in unify_case(tags).items()}
    unified = Outcomes()
    for (word, found, gold), tokens in outcomes.items():
        unified[word, spelling[found], spelling[gold]] += tokens
    return unified


def _certify(lexicon: Lexicon, path: StrPath, reader: _Reader) -> Certificate:
    sample = read_sample(path, encoding=reader.encoding, tag_map=reader.names)
    inputs = lexicon.record.inputs if lexicon.record else ()
    if Path(path).is_file() and checksum(path) in {given.sha256 for given in inputs}:
        problem = "The lexicon was built from this sample, so it cannot be certified by it."
        raise InputError(problem, FRESH_SAMPLE, path)
    _compare_tags(lexicon.tags, sorted({tag for tags in sample.tags.values() for tag in tags}))
    return certify(lexicon, sample.tags, counts=sample.counts)


def _compare_tags(found: Collection[str], gold: Collection[str]) -> None:
    """Tags from two different sets would be scored as so many mistakes."""
    foreign = [tag for tag in gold if tag not in found]
    problem = f"The right answers have tags that are never guessed: {some(foreign)}."
    remedy = "If they are of another tag set, give --tag-map, or --column for CoNLL-U."
    if len(foreign) == len(gold):
        raise InputError(f"{problem} The guesses have {some(found)}.", remedy)
    if len(foreign) > len(gold) / 2:
        logger.warning("%s %s", problem, remedy)
